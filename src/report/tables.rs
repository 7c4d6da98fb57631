//! The figures of a summary, as rows of cells.

use super::metric::{Metric, ROUNDING};
use super::summary::Summary;
use crate::game::{Column, Status, Value};

pub const COLUMNS: [Column; 10] = [
    Column::text("metric").brief(),
    Column::number("count").brief(),
    Column::number("mean").brief(),
    Column::number("stddev").brief(),
    Column::number("min").brief(),
    Column::number("p50").brief(),
    Column::number("p90").brief(),
    Column::number("p99").brief(),
    Column::number("max").brief(),
    Column::number("exact_mean").brief(),
];

/// In thousandths.
const PERCENTILES: [u64; 3] = [500, 900, 990];

/// One row of a summary.
pub struct Figures {
    pub metric: String,
    /// The values of the columns after `metric`.
    pub values: [Value<'static>; COLUMNS.len() - 1],
}

/// A row for each numeric column.
pub fn metrics(summary: &Summary) -> Vec<Figures> {
    let row = |(name, metric): &(&str, Metric)| {
        let [p50, p90, p99] =
            PERCENTILES.map(|share| metric.percentile(share).map(|found| found.value).into());
        let (min, max) = metric.range().unzip();
        let exact_mean = summary.exact(name).map(|chances| {
            (0..).zip(chances).map(|(value, chance)| f64::from(value) * chance).sum::<f64>()
        });
        let [count, mean, stddev] =
            [metric.count().into(), metric.mean().into(), metric.stddev().into()];
        let values =
            [count, mean, stddev, min.into(), p50, p90, p99, max.into(), exact_mean.into()];
        Figures { metric: (*name).to_owned(), values }
    };
    summary.metrics.iter().map(row).collect()
}

/// A row for each status, and for each winner's name, with only the count.
pub fn counts(summary: &Summary) -> Vec<Figures> {
    let statuses =
        Status::ALL.map(|status| (format!("status_{}", status.name()), summary.counts.of(status)));
    let wins =
        summary.wins().into_iter().map(|share| (format!("wins_{}", share.label), share.count));
    let row = |(metric, count): (String, u64)| {
        let mut values = [Value::Empty; _];
        values[0] = count.into();
        Figures { metric, values }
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
