//! The one place where rows leave the program: as CSV or a table, and never under the progress bar.

use clap::ValueEnum;

use super::file::Output;
use super::progress::Progress;
use super::rows::{Counts, Rows};
use super::table::Table;
use crate::output::error::CommandError;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Every column
    Csv,
    /// The main columns, aligned
    Table,
}

impl Format {
    /// The format that was asked for, or else the one that suits the output.
    pub fn choose(asked: Option<Self>, output: &Output) -> Self {
        asked.unwrap_or(if output.is_terminal() { Self::Table } else { Self::Csv })
    }
}

pub struct Sink<'a> {
    output: Output,
    table: Option<Table>,
    progress: &'a Progress,
    counts: Counts,
}

impl<'a> Sink<'a> {
    /// Starts a report with the columns of `header`, of which a table shows those in `brief`.
    pub fn new(
        output: Output,
        format: Format,
        header: &[&str],
        brief: &[&str],
        progress: &'a Progress,
    ) -> Result<Self, CommandError> {
        let table = (format == Format::Table).then(|| Table::new(header, brief));
        let mut sink = Self { output, table, progress, counts: Counts::default() };
        if sink.table.is_none() {
            sink.write(format!("{}\n", header.join(",")).as_bytes())?;
        }
        Ok(sink)
    }

    pub fn add(&mut self, mut rows: Rows) -> Result<(), CommandError> {
        match self.table.as_mut().map(|table| table.add(rows.csv())) {
            Some(true) => self.flush()?,
            Some(false) => {}
            None if self.output.is_terminal() => {
                let csv = String::from_utf8_lossy(rows.csv());
                self.write(
                    csv.split_terminator('\n')
                        .map(|line| printable(line) + "\n")
                        .collect::<String>()
                        .as_bytes(),
                )?;
            }
            None => self.write(rows.csv())?,
        }
        rows.errors.iter().for_each(|error| self.progress.error(error));
        self.progress.advance(rows.counts.total());
        self.counts.add(&rows.counts);
        Ok(())
    }

    /// Writes text for a person below the rows so far.
    pub fn add_text(&mut self, text: &str) -> Result<(), CommandError> {
        self.flush()?;
        self.write(text.as_bytes())
    }

    /// Shows any rows that a table is holding back.
    fn flush(&mut self) -> Result<(), CommandError> {
        let text = self.table.as_mut().map(Table::render).unwrap_or_default();
        self.write(text.as_bytes())
    }

    pub fn finish(mut self) -> Result<Counts, CommandError> {
        self.flush()?;
        self.output.finish()?;
        Ok(self.counts)
    }

    fn write(&mut self, lines: &[u8]) -> Result<(), CommandError> {
        match self.output.is_terminal() && !lines.is_empty() {
            true => self.progress.aside(|| self.output.write(lines)),
            false => self.output.write(lines),
        }
    }
}
