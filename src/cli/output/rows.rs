//! Blocks of rows, formatted by the workers so that the writer has only to pass them on.

use std::sync::Arc;

use super::counts::Counts;
use super::error;
use super::format::{Encoded, Format};
use crate::fault::Fault;
use crate::game::{Cells, Column, Row, Status, Value};

/// The columns and the format of one output.
#[derive(Clone)]
pub struct Schema {
    pub columns: Arc<[Column]>,
    pub format: Format,
}

impl Schema {
    /// An empty block of such rows.
    pub fn rows(&self) -> Rows {
        Rows {
            columns: Arc::clone(&self.columns),
            filled: 0,
            encoded: Encoded::new(self.format),
            errors: Vec::new(),
            counts: Counts::default(),
        }
    }
}

/// Some consecutive rows, with what is to be said of them on standard error.
pub struct Rows {
    columns: Arc<[Column]>,
    /// How many cells the row in the making has.
    filled: usize,
    pub(super) encoded: Encoded,
    pub errors: Vec<String>,
    pub counts: Counts,
}

impl Cells for Rows {
    #[inline(always)]
    fn extend(&mut self, values: &[Value]) {
        self.encoded.extend(&self.columns, self.filled, values);
        self.filled += values.len();
    }
}

impl Rows {
    /// Ends a row with these values in its last columns. Any columns before those stay empty.
    pub fn end_row(&mut self, values: &[Value]) {
        while self.filled + values.len() < self.columns.len() {
            self.extend(&[Value::Empty]);
        }
        self.extend(values);
        self.filled = 0;
    }

    /// Adds a row of a game's report, with the values of `row` if there is one.
    pub fn push_row(&mut self, input: &str, status: Status, row: Option<&dyn Row>, message: &str) {
        self.extend(&[input.into(), status.name().into()]);
        row.inspect(|row| row.write(self));
        self.end_row(&[message.into()]);
    }

    /// Adds a row as its game gives it.
    pub fn push_plain(&mut self, input: &str, row: &dyn Row) {
        self.push_row(input, row.status(), Some(row), &row.note().unwrap_or_default());
    }

    /// Adds and counts an input that has no values.
    pub fn push_fault(&mut self, input: &str, status: Status, fault: &Fault) {
        self.push_row(input, status, None, &error::message(fault));
        self.counts.count(status);
        self.errors.extend(status.is_failure().then(|| error::in_file(fault, input)));
    }

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        self.encoded.bytes()
    }
}
