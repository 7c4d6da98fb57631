//! A digest of a report's rows, reduced to numbers by a worker so that adding them up is quick.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::kind::ReportKind;
use super::series::{self, Sightings};
use crate::batch::csv_reader::{Header, Records, RowFault, Style, whole_number};
use crate::fault::Fault;
use crate::game::Status;
use crate::text::{lossless, quoted};

/// A cell of numbers, kept short so that a digest stays in the cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CellNumber {
    Empty,
    Small(u32),
    /// It is the next of [`Digest::large`].
    Large,
}

/// How many failed rows are kept to be listed.
pub const MOST_FAILURES: usize = 200;

/// Where a report has each column.
pub struct Positions {
    input: usize,
    outcome: usize,
    message: Option<usize>,
    tally: Option<usize>,
    group: Option<usize>,
    metrics: Vec<usize>,
}

impl Positions {
    pub fn new(header: &Header, kind: &ReportKind, by: Option<&str>) -> Result<Self, Fault> {
        let group = |name| {
            let cause = format!(
                "there is no column `{name}` for --by; it has {}",
                header.columns.join(", ")
            );
            header.column(name).ok_or_else(|| header.fault(&cause))
        };
        Ok(Self {
            input: header.needed_column("input")?,
            outcome: header.needed_column(kind.outcome_column)?,
            message: header.column("message"),
            tally: kind.tally.map(|tally| header.needed_column(tally.column)).transpose()?,
            group: by.map(group).transpose()?,
            metrics: kind
                .metrics
                .iter()
                .map(|name| header.needed_column(name))
                .collect::<Result<_, _>>()?,
        })
    }
}

#[derive(Default)]
pub struct Digest {
    pub rows: Vec<DigestRow>,
    /// Each metric of each row.
    pub values: Vec<CellNumber>,
    pub large: Vec<u128>,
    pub groups: Names,
    pub tallied: Names,
    pub failures: Vec<FailedRow>,
    pub sightings: Sightings,
    pub has_rounded_cells: bool,
    /// The input of the first row, if that row is an error, and the fault to raise should the
    /// digest before this one end with rows of the same input.
    pub opening_error: Option<(Vec<u8>, RowFault)>,
    /// The input of the last row, unless that is an error.
    pub streaming: Vec<u8>,
}

/// A row, with each of its words as an index.
#[derive(Clone, Copy)]
pub struct DigestRow {
    pub outcome: u8,
    /// Whether it shows that the games are not all uniformly random.
    pub spoils_odds: bool,
    pub group: u32,
    pub tallied: Option<u32>,
}

pub struct FailedRow {
    pub input: String,
    pub outcome: &'static str,
    pub message: String,
}

impl Digest {
    pub fn read(
        rows: &mut Records,
        kind: &ReportKind,
        columns: &Positions,
    ) -> Result<Self, RowFault> {
        // A number and its comma take two bytes or more.
        let mut digest = Self { values: Vec::with_capacity(rows.bytes() / 2), ..Self::default() };
        while rows.advance()? {
            digest.add(rows, kind, columns)?;
        }
        Ok(digest)
    }

