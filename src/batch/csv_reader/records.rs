//! CSV text cut into records and cells, with any line ends.
//!
//! Nearly every record has no quotation mark, and is split where it lies. The rest go through `csv_core`.

use csv_core::{Reader, ReaderBuilder, Terminator};
use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use crate::simd::eight_digits;

/// The cells of one record, and buffers that serve record after record.
pub struct Record {
    delimiter: u8,
    /// The offset after each cell. One byte lies between a cell and the next.
    ends: Vec<usize>,
    /// The text of the cells, if they had to be unquoted.
    unquoted: Vec<u8>,
    unquoter: Option<Box<Reader>>,
}

/// How far a record reaches.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Its bytes, without the line end.
    pub len: usize,
    /// And with that, unless the text ends first.
    pub next: usize,
    /// The line ends inside its quotation marks.
    pub inner_lines: u64,
    pub is_quote_open: bool,
}

impl Record {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, ends: Vec::new(), unquoted: Vec::new(), unquoter: None }
    }

    /// Reads the record that `text` starts with.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8]) -> Extent {
        self.ends.clear();
        self.unquoted.clear();
        if let Some(len) = dispatch!(Level::baseline(), s => self.split_plain(s, text)) {
            let next = text.len().min(len + 1 + usize::from(text[len..].starts_with(b"\r\n")));
            return Extent { len, next, inner_lines: 0, is_quote_open: false };
        }
        let extent = extent(text, self.delimiter);
        self.ends.clear();
        self.unquote(&text[..extent.len]);
        extent
    }

    /// Splits a record and gives its length, unless it has a quotation mark.
    #[inline(always)]
    fn split_plain<S: Simd>(&mut self, simd: S, text: &[u8]) -> Option<usize> {
        let mut start = 0;
        loop {
            let bytes = match text[start..].first_chunk() {
                Some(window) => u8x32::load_array_ref(simd, window),
                None => u8x32::from_fn(simd, |at| text.get(start + at).copied().unwrap_or(b'\n')),
            };
            let stops =
                (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'"')).to_bitmask();
            let mut delimiters =
                bytes.simd_eq(self.delimiter).to_bitmask() & (stops.wrapping_sub(1) & !stops);
            while delimiters != 0 {
                self.ends.push(start + delimiters.trailing_zeros() as usize);
                delimiters &= delimiters - 1;
            }
            if stops != 0 {
                let len = start + stops.trailing_zeros() as usize;
                self.ends.push(len);
                return (text.get(len) != Some(&b'"')).then_some(len);
            }
            start += 32;
        }
    }

    /// Appends the numbers in some columns, if each is nothing but one to eight digits, as nearly all are.
    /// They are first lined up in words, so that the compiler can convert them all at once.
    #[inline(always)]
    pub fn short_numbers(&self, text: &[u8], columns: &[usize], numbers: &mut Vec<u32>) -> bool {
        const MOST: usize = 16;
        const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
        let (cells, ends) =
            (if self.unquoted.is_empty() { text } else { &self.unquoted }, self.ends.as_slice());
        let (mut words, mut lengths) = ([0; MOST], 0);
        for (word, &column) in words.iter_mut().zip(columns) {
            let (Some(&before), Some(&end)) = (ends.get(column.wrapping_sub(1)), ends.get(column))
            else {
                return false;
            };
            let Some(bytes) = cells.get(before + 1..).and_then(<[u8]>::first_chunk) else {
                return false;
            };
            let unused = (before + 9).wrapping_sub(end);
            lengths |= unused;
            *word =
                (u64::from_le_bytes(*bytes) ^ ZEROS).wrapping_shl((unused as u32).wrapping_mul(8));
        }
        let strays = words
            .iter()
            .fold(0, |strays, word| strays | word | word.wrapping_add(0x0606_0606_0606_0606));
        let are_short = lengths < 8 && strays & 0xf0f0_f0f0_f0f0_f0f0 == 0 && columns.len() <= MOST;
        if are_short {
            let mut converted = [0; MOST];
            converted.iter_mut().zip(words).for_each(|(number, word)| *number = eight_digits(word));
            let len = numbers.len() + columns.len();
            numbers.extend_from_slice(&converted);
            numbers.truncate(len);
        }
        are_short
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A cell of the record that was read from `text`.
    #[inline(always)]
    pub fn cell<'a>(&'a self, text: &'a [u8], column: usize) -> &'a [u8] {
        let Some(&end) = self.ends.get(column) else { return &[] };
        let start = if column == 0 { 0 } else { self.ends[column - 1] + 1 };
        let cells = if self.unquoted.is_empty() { text } else { &self.unquoted };
        &cells[start..end]
    }

    fn unquote(&mut self, mut record: &[u8]) {
        let delimiter = self.delimiter;
        let new = || {
            ReaderBuilder::new()
                .delimiter(delimiter)
                .terminator(Terminator::Any(b'\n'))
                .build()
                .into()
        };
        let reader = self.unquoter.get_or_insert_with(new);
        reader.reset();
        self.unquoted.resize(record.len() + 1, 0);
        let mut filled = 0;
        loop {
            let (result, read, written) = reader.read_field(record, &mut self.unquoted[filled..]);
            (record, filled) = (&record[read..], filled + written);
            match result {
                csv_core::ReadFieldResult::InputEmpty => continue,
                csv_core::ReadFieldResult::Field { .. } => self.ends.push(filled),
                _ => return,
            }
            filled += 1;
        }
    }
}

