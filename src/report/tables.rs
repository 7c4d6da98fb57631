//! The figures of a summary, as rows of cells.

use super::metric::{Metric, ROUNDING};
use super::summary::Summary;
use crate::game::Status;

pub const HEADER: [&str; 10] =
    ["metric", "count", "mean", "stddev", "min", "p50", "p90", "p99", "max", "exact_mean"];

/// In thousandths.
const PERCENTILES: [u64; 3] = [500, 900, 990];

pub type Cells = [String; HEADER.len()];

/// A row for each numeric column.
pub fn metrics(summary: &Summary) -> Vec<Cells> {
    let whole = |value: Option<u128>| value.map_or_else(String::new, |value| value.to_string());
    let decimal = |value: Option<f64>| match value {
        None => String::new(),
        Some(value) if value < 1e10 => format!("{value:.4}"),
        // More digits would be made up.
        Some(value) => format!("{value:.12e}"),
    };
    let row = |(name, metric): &(&str, Metric)| {
        let [p50, p90, p99] =
            PERCENTILES.map(|share| whole(metric.percentile(share).map(|found| found.value)));
        let (min, max) = metric.range().unzip();
        let exact = summary.exact(name).map(|chances| {
            (0..).zip(chances).map(|(value, chance)| f64::from(value) * chance).sum()
        });
        let (count, mean, stddev) =
            (metric.count().to_string(), decimal(metric.mean()), decimal(metric.stddev()));
        [
            (*name).to_owned(),
            count,
            mean,
            stddev,
            whole(min),
            p50,
            p90,
            p99,
            whole(max),
            decimal(exact),
        ]
    };
    summary.metrics.iter().map(row).collect()
}

/// A row for each status, and for each winner's name, with only the count.
pub fn counts(summary: &Summary) -> Vec<Cells> {
    let statuses =
        Status::ALL.map(|status| (format!("status_{}", status.name()), summary.counts.of(status)));
    let wins =
        summary.wins().into_iter().map(|share| (format!("wins_{}", share.label), share.count));
    let row = |(name, count): (String, u64)| {
        let mut cells = Cells::default();
        (cells[0], cells[1]) = (name, count.to_string());
        cells
    };
    statuses.into_iter().chain(wins).map(row).collect()
}

/// What is not exact, if anything.
pub fn caveat(summary: &Summary) -> Option<String> {
    let is_approximate = |metric: &Metric| {
        metric.percentile(PERCENTILES[2]).is_some_and(|found| found.is_approximate)
    };
    let names: Vec<_> = summary
        .metrics
        .iter()
        .filter(|(_, metric)| is_approximate(metric))
        .map(|(name, _)| *name)
        .collect();
    let percentiles =
        format!("Large percentiles of {} are approximate, to within {ROUNDING}.", names.join(", "));
    let cells = "Some figures are approximate: a spreadsheet has saved numbers in scientific form."
        .to_owned();
    let caveats =
        [(!names.is_empty()).then_some(percentiles), summary.has_rounded_cells.then_some(cells)];
    caveats.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}
