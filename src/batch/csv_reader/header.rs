//! The first line of a report: its columns, and what parts them.

use std::io::Read;

use crate::encoding::decode;
use crate::fault::{Fault, FaultKind};

pub struct Header {
    /// The file's name.
    pub name: String,
    /// The columns' names as they are written, and in lower case.
    pub titles: Vec<String>,
    pub columns: Vec<String>,
    pub(super) delimiter: u8,
    /// Whether a program wrote it, so that a short last row was cut and not just typed so.
    pub(super) is_written_whole: bool,
}

impl Header {
    /// The header that a line is, if it has the column `key`.
    pub(super) fn of(line: &[u8], key: &str, name: &str) -> Option<Self> {
        [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
            let record = reader(line, delimiter).into_byte_records().next()?.ok()?;
            let titles: Vec<_> = record.iter().map(|cell| decode(cell).trim().to_owned()).collect();
            let columns: Vec<_> = titles.iter().map(|title| title.to_lowercase()).collect();
            let has = |wanted: &str| columns.iter().any(|column| column == wanted);
            let is_written_whole = has("status") || has("verdict");
            has(key).then(|| Self {
                name: name.to_owned(),
                titles,
                columns,
                delimiter,
                is_written_whole,
            })
        })
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
        self.columns.iter().position(|column| letters(column) == letters(name))
    }

    pub fn needed_column(&self, name: &str) -> Result<usize, Fault> {
        self.column(name).ok_or_else(|| self.fault(&format!("the column `{name}` is missing")))
    }

    /// An error in the file as a whole.
    pub fn fault(&self, cause: &str) -> Fault {
        invalid_report(cause).within(&self.name)
    }
}

/// A reader of rows of any length.
pub fn reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text)
}

pub fn invalid_report(cause: impl Into<String>) -> Fault {
    Fault::new(FaultKind::InvalidReport, cause)
}
