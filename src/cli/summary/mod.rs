//! `report`: the figures of many rows, in bounded memory, for a terminal, a program or a page.

mod chart;
mod digest;
mod group;
mod histogram;
pub mod html;
mod kind;
mod metric;
mod series;
pub mod tables;
pub mod terminal;

pub use kind::ReportKind;

use std::collections::HashMap;

use super::output::Progress;
use crate::batch::csv_reader::{CsvReader, RowFault};
use crate::fault::Fault;
use crate::parallel::Workers;
use crate::text::tally;
use digest::{CellNumber, Digest, FailedRow, MOST_FAILURES, Positions};
use group::{Group, Share};
use histogram::Histogram;
use series::AllSeries;

/// Each group takes memory, and more than this make no summary.
const MOST_GROUPS: usize = 1000;

/// More curves than this cannot be told apart.
pub const MOST_CHARTED_GROUPS: usize = 12;

pub struct Summary<'a> {
    pub kind: &'a ReportKind,
    /// The column that rows are grouped by.
    pub by: Option<&'a str>,
    groups: Vec<Group<'a>>,
    group_of: HashMap<String, usize>,
    pub(super) sources: Vec<String>,
    pub(super) failures: Vec<FailedRow>,
    pub(super) series: AllSeries,
    pub(super) has_rounded_cells: bool,
}

impl<'a> Summary<'a> {
    pub fn new(kind: &'a ReportKind, by: Option<&'a str>) -> Self {
        let groups = Vec::from_iter(by.is_none().then(|| Group::new(kind, String::new())));
        Self {
            kind,
            by,
            group_of: groups.iter().map(|group| (group.label.clone(), 0)).collect(),
            groups,
            sources: Vec::new(),
            failures: Vec::new(),
            series: AllSeries::default(),
            has_rounded_cells: false,
        }
    }

    pub fn read(
        &mut self,
        reader: CsvReader,
        workers: &Workers,
        progress: &Progress,
    ) -> Result<(), Fault> {
        let (kind, columns) = (self.kind, Positions::new(&reader.header, self.kind, self.by)?);
        self.sources.push(reader.header.name.clone());
        let mut streaming = Vec::new();
        reader.map_blocks(
            workers,
            |rows| Digest::read(rows, kind, &columns),
            |mut digest| {
                if let Some((_, voided)) =
                    digest.opening_error.take_if(|(input, _)| *input == streaming)
                {
                    return Err(voided);
                }
                streaming = std::mem::take(&mut digest.streaming);
                progress.bar.inc(digest.rows.len() as u64);
                self.add(digest)
            },
        )
    }

    fn add(&mut self, digest: Digest) -> Result<(), RowFault> {
        let labels: Vec<_> = if self.is_by_number() {
            digest.groups.numbers().collect()
        } else {
            digest.groups.texts().collect()
        };
        let groups: Vec<usize> =
            labels.into_iter().map(|label| self.group_for(label)).collect::<Result<_, _>>()?;
        let tallied: Vec<_> = digest.tallied.texts().collect();
        let mut large = digest.large.iter();
        for (row, values) in
            digest.rows.iter().zip(digest.values.chunks_exact(self.kind.metrics.len()))
        {
            let group = &mut self.groups[groups[row.group as usize]];
            group.outcomes[usize::from(row.outcome)] += 1;
            group.is_uniform &= !row.spoils_odds;
            row.tallied.inspect(|&name| group.tally(&tallied[name as usize]));
            for (metric, &value) in group.metrics.iter_mut().zip(values) {
                match value {
                    CellNumber::Empty => {}
                    CellNumber::Small(value) => metric.add(value.into()),
                    CellNumber::Large => {
                        metric.add(*large.next().expect("each mark has its number"))
                    }
                }
            }
        }
        let room = MOST_FAILURES - self.failures.len();
        self.failures.extend(digest.failures.into_iter().take(room));
        self.series.add(digest.sightings);
        self.has_rounded_cells |= digest.has_rounded_cells;
        Ok(())
    }

    fn group_for(&mut self, label: String) -> Result<usize, RowFault> {
        let index = *self.group_of.entry(label.clone()).or_insert(self.groups.len());
        if index == MOST_GROUPS {
            let cause = format!(
                "the column for --by has more than {MOST_GROUPS} different values; choose another"
            );
            return Err(RowFault { lines: 0, cause });
        }
        self.groups.extend((index == self.groups.len()).then(|| Group::new(self.kind, label)));
        Ok(index)
    }

    /// Whether the groups are the values of one of dauber's columns of numbers.
    pub fn is_by_number(&self) -> bool {
        self.by.is_some_and(|by| self.kind.metrics.contains(&by))
    }

    /// In the order of their values, with numbers before words.
    pub fn groups(&self) -> Vec<&Group<'a>> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_key(|group| (group.label.parse().unwrap_or(u128::MAX), &group.label));
        groups
    }

    /// `boards = 100`, if there are groups.
    pub fn heading(&self, group: &Group) -> Option<String> {
        Some(format!(
            "{} = {}",
            self.by?,
            if group.label.is_empty() { "(empty)" } else { &group.label }
        ))
    }

    /// The groups that are charted: all, or the largest.
    pub(super) fn charted(&self) -> Vec<&Group<'a>> {
        let mut largest = self.groups();
        largest.sort_by_key(|group| std::cmp::Reverse(group.rows()));
        largest.truncate(MOST_CHARTED_GROUPS);
        self.groups()
            .into_iter()
            .filter(|group| largest.iter().any(|large| large.label == group.label))
            .collect()
    }

    pub(super) fn histograms(&self, most_bins: u128) -> impl Iterator<Item = Histogram> {
        let charted = self.charted();
        self.kind.charts.iter().filter_map(move |chart| Histogram::new(chart, &charted, most_bins))
    }

    /// Each sort of share that is worth showing, under its title.
    pub(super) fn shares(&self) -> Vec<(&'static str, Vec<Share>)> {
        let of_all = |shares: fn(&Group<'a>) -> Vec<Share>| {
            let labelled = |group: &Group<'a>| {
                let heading =
                    self.heading(group).map_or_else(String::new, |heading| heading + ": ");
                shares(group)
                    .into_iter()
                    .map(move |share| Share { label: format!("{heading}{}", share.label), ..share })
            };
            self.charted().into_iter().flat_map(labelled).collect::<Vec<_>>()
        };
        let verdicts = (self.kind.outcome_column == "verdict")
            .then(|| ("Verdicts", of_all(Group::outcome_shares)));
        let tallied = self.kind.tally.map(|tally| (tally.title, of_all(Group::tallied)));
        let all = [verdicts, Some(("Tie rates", of_all(Group::ties))), tallied];
        all.into_iter().flatten().filter(|(_, shares)| !shares.is_empty()).collect()
    }

    fn rows_with(&self, outcome: usize) -> u64 {
        self.groups.iter().map(|group| group.outcomes[outcome]).sum()
    }

    pub(super) fn failed_rows(&self) -> u64 {
        let failing =
            self.kind.outcomes.iter().enumerate().filter(|(_, outcome)| outcome.is_failure);
        failing.map(|(index, _)| self.rows_with(index)).sum()
    }

    /// `3 rows: 2 ok, 1 skipped`.
    pub fn tally(&self) -> String {
        let outcomes = self.kind.outcomes.iter().enumerate();
        tally("row", outcomes.map(|(index, outcome)| (self.rows_with(index), outcome.name)))
    }

    /// What is wrong with the generated games, taken together.
    pub fn warnings(&self) -> Vec<String> {
        if self.kind.has_series { self.series.warnings() } else { Vec::new() }
    }
}
