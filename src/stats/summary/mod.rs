//! `report`: the figures of many rows, in bounded memory.

mod digest;
pub mod group;
pub mod histogram;
pub mod kind;
pub mod series;
mod tallied;

pub use kind::ReportKind;
pub use tallied::is_tally;

use std::collections::HashMap;

use crate::fault::Fault;
use crate::input::csv_reader::{CsvReader, RowFault, whole_number};
use crate::output::Progress;
use crate::parallel::Workers;
use crate::series::SETTINGS;
use crate::text::{breakdown, listed, lossless};
use digest::{BETWEEN, CellNumber, Digest, FailedRow, MOST_FAILURES, Positions};
use group::{Group, Share};
use histogram::Histogram;
use series::AllSeries;

/// Each group takes memory, and more than this make no summary.
const MOST_GROUPS: usize = 1000;

/// More curves than this cannot be told apart.
pub const MOST_CHARTED_GROUPS: usize = 12;

pub struct Summary<'a> {
    pub kind: &'a ReportKind,
    /// The columns that rows are grouped by.
    pub by: &'a [&'static str],
    groups: Vec<Group<'a>>,
    group_of: HashMap<Vec<String>, usize>,
    pub sources: Vec<String>,
    pub failures: Vec<FailedRow>,
    pub series: AllSeries,
    pub has_rounded_cells: bool,
}

