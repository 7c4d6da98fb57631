//! The end of the pipeline: each game's result as a row, a count, and perhaps a line on standard error.

use super::error::{self, CommandError};
use super::file::Output;
use super::format::Format;
use super::progress::Progress;
use super::rows::Rows;
use super::sink::Sink;
use crate::batch::inputs::name_of;
use crate::batch::pipeline::{self, Block, Source};
use crate::batch::{Comparison, Solved};
use crate::fault::{Fault, FaultKind};
use crate::game::{Column, Layout, Row, Status, Value, Values};
use crate::parallel::Workers;
use crate::text::breakdown;

/// Solves every game of a source, and writes its rows.
pub fn write_games(
    source: &impl Source,
    workers: &Workers,
    output: Output,
    format: Format,
    progress: &Progress,
) -> Result<Counts, CommandError> {
    let columns = source.layout().header();
    let mut sink = GameSink::new(output, format, &columns, progress)?;
    sink.write(source, workers, &[])?;
    sink.finish()
}

/// The rows of any number of sources.
pub struct GameSink<'a> {
    sink: Sink<'a>,
    format: Format,
    columns: &'a [Column],
    progress: &'a Progress,
    lists_skipped: bool,
    counts: Counts,
}

impl<'a> GameSink<'a> {
    pub fn new(
        output: Output,
        format: Format,
        columns: &'a [Column],
        progress: &'a Progress,
    ) -> Result<Self, CommandError> {
        // On a terminal, the other files of a repository would scroll its games out of sight.
        let lists_skipped = format != Format::Table || !output.is_terminal();
        let sink = Sink::new(output, format, columns, progress)?;
        Ok(Self { sink, format, columns, progress, lists_skipped, counts: Counts::default() })
    }

    /// `settings` are the values of the columns after those of the source's layout.
    pub fn write(
        &mut self,
        source: &impl Source,
        workers: &Workers,
        settings: &[Value],
    ) -> Result<(), CommandError> {
        let Self { format, columns, lists_skipped, .. } = *self;
        let layout = source.layout();
        let message_at = columns.iter().take_while(|column| **column != Column::MESSAGE).count();
        let new_block = || GameRows {
            layout,
            message_at,
            lists_skipped,
            settings,
            rows: Rows::new(columns, format),
            errors: Vec::new(),
            counts: Counts::default(),
        };
        pipeline::run(source, workers, new_block, |block| {
            self.sink.add(block.rows)?;
            block.errors.iter().for_each(|error| self.progress.error(error));
            self.progress.add_rows(block.counts.total());
            self.counts.add(&block.counts);
            Ok(())
        })
    }

    pub fn finish(self) -> Result<Counts, CommandError> {
        self.sink.finish().map(|()| self.counts)
    }
}

/// Consecutive games, formatted by a worker so that the writer has only to pass them on.
struct GameRows<'a> {
    layout: &'static Layout,
    message_at: usize,
    lists_skipped: bool,
    settings: &'a [Value<'a>],
    rows: Rows<'a>,
    errors: Vec<String>,
    counts: Counts,
}

impl<Outcome: Row> Block<Outcome> for GameRows<'_> {
    fn push(&mut self, Solved { path, status, outcome, comparison }: Solved<Outcome>) {
        let name = name_of(&path);
        let is_compared = !matches!(comparison, Comparison::NotMade | Comparison::NothingKnown);
        self.counts.statuses[status as usize] += 1;
        self.counts.compared += u64::from(is_compared);
        match outcome {
            Ok(game) => self.push_game(&name, status, &game, &comparison),
            Err(fault) if comparison == Comparison::NotAGame => {
                let cause = format!("it has known answers, but is {}", error::message(&fault));
                self.push_fault(&name, status, &Fault::invalid(cause));
            }
            Err(fault) => self.push_fault(&name, status, &fault),
        }
    }

    fn push_item(&mut self, input: &str, item: &dyn Row) {
        self.push_row(input, item.status(), Some(item), &item.note().unwrap_or_default());
    }

    fn bytes(&self) -> usize {
        self.rows.bytes()
    }
}

impl GameRows<'_> {
    fn push_game(&mut self, name: &str, status: Status, game: &dyn Row, comparison: &Comparison) {
        let mut remarks = match comparison {
            Comparison::Differs(differences) => {
                differences.iter().map(ToString::to_string).collect()
            }
            Comparison::NothingKnown => vec!["no known answer".to_owned()],
            _ => Vec::new(),
        };
        self.counts.tied += u64::from(game.is_tied());
        if let Some(doubt) = game.doubt() {
            self.errors.push(error::warning(doubt, name));
            self.counts.doubted += 1;
        }
        if status.is_failure() {
            self.errors.push(format!("{name}: {}", remarks.join("; ")));
        }
        // Where each board has a row, a game has one of its own only to say that it failed.
        if !self.layout.is_itemised || status.is_failure() {
            remarks.extend(game.note());
            let values = (!self.layout.is_itemised).then_some(game);
            self.push_row(name, status, values, &remarks.join("; "));
        }
    }

    fn push_fault(&mut self, name: &str, status: Status, fault: &Fault) {
        self.counts.archives += u64::from(fault.kind() == FaultKind::Archive);
        if self.lists_skipped || status != Status::Skipped {
            self.push_row(name, status, None, &error::message(fault));
        }
        self.errors.extend(status.is_failure().then(|| error::in_file(fault, name)));
    }

    fn push_row(&mut self, input: &str, status: Status, row: Option<&dyn Row>, message: &str) {
        let mut values = Values::new();
        values.extend([input, status.name()].map(Value::Text));
        row.inspect(|row| row.add_values(&mut values));
        values.extend((values.len()..=self.layout.columns.len()).map(|_| Value::Empty));
        values.insert(self.message_at, message.into());
        values.extend(self.settings.iter().copied());
        self.rows.push(&values);
    }
}

/// How many inputs came to what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub statuses: [u64; Status::ALL.len()],
    /// Games that were held against known answers.
    pub compared: u64,
    pub tied: u64,
    /// Games that were solved, but are probably damaged.
    pub doubted: u64,
    /// Archives that were found, and not entered.
    pub archives: u64,
}

impl Counts {
    pub fn of(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    pub fn has_failures(&self) -> bool {
        Status::ALL.into_iter().any(|status| status.is_failure() && self.of(status) > 0)
    }

    fn add(&mut self, other: &Self) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.compared += other.compared;
        self.tied += other.tied;
        self.doubted += other.doubted;
        self.archives += other.archives;
    }

    /// `3 inputs: 2 ok, 1 skipped`.
    pub fn summary(&self, noun: &str) -> String {
        breakdown(noun, Status::ALL.map(|status| (self.of(status), status.name())))
    }
}
