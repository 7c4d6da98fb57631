//! The one place where rows leave the program: as CSV, JSON or a table, and never under the progress bar.

use super::error::CommandError;
use super::file::Output;
use super::format::{Encoded, Format};
use super::progress::Progress;
use super::rows::{Rows, Schema};
use super::table::Table;
use crate::game::Column;
use crate::text::printable;

pub struct Sink<'a> {
    output: Output,
    schema: Schema,
    table: Option<Table>,
    progress: &'a Progress,
}

impl<'a> Sink<'a> {
    pub fn new(
        output: Output,
        format: Format,
        columns: &[Column],
        progress: &'a Progress,
    ) -> Result<Self, CommandError> {
        let schema = Schema { columns: columns.into(), format };
        let table = (format == Format::Table).then(|| Table::new(columns, output.width()));
        let mut sink = Self { output, schema, table, progress };
        if format == Format::Csv {
            let mut header = sink.schema.rows();
            header.end_row(&columns.iter().map(|column| column.name.into()).collect::<Vec<_>>());
            sink.add(header)?;
        }
        Ok(sink)
    }

    /// What makes the blocks of rows that [`Self::add`] takes.
    pub fn schema(&self) -> Schema {
        self.schema.clone()
    }

    pub fn add(&mut self, rows: Rows) -> Result<(), CommandError> {
        match rows.encoded {
            Encoded::Csv(records) => self.write_records(records.as_bytes())?,
            Encoded::Json(records) => self.write_records(&records)?,
            Encoded::Table { cells, .. } => {
                if self.table.as_mut().is_some_and(|table| table.add(cells)) {
                    self.flush()?;
                }
            }
        }
        Ok(())
    }

    /// Shows any rows that a table is holding back.
    fn flush(&mut self) -> Result<(), CommandError> {
        let text = self.table.as_mut().map(Table::render).unwrap_or_default();
        self.write(text.as_bytes())
    }

    pub fn finish(mut self) -> Result<(), CommandError> {
        self.flush()?;
        self.output.finish()
    }

    /// Writes rows that are meant for a program, without letting them act on a terminal.
    fn write_records(&mut self, records: &[u8]) -> Result<(), CommandError> {
        if !self.output.is_terminal() {
            return self.write(records);
        }
        let text = String::from_utf8_lossy(records);
        let safe: String = text.split_terminator('\n').map(|line| printable(line) + "\n").collect();
        self.write(safe.as_bytes())
    }

    fn write(&mut self, lines: &[u8]) -> Result<(), CommandError> {
        match self.output.is_terminal() && !lines.is_empty() {
            true => self.progress.aside(|| self.output.write(lines)),
            false => self.output.write(lines),
        }
    }
}
