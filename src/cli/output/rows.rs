//! Rows of values as CSV, as JSON or as the cells of a table. Each worker fills a block of its own.

use std::mem;

use clap::ValueEnum;
use csv::{ByteRecord, QuoteStyle, Terminator, Writer, WriterBuilder};

use super::cell::{defused, is_harmless, may_be_split, text_of};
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
    pub fn push(&mut self, values: &[Value]) {
        match &mut self.encoder {
            Encoder::Csv(csv) => csv.push(values),
            Encoder::Json(text) => push_json(text, self.columns, values),
            Encoder::Table { cells, bytes } => {
                for (_, &value) in self.columns.iter().zip(values).filter(|(own, _)| own.is_brief) {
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
    /// Whether a spreadsheet could split the record's first cell.
    needs_quotes: bool,
}

impl CsvEncoder {
    fn after(text: Vec<u8>) -> Self {
        let writer = WriterBuilder::new().flexible(true).from_writer(text);
        Self { writer, record: ByteRecord::new(), needs_quotes: false }
    }

    fn push(&mut self, values: &[Value]) {
        let (record, mut digits) = (&mut self.record, itoa::Buffer::new());
        // The first cell names a file, and must still do so when it is read back, so it is quoted
        // and not defused. All boards of a game have the same.
        match values[0] {
            Value::Text(name) if record.get(0) == Some(name.as_bytes()) => record.truncate(1),
            name => {
                record.clear();
                record.push_field(text_of(name).as_bytes());
                self.needs_quotes = may_be_split(&record[0]);
            }
        }
        for &value in &values[1..] {
            match value {
                Value::Unsigned(number) if number <= u32::MAX.into() => {
                    record.push_field(digits.format(number as u32).as_bytes());
                }
                Value::Text(text) if is_harmless(text) => record.push_field(text.as_bytes()),
                _ => record.push_field(defused(&text_of(value)).as_bytes()),
            }
        }
        let written = match self.needs_quotes {
            true => self.write_with_first_cell_quoted(),
            false => self.writer.write_byte_record(record),
        };
        written.expect(IN_MEMORY);
    }

    /// A spreadsheet that splits at `;` heeds quotation marks at the start of a row. A writer has one
    /// style for all cells, so that cell is written by another, as a record that ends in a comma.
    fn write_with_first_cell_quoted(&mut self) -> csv::Result<()> {
        let Self { writer, record, .. } = mem::replace(self, Self::after(Vec::new()));
        let mut quoter = WriterBuilder::new()
            .quote_style(QuoteStyle::Always)
            .terminator(Terminator::Any(b','))
            .from_writer(writer.into_inner().expect(IN_MEMORY));
        quoter.write_record([&record[0]])?;
        *self = Self::after(quoter.into_inner().expect(IN_MEMORY));
        self.writer.write_record(record.iter().skip(1))
    }
}

fn push_json(text: &mut Vec<u8>, columns: &[Column], values: &[Value]) {
    for (position, (column, &value)) in columns.iter().zip(values).enumerate() {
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
