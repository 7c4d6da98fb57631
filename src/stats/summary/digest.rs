//! A digest of a report's rows, reduced to numbers by a worker so that adding them up is quick.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use super::kind::{DECIMAL_UNIT, ReportKind};
use super::series::{self, Sightings};
use crate::fault::Fault;
use crate::game::Status;
use crate::input::csv_reader::{Header, Records, RowFault, Style};
use crate::series::SETTINGS;
use crate::text::{lossless, quoted};

/// A cell of numbers, kept short so that a digest stays in the cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CellNumber {
    Empty,
    Small(u32),
    /// It is at this place in [`Digest::large`].
    Large(u32),
}

/// How many failed rows are kept to be listed.
pub const MOST_FAILURES: usize = 200;

/// What parts the cells of a row's key.
pub const BETWEEN: u8 = 0x1f;

/// Where a report has each column.
pub struct Positions {
    input: usize,
    outcome: usize,
    message: Option<usize>,
    names: Option<usize>,
    /// The columns of `--by`, and then those of `settings`. Their cells are a row's key.
    key: Vec<usize>,
    /// The swept settings that it has besides its metrics.
    pub settings: Vec<&'static str>,
    metrics: Vec<usize>,
}

impl Positions {
    pub fn new(header: &Header, kind: &ReportKind, by: &[&str]) -> Result<Self, Fault> {
        let is_swept = |name: &&str| {
            kind.has_series && kind.position(name).is_none() && header.column(name).is_some()
        };
        let settings: Vec<_> = SETTINGS.into_iter().filter(is_swept).collect();
        let group = |name: &&str| {
            let cause = format!(
                "there is no column `{name}` for --by; it has {}",
                header.columns.join(", ")
            );
            header.column(name).ok_or_else(|| header.fault(&cause))
        };
        Ok(Self {
            input: header.needed_column(kind.input_column)?,
            outcome: header.needed_column(kind.outcome_column)?,
            message: header.column("message"),
            names: kind.names.map(|names| header.needed_column(names.column)).transpose()?,
            key: by.iter().chain(&settings).map(group).collect::<Result<_, _>>()?,
            settings,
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
    /// The words of all rows, one after another.
    text: Vec<u8>,
    pub failures: Vec<FailedRow>,
    pub sightings: Sightings,
    pub has_rounded_cells: bool,
    /// The input of the first row, if that row is an error, and the fault to raise should the
    /// digest before this one end with rows of the same input.
    pub opening_error: Option<(Vec<u8>, RowFault)>,
    /// The input of the last row, unless that is an error.
    pub streaming: Vec<u8>,
}

/// A row, with each of its words as a place in its digest's text.
pub struct DigestRow {
    pub outcome: u8,
    /// Whether it shows that the games are not all uniformly random.
    pub spoils_odds: bool,
    pub input: Range<u32>,
    pub key: Range<u32>,
    pub name: Range<u32>,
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

    pub fn word(&self, place: &Range<u32>) -> &[u8] {
        &self.text[place.start as usize..place.end as usize]
    }

    #[inline(always)]
    fn keep<'a>(
        &mut self,
        cells: impl IntoIterator<Item = &'a [u8]>,
        end: Option<u8>,
    ) -> Range<u32> {
        let start = self.text.len() as u32;
        for cell in cells {
            self.text.extend_from_slice(cell);
            self.text.extend(end);
        }
        start..self.text.len() as u32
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
        self.add_values(row, kind, columns, index == 0 && kind.has_all_numbers)?;

        let input = row.cell(columns.input);
        if kind.is_per_board {
            self.follow_stream(row, input, outcome.status == Some(Status::Error))?;
        }
        let generated = series::split_name(input);
        let values = &self.values[first_value..];
        // A game's boards count from 1, and its own row has no board.
        let starts_game = !kind.is_per_board
            || values[0] == CellNumber::Small(1)
            || outcome.status == Some(Status::Error);
        if let Some(name) = generated.filter(|_| starts_game) {
            self.sightings.add(name, || {
                let settings = columns.key.iter().rev().take(columns.settings.len());
                let small = values.iter().filter(|value| !matches!(value, CellNumber::Large(_)));
                fingerprint((
                    Vec::from_iter(small),
                    Vec::from_iter(settings.map(|&column| row.cell(column))),
                ))
            });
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
        let name = columns.names.map(|column| row.cell(column)).filter(|name| !is_absent(name));
        let (input, name) = (self.keep([input], None), self.keep(name, None));
        let key = self.keep(columns.key.iter().map(|&column| row.cell(column)), Some(BETWEEN));
        self.rows.push(DigestRow { outcome: index as u8, spoils_odds, input, key, name });
        Ok(())
    }

    /// Adds a row's metrics: all at once if they are short numbers, as nearly all are.
    #[inline(always)]
    fn add_values(
        &mut self,
        row: &mut Records,
        kind: &ReportKind,
        columns: &Positions,
        needs_all: bool,
    ) -> Result<(), RowFault> {
        let (first, mut is_plain) = (self.values.len(), kind.decimals.is_empty());
        self.values.extend(columns.metrics.iter().map(|&column| {
            let number = row.short_number(column);
            is_plain &= number.is_some();
            CellNumber::Small(number.unwrap_or(0))
        }));
        if is_plain {
            return Ok(());
        }
        self.values.truncate(first);
        for (&column, name) in columns.metrics.iter().zip(&kind.metrics) {
            let value = match kind.decimals.contains(name) {
                true => decimal(row, column)?.map_or(CellNumber::Empty, |own| self.number(own)),
                false => self.value(row, column, needs_all.then_some(*name))?,
            };
            self.values.push(value);
        }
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
                Ok(self.number(written.number))
            }
            (None, None) => Ok(CellNumber::Empty),
            (None, Some(name)) if row.reaches(column) => {
                Err(row.fault(format!("this row is ok, but has no `{name}`")))
            }
            (None, Some(_)) => Err(row.fault("this row is cut short")),
        }
    }

    fn number(&mut self, number: u128) -> CellNumber {
        u32::try_from(number).map(CellNumber::Small).unwrap_or_else(|_| {
            self.large.push(number);
            CellNumber::Large(self.large.len() as u32 - 1)
        })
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

/// A cell with a decimal point or a decimal comma, as a count of [`DECIMAL_UNIT`]'s parts.
fn decimal(row: &Records, column: usize) -> Result<Option<u128>, RowFault> {
    let cell = Some(row.cell(column)).filter(|cell| !matches!(*cell, b"" | b"NA"));
    let read = |cell: &[u8]| {
        let number =
            lossless(cell).replace(',', ".").parse().ok().filter(|own| (0.0..1e15).contains(own));
        let number: f64 =
            number.ok_or_else(|| row.fault(format!("{} is not a number", quoted(cell))))?;
        Ok((number * DECIMAL_UNIT).round() as u128)
    };
    cell.map(read).transpose()
}

fn fingerprint(row: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(row)
}
