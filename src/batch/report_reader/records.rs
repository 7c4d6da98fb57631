//! CSV text cut into records and cells, with any line ends.
//!
//! Nearly every record has no quotation mark, and is split where it lies. The rest go through `csv_core`.

use csv_core::{Reader, ReaderBuilder, Terminator};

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
    pub has_quotes: bool,
    pub is_quote_open: bool,
}

impl Record {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, ends: Vec::new(), unquoted: Vec::new(), unquoter: None }
    }

    /// Reads the record that `text` starts with.
    #[inline]
    pub fn read(&mut self, text: &[u8]) -> Extent {
        let extent = extent(text, self.delimiter);
        self.ends.clear();
        self.unquoted.clear();
        if extent.has_quotes {
            self.unquote(&text[..extent.len]);
        } else {
            self.ends.extend(memchr::memchr_iter(self.delimiter, &text[..extent.len]));
            self.ends.push(extent.len);
        }
        extent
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
    let mut extent = Extent {
        len: text.len(),
        next: text.len(),
        inner_lines: 0,
        has_quotes: false,
        is_quote_open: false,
    };
    let mut closed_at = None;
    for at in memchr::memchr3_iter(b'"', b'\n', b'\r', text) {
        let is_crlf = text[at..].starts_with(b"\r\n");
        match (text[at], extent.is_quote_open) {
            (b'"', true) => (extent.is_quote_open, closed_at) = (false, Some(at)),
            (b'"', false) => {
                extent.is_quote_open =
                    at == 0 || text[at - 1] == delimiter || closed_at == Some(at - 1);
                extent.has_quotes = true;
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
        fn cells_are_those_of_the_csv_crate(text in "[a1,,,\"\r\n]{0,90}|[a1,]{0,200}\n[a,]{0,9}") {
            let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
            let mut expected = reader.byte_records().map(Result::unwrap);
            let (mut record, mut rest, mut starts) = (Record::new(b','), text.as_bytes(), vec![0]);
            while !rest.is_empty() {
                let extent = record.read(rest);
                if extent.len > 0 {
                    let cells: Vec<_> = (0..record.len()).map(|column| record.cell(rest, column)).collect();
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