/// Finds the end of the record that `text` starts with. A quotation mark opens only at a cell's start.
#[inline]
pub fn extent(text: &[u8], delimiter: u8) -> Extent {
    let mut extent =
        Extent { len: text.len(), next: text.len(), inner_lines: 0, is_quote_open: false };
    let mut closed_at = None;
    for at in memchr::memchr3_iter(b'"', b'\n', b'\r', text) {
        let is_crlf = text[at..].starts_with(b"\r\n");
        match (text[at], extent.is_quote_open) {
            (b'"', true) => (extent.is_quote_open, closed_at) = (false, Some(at)),
            (b'"', false) => {
                extent.is_quote_open =
                    at == 0 || text[at - 1] == delimiter || closed_at == Some(at - 1);
            }
            (_, true) => extent.inner_lines += u64::from(!is_crlf),
            (_, false) => return Extent { len: at, next: at + 1 + usize::from(is_crlf), ..extent },
        }
    }
    extent
}

/// How many bytes of `text` are whole records, whatever may follow it.
pub fn whole_len(text: &[u8], delimiter: u8) -> usize {
    // A final CR may be half of a CRLF.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let mut whole = 0;
    loop {
        let quote = memchr::memchr(b'"', &text[whole..]).map(|quote| whole + quote);
        let plain = &text[whole..quote.unwrap_or(text.len())];
        whole += memchr::memrchr2(b'\n', b'\r', plain).map_or(0, |end| end + 1);
        match extent(&text[whole..], delimiter) {
            quoted if quoted.next > quoted.len => whole += quoted.next,
            _ => return whole,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn cells_are_those_of_the_csv_crate(text in "[a1,,,\"\r\n]{0,90}|[/0179:,,]{0,200}\n[a,]{0,9}") {
            let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
            let mut expected = reader.byte_records().map(Result::unwrap);
            let (mut record, mut rest, mut starts) = (Record::new(b','), text.as_bytes(), vec![0]);
            while !rest.is_empty() {
                let extent = record.read(rest);
                if extent.len > 0 {
                    let cells: Vec<_> = (0..record.len()).map(|column| record.cell(rest, column)).collect();
                    for (column, cell) in cells.iter().enumerate() {
                        let (number, mut short) = (str::from_utf8(cell).unwrap().parse().ok(), Vec::new());
                        prop_assert!(!record.short_numbers(rest, &[column], &mut short) || short.pop() == number);
                    }
                    prop_assert_eq!(expected.next().unwrap(), cells);
                }
                rest = &rest[extent.next..];
                starts.push(text.len() - rest.len());
            }
            prop_assert!(expected.next().is_none());
            for len in 0..text.len() {
                prop_assert!(starts.contains(&whole_len(&text.as_bytes()[..len], b',')));
            }
        }
    }
}
