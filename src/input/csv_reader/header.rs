//! The first line of a report: its columns, and what parts them.

use std::io::Read;

use csv::ByteRecord;

use super::json;
use crate::fault::{Fault, FaultKind};
use crate::text::line_len;

pub struct Header {
    /// The file's name.
    pub name: String,
    /// The columns' names as they are written, and in lower case.
    pub titles: Vec<String>,
    pub columns: Vec<String>,
    /// The cells of the first row.
    pub first_row: Vec<String>,
    pub(super) syntax: Syntax,
    /// The decimal mark, if the first rows show one.
    pub(super) decimal: Option<char>,
    /// Whether a program wrote it, so that a short last row was cut and not just typed so.
    pub(super) is_written_whole: bool,
}

/// How the cells of a row are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// With this between them, and perhaps a space after it, even before a quotation mark.
    Csv { delimiter: u8, is_spaced: bool },
    /// As one object to a line, so that the first line is a row as well.
    Json,
}

impl Header {
    /// The header that a text starts with, if that has one of the columns `keys`, and the offset at
    /// which the rows start. A quoted title may have line breaks in it.
    pub(super) fn at_start_of(
        text: &[u8],
        keys: &[&str],
        name: &str,
        mut decode: impl FnMut(&[u8]) -> String,
    ) -> Option<(Self, usize)> {
        if let Some(titles) = json::keys(&text[..line_len(text)]) {
            return Some((Self::with_a_key(titles, Syntax::Json, keys, name)?, 0));
        }
        [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            let mut reader = reader(text, delimiter);
            let mut record = ByteRecord::new();
            reader.read_byte_record(&mut record).ok()?;
            let is_spaced = record.iter().any(|cell| cell.starts_with(b" "));
            let titles = record.iter().map(|cell| decode(&unspaced(cell)).trim().to_owned());
            let syntax = Syntax::Csv { delimiter, is_spaced };
            let header = Self::with_a_key(titles.collect(), syntax, keys, name)?;

            // The reader stops between the two bytes of a CRLF.
            let end = reader.position().byte() as usize;
            Some((header, end + usize::from(text[end - 1..].starts_with(b"\r\n"))))
        })
    }

    fn with_a_key(titles: Vec<String>, syntax: Syntax, keys: &[&str], name: &str) -> Option<Self> {
        let columns: Vec<_> = titles.iter().map(|title| title.to_lowercase()).collect();
        let has = |wanted: &str| columns.iter().any(|column| column == wanted);
        if !keys.iter().any(|key| has(key)) {
            return None;
        }
        Some(Self {
            is_written_whole: has("status") || has("verdict") || has("example"),
            name: name.to_owned(),
            titles,
            columns,
            first_row: Vec::new(),
            syntax,
            decimal: None,
        })
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| is_same_column(column, name))
    }

    pub fn needed_column(&self, name: &str) -> Result<usize, Fault> {
        self.column(name).ok_or_else(|| self.fault(&format!("the column `{name}` is missing")))
    }

    /// An error in the file as a whole.
    pub fn fault(&self, cause: &str) -> Fault {
        invalid_report(cause).within(&self.name)
    }
}

pub fn is_same_column(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    letters(one) == letters(other)
}

/// A cell without the space before it, and so without the quotation marks that the space has hidden.
pub fn unspaced(cell: &[u8]) -> Vec<u8> {
    match cell.trim_ascii() {
        quoted @ [b'"', .., b'"'] if cell.starts_with(b" ") => {
            let record = reader(quoted, b',').into_byte_records().next();
            record.and_then(Result::ok).map_or(Vec::new(), |record| record.as_slice().into())
        }
        plain => plain.into(),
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
