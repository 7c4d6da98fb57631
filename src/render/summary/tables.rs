//! The figures of a summary, as rows of cells.

use crate::game::{Column, Rate, Value};
use crate::output::{Paragraph, Rows};
use crate::runner::command::for_shell;
use crate::series::SETTINGS;
use crate::stats::summary::group::{Extreme, Extremes, Group};
use crate::stats::summary::kind::DECIMAL_UNIT;
use crate::stats::summary::series::split_name;
use crate::stats::summary::{MOST_CHARTED_GROUPS, Summary};
use crate::stats::tally::Metric;

/// The columns that rows are grouped by come before the last three.
pub const COLUMNS: [Column; 13] = [
    Column::text("metric"),
    Column::number("count"),
    Column::number("mean"),
    Column::number("stddev"),
    Column::number("min"),
    Column::number("p50"),
    Column::number("p90"),
    Column::number("p99"),
    Column::number("max"),
    Column::number("exact_mean"),
    Column::number("ci95"),
    Column::text("min_input"),
    Column::text("max_input"),
];
const GROUPS_AT: usize = 10;

/// In thousandths.
const PERCENTILES: [u64; 3] = [500, 900, 990];

/// One row of a summary.
pub struct Figures<'a> {
    pub metric: String,
    /// The values of the columns after `metric`.
    values: [Value<'a>; COLUMNS.len() - 1],
}

impl<'a> Figures<'a> {
    pub fn cells(&self) -> Vec<Value<'_>> {
        [self.metric.as_str().into()].into_iter().chain(self.values).collect()
    }

    pub fn get(&self, column: &str) -> Value<'_> {
        self.cells()
            [COLUMNS.iter().position(|own| own.name == column).expect("it is one of the columns")]
    }

    fn new(metric: String, cells: &[(&str, Value<'a>)]) -> Self {
        let value = |nth: usize| {
            cells.iter().find(|(name, _)| *name == COLUMNS[nth + 1].name).map(|cell| cell.1).into()
        };
        Self { metric, values: std::array::from_fn(value) }
    }
}

pub fn columns(by: &[&'static str]) -> Vec<Column> {
    let is_taken = |by: &str| COLUMNS.iter().any(|column| column.name == by);
    let by = by
        .iter()
        .map(|&by| Column::text(if is_taken(by) { format!("by_{by}").leak() } else { by }));
    [&COLUMNS[..GROUPS_AT], &Vec::from_iter(by), &COLUMNS[GROUPS_AT..]].concat()
}

/// Adds the rows of every group, and then their rates.
pub fn push_rows(summary: &Summary, rows: &mut Rows) {
    let groups = summary.groups();
    let others = groups
        .iter()
        .map(|group| (group, metrics(group).into_iter().chain(counts(group)).collect()));
    for (group, all) in others.chain(groups.iter().map(|group| (group, rates(group)))) {
        let label = |(by, label): (&&str, &'_ String)| {
            label.parse::<u128>().ok().filter(|_| summary.kind.has_numbers_in(by))
        };
        let numbers = summary.by.iter().zip(&group.labels).map(label);
        let labels: Vec<_> = numbers
            .zip(&group.labels)
            .map(|(number, label)| number.map_or(label.as_str().into(), Value::from))
            .collect();
        for figures in &all {
            let cells = figures.cells();
            rows.push(&[&cells[..GROUPS_AT], &labels, &cells[GROUPS_AT..]].concat());
        }
    }
}

/// A row for each numeric column.
pub fn metrics<'a>(group: &'a Group) -> Vec<Figures<'a>> {
    let row = |((&name, metric), Extremes(records)): ((&&str, &Metric), &'a Extremes)| {
        let is_decimal = group.kind.decimals.contains(&name);
        let unit = if is_decimal { DECIMAL_UNIT } else { 1.0 };
        let value = |value: Option<u128>| match is_decimal {
            true => value.map(|value| value as f64 / unit).into(),
            false => value.into(),
        };
        let [p50, p90, p99] = PERCENTILES.map(|share| value(metric.percentile(share)));
        let (min, max) = metric.range().unzip();
        let [mean, stddev] =
            [metric.mean(), metric.stddev()].map(|own| own.map(|own| own / unit).into());
        let (count, exact) = (metric.count().into(), group.exact_mean(name).into());
        let ci95 = metric.ci95().map(|half| Value::Fine(half / unit)).into();
        let [least, most] =
            [0, 1].map(|end| records.as_ref().map(|both| both[end].input.as_str()).into());
        let values =
            [count, mean, stddev, value(min), p50, p90, p99, value(max), exact, ci95, least, most];
        Figures { metric: name.to_owned(), values }
    };
    group.kind.metrics.iter().zip(group.metrics()).zip(&group.records).map(row).collect()
}

