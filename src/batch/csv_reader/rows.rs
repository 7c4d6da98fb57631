//! The rows of one block of a report. Blocks can be read side by side, so lines count from a block's start.

use super::header::Header;
use super::numbers::{self, Style, Written};
use super::records::Record;
use crate::text::{UTF_8_BOM, quoted};

/// Something wrong in a row, with the number of line ends between the block's start and that row.
#[derive(Clone, Debug)]
pub struct RowFault {
    pub lines: u64,
    pub cause: String,
}

/// What a block shows that matters beyond it.
#[derive(Default)]
pub struct Seen {
    pub lines: u64,
    /// The characters that were seen to group thousands.
    pub(super) separators: Vec<char>,
    /// The first number that is right only if a character does so, for each such character.
    pub(super) assumed: Vec<(char, RowFault)>,
}

pub struct Rows<'a> {
    header: &'a Header,
    /// The text from the present row on.
    text: &'a [u8],
    record: Record,
    /// The bytes and the line ends that the present row takes.
    taken: (usize, u64),
    pub seen: Seen,
}

impl<'a> Rows<'a> {
    pub fn new(header: &'a Header, text: &'a [u8]) -> Self {
        Self {
            header,
            text,
            record: Record::new(header.delimiter),
            taken: (0, 0),
            seen: Seen::default(),
        }
    }

    /// Moves to the next row, past empty ones and the heads of reports that were joined together.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<bool, RowFault> {
        loop {
            let text = &self.text[self.taken.0..];
            self.text = text.strip_prefix(UTF_8_BOM).unwrap_or(text);
            self.seen.lines += std::mem::take(&mut self.taken).1;
            if self.text.is_empty() {
                return Ok(false);
            }
            let extent = self.record.read(self.text);
            self.taken = (extent.next, extent.inner_lines + 1);
            let columns = self.header.columns.len();
            if extent.is_quote_open {
                return Err(self.fault("this row is cut short, or a quotation mark is left open"));
            }
            if (columns..self.record.len()).any(|extra| !self.cell(extra).is_empty()) {
                return Err(self.fault("this row has more cells than the header"));
            }
            if self.is_no_row(extent.len) {
                continue;
            }
            if extent.next == extent.len
                && self.record.len() < columns
                && self.header.is_written_whole
            {
                return Err(self.fault("this row is cut short"));
            }
            return Ok(true);
        }
    }

    #[inline]
    fn is_no_row(&self, len: usize) -> bool {
        let is_title = |(column, name): (usize, &String)| {
            self.cell(column).eq_ignore_ascii_case(name.as_bytes())
        };
        (0..self.record.len()).all(|column| self.cell(column).is_empty())
            || self.header.columns.iter().enumerate().all(is_title)
            || len == "sep=;".len() && self.text.starts_with(b"sep=")
    }

    /// Whether the row goes as far as a column, even if that is empty.
    pub fn reaches(&self, column: usize) -> bool {
        column < self.record.len()
    }

    /// A cell of the row, without padding.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &[u8] {
        self.raw_cell(column).trim_ascii()
    }

    #[inline(always)]
    pub fn raw_cell(&self, column: usize) -> &[u8] {
        self.record.cell(self.text, column)
    }

    /// A quick way to append the numbers of most rows. Where it gives false, [`Self::written`] is needed.
    #[inline(always)]
    pub fn short_numbers(&self, columns: &[usize], numbers: &mut Vec<u32>) -> bool {
        self.record.short_numbers(self.text, columns, numbers)
    }

    /// A cell as a whole number, unless it is empty.
    pub fn number(&mut self, column: usize) -> Result<Option<u128>, RowFault> {
        match self.written(column)? {
            Some(Written { style: Style::Rounded, .. }) => {
                Err(self.not_whole(column, "; a spreadsheet may have rounded it"))
            }
            written => Ok(written.map(|written| written.number)),
        }
    }

    /// [`Self::number`] for a caller that can do with a rounded one.
    pub fn written(&mut self, column: usize) -> Result<Option<Written>, RowFault> {
        let cell = self.cell(column);
        if cell.len() < 20 && cell.iter().all(u8::is_ascii_digit) {
            let number =
                cell.iter().fold(0, |number: u64, digit| number * 10 + u64::from(digit - b'0'));
            return Ok((!cell.is_empty())
                .then_some(Written { number: number.into(), style: Style::Plain }));
        }
        let written = numbers::read(&String::from_utf8_lossy(cell))
            .ok_or_else(|| self.not_whole(column, ""))?;
        match written.style {
            Style::Grouped(separator) if !self.seen.separators.contains(&separator) => {
                self.seen.separators.push(separator)
            }
            Style::GroupedOrDecimal(separator)
                if self.seen.assumed.iter().all(|(own, _)| *own != separator) =>
            {
                let hint =
                    format!(" for sure: no other cell shows that `{separator}` groups thousands");
                self.seen.assumed.push((separator, self.not_whole(column, &hint)));
            }
            _ => {}
        }
        Ok(Some(written))
    }

    fn not_whole(&self, column: usize, hint: &str) -> RowFault {
        let (cell, name) = (quoted(self.cell(column)), &self.header.columns[column]);
        self.fault(format!("{cell} in `{name}` is not a whole number{hint}"))
    }

    pub fn fault(&self, cause: impl Into<String>) -> RowFault {
        RowFault { lines: self.seen.lines, cause: cause.into() }
    }
}
