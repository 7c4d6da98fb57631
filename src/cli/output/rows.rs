//! Rows of values as CSV, as JSON or as the cells of a table. Each worker fills a block of its own.

use std::mem;

use clap::ValueEnum;
use csv::{ByteRecord, QuoteStyle, Terminator, Writer, WriterBuilder};

use super::cell::{defused, may_be_split, text_of};
use crate::game::{Column, Value};
use crate::text::printable;

const IN_MEMORY: &str = "memory takes any write";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Every column
    Csv,
    /// Every column, as one JSON object to a line
    Json,
    /// The main columns, aligned
    Table,
}

/// Some consecutive rows.
pub struct Rows<'a> {
    columns: &'a [Column],
    encoder: Encoder,
}

enum Encoder {
    Csv(Box<CsvEncoder>),
    Json(Vec<u8>),
    Table { cells: Vec<String>, bytes: usize },
}

/// Rows that are ready to leave.
pub enum Encoded {
    Lines(Vec<u8>),
    /// The cells of the brief columns, row after row.
    Cells(Vec<String>),
}

impl<'a> Rows<'a> {
    pub fn new(columns: &'a [Column], format: Format) -> Self {
        let encoder = match format {
            Format::Csv => Encoder::Csv(Box::new(CsvEncoder::after(Vec::new()))),
            Format::Json => Encoder::Json(Vec::new()),
            Format::Table => Encoder::Table { cells: Vec::new(), bytes: 0 },
        };
        Self { columns, encoder }
    }

    /// Adds a row, which has a value for each column.
    pub fn push<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        match &mut self.encoder {
            Encoder::Csv(csv) => csv.push(values.into_iter()),
            Encoder::Json(text) => push_json(text, self.columns.iter().zip(values)),
            Encoder::Table { cells, bytes } => {
                for (_, value) in self.columns.iter().zip(values).filter(|(own, _)| own.is_brief) {
                    let cell = printable(&text_of(value)).into_owned();
                    *bytes += size_of::<String>() + cell.len();
                    cells.push(cell);
                }
            }
        }
    }

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        match &self.encoder {
            Encoder::Csv(csv) => csv.writer.get_ref().len(),
            Encoder::Json(text) => text.len(),
            Encoder::Table { bytes, .. } => *bytes,
        }
    }

    pub fn finish(self) -> Encoded {
        match self.encoder {
            Encoder::Csv(csv) => Encoded::Lines(csv.writer.into_inner().expect(IN_MEMORY)),
            Encoder::Json(text) => Encoded::Lines(text),
            Encoder::Table { cells, .. } => Encoded::Cells(cells),
        }
    }
}

struct CsvEncoder {
    writer: Writer<Vec<u8>>,
    record: ByteRecord,
}

impl CsvEncoder {
    fn after(text: Vec<u8>) -> Self {
        let writer = WriterBuilder::new().flexible(true).from_writer(text);
        Self { writer, record: ByteRecord::new() }
    }

    fn push<'v>(&mut self, values: impl Iterator<Item = Value<'v>>) {
        let (record, mut digits) = (&mut self.record, itoa::Buffer::new());
        record.clear();
        values.for_each(|value| match value {
            Value::Unsigned(number) if number <= u64::MAX.into() => {
                record.push_field(digits.format(number as u64).as_bytes());
            }
            // The first cell names a file, and must still do so when it is read back.
            _ if record.is_empty() => record.push_field(text_of(value).as_bytes()),
            _ => record.push_field(defused(&text_of(value)).as_bytes()),
        });
        match may_be_split(&record[0]) {
            true => self.write_with_first_cell_quoted(),
            false => self.writer.write_byte_record(record),
        }
        .expect(IN_MEMORY);
    }

    /// A spreadsheet that splits at `;` heeds quotation marks at the start of a row. A writer has one
    /// style for all cells, so that cell is written by another, as a record that ends in a comma.
    fn write_with_first_cell_quoted(&mut self) -> csv::Result<()> {
        let Self { writer, record } = mem::replace(self, Self::after(Vec::new()));
        let mut quoter = WriterBuilder::new()
            .quote_style(QuoteStyle::Always)
            .terminator(Terminator::Any(b','))
            .from_writer(writer.into_inner().expect(IN_MEMORY));
        quoter.write_record([&record[0]])?;
        *self = Self::after(quoter.into_inner().expect(IN_MEMORY));
        self.writer.write_record(record.iter().skip(1))
    }
}

fn push_json<'c, 'v>(text: &mut Vec<u8>, cells: impl Iterator<Item = (&'c Column, Value<'v>)>) {
    for (position, (column, value)) in cells.enumerate() {
        text.push(if position == 0 { b'{' } else { b',' });
        serde_json::to_writer(&mut *text, column.name).expect(IN_MEMORY);
        text.push(b':');
        match value {
            Value::Empty | Value::Text("") => text.extend_from_slice(b"null"),
            Value::Text(words) => serde_json::to_writer(&mut *text, words).expect(IN_MEMORY),
            number => text.extend_from_slice(text_of(number).as_bytes()),
        }
    }
    text.extend_from_slice(b"}\n");
}
