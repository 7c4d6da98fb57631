//! The one place where rows leave the program: as CSV, JSON or a table, and never under the progress bar.

use super::error::CommandError;
use super::file::Output;
use super::format::Format;
use super::progress::Progress;
use super::rows::{Encoded, Rows};
use super::table::Table;
use crate::game::{Column, Value};
use crate::text::printable;

pub struct Sink<'a> {
    output: Output,
    columns: &'a [Column],
    format: Format,
    table: Option<Table>,
    progress: &'a Progress,
}

impl<'a> Sink<'a> {
    pub fn new(
        output: Output,
        format: Format,
        columns: &'a [Column],
        progress: &'a Progress,
    ) -> Result<Self, CommandError> {
        let table = (format == Format::Table).then(|| Table::new(columns, output.width()));
        let mut sink = Self { output, columns, format, table, progress };
        if matches!(format, Format::Csv | Format::Tsv) {
            sink.add_row(&Vec::from_iter(columns.iter().map(|column| column.name.into())))?;
        }
        Ok(sink)
    }

    pub fn add_row(&mut self, values: &[Value]) -> Result<(), CommandError> {
        let mut rows = Rows::new(self.columns, self.format);
        rows.push(values);
        self.add(rows)
    }

    pub fn add(&mut self, rows: Rows) -> Result<(), CommandError> {
        match rows.finish() {
            Encoded::Lines(lines) if self.output.is_terminal() => {
                // Rows that are meant for a program must still not act on a terminal.
                let text = String::from_utf8_lossy(&lines);
                let cells =
                    |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t") + "\n";
                let safe = text.split_terminator('\n').map(|line| match self.format {
                    Format::Tsv => cells(line),
                    _ => (printable(line) + "\n").into_owned(),
                });
                self.write(safe.collect::<String>().as_bytes())
            }
            Encoded::Lines(lines) => self.write(&lines),
            Encoded::Cells(cells) => {
                let is_due = self.table.as_mut().is_some_and(|table| table.add(cells));
                if is_due { self.show_table() } else { Ok(()) }
            }
        }
    }

    pub fn finish(mut self) -> Result<(), CommandError> {
        self.show_table()?;
        self.output.finish()
    }

    /// Shows any rows that a table is holding back.
    pub fn show_table(&mut self) -> Result<(), CommandError> {
        let text = self.table.as_mut().map(Table::render).unwrap_or_default();
        self.write(text.as_bytes())
    }

    fn write(&mut self, lines: &[u8]) -> Result<(), CommandError> {
        match self.output.is_terminal() && !lines.is_empty() {
            true => self.progress.aside(|| self.output.write(lines)),
            false => self.output.write(lines),
        }
    }
}
