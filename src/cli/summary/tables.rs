//! The figures of a summary, as rows of cells.

use super::group::Group;
use super::metric::{Metric, ROUNDING};
use super::{MOST_CHARTED_GROUPS, Summary};
use crate::cli::output::Rows;
use crate::game::{Column, Value};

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

impl Figures {
    pub fn cells(&self) -> Vec<Value<'_>> {
        [self.metric.as_str().into()].into_iter().chain(self.values).collect()
    }
}

/// [`COLUMNS`], and after them the column that rows are grouped by.
pub fn columns(by: Option<&'static str>) -> Vec<Column> {
    let is_taken = |by: &str| COLUMNS.iter().any(|column| column.name == by);
    let by = by.map(|by| if is_taken(by) { &*format!("by_{by}").leak() } else { by });
    COLUMNS.into_iter().chain(by.map(Column::text)).collect()
}

/// Adds every row of every group.
pub fn push_rows(summary: &Summary, rows: &mut Rows) {
    for group in summary.groups() {
        let number = group.label.parse::<u128>().ok().filter(|_| summary.is_by_number());
        let label = number.map_or(group.label.as_str().into(), Value::from);
        for figures in all(group) {
            rows.push(&[&figures.cells(), summary.by.map(|_| label).as_slice()].concat());
        }
    }
}

/// Every row of one group.
pub fn all(group: &Group) -> Vec<Figures> {
    metrics(group).into_iter().chain(counts(group)).collect()
}

/// A row for each numeric column.
pub fn metrics(group: &Group) -> Vec<Figures> {
    let row = |(name, metric): (&&str, &Metric)| {
        let [p50, p90, p99] =
            PERCENTILES.map(|share| metric.percentile(share).map(|found| found.value).into());
        let (min, max) = metric.range().unzip();
        let exact_mean = group.exact(name).map(|chances| {
            (0..).zip(chances).map(|(value, chance)| f64::from(value) * chance).sum::<f64>()
        });
        let [count, mean, stddev] =
            [metric.count().into(), metric.mean().into(), metric.stddev().into()];
        let values =
            [count, mean, stddev, min.into(), p50, p90, p99, max.into(), exact_mean.into()];
        Figures { metric: (*name).to_owned(), values }
    };
    group.kind.metrics.iter().zip(&group.metrics).map(row).collect()
}

/// A row for each outcome, and for each name that is tallied, with only the count.
fn counts(group: &Group) -> Vec<Figures> {
    let kind = group.kind;
    let outcomes = kind.outcomes.iter().zip(&group.outcomes);
    let outcomes = outcomes
        .map(|(outcome, &count)| (format!("{}_{}", kind.outcome_column, outcome.name), count));
    let prefix = kind.tally.map_or("", |tally| tally.prefix);
    let tallied =
        group.tallied().into_iter().map(|share| (format!("{prefix}_{}", share.label), share.count));
    let row = |(metric, count): (String, u64)| {
        let mut values = [Value::Empty; _];
        values[0] = count.into();
        Figures { metric, values }
    };
    outcomes.chain(tallied).map(row).collect()
}

/// A note, if there are too many groups to chart.
pub fn uncharted(summary: &Summary) -> Option<String> {
    let groups = summary.groups().len();
    (groups > MOST_CHARTED_GROUPS)
        .then(|| format!("Charts show the {MOST_CHARTED_GROUPS} largest of {groups} groups."))
}

/// What is not exact, if anything.
pub fn caveat(summary: &Summary) -> Option<String> {
    let is_approximate = |metric: &Metric| {
        metric.percentile(PERCENTILES[2]).is_some_and(|found| found.is_approximate)
    };
    let mut names = summary.kind.metrics.clone();
    names.retain(|name| summary.groups().iter().any(|group| is_approximate(group.metric(name))));
    let percentiles =
        format!("Large percentiles of {} are approximate, to within {ROUNDING}.", names.join(", "));
    let cells = "Some figures are approximate: a spreadsheet has saved numbers in scientific form."
        .to_owned();
    let caveats =
        [(!names.is_empty()).then_some(percentiles), summary.has_rounded_cells.then_some(cells)];
    caveats.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}
