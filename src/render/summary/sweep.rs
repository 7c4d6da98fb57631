//! Each mean against a swept setting, with its interval and the exact curve, as SVG.

use std::error::Error;
use std::f64::consts::E;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::render::page::{FONT, GRID, colour};
use crate::stats::summary::group::Group;
use crate::stats::summary::kind::DECIMAL_UNIT;
use crate::stats::summary::{MOST_CHARTED_GROUPS, Summary};
use crate::stats::tally::Metric;

const SIZE: (u32, u32) = (540, 320);

/// Settings that span more than this factor are spaced by their logarithms.
const WIDE: f64 = 16.0;

/// The groups of a summary whose last column of `--by` holds numbers.
pub struct Sweep<'a> {
    pub setting: &'static str,
    /// One for each value of the other columns, under its heading, with each group at its setting.
    pub lines: Vec<(String, Vec<(f64, &'a Group<'a>)>)>,
    /// How many lines there would be, were there colours enough.
    pub all_lines: usize,
}

/// One chart.
pub struct Means {
    title: String,
    /// Whether it is one of those that the kind of report charts anyway.
    pub is_chief: bool,
    lines: Vec<Vec<Point>>,
}

#[derive(Clone, Copy)]
struct Point {
    setting: f64,
    mean: f64,
    ci95: f64,
    exact: Option<f64>,
}

impl<'a> Sweep<'a> {
    pub fn of(summary: &'a Summary) -> Option<Self> {
        let ((setting, others), mut lines) = (summary.by.split_last()?, Vec::new());
        let mut groups = summary.groups();
        groups.retain(|group| !group.labels[others.len()].is_empty());
        for line in groups.chunk_by(|a, b| a.labels[..others.len()] == b.labels[..others.len()]) {
            let at = |&group: &&'a Group<'a>| {
                Some((
                    group.labels[others.len()].parse().ok().filter(|at: &f64| at.abs() < 1e100)?,
                    group,
                ))
            };
            let mut points = line.iter().map(at).collect::<Option<Vec<_>>>()?;
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            lines.push((crate::stats::summary::heading(others, &line[0].labels), points));
        }
        let all_lines = lines.len();
        lines.truncate(MOST_CHARTED_GROUPS);
        lines.iter().any(|(_, points)| points.len() > 1).then_some(Self {
            setting,
            lines,
            all_lines,
        })
    }

    /// A chart for each metric that is not just a setting, and for each rate.
    pub fn means(&self, summary: &Summary) -> Vec<Means> {
        let kind = summary.kind;
        let of = |title: &str, is_chief, name, metric: &dyn Fn(&Group) -> Metric| {
            let unit = if kind.decimals.contains(&name) { DECIMAL_UNIT } else { 1.0 };
            let point = |&(setting, group): &(f64, &Group)| {
                let metric = metric(group);
                let (mean, ci95) = (metric.mean()? / unit, metric.ci95().unwrap_or(0.0) / unit);
                Some(Point { setting, mean, ci95, exact: group.exact_mean(name) })
            };
            let lines =
                self.lines.iter().map(|(_, groups)| groups.iter().filter_map(point).collect());
            Means { title: title.to_owned(), is_chief, lines: lines.collect() }
        };
        let metrics =
            kind.metrics.iter().filter(|name| !summary.by.contains(name)).filter_map(|&name| {
                let title =
                    kind.charts.iter().find(|chart| chart.column == name).map(|chart| chart.title);
                let mut groups = self.lines.iter().flat_map(|(_, groups)| groups);
                let varies = groups.any(|(_, group)| group.constant(name).is_none());
                (varies || title.is_some()).then(|| {
                    of(title.unwrap_or(name), title.is_some(), name, &|group| {
                        group.metric(name).clone()
                    })
                })
            });
        let rates = kind
            .ties
            .iter()
            .map(|rate| of(rate.title, true, rate.name, &|group| group.metric(rate.column).rate()));
        metrics.chain(rates).filter(|means| means.points().next().is_some()).collect()
    }

    pub fn svg(&self, means: &Means) -> String {
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        means.draw(self.setting, area).expect("memory takes any drawing");
        svg
    }
}

impl Means {
    fn points(&self) -> impl Iterator<Item = &Point> + Clone {
        self.lines.iter().flatten()
    }

    pub fn has_exact(&self) -> bool {
        self.points().any(|point| point.exact.is_some())
    }

    fn draw(
        &self,
        setting: &str,
        area: DrawingArea<SVGBackend, Shift>,
    ) -> Result<(), Box<dyn Error>> {
        let mut settings: Vec<_> = self.points().map(|point| point.setting).collect();
        settings.sort_by(f64::total_cmp);
        settings.dedup();
        let is_wide = settings[0] > 0.0 && settings[settings.len() - 1] > WIDE * settings[0];
        let place = |setting: f64| if is_wide { setting.ln() } else { setting };
        let across = span(settings.iter().map(|&setting| place(setting)));
        let share = |setting| (place(setting) - across.start) / (across.end - across.start);
        // Each setting is named on the axis, unless it would run into the one before.
        settings.dedup_by(|later, kept| share(*later) - share(*kept) < 0.09);
        // Only plotters' logarithmic axis takes chosen ticks, and this undoes its logarithm.
        let x = |setting| share(setting).exp();
        let heights = self
            .points()
            .flat_map(|at| [at.mean - at.ci95, at.mean + at.ci95, at.exact.unwrap_or(at.mean)]);

        area.fill(&WHITE)?;
        let ticks = Vec::from_iter(settings.iter().map(|&setting| x(setting)));
        let mut chart = ChartBuilder::on(&area)
            .caption(&self.title, (FONT, 21))
            .margin(10)
            .margin_right(26)
            .x_label_area_size(44)
            .y_label_area_size(62)
            .build_cartesian_2d(
                (1.0..E).log_scale().with_key_points(ticks.clone()),
                span(heights),
            )?;
        let name = |at: &f64| {
            ticks
                .iter()
                .position(|tick| tick == at)
                .map_or(String::new(), |nth| settings[nth].to_string())
        };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .bold_line_style(GRID)
            .label_style((FONT, 15))
            .x_desc(setting)
            .y_labels(6);
        mesh.x_label_formatter(&name)
            .y_label_formatter(&|mean| ((mean * 1e6).round() / 1e6).to_string())
            .draw()?;

        for (position, points) in self.lines.iter().enumerate() {
            let colour = colour(position);
            let exact: Option<Vec<_>> =
                points.iter().map(|at| Some((x(at.setting), at.exact?))).collect();
            let observed = points.iter().map(|at| (x(at.setting), at.mean));
            match exact {
                Some(exact) => chart.draw_series(LineSeries::new(exact, colour.stroke_width(2)))?,
                None => chart.draw_series(DashedLineSeries::new(
                    observed.clone(),
                    4,
                    4,
                    colour.into(),
                ))?,
            };
            let interval = |at: &Point| {
                PathElement::new(
                    [at.mean - at.ci95, at.mean + at.ci95].map(|y| (x(at.setting), y)),
                    colour.stroke_width(2),
                )
            };
            chart.draw_series(points.iter().map(interval))?;
            chart.draw_series(observed.map(|point| Circle::new(point, 3, colour.filled())))?;
        }
        Ok(area.present()?)
    }
}

/// A range with some room around the values.
fn span(values: impl Iterator<Item = f64> + Clone) -> std::ops::Range<f64> {
    let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    let room = ((high - low) * 0.06).max(high.abs() * 1e-6);
    if room > 0.0 { low - room..high + room } else { -1.0..1.0 }
}
