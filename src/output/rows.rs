//! Rows as CSV, made by the workers so that the writer has only to pass them on.

use super::error;
use crate::fault::Fault;
use crate::game::{Fields, Layout, Row, Status};
use crate::text::counted;

/// How many inputs came to what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    statuses: [u64; Status::ALL.len()],
    /// Games that were held against known answers.
    pub compared: u64,
    pub tied: u64,
}

impl Counts {
    pub fn of(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    pub fn has_failures(&self) -> bool {
        Status::ALL.into_iter().any(|status| status.is_failure() && self.of(status) > 0)
    }

    pub fn count(&mut self, status: Status) {
        self.statuses[status as usize] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.compared += other.compared;
        self.tied += other.tied;
    }

    /// `3 inputs: 2 ok, 1 skipped`.
    pub fn summary(&self, noun: &str) -> String {
        let present = Status::ALL.into_iter().filter(|&status| self.of(status) > 0);
        let parts: Vec<_> =
            present.map(|status| format!("{} {}", self.of(status), status.name())).collect();
        format!(
            "{}{}{}",
            counted(self.total(), noun),
            if parts.is_empty() { "" } else { ": " },
            parts.join(", ")
        )
    }
}

/// Some consecutive rows, with what is to be said of them on standard error.
pub struct Rows {
    csv: csv::Writer<Vec<u8>>,
    fields: Fields,
    pub errors: Vec<String>,
    pub counts: Counts,
}

impl Default for Rows {
    fn default() -> Self {
        let csv = csv::Writer::from_writer(Vec::new());
        Self { csv, fields: Fields::default(), errors: Vec::new(), counts: Counts::default() }
    }
}

impl Rows {
    /// Adds a row of any shape.
    pub fn push(&mut self, write: impl FnOnce(&mut Fields)) {
        self.fields.0.clear();
        write(&mut self.fields);
        self.csv
            .write_byte_record(&self.fields.0)
            .expect("rows have one length, and memory takes any write");
    }

    /// Adds a row of a game's report, with the values of `row` if there is one.
    pub fn push_row(
        &mut self,
        layout: &Layout,
        input: &str,
        status: Status,
        row: Option<&dyn Row>,
        message: &str,
    ) {
        self.push(|fields| {
            fields.text(input);
            fields.text(status.name());
            row.inspect(|row| row.write(fields));
            (fields.0.len()..2 + layout.columns.len()).for_each(|_| fields.text(""));
            fields.text(message);
        });
    }

    /// Adds a row as its game gives it.
    pub fn push_plain(&mut self, layout: &Layout, input: &str, row: &dyn Row) {
        self.push_row(layout, input, row.status(), Some(row), &row.note().unwrap_or_default());
    }

    /// Adds and counts an input that has no values.
    pub fn push_fault(&mut self, layout: &Layout, input: &str, status: Status, fault: &Fault) {
        self.push_row(layout, input, status, None, &error::message(fault));
        self.counts.count(status);
        self.errors.extend(status.is_failure().then(|| error::in_file(fault, input)));
    }

    /// About how many bytes there are so far.
    pub fn len(&self) -> usize {
        self.csv.get_ref().len()
    }

    pub fn csv(&mut self) -> &[u8] {
        self.csv.flush().expect("memory takes any write");
        self.csv.get_ref()
    }
}