/// A row for each outcome, and for each name that is counted, with only the count.
pub fn counts(group: &Group) -> Vec<Figures<'static>> {
    let kind = group.kind;
    let outcomes = kind.outcomes.iter().zip(&group.outcomes);
    let outcomes = outcomes
        .map(|(outcome, &count)| (format!("{}_{}", kind.outcome_column, outcome.name), count));
    let prefix = kind.names.map_or("", |names| names.prefix);
    let names =
        group.names().into_iter().map(|share| (format!("{prefix}_{}", share.label), share.count));
    outcomes
        .chain(names)
        .map(|(metric, count)| Figures::new(metric, &[("count", count.into())]))
        .collect()
}

/// A row for how often each sort of tie happens.
pub fn rates(group: &Group) -> Vec<Figures<'static>> {
    let row = |rate: &Rate| {
        let (metric, exact) = (group.metric(rate.column).rate(), group.exact_mean(rate.name));
        let [mean, ci95, exact] =
            [metric.mean(), metric.ci95(), exact].map(|own| own.map(Value::Fine).into());
        let cells = [
            ("count", metric.count().into()),
            ("mean", mean),
            ("ci95", ci95),
            ("exact_mean", exact),
        ];
        Figures::new(rate.name.to_owned(), &cells)
    };
    group.kind.ties.iter().map(row).collect()
}

/// A note, if there are too many groups to chart.
pub fn uncharted(summary: &Summary) -> Option<String> {
    let groups = summary.groups().len();
    (groups > MOST_CHARTED_GROUPS).then(|| {
        format!("Histograms and shares show the {MOST_CHARTED_GROUPS} largest of {groups} groups.")
    })
}

/// What is not exact, if anything.
pub fn caveat(summary: &Summary) -> Option<String> {
    let is_approximate = |metric: &Metric| {
        metric.percentile(PERCENTILES[2]).is_some_and(|value| metric.is_approximate(value))
    };
    let (mut names, groups) = (summary.kind.metrics.clone(), summary.groups());
    names.retain(|name| groups.iter().any(|group| is_approximate(group.metric(name))));
    let percentiles =
        format!("Large percentiles of {} are approximate, to within 0.2%.", names.join(", "));
    let cells = "Some figures are approximate: a spreadsheet has saved numbers in scientific form."
        .to_owned();
    let caveats =
        [(!names.is_empty()).then_some(percentiles), summary.has_rounded_cells.then_some(cells)];
    caveats.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}

/// How to see one of the games that set a record, if those were generated.
pub fn replay(summary: &Summary) -> Option<Paragraph> {
    let group = *summary.groups().first()?;
    let column = summary.kind.position(summary.kind.charts.first()?.column)?;
    let [_, Extreme { input, .. }] = group.records[column].0.as_ref()?;
    let name = split_name(input.as_bytes()).filter(|_| summary.kind.has_series)?;
    let (profile, seed) = str::from_utf8(name.prefix).ok()?.rsplit_once('-')?;
    let sort = match profile {
        "cards" => "--game cards".to_owned(),
        _ => format!("--profile {}", for_shell([profile])[0]),
    };
    let mut words = vec![
        format!("dauber generate --out - {sort}"),
        format!("--seed {seed} --start {}", name.index),
    ];
    for name in SETTINGS {
        let known =
            group.settings.get(name).cloned().flatten().and_then(|value| value.parse().ok());
        let draws = || group.constant("draws").filter(|_| name == "numbers" && group.is_uniform);
        words.extend(
            known.or(group.constant(name)).or_else(draws).map(|value| format!("--{name} {value}")),
        );
    }
    words.push("| dauber explain -".to_owned());
    Some(Paragraph::Command { label: "  ", words })
}

pub const REPLAY: &str =
    "A game's name has its profile, seed and index. With its shape, they play it again:";
