//! The first line of a report: its columns, and what parts them.

use super::records::Record;
use crate::fault::{Fault, FaultKind};

pub struct Header {
    /// The file's name.
    pub name: String,
    /// In lower case.
    pub columns: Vec<String>,
    pub(super) delimiter: u8,
    /// Whether a program wrote it, so that a short last row was cut and not just typed so.
    pub(super) is_written_whole: bool,
}

impl Header {
    /// The header that a line is, if it has the column `key`.
    pub(super) fn of(line: &[u8], key: &str, name: &str) -> Option<Self> {
        [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
            let mut record = Record::new(delimiter);
            record.read(line);
            let title =
                |column| String::from_utf8_lossy(record.cell(line, column)).trim().to_lowercase();
            let columns: Vec<_> = (0..record.len()).map(title).collect();
            let has = |wanted: &str| columns.iter().any(|column| column == wanted);
            let is_written_whole = has("status") || has("verdict");
            has(key).then(|| Self {
                name: name.to_owned(),
                columns: columns.clone(),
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

pub fn invalid_report(cause: impl Into<String>) -> Fault {
    Fault::new(FaultKind::InvalidReport, cause)
}