    fn add(
        &mut self,
        row: &mut Records,
        kind: &ReportKind,
        columns: &Positions,
    ) -> Result<(), RowFault> {
        let word = row.cell(columns.outcome);
        let index =
            kind.outcomes.iter().position(|known| known.name.as_bytes().eq_ignore_ascii_case(word));
        let index = index.ok_or_else(|| {
            row.fault(format!("{} is not a {}", quoted(word), kind.outcome_column))
        })?;
        let (outcome, first_value) = (&kind.outcomes[index], self.values.len());
        let short = |&column| row.short_number(column).map_or(CellNumber::Empty, CellNumber::Small);
        self.values.extend(columns.metrics.iter().map(short));
        if self.values[first_value..].contains(&CellNumber::Empty) {
            self.values.truncate(first_value);
            for (&column, name) in columns.metrics.iter().zip(&kind.metrics) {
                let value = self.value(row, column, (index == 0).then_some(*name))?;
                self.values.push(value);
            }
        }

        let input = row.cell(columns.input);
        if kind.is_itemised {
            self.follow_stream(row, input, outcome.status == Some(Status::Error))?;
        }
        let generated = series::split_name(input);
        let values = &self.values[first_value..];
        // A game's boards count from 1, and its own row has no board.
        let starts_game = !kind.is_itemised
            || values[0] == CellNumber::Small(1)
            || outcome.status == Some(Status::Error);
        if let Some(name) = generated.filter(|_| starts_game) {
            self.sightings.add(name, || fingerprint(values));
        }
        let spoils_odds = match (kind.odds, outcome.status) {
            (Some(odds), Some(Status::Ok | Status::Mismatch)) => {
                generated.is_none_or(|name| name.profile != odds.profile.as_bytes())
            }
            (_, status) => status == Some(Status::NoWinner),
        };
        if outcome.is_failure && self.failures.len() < MOST_FAILURES {
            let text = |cell: &[u8]| lossless(cell).chars().take(1000).collect();
            let message = columns.message.map_or_else(String::new, |column| text(row.cell(column)));
            self.failures.push(FailedRow { input: text(input), outcome: outcome.name, message });
        }
        // A player may be called NA, but R also writes that for a game that has no winner.
        let is_absent = |name: &[u8]| name.is_empty() || name == b"NA" && index > 0;
        let tallied = columns.tally.map(|column| row.cell(column)).filter(|name| !is_absent(name));
        self.rows.push(DigestRow {
            outcome: index as u8,
            spoils_odds,
            group: self.groups.index(columns.group.map_or(&[], |column| row.cell(column))),
            tallied: tallied.map(|name| self.tallied.index(name)),
        });
        Ok(())
    }

    /// `needed` is the column's name, if this row must have a number there.
    fn value(
        &mut self,
        row: &mut Records,
        column: usize,
        needed: Option<&str>,
    ) -> Result<CellNumber, RowFault> {
        match (row.written(column)?, needed) {
            (Some(written), _) => {
                self.has_rounded_cells |= written.style == Style::Rounded;
                Ok(u32::try_from(written.number).map(CellNumber::Small).unwrap_or_else(|_| {
                    self.large.push(written.number);
                    CellNumber::Large
                }))
            }
            (None, None) => Ok(CellNumber::Empty),
            (None, Some(name)) if row.reaches(column) => {
                Err(row.fault(format!("this row is ok, but has no `{name}`")))
            }
            (None, Some(_)) => Err(row.fault("this row is cut short")),
        }
    }

    /// A long file's rows are written before its end is read, and an error after them voids them.
    fn follow_stream(
        &mut self,
        row: &Records,
        input: &[u8],
        is_error: bool,
    ) -> Result<(), RowFault> {
        let voided =
            || row.fault("this error voids the rows above it; mend that input, or remove its rows");
        match is_error {
            true if self.rows.is_empty() => self.opening_error = Some((input.to_vec(), voided())),
            true if self.streaming == input => return Err(voided()),
            true => self.streaming.clear(),
            false => input.clone_into(&mut self.streaming),
        }
        Ok(())
    }
}

fn fingerprint(values: &[CellNumber]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(values)
}

/// The different words of one column, in the order in which they come.
#[derive(Default)]
pub struct Names {
    words: Vec<Vec<u8>>,
    indices: HashMap<Vec<u8>, u32>,
    latest: u32,
}

impl Names {
    #[inline(always)]
    fn index(&mut self, word: &[u8]) -> u32 {
        if !self.words.get(self.latest as usize).is_some_and(|latest| latest.iter().eq(word)) {
            self.latest = self.indices.get(word).copied().unwrap_or_else(|| {
                self.indices.insert(word.to_vec(), self.words.len() as u32);
                self.words.push(word.to_vec());
                self.words.len() as u32 - 1
            });
        }
        self.latest
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.words.iter().map(|word| lossless(word).into_owned())
    }

    /// As [`Self::texts`], with each number as dauber writes it and not as a spreadsheet does.
    pub fn numbers(&self) -> impl Iterator<Item = String> {
        let plain =
            |text: &str| whole_number(&text.replace(",000", " 000").replace(".000", " 000"));
        self.texts().map(move |text| plain(&text).map_or(text, |number| number.to_string()))
    }
}
