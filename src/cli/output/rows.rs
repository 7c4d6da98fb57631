//! Blocks of rows, formatted by the workers so that the writer has only to pass them on.

use std::sync::Arc;

use super::format::{Encoded, Format};
use crate::game::{Cells, Column, Value};

/// The columns and the format of one output.
#[derive(Clone)]
pub struct Schema {
    pub columns: Arc<[Column]>,
    pub format: Format,
}

impl Schema {
    /// An empty block of such rows.
    pub fn rows(&self) -> Rows {
        Rows { columns: Arc::clone(&self.columns), filled: 0, encoded: Encoded::new(self.format) }
    }
}

/// Some consecutive rows, with what is to be said of them on standard error.
pub struct Rows {
    columns: Arc<[Column]>,
    /// How many cells the row in the making has.
    filled: usize,
    pub(super) encoded: Encoded,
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

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        self.encoded.bytes()
    }
}
