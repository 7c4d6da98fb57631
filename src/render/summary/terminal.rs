//! A summary for a person: its figures, and then histograms, shares and failures as text.

use console::{Alignment, measure_text_width, pad_str};

use super::tables::{self, Figures};
use crate::game::{Column, Value};
use crate::output::{fit, table, text_of};
use crate::stats::summary::Summary;
use crate::stats::summary::group::{Group, Share};
use crate::stats::summary::histogram::{Curve, Histogram};
use crate::text::printable;

const MOST_BINS: u128 = 16;
const BAR_WIDTH: usize = 40;
const MOST_FAILURES: usize = 10;

/// Bars are drawn for this width, unless the terminal has less.
const USUAL_WIDTH: usize = 80;

pub fn render(summary: &Summary, room: Option<usize>) -> String {
    let mut text = String::new();
    for group in summary.groups() {
        let gap = if text.is_empty() { "" } else { "\n" };
        text.extend(
            summary.heading(group).map(|heading| format!("{gap}{}\n", printable(&heading))),
        );
        text += &figures(group, room);
    }
    if let Some(command) = tables::replay(summary) {
        text += &format!("\n{}\n{}", tables::REPLAY, fit(&[command], room));
    }
    let room = room.unwrap_or(USUAL_WIDTH).min(USUAL_WIDTH);
    text.extend(tables::uncharted(summary).map(|note| format!("\n{note}\n")));
    if summary.groups().len() > 1 {
        let labels: Vec<_> =
            summary.charted().iter().filter_map(|group| summary.heading(group)).collect();
        text.extend(
            summary
                .histograms(BAR_WIDTH as u128)
                .map(|histogram| outlines(&histogram, &labels, room)),
        );
    } else {
        text.extend(
            summary.histograms(MOST_BINS).filter_map(|histogram| {
                Some(bins(&histogram, histogram.curves[0].as_ref()?, room))
            }),
        );
    }
    text.extend(summary.shares().iter().map(|(title, all)| shares(title, all, room)));
    if summary.failed_rows() > 0 {
        let shown = &summary.failures[..summary.failures.len().min(MOST_FAILURES)];
        text += &format!("\nFailed rows ({} of {})\n", shown.len(), summary.failed_rows());
        for failure in shown {
            text += &format!(
                "  {}: {}: {}\n",
                printable(&failure.input),
                failure.outcome,
                printable(&failure.message)
            );
        }
    }
    text
}

/// The constant columns in a line, a table of the others, and which inputs hold the chief records.
fn figures(group: &Group, room: Option<usize>) -> String {
    const SHOWN: [&str; 11] = [
        "metric",
        "count",
        "mean",
        "ci95",
        "stddev",
        "min",
        "p50",
        "p90",
        "p99",
        "max",
        "exact_mean",
    ];
    let is_constant = |row: &Figures| group.rows() > 1 && group.constant(&row.metric).is_some();
    let (constant, varying): (Vec<_>, Vec<_>) =
        tables::metrics(group).into_iter().partition(is_constant);
    let constant = constant.iter().map(|row| format!("{} {}", row.metric, text_of(row.get("min"))));
    let mut text = Some(Vec::from_iter(constant).join(", "))
        .filter(|all| !all.is_empty())
        .map_or(String::new(), |all| format!("Constant: {all}\n"));

    // Large figures do without their last places, so that a row fits 80 columns.
    let cell = |value| match value {
        Value::Decimal(number) | Value::Fine(number) if (100.0..1e10).contains(&number) => {
            format!("{number:.1}")
        }
        Value::Fine(number) => format!("{number:.4}"),
        other => printable(&text_of(other)).into_owned(),
    };
    let (counts, rows) = (tables::counts(group), varying.iter());
    let cells = rows.chain(&counts).flat_map(|row| SHOWN.map(|column| cell(row.get(column))));
    let columns = SHOWN.map(|name| {
        if name == "metric" { Column::text(name) } else { Column::number(name) }.brief()
    });
    text += &table::render(&columns, cells, room);
    for row in varying
        .iter()
        .filter(|row| group.kind.charts.iter().any(|chart| chart.column == row.metric))
    {
        let [least, most] = ["min_input", "max_input"].map(|column| cell(row.get(column)));
        text.extend(
            (!least.is_empty()).then(|| format!("{}: min {least}, max {most}\n", row.metric)),
        );
    }
    text
}

fn bins(histogram: &Histogram, curve: &Curve, room: usize) -> String {
    let line = |(bin, &percent): (usize, &f64)| {
        let exact = curve
            .exact
            .as_ref()
            .map_or_else(String::new, |exact| format!("  exact {:5.2}%", exact[bin]));
        (histogram.label(bin), percent / histogram.tallest(), format!("{percent:5.2}%{exact}"))
    };
    bars(
        histogram.title,
        &curve.observed.iter().enumerate().map(line).collect::<Vec<_>>(),
        Alignment::Right,
        room,
    )
}

fn shares(title: &str, shares: &[Share], room: usize) -> String {
    let line = |share: &Share| {
        let percent = share.percent();
        (
            printable(&share.label).into_owned(),
            percent / 100.0,
            format!("{percent:5.2}%  {} of {}", share.count, share.of),
        )
    };
    bars(title, &shares.iter().map(line).collect::<Vec<_>>(), Alignment::Left, room)
}

/// Lines of a label, a bar that fills a fraction of its room to an eighth of a character, and figures.
fn bars(title: &str, lines: &[(String, f64, String)], side: Alignment, room: usize) -> String {
    let labels =
        lines.iter().map(|(label, ..)| measure_text_width(label)).max().unwrap_or(0).min(room / 2);
    let figures = lines.iter().map(|(.., figures)| figures.len()).max().unwrap_or(0);
    let width = room.saturating_sub(labels + figures + 4).min(BAR_WIDTH);
    let line = |(label, fraction, figures): &(String, f64, String)| {
        let eighths = (fraction * 8.0 * width as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("  {} {bar:width$} {figures}\n", fitted(label, labels, side))
    };
    format!("\n{title}\n{}", lines.iter().map(line).collect::<String>())
}

/// A line for each group, on which each bin is one character.
fn outlines(histogram: &Histogram, labels: &[String], room: usize) -> String {
    let width = labels.iter().map(|label| measure_text_width(&printable(label))).max().unwrap_or(0);
    let width = width.min(room.saturating_sub(histogram.bins + 5));
    let line = |(label, curve): (&String, &Option<Curve>)| {
        let observed = &curve.as_ref()?.observed;
        let tallest = observed.iter().copied().fold(0.0, f64::max);
        let height = |percent: &f64| {
            [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█']
                [(8.0 * percent / tallest).round() as usize]
        };
        let outline: String = observed.iter().map(height).collect();
        Some(format!("  {} |{outline}|\n", fitted(&printable(label), width, Alignment::Left)))
    };
    let (first, last) = (histogram.label(0), histogram.label(histogram.bins - 1));
    let lines: String = labels.iter().zip(&histogram.curves).filter_map(line).collect();
    format!("\n{}, from {first} to {last}\n{lines}", histogram.title)
}

/// A label of some width. One that is too long gets a line of its own.
fn fitted(label: &str, width: usize, side: Alignment) -> String {
    match measure_text_width(label) > width {
        true => format!("{label}\n  {:width$}", ""),
        false => pad_str(label, width, side, None).into_owned(),
    }
}
