//! Rows of values as CSV or TSV, as JSON or as the cells of a table. Each worker fills a block of its own.

use std::mem;

use csv::{ByteRecord, QuoteStyle, Terminator, Writer, WriterBuilder};

use super::cell::{defused, is_harmless, is_plain_path, may_be_split, text_of};
use super::format::Format;
use crate::game::{Column, Value};
use crate::text::printable;

const IN_MEMORY: &str = "memory takes any write";

/// Some consecutive rows.
pub struct Rows<'a> {
    columns: &'a [Column],
    /// The values that every row ends in.
    ending: &'a [Value<'a>],
    encoder: Encoder,
}

enum Encoder {
    Csv(Box<CsvEncoder>),
    Json(Vec<u8>),
    Table { cells: Vec<String>, bytes: usize },
}

/// Rows that are ready to leave.
pub enum Encoded {
    Lines(Vec<u8>),
    /// The cells of the brief columns, row after row.
    Cells(Vec<String>),
}

impl<'a> Rows<'a> {
    pub fn new(columns: &'a [Column], format: Format) -> Self {
        let encoder = match format {
            Format::Csv => Encoder::Csv(Box::new(CsvEncoder::new(b','))),
            Format::Tsv => Encoder::Csv(Box::new(CsvEncoder::new(b'\t'))),
            Format::Json => Encoder::Json(Vec::new()),
            Format::Table => Encoder::Table { cells: Vec::new(), bytes: 0 },
        };
        Self { columns, ending: &[], encoder }
    }

    /// Gives every row the same last values, which need then be encoded only once.
    pub fn ending_in(mut self, ending: &'a [Value<'a>]) -> Self {
        if let Encoder::Csv(csv) = &mut self.encoder {
            let mut alone = CsvEncoder::new(csv.delimiter);
            alone.push(ending, &[]).expect(IN_MEMORY);
            csv.ending = alone.writer.into_inner().expect(IN_MEMORY);
            csv.ending.pop();
        }
        Self { ending, ..self }
    }

    /// Adds a row, which with the ending has a value for each column.
    pub fn push(&mut self, values: &[Value]) {
        let all = self.columns.iter().zip(values.iter().chain(self.ending).copied());
        match &mut self.encoder {
            Encoder::Csv(csv) => csv.push(values, self.ending).expect(IN_MEMORY),
            Encoder::Json(text) => push_json(text, all),
            Encoder::Table { cells, bytes } => {
                for (_, value) in all.filter(|(own, _)| own.is_brief) {
                    let cell = printable(&text_of(value)).into_owned();
                    *bytes += size_of::<String>() + cell.len();
                    cells.push(cell);
                }
            }
        }
    }

    /// About how much memory the rows take.
    pub fn bytes(&self) -> usize {
        match &self.encoder {
            Encoder::Csv(csv) => csv.writer.get_ref().len(),
            Encoder::Json(text) => text.len(),
            Encoder::Table { bytes, .. } => *bytes,
        }
    }

    pub fn finish(self) -> Encoded {
        match self.encoder {
            Encoder::Csv(csv) => Encoded::Lines(csv.writer.into_inner().expect(IN_MEMORY)),
            Encoder::Json(text) => Encoded::Lines(text),
            Encoder::Table { cells, .. } => Encoded::Cells(cells),
        }
    }
}

struct CsvEncoder {
    writer: Writer<Vec<u8>>,
    delimiter: u8,
    quoting: Quoting,
    record: ByteRecord,
    /// What the record's first cell calls for.
    quoting_of_name: Quoting,
    /// The cells that every row ends in, as they are written.
    ending: Vec<u8>,
}

/// Which cells of a row are put in quotation marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Quoting {
    /// None, since all are numbers and plain words. The writer need not look at them again.
    Never,
    WhereNeeded,
    /// The first in any case, since a spreadsheet that splits at `;` heeds only that one's.
    First,
}

impl CsvEncoder {
    fn new(delimiter: u8) -> Self {
        let (quoting, record) = (Quoting::Never, ByteRecord::new());
        Self {
            writer: quoting.writer(delimiter, Vec::new()),
            delimiter,
            quoting,
            record,
            quoting_of_name: quoting,
            ending: Vec::new(),
        }
    }

    fn push(&mut self, values: &[Value], ending: &[Value]) -> csv::Result<()> {
        let (record, mut digits) = (&mut self.record, itoa::Buffer::new());
        // The first cell names a file, and must still do so when it is read back, so it is quoted
        // and not defused. All boards of a game have the same.
        match values[0] {
            Value::Text(name) if record.get(0) == Some(name.as_bytes()) => record.truncate(1),
            name => {
                let name = text_of(name);
                record.clear();
                record.push_field(name.as_bytes());
                self.quoting_of_name = Quoting::of_name(&name);
            }
        }
        let mut quoting = self.quoting_of_name;
        for &value in &values[1..] {
            match value {
                Value::Unsigned(number) if number <= u32::MAX.into() => {
                    record.push_field(digits.format(number as u32).as_bytes());
                }
                Value::Empty => record.push_field(b""),
                Value::Text(text) if is_harmless(text) => record.push_field(text.as_bytes()),
                _ => {
                    record.push_field(defused(&text_of(value)).as_bytes());
                    quoting = quoting.max(Quoting::WhereNeeded);
                }
            }
        }
        match quoting {
            _ if ending.is_empty() => {}
            Quoting::Never => record.push_field(&self.ending),
            _ => return self.push(&[values, ending].concat(), &[]),
        }
        self.quote(quoting);
        if quoting != Quoting::First {
            return self.writer.write_byte_record(&self.record);
        }
        self.writer.write_record([&self.record[0]])?;
        self.quote(Quoting::WhereNeeded);
        self.writer.write_record(self.record.iter().skip(1))
    }

    /// A writer has one style for good, so another takes over its text when the style changes.
    fn quote(&mut self, quoting: Quoting) {
        if mem::replace(&mut self.quoting, quoting) != quoting {
            let before = mem::replace(&mut self.writer, quoting.writer(self.delimiter, Vec::new()));
            self.writer = quoting.writer(self.delimiter, before.into_inner().expect(IN_MEMORY));
        }
    }
}

impl Quoting {
    fn of_name(name: &str) -> Self {
        match name {
            _ if is_plain_path(name) => Self::Never,
            _ if may_be_split(name) => Self::First,
            _ => Self::WhereNeeded,
        }
    }

    fn writer(self, delimiter: u8, text: Vec<u8>) -> Writer<Vec<u8>> {
        let (style, end) = match self {
            Self::Never => (QuoteStyle::Never, b'\n'),
            Self::WhereNeeded => (QuoteStyle::Necessary, b'\n'),
            Self::First => (QuoteStyle::Always, delimiter),
        };
        let mut builder = WriterBuilder::new();
        builder.delimiter(delimiter).flexible(true).quote_style(style);
        builder.terminator(Terminator::Any(end)).from_writer(text)
    }
}

fn push_json<'a>(text: &mut Vec<u8>, cells: impl Iterator<Item = (&'a Column, Value<'a>)>) {
    for (position, (column, value)) in cells.enumerate() {
        text.push(if position == 0 { b'{' } else { b',' });
        serde_json::to_writer(&mut *text, column.name).expect(IN_MEMORY);
        text.push(b':');
        match value {
            Value::Empty | Value::Text("") => text.extend_from_slice(b"null"),
            Value::Text(words) => serde_json::to_writer(&mut *text, words).expect(IN_MEMORY),
            number => text.extend_from_slice(text_of(number).as_bytes()),
        }
    }
    text.extend_from_slice(b"}\n");
}
