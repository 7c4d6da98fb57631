//! The forms that a row can take.

use clap::ValueEnum;

use super::cell::{text_of, write_json};
use super::csv_text::CsvText;
use crate::game::{Column, Value};
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Every column
    Csv,
    /// Every column, as one JSON object to a line
    Json,
    /// The main columns, aligned
    Table,
}

/// Rows in one format.
pub enum Encoded {
    Csv(CsvText),
    Json(Vec<u8>),
    /// The cells of the brief columns, row after row.
    Table {
        cells: Vec<String>,
        bytes: usize,
    },
}

impl Encoded {
    pub fn new(format: Format) -> Self {
        match format {
            Format::Csv => Self::Csv(CsvText::default()),
            Format::Json => Self::Json(Vec::new()),
            Format::Table => Self::Table { cells: Vec::new(), bytes: 0 },
        }
    }

    /// Adds values to a row that has `filled` of its `columns` already.
    #[inline(always)]
    pub fn extend(&mut self, columns: &[Column], filled: usize, values: &[Value]) {
        let Self::Csv(text) = self else { return self.extend_other(columns, filled, values) };
        text.extend(values, filled == 0);
        if filled + values.len() == columns.len() {
            text.end_row();
        }
    }

    fn extend_other(&mut self, columns: &[Column], filled: usize, values: &[Value]) {
        match self {
            Self::Csv(_) => {}
            Self::Json(text) => {
                for (position, &value) in (filled..).zip(values) {
                    text.push(if position == 0 { b'{' } else { b',' });
                    write_json(text, columns[position].name.into());
                    text.push(b':');
                    write_json(text, value);
                    if position + 1 == columns.len() {
                        text.extend_from_slice(b"}\n");
                    }
                }
            }
            Self::Table { cells, bytes } => {
                for (_, &value) in
                    columns[filled..].iter().zip(values).filter(|(column, _)| column.is_brief)
                {
                    let cell = printable(&text_of(value)).into_owned();
                    *bytes += size_of::<String>() + cell.len();
                    cells.push(cell);
                }
            }
        }
    }

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Csv(text) => text.as_bytes().len(),
            Self::Json(text) => text.len(),
            Self::Table { bytes, .. } => *bytes,
        }
    }
}
