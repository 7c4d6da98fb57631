//! Reads reports row by row, and keeps only what a summary needs.

use std::collections::BTreeMap;

use super::histogram::Histogram;
use super::metric::Metric;
use crate::batch::report_reader::{Header, ReportReader, RowFault, Rows, Style};
use crate::fault::Fault;
use crate::game::{Chart, ColumnKind, Layout, Status};
use crate::output::counts::Counts;
use crate::output::progress::Progress;
use crate::text::{lossless, quoted};

/// How many failed rows are kept to be listed.
const MOST_FAILURES: usize = 200;

/// How many winners are counted by name. The rest are counted together.
const MOST_NAMES: usize = 1000;

const ROWS_PER_TICK: u64 = 1 << 14;

pub struct Summary {
    pub layout: &'static Layout,
    pub counts: Counts,
    pub(super) metrics: Vec<(&'static str, Metric)>,
    pub(super) failures: Vec<Failure>,
    wins: BTreeMap<String, u64>,
    is_uniform: bool,
    pub(super) has_rounded_cells: bool,
}

pub struct Failure {
    pub input: String,
    pub status: Status,
    pub message: String,
}

/// Where a report has each column.
struct Columns {
    input: usize,
    status: usize,
    message: Option<usize>,
    winner: Option<usize>,
    metrics: Vec<usize>,
}

impl Summary {
    /// The layout that most of a report's columns come from.
    pub fn layout_of(
        reader: &Header,
        layouts: &[&'static Layout],
    ) -> Result<&'static Layout, Fault> {
        let present = |layout: &Layout| {
            layout.columns.iter().filter(|column| reader.column(column.name).is_some()).count()
        };
        let best = layouts
            .iter()
            .copied()
            .max_by_key(|layout| present(layout))
            .filter(|layout| present(layout) > 0);
        best.ok_or_else(|| reader.fault("not a report of `dauber solve` or `dauber simulate`"))
    }

    pub fn new(layout: &'static Layout) -> Self {
        let numeric = layout.columns.iter().filter(|column| column.kind == ColumnKind::Number);
        let metrics = numeric.map(|column| (column.name, Metric::default())).collect();
        Self {
            layout,
            counts: Counts::default(),
            metrics,
            failures: Vec::new(),
            wins: BTreeMap::new(),
            is_uniform: true,
            has_rounded_cells: false,
        }
    }

    pub fn read(&mut self, reader: ReportReader, progress: &Progress) -> Result<(), Fault> {
        let find = |name: &str| reader.header.needed_column(name);
        let columns = Columns {
            input: find("input")?,
            status: find("status")?,
            message: reader.header.column("message"),
            winner: self.layout.winner.map(find).transpose()?,
            metrics: self.metrics.iter().map(|(name, _)| find(name)).collect::<Result<_, _>>()?,
        };
        let mut streaming: Vec<u8> = Vec::new();
        reader.for_each(|reader| {
            let status = self.add_row(reader, &columns)?;
            if self.layout.is_itemised {
                if status == Status::Error && streaming == reader.cell(columns.input) {
                    return Err(reader.fault(
                        "this error voids the rows above it; mend that input, or remove its rows",
                    ));
                }
                streaming.clear();
                streaming
                    .extend(reader.cell(columns.input).iter().filter(|_| status != Status::Error));
            }
            if self.counts.total().is_multiple_of(ROWS_PER_TICK) {
                progress.advance(ROWS_PER_TICK);
            }
            Ok(())
        })
    }

    fn add_row(&mut self, reader: &mut Rows, columns: &Columns) -> Result<Status, RowFault> {
        let status = reader.cell(columns.status);
        let status = Status::named(status)
            .ok_or_else(|| reader.fault(format!("{} is not a status", quoted(status))))?;
        self.counts.count(status);
        for (&column, (name, metric)) in columns.metrics.iter().zip(&mut self.metrics) {
            let written = reader.written(column)?;
            self.has_rounded_cells |=
                written.is_some_and(|written| written.style == Style::Rounded);
            match written.map(|written| written.number) {
                Some(value) => metric.add(value),
                None if status != Status::Ok => {}
                None if reader.reaches(column) => {
                    return Err(reader.fault(format!("this row is ok, but has no `{name}`")));
                }
                None => return Err(reader.fault("this row is cut short")),
            }
        }
        let input = reader.cell(columns.input);
        if let (Some(odds), Status::Ok | Status::NoWinner | Status::Mismatch) =
            (&self.layout.odds, status)
        {
            self.is_uniform =
                self.is_uniform && status != Status::NoWinner && (odds.is_uniform)(input);
        }
        if let Some(winner) = columns
            .winner
            .map(|column| lossless(reader.cell(column)))
            .filter(|name| !name.is_empty())
        {
            let has_room = self.wins.len() < MOST_NAMES;
            match self.wins.get_mut(&*winner) {
                Some(wins) => *wins += 1,
                None => {
                    *self
                        .wins
                        .entry(if has_room { winner.into_owned() } else { "(others)".to_owned() })
                        .or_default() += 1
                }
            }
        }
        if status.is_failure() && self.failures.len() < MOST_FAILURES {
            let text = |cell: &[u8]| lossless(cell).chars().take(1000).collect();
            let message =
                columns.message.map_or_else(String::new, |column| text(reader.cell(column)));
            self.failures.push(Failure { input: text(input), status, message });
        }
        Ok(status)
    }

    fn metric(&self, column: &str) -> &Metric {
        &self
            .metrics
            .iter()
            .find(|(name, _)| *name == column)
            .expect("a layout charts its own columns")
            .1
    }

    /// The exact chance of each value of a column, if all games are uniform and of one shape.
    pub(super) fn exact(&self, column: &str) -> Option<Vec<f64>> {
        let odds = self.layout.odds.as_ref().filter(|_| self.is_uniform)?;
        let position = odds.of.iter().position(|&name| name == column)?;
        let shared = |name: &&str| {
            self.metric(name).range().filter(|(min, max)| min == max).map(|(min, _)| min)
        };
        let given: Vec<u128> = odds.given.iter().map(shared).collect::<Option<_>>()?;
        Some((odds.distributions)(&given)?.swap_remove(position))
    }

    pub(super) fn histograms(&self, most_bins: u128) -> impl Iterator<Item = Histogram> {
        let charts = self.layout.charts.iter();
        charts.filter_map(move |chart| {
            Histogram::new(
                chart.title,
                self.metric(chart.column),
                self.exact(chart.column),
                most_bins,
            )
        })
    }

    /// How often each kind of tie happens.
    pub(super) fn ties(&self) -> Vec<Share> {
        let share = |chart: &Chart| {
            let metric = self.metric(chart.column);
            let count = metric.values().filter(|&(ties, _)| ties > 0).map(|(_, count)| count).sum();
            (metric.count() > 0).then(|| Share {
                label: chart.title.to_owned(),
                count,
                of: metric.count(),
            })
        };
        self.layout.ties.iter().filter_map(share).collect()
    }

    /// How often each player wins, by name.
    pub(super) fn wins(&self) -> Vec<Share> {
        let of = self.wins.values().sum();
        self.wins.iter().map(|(name, &count)| Share { label: name.clone(), count, of }).collect()
    }

    pub(super) fn failed_rows(&self) -> u64 {
        self.counts.of(Status::Error) + self.counts.of(Status::Mismatch)
    }
}

/// Some games out of all.
pub struct Share {
    pub label: String,
    pub count: u64,
    pub of: u64,
}

impl Share {
    pub fn percent(&self) -> f64 {
        100.0 * self.count as f64 / self.of as f64
    }
}
