//! A report read back in, as dauber wrote it or as a spreadsheet has saved it again.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use csv::ByteRecord;

use super::input::{name_of, open};
use crate::fault::{Fault, FaultKind, unreadable};
use crate::text::{self, quoted};

/// Lines that may come before the header: a title, or Excel's `sep=;`.
const MOST_TITLE_LINES: usize = 8;

/// No row of a report comes near this, and a stream with no line ends must not fill the memory.
const LONGEST_ROW: u64 = 1 << 20;

type Source = std::io::Take<Box<dyn Read + Send>>;

pub struct ReportReader {
    name: String,
    reader: csv::Reader<Source>,
    header: Vec<String>,
    title_lines: u64,
    record: ByteRecord,
}

impl ReportReader {
    /// Finds the header, which is the first line with the column `key`.
    pub fn open(path: &Path, key: &str) -> Result<Self, Fault> {
        let name = name_of(path);
        let failed = |error| unreadable(error).within(&name);
        let mut input = BufReader::new(open(path).and_then(text::decoding).map_err(failed)?);
        for title_lines in 0..=MOST_TITLE_LINES as u64 {
            let mut line = Vec::new();
            input.by_ref().take(LONGEST_ROW).read_until(b'\n', &mut line).map_err(failed)?;
            let Some((delimiter, header)) = header(&line, key) else { continue };
            let source: Box<dyn Read + Send> = Box::new(Cursor::new(line).chain(input));
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(1 << 16);
            let reader = builder.from_reader(source.take(LONGEST_ROW));
            return Ok(Self { name, reader, header, title_lines, record: ByteRecord::new() });
        }
        Err(invalid_report(format!("not a CSV report: no header has a column `{key}`"))
            .within(name))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        let letters = |name: &str| name.replace([' ', '_', '-'], "");
        self.header.iter().position(|column| letters(column) == letters(name))
    }

    /// Moves to the next row, past empty ones and the headers of reports that were joined together.
    pub fn advance(&mut self) -> Result<bool, Fault> {
        loop {
            self.reader.get_mut().set_limit(LONGEST_ROW);
            let has_row = self
                .reader
                .read_byte_record(&mut self.record)
                .map_err(|error| self.fault(&error.to_string()).caused_by(error))?;
            if self.reader.get_ref().limit() == 0 {
                return Err(self.fault("this row never ends; is a quotation mark left open?"));
            }
            if (self.header.len()..self.record.len()).any(|extra| !self.cell(extra).is_empty()) {
                return Err(self.fault("this row has more cells than the header"));
            }
            let is_title = |(column, name): (usize, &String)| {
                self.cell(column)
                    .strip_prefix("\u{feff}".as_bytes())
                    .unwrap_or(self.cell(column))
                    .eq_ignore_ascii_case(name.as_bytes())
            };
            let is_empty = self.record.iter().all(|cell| cell.trim_ascii().is_empty());
            if !has_row || !is_empty && !self.header.iter().enumerate().all(is_title) {
                return Ok(has_row);
            }
        }
    }

    /// Whether the row goes as far as a column, even if that is empty.
    pub fn reaches(&self, column: usize) -> bool {
        column < self.record.len()
    }

    /// A cell of the row, without padding.
    pub fn cell(&self, column: usize) -> &[u8] {
        self.raw_cell(column).trim_ascii()
    }

    pub fn raw_cell(&self, column: usize) -> &[u8] {
        self.record.get(column).unwrap_or_default()
    }

    /// A cell as a whole number, unless it is empty.
    #[inline]
    pub fn number(&self, column: usize) -> Result<Option<u128>, Fault> {
        let cell = self.cell(column);
        if cell.len() < 20 && cell.iter().all(u8::is_ascii_digit) {
            let number =
                cell.iter().fold(0, |number: u64, digit| number * 10 + u64::from(digit - b'0'));
            return Ok((!cell.is_empty()).then_some(number.into()));
        }
        whole_number(&String::from_utf8_lossy(cell)).map(Some).ok_or_else(|| {
            let hint = if self.scientific(column).is_some() {
                "; a spreadsheet may have rounded it"
            } else {
                ""
            };
            self.fault(&format!(
                "{} in `{}` is not a whole number{hint}",
                quoted(cell),
                self.header[column]
            ))
        })
    }

    /// A cell such as `1.66E+20`, which is what a spreadsheet makes of a long number.
    pub fn scientific(&self, column: usize) -> Option<u128> {
        let cell =
            str::from_utf8(self.cell(column)).ok().filter(|cell| cell.contains(['e', 'E']))?;
        let number = cell.replace(',', ".").parse::<f64>().ok()?;
        (0.0..1e38).contains(&number).then(|| number.round() as u128)
    }

    /// An error in the row.
    pub fn fault(&self, cause: &str) -> Fault {
        let line = self.title_lines + self.record.position().map_or(1, csv::Position::line);
        invalid_report(cause).within(format_args!("{}:{line}", self.name))
    }

    /// An error in the file as a whole.
    pub fn file_fault(&self, cause: &str) -> Fault {
        invalid_report(cause).within(&self.name)
    }
}

pub fn invalid_report(cause: impl Into<String>) -> Fault {
    Fault::new(FaultKind::InvalidReport, cause)
}

/// The delimiter and the column names, if this line has the column `key`.
fn header(line: &[u8], key: &str) -> Option<(u8, Vec<String>)> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line);
        let names = reader
            .byte_headers()
            .ok()?
            .iter()
            .map(|name| String::from_utf8_lossy(name).trim().to_lowercase());
        let names: Vec<_> = names.collect();
        names.iter().any(|name| name == key).then_some((delimiter, names))
    })
}

/// Reads `4512`, `4512.0` and `4,512`, but not `4.000`, which could be four or four thousand.
pub fn whole_number(text: &str) -> Option<u128> {
    let groups: Vec<&str> = text.split(['.', ',', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let digits = match groups[..] {
        [_, "000"] => return None,
        [ref whole @ .., "0" | "00"] if !whole.is_empty() => whole,
        ref all => all,
    };
    let is_grouped = digits.len() == 1
        || (1..=3).contains(&digits[0].len()) && digits[1..].iter().all(|group| group.len() == 3);
    let is_fraction = digits.len() > 1 && digits[0].starts_with('0');
    let digits = digits.concat();
    digits.parse().ok().filter(|_| is_grouped && !is_fraction && !digits.starts_with('+'))
}

#[cfg(test)]
mod tests {
    use super::whole_number;

    #[test]
    fn reads_what_spreadsheets_make_of_whole_numbers_and_nothing_doubtful() {
        for text in ["4512", "4512.0", "4512,00", "4,512", "4.512", "4 512", "4,512.00"] {
            assert_eq!(whole_number(text), Some(4512), "{text}");
        }
        for text in ["", "4.000", "45.12", "0.512", "4512.5", "-4512", "1.66E+20", "many"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
