//! Cuts a stream into chunks of whole boards, without parsing them.
//!
//! A cut falls at a paragraph break, or after a whole number of boards' worth of rows. If the file
//! is damaged so that this is inside a board, the chunk before it ends in the same error that
//! reading straight through would give.

use std::io::Read;

use super::body::{Chunk, Damage};
use super::cursor::Cursor;
use super::head::{Head, HeadReader};
use super::style::RowStyle;
use crate::bingo::draws::Draws;
use crate::fault::{Fault, Place, unreadable};
use crate::simd::Isa;
use crate::text::place;

/// Large enough to be worth a trip to another thread, and small enough to stay in its cache.
pub const CHUNK_BYTES: usize = 384 << 10;

/// The text that is held while looking for the end of the draws or of a board, before any numbers.
const SLACK: usize = 4 << 20;

/// And the text that is held for each number.
const BYTES_PER_NUMBER: usize = 24;

pub struct Chunks<'a> {
    input: Box<dyn Read + Send + 'a>,
    chunk_bytes: usize,
    style: RowStyle,
    /// Text that has been read, from `carried_from` on, and belongs to chunks still to come.
    carried: Vec<u8>,
    carried_from: usize,
    is_finished: bool,
}

impl<'a> Chunks<'a> {
    /// Reads the head of a game from decoded text.
    pub fn open(
        mut input: Box<dyn Read + Send + 'a>,
        chunk_bytes: usize,
        isa: Isa,
        draws: Option<&Draws>,
    ) -> Result<(Head, Self), Fault> {
        let mut text = Vec::new();
        let head = loop {
            let wanted = chunk_bytes.max(text.len() / 2);
            let got =
                input.by_ref().take(wanted as u64).read_to_end(&mut text).map_err(unreadable)?;
            let mut reader = HeadReader::new(&text, isa);
            let head = reader.read_with(draws);
            if got < wanted || !reader.wants_more() {
                break head?;
            }
            if text.len() > SLACK + BYTES_PER_NUMBER * reader.draws_seen() {
                let cause =
                    "an endless line or blank space: no board starts within the limit of 4 MiB";
                return Err(match reader.draws_seen() {
                    0 => Fault::not_a_game(format!("not a bingo game: {cause}")),
                    _ => Fault::at(Place { column: 1, ..place(&text, text.len()) }, cause),
                });
            }
        };
        let (style, carried_from) = (head.style, head.end);
        Ok((
            head,
            Self { input, chunk_bytes, style, carried: text, carried_from, is_finished: false },
        ))
    }

    /// The text that the head was read from. It is there until the first chunk is read.
    pub fn start(&self) -> &[u8] {
        &self.carried
    }

    /// Reads the next chunk into `buffer`. The result serves [`Cut::chunk`].
    pub fn next(&mut self, buffer: &mut Vec<u8>) -> Option<Result<Cut, Damage>> {
        (!self.is_finished).then(|| {
            let cut = self.read_chunk(buffer);
            self.is_finished = !matches!(cut, Ok(Cut { is_last: false, .. }));
            cut
        })
    }

    fn read_chunk(&mut self, buffer: &mut Vec<u8>) -> Result<Cut, Damage> {
        let limit = SLACK + BYTES_PER_NUMBER * self.style.size * self.style.size;
        let (mut filled, mut wanted) = (0, self.chunk_bytes);
        loop {
            if buffer.len() < wanted {
                buffer.resize(wanted, 0);
            }
            filled += self.fill(&mut buffer[filled..wanted])?;
            if filled < wanted {
                return Ok(Cut { len: filled, is_last: true });
            }
            let text = &buffer[..filled];
            if let Some(len) = cut(text, self.style) {
                self.carried.splice(..self.carried_from, text[len..].iter().copied());
                self.carried_from = 0;
                return Ok(Cut { len, is_last: false });
            }
            if filled > limit {
                let cause =
                    "an endless line or blank space: no board ends within the limit of 4 MiB";
                let place = Place { line: 2, column: 1 };
                return Err(Fault::at(place, cause).into());
            }
            wanted *= 2;
        }
    }

    /// Fills `buffer`, unless the stream ends first.
    fn fill(&mut self, buffer: &mut [u8]) -> Result<usize, Damage> {
        let carried = &self.carried[self.carried_from..];
        let taken = carried.len().min(buffer.len());
        buffer[..taken].copy_from_slice(&carried[..taken]);
        self.carried_from += taken;
        let read = crate::text::fill(&mut self.input, &mut buffer[taken..]);
        Ok(taken + read.map_err(unreadable)?)
    }
}

/// How much of a buffer is a chunk.
pub struct Cut {
    len: usize,
    is_last: bool,
}

impl Cut {
    pub fn chunk(self, buffer: &[u8]) -> Chunk<'_> {
        Chunk { text: &buffer[..self.len], is_last: self.is_last }
    }
}

/// The end of a late board that some further whole line follows.
fn cut(text: &[u8], style: RowStyle) -> Option<usize> {
    let whole_lines = &text[..memchr::memrchr2(b'\n', b'\r', text)?];
    // Nearly always a paragraph ends in the last few lines, and the rest need not be looked at.
    let tail = whole_lines.len().saturating_sub(256 + 16 * style.size * style.size);
    let tail = tail
        + memchr::memchr2(b'\n', b'\r', &whole_lines[tail..]).unwrap_or(whole_lines.len() - tail);
    let paragraph =
        last_break(&whole_lines[tail..], |gap, _| gap > style.spacing).map(|end| tail + end);
    paragraph.or_else(|| {
        last_break(whole_lines, |gap, rows| gap > style.spacing || rows % style.size == 0)
    })
}

/// The end of the last row for which `is_break(blank lines after it, rows up to it)` holds.
fn last_break(text: &[u8], is_break: impl Fn(u64, usize) -> bool) -> Option<usize> {
    let mut cursor = Cursor::new(text, Isa::PLAIN);
    let (mut rows, mut row_end, mut found) = (0, 0, None);
    while let Some(gap) = cursor.advance() {
        if rows > 0 && is_break(gap, rows) {
            found = Some(row_end);
        }
        cursor.skip();
        (rows, row_end) = (rows + 1, cursor.at);
    }
    found
}