impl<'a> Summary<'a> {
    pub fn new(kind: &'a ReportKind, by: &'a [&'static str]) -> Self {
        let groups = Vec::from_iter(by.is_empty().then(|| Group::new(kind, Vec::new())));
        Self {
            kind,
            by,
            group_of: groups.iter().map(|_| (Vec::new(), 0)).collect(),
            groups,
            sources: Vec::new(),
            failures: Vec::new(),
            series: AllSeries::default(),
            has_rounded_cells: false,
        }
    }

    pub fn read_rows(
        &mut self,
        reader: CsvReader,
        workers: &Workers,
        progress: &Progress,
    ) -> Result<(), Fault> {
        let (kind, columns) = (self.kind, Positions::new(&reader.header, self.kind, self.by)?);
        self.sources.push(reader.header.name.clone());
        let (mut streaming, mut group_of_key) = (Vec::new(), HashMap::new());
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
                self.add(digest, &columns.settings, &mut group_of_key)
                    .map_err(|cause| RowFault { lines: 0, cause })
            },
        )
    }

    fn add(
        &mut self,
        digest: Digest,
        settings: &[&'static str],
        group_of_key: &mut HashMap<Vec<u8>, usize>,
    ) -> Result<(), String> {
        let mut values = digest.values.as_slice();
        for rows in digest.rows.chunk_by(|a, b| digest.word(&a.key).iter().eq(digest.word(&b.key)))
        {
            let key = digest.word(&rows[0].key);
            let index = match group_of_key.get(key) {
                Some(&index) => index,
                None => {
                    *group_of_key.entry(key.into()).or_insert(self.group_for_key(key, settings)?)
                }
            };
            let (group, width) = (&mut self.groups[index], self.kind.metrics.len());
            let own = values.split_off(..rows.len() * width).unwrap_or_default();
            for row in rows {
                group.outcomes[usize::from(row.outcome)] += 1;
                group.is_uniform &= !row.spoils_odds;
                if !row.name.is_empty() {
                    group.add_name(&lossless(digest.word(&row.name)), 1);
                }
            }
            // One column at a time keeps its counts in the cache.
            for (column, (counter, records)) in
                group.counters.iter_mut().zip(&mut group.records).enumerate()
            {
                for (row, values) in rows.iter().zip(own.chunks_exact(width)) {
                    let value = match values[column] {
                        CellNumber::Empty => continue,
                        CellNumber::Small(value) => value.into(),
                        CellNumber::Large(place) => digest.large[place as usize],
                    };
                    if counter.add(value) {
                        records
                            .note(value, (0, 0), || lossless(digest.word(&row.input)).into_owned());
                    }
                }
            }
        }
        if group_of_key.len() > 100 * MOST_GROUPS {
            group_of_key.clear();
        }
        let room = MOST_FAILURES - self.failures.len();
        self.failures.extend(digest.failures.into_iter().take(room));
        self.series.add(digest.sightings);
        self.has_rounded_cells |= digest.has_rounded_cells;
        Ok(())
    }

    /// A number is written as dauber writes it, and not as a spreadsheet does.
    fn group_for_key(&mut self, key: &[u8], settings: &[&'static str]) -> Result<usize, String> {
        let label = |(cell, name): (&[u8], &&str)| {
            let text = lossless(cell).into_owned();
            let number = whole_number(&text.replace(",000", " 000").replace(".000", " 000"));
            number
                .filter(|_| self.kind.has_numbers_in(name))
                .map_or(text, |number| number.to_string())
        };
        let cells = key.split(|&byte| byte == BETWEEN).zip(self.by.iter().chain(settings));
        let mut labels: Vec<_> = cells.map(label).collect();
        let values = labels.split_off(self.by.len());
        let index = self.group_for(labels)?;
        settings
            .iter()
            .zip(values)
            .for_each(|(name, value)| self.groups[index].add_setting(name, &value));
        Ok(index)
    }

    fn group_for(&mut self, labels: Vec<String>) -> Result<usize, String> {
        let index = *self.group_of.entry(labels.clone()).or_insert(self.groups.len());
        if index == MOST_GROUPS {
            return Err(format!(
                "--by has more than {MOST_GROUPS} different values; choose another column"
            ));
        }
        self.groups.extend((index == self.groups.len()).then(|| Group::new(self.kind, labels)));
        Ok(index)
    }

    /// In the order of their values, with numbers before words.
    pub fn groups(&self) -> Vec<&Group<'a>> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_cached_key(|group| {
            Vec::from_iter(
                group.labels.iter().map(|label| (label.parse().unwrap_or(u128::MAX), label)),
            )
        });
        groups
    }

    /// `size = 5, boards = 100`, if there are groups.
    pub fn heading(&self, group: &Group) -> Option<String> {
        (!self.by.is_empty()).then(|| heading(self.by, &group.labels))
    }

    /// The groups that are charted: all, or the largest.
    pub fn charted(&self) -> Vec<&Group<'a>> {
        let mut largest = self.groups();
        largest.sort_by_key(|group| std::cmp::Reverse(group.rows()));
        largest.truncate(MOST_CHARTED_GROUPS);
        self.groups()
            .into_iter()
            .filter(|group| largest.iter().any(|large| large.labels == group.labels))
            .collect()
    }

    pub fn histograms(&self, most_bins: u128) -> impl Iterator<Item = Histogram> {
        let charted = self.charted();
        let whole =
            self.kind.charts.iter().filter(|chart| !self.kind.decimals.contains(&chart.column));
        whole.filter_map(move |chart| Histogram::new(chart, &charted, most_bins))
    }

    /// Each sort of share that is worth showing, under its title.
    pub fn shares(&self) -> Vec<(&'static str, Vec<Share>)> {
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
        let tallied = self.kind.names.map(|names| (names.title, of_all(Group::names)));
        let all = [verdicts, Some(("Tie rates", of_all(Group::ties))), tallied];
        all.into_iter().flatten().filter(|(_, shares)| !shares.is_empty()).collect()
    }

    fn rows_with(&self, outcome: usize) -> u64 {
        self.groups.iter().map(|group| group.outcomes[outcome]).sum()
    }

    pub fn failed_rows(&self) -> u64 {
        let failing =
            self.kind.outcomes.iter().enumerate().filter(|(_, outcome)| outcome.is_failure);
        failing.map(|(index, _)| self.rows_with(index)).sum()
    }

    /// `3 rows: 2 ok, 1 skipped`.
    pub fn breakdown(&self) -> String {
        let outcomes = self.kind.outcomes.iter().enumerate();
        breakdown("row", outcomes.map(|(index, outcome)| (self.rows_with(index), outcome.name)))
    }

    /// What is wrong with the generated games, taken together.
    pub fn warnings(&self) -> Vec<String> {
        if self.kind.has_series { self.series.warnings() } else { Vec::new() }
    }

    /// A note, if generated games of different settings are counted together.
    pub fn pooling(&self) -> Option<String> {
        let varies = |group: &Group, name: &str| {
            let is_metric =
                self.kind.position(name).is_some_and(|at| group.metrics()[at].count() > 0);
            // Uniform games draw every number once.
            let is_shape =
                name != "draws" || group.is_uniform && !group.settings.contains_key("numbers");
            group.settings.get(name) == Some(&None)
                || is_metric && is_shape && group.constant(name).is_none()
        };
        let mut names =
            Vec::from_iter(SETTINGS.into_iter().chain(["draws", "profile", "pickup_turns"]));
        names.retain(|name| self.groups.iter().any(|group| varies(group, name)));
        let is_sweep = self.kind.has_series && !self.series.seeds().is_empty() && !names.is_empty();
        let by = [self.by, &names].concat().join(",");
        is_sweep.then(|| {
            format!(
                "These figures pool games of different {}; --by {by} keeps them apart.",
                listed(&names, "and")
            )
        })
    }
}

pub fn heading(columns: &[&str], labels: &[String]) -> String {
    let pair = |(column, label): (&&str, &String)| {
        format!("{column} = {}", if label.is_empty() { "(empty)" } else { label })
    };
    Vec::from_iter(columns.iter().zip(labels).map(pair)).join(", ")
}
