//! Rows of values as CSV or TSV, as JSON or as the cells of a table. Each worker fills a block of its own.

use csv::{ByteRecord, WriterBuilder};

use super::cell::text_of;
use super::format::Format;
use crate::formula::defused;
use crate::game::{Column, Value};
use crate::text::printable;

const IN_MEMORY: &str = "memory takes any write";

/// Some consecutive rows.
pub struct Rows<'a> {
    columns: &'a [Column],
    encoder: Encoder,
}

enum Encoder {
    Csv { writer: Box<csv::Writer<Vec<u8>>>, record: ByteRecord },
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
        let csv = |delimiter| Encoder::Csv {
            writer: Box::new(WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new())),
            record: ByteRecord::new(),
        };
        let encoder = match format {
            Format::Csv => csv(b','),
            Format::Tsv => csv(b'\t'),
            Format::Json | Format::JsonArray => Encoder::Json(Vec::new()),
            Format::Table => Encoder::Table { cells: Vec::new(), bytes: 0 },
        };
        Self { columns, encoder }
    }

    /// Adds a row, which has a value for each column.
    pub fn push(&mut self, values: &[Value]) {
        match &mut self.encoder {
            Encoder::Csv { writer, record } => {
                fill_record(record, values);
                writer.write_byte_record(record).expect("every row has a value for each column");
            }
            Encoder::Json(text) => push_json(text, self.columns, values),
            Encoder::Table { cells, bytes } => {
                for (column, &value) in self.columns.iter().zip(values) {
                    if column.is_brief {
                        let cell = printable(&text_of(value)).into_owned();
                        *bytes += size_of::<String>() + cell.len();
                        cells.push(cell);
                    }
                }
            }
        }
    }

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        match &self.encoder {
            Encoder::Csv { writer, .. } => writer.get_ref().len(),
            Encoder::Json(text) => text.len(),
            Encoder::Table { bytes, .. } => *bytes,
        }
    }

    pub fn finish(self) -> Encoded {
        match self.encoder {
            Encoder::Csv { writer, .. } => Encoded::Lines(writer.into_inner().expect(IN_MEMORY)),
            Encoder::Json(text) => Encoded::Lines(text),
            Encoder::Table { cells, .. } => Encoded::Cells(cells),
        }
    }
}

fn fill_record(record: &mut ByteRecord, values: &[Value]) {
    let mut digits = itoa::Buffer::new();
    record.clear();
    for &value in values {
        match value {
            Value::Empty | Value::Text("") => record.push_field(b""),
            // Nearly every number is this small, and so is far quicker to write.
            Value::Unsigned(number) if number <= u32::MAX.into() => {
                record.push_field(digits.format(number as u32).as_bytes());
            }
            Value::Text(text) => record.push_field(defused(text).as_bytes()),
            number => record.push_field(text_of(number).as_bytes()),
        }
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
