//! Each mean against the last column of `--by`, if that holds numbers.

use crate::render::document::{Element, Plot, Point};
use crate::sort::sort_by;
use crate::stats::summary::Summary;
use crate::stats::summary::figures::{GroupFigures, Mean};
use crate::stats::summary::grouping::{Key, KeySource, heading};

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 12;

/// The groups that share their values of the other columns, each with its setting.
struct Line<'a> {
    name: String,
    groups: Vec<(f64, &'a GroupFigures)>,
}

pub fn plots(summary: &Summary) -> Option<Vec<Element>> {
    let (setting, others) =
        summary.by.split_last().filter(|(last, _)| last.source == KeySource::Column)?;
    let mut lines = lines(summary, others)?;
    let all_lines = lines.len();
    lines.truncate(MOST_LINES);
    let plot = |title: &str, mean_of: &dyn Fn(&GroupFigures) -> Option<Mean>| {
        let point = |&(x, group): &(f64, &GroupFigures)| {
            mean_of(group).map(|mean| Point {
                x,
                y: mean.value,
                ci95: mean.ci95,
                exact: mean.exact,
            })
        };
        let lines: Vec<Vec<Point>> =
            lines.iter().map(|line| line.groups.iter().filter_map(point).collect()).collect();
        let is_worth_drawing = lines.iter().any(|points| points.len() > 1);
        is_worth_drawing.then(|| Plot {
            title: title.to_owned(),
            x_name: setting.name.clone(),
            lines,
            has_log_scale: false,
        })
    };

    let kind = &summary.kind;
    let mut chief = Vec::new();
    for chart in kind.charts {
        chief.extend(plot(chart.title, &|group| group.metric(chart.column)?.mean));
    }
    for (position, tie) in kind.ties.iter().enumerate() {
        chief.extend(plot(tie.title, &|group| group.ties[position].share));
    }
    let mut rest = Vec::new();
    for &name in &kind.metrics {
        let varies =
            summary.groups.iter().filter_map(|group| group.metric(name)).any(|it| it.min != it.max);
        if varies && kind.charts.iter().all(|chart| chart.column != name) {
            rest.extend(plot(name, &|group| group.metric(name)?.mean));
        }
    }
    if chief.is_empty() {
        return None;
    }

    let mut key =
        "Dots are means, each with its 95% interval, which may be too short to see.".to_owned();
    if chief.iter().flat_map(|plot| plot.lines.iter().flatten()).any(|point| point.exact.is_some())
    {
        key += " A solid line is the exact odds.";
    }
    if all_lines > MOST_LINES {
        key +=
            &format!(" These are the first {MOST_LINES} of {all_lines} series; the table has all.");
    }
    let series: Vec<String> = lines.into_iter().map(|line| line.name).collect();
    let mut section = vec![
        Element::Heading(format!("Means against {}", setting.name)),
        key.into(),
        Element::Plots { series: series.clone(), plots: chief },
    ];
    if !rest.is_empty() {
        let body = vec![Element::Plots { series, plots: rest }];
        section.push(Element::Details { title: "The other means".into(), is_open: false, body });
    }
    Some(section)
}

/// `None` if some setting is not a number.
fn lines<'a>(summary: &'a Summary, others: &[Key]) -> Option<Vec<Line<'a>>> {
    let last = others.len();
    let mut lines = Vec::new();
    for alike in summary.groups.chunk_by(|a, b| a.labels[..last] == b.labels[..last]) {
        let mut groups = Vec::new();
        for group in alike.iter().filter(|group| !group.labels[last].is_empty()) {
            let setting: f64 =
                group.labels[last].parse().ok().filter(|setting: &f64| setting.abs() < 1e100)?;
            groups.push((setting, group));
        }
        sort_by(&mut groups, |a, b| a.0.total_cmp(&b.0));
        if !groups.is_empty() {
            lines.push(Line { name: heading(others, &alike[0].labels), groups });
        }
    }
    Some(lines)
}
