//! The forms that a row can take, and how each writes a typed value.

use std::borrow::Cow;

use clap::ValueEnum;
use csv::ByteRecord;

use crate::game::{Column, Value};
use crate::text::{is_formula, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Every column
    Csv,
    /// The main columns, aligned
    Table,
}

/// Rows in one format.
#[expect(clippy::large_enum_variant, reason = "the large variant is the common one")]
pub enum Encoded {
    Csv {
        writer: csv::Writer<Vec<u8>>,
        record: ByteRecord,
    },
    /// The cells of the brief columns, row after row.
    Table {
        cells: Vec<String>,
        bytes: usize,
    },
}

impl Encoded {
    pub fn new(format: Format) -> Self {
        match format {
            Format::Csv => Self::Csv {
                writer: csv::Writer::from_writer(Vec::new()),
                record: ByteRecord::new(),
            },
            Format::Table => Self::Table { cells: Vec::new(), bytes: 0 },
        }
    }

    #[inline]
    pub fn push(&mut self, column: &Column, value: Value) {
        match self {
            Self::Csv { record, .. } => match value {
                // Nearly every cell is such a number, and 64 bits format much faster than 128.
                Value::Unsigned(number) if number <= u64::MAX.into() => {
                    record.push_field(itoa::Buffer::new().format(number as u64).as_bytes());
                }
                _ => record.push_field(text_of(value).as_bytes()),
            },
            Self::Table { cells, bytes } if column.is_brief => {
                let cell = printable(&text_of(value)).into_owned();
                *bytes += size_of::<String>() + cell.len();
                cells.push(cell);
            }
            Self::Table { .. } => {}
        }
    }

    pub fn end_row(&mut self) {
        if let Self::Csv { writer, record } = self {
            writer.write_byte_record(record).expect("rows have one length, and memory takes them");
            record.clear();
        }
    }

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Csv { writer, .. } => writer.get_ref().len(),
            Self::Table { bytes, .. } => *bytes,
        }
    }
}

/// A value as a spreadsheet or a person should see it.
pub fn text_of(value: Value<'_>) -> Cow<'_, str> {
    match value {
        Value::Empty => "".into(),
        Value::Unsigned(number) => number.to_string().into(),
        Value::Signed(number) => number.to_string().into(),
        Value::Decimal(number) if number < 1e10 => format!("{number:.4}").into(),
        // More digits would be made up.
        Value::Decimal(number) => format!("{number:.12e}").into(),
        Value::Text(text) if is_formula(text) => format!("'{text}").into(),
        Value::Text(text) => text.into(),
    }
}
