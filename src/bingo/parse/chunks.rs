//! Cuts a stream into chunks of whole boards, without parsing them.
//!
//! A cut falls at a paragraph break, or after a whole number of boards' worth of rows. If the file
//! is damaged so that this is inside a board, the chunk before it ends in the same error that
//! reading straight through would give.

use std::io::Read;

use super::cursor::Cursor;
use super::head::{Head, HeadReader};
use super::style::RowStyle;
use crate::bingo::draws::Draws;
use crate::cause::Cause;
use crate::fault::{Fault, Place, unreadable};
use crate::input::chunks::{Chunker, Cut, Stuck};
use crate::simd::Isa;
use crate::text::place;

/// Large enough to be worth a trip to another thread, and small enough to stay in its cache.
pub const CHUNK_BYTES: usize = 384 << 10;

/// The text that is held while looking for the end of the draws or of a board, before any numbers.
const SLACK: usize = 4 << 20;

/// And the text that is held for each number.
const BYTES_PER_NUMBER: usize = 24;

pub struct Chunks<'a> {
    chunker: Chunker<'a>,
    style: RowStyle,
}

impl<'a> Chunks<'a> {
    /// Reads the head of a game from decoded text. Also gives [`Head::sample`].
    pub fn open(
        mut input: Box<dyn Read + Send + 'a>,
        chunk_bytes: usize,
        isa: Isa,
        draws: Option<&Draws>,
    ) -> Result<(Head, Vec<u8>, Self), Fault> {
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
                    _ => Fault::at(Place { column: 1, ..place(&text, text.len()) }, cause)
                        .with_code(Cause::TooLarge),
                });
            }
        };
        let style = head.style;
        let sample = head.sample(&text).to_vec();
        let most_bytes = SLACK + BYTES_PER_NUMBER * style.size * style.size;
        let chunker = Chunker::new(text.split_off(head.end), input, chunk_bytes, most_bytes);
        Ok((head, sample, Self { chunker, style }))
    }

    /// Reads the next chunk into the start of `buffer`.
    pub fn next(&mut self, buffer: &mut Vec<u8>) -> Option<Result<Cut, Fault>> {
        const ENDLESS: &str =
            "an endless line or blank space: no board ends within the limit of 4 MiB";
        let chunk = self.chunker.next(buffer, |text| cut(text, self.style))?;
        Some(chunk.map_err(|stuck| match stuck {
            Stuck::Unreadable(error) => unreadable(error),
            Stuck::NowhereToCut => {
                Fault::at(Place { line: 2, column: 1 }, ENDLESS).with_code(Cause::TooLarge)
            }
        }))
    }
}

/// The end of a late board that some further whole line follows.
fn cut(text: &[u8], style: RowStyle) -> Option<usize> {
    let whole_lines = &text[..memchr::memrchr2(b'\n', b'\r', text)?];
    // Nearly always a paragraph ends in the last few lines, and the rest need not be looked at.
    let tail = whole_lines.len().saturating_sub(256 + 16 * style.size * style.size);
    if let Some(line_end) = memchr::memchr2(b'\n', b'\r', &whole_lines[tail..]) {
        let tail = tail + line_end;
        if let Some(end) = last_break(&whole_lines[tail..], |gap, _| gap > style.spacing) {
            return Some(tail + end);
        }
    }
    last_break(whole_lines, |gap, rows| gap > style.spacing || rows % style.size == 0)
}

/// The end of the last row for which `is_break(blank lines after it, rows up to it)` holds.
fn last_break(text: &[u8], is_break: impl Fn(u64, usize) -> bool) -> Option<usize> {
    let mut cursor = Cursor::new(text, Isa::PLAIN);
    let mut rows = 0;
    let mut row_end = 0;
    let mut found = None;
    while let Some(gap) = cursor.advance() {
        if rows > 0 && is_break(gap, rows) {
            found = Some(row_end);
        }
        cursor.skip();
        rows += 1;
        row_end = cursor.at;
    }
    found
}
