//! A position in a text, moving from one line with something on it to the next.

use fearless_simd::{Simd, dispatch};

use super::line::{self, SyntaxError, TextLine};
use super::simd::scan;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text::place;

/// Between steps it rests at the end of a line's content, before the line end.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// The line ends passed so far.
    pub lines: u64,
    pub isa: Isa,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], isa: Isa) -> Self {
        Self { text, at: 0, lines: 0, isa }
    }

    /// Moves to the start of the next line that is not blank, and gives the number of blank lines
    /// on the way. With no such line it gives `None`, and moves to the end of the text.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<u64> {
        let before = self.lines;
        loop {
            let word = match self.text[self.at..] {
                [b'\n' | b'\r' | b'0'..=b'9', ..] => self.at,
                _ => line::skip_blanks(self.text, self.at),
            };
            self.at = match self.text[word..] {
                [b'\r', b'\n', ..] => word + 2,
                [b'\r' | b'\n', ..] => word + 1,
                [_, ..] => return Some((self.lines - before).saturating_sub(1)),
                [] => {
                    self.at = word;
                    return None;
                }
            };
            self.lines += 1;
        }
    }

    /// Reads the line that [`Self::advance`] found, pushing its numbers.
    pub fn read(&mut self, numbers: &mut Vec<u32>) -> TextLine {
        dispatch!(self.isa.level(), s => self.read_with(s, numbers))
    }

    /// [`Self::read`] for a loop that has chosen its instruction set once for all of its lines.
    #[inline(always)]
    pub fn read_with(&mut self, simd: impl Simd, numbers: &mut Vec<u32>) -> TextLine {
        let start = self.at;
        let before = numbers.len();
        let line = match scan::read(simd, self.isa, self.text, start, numbers) {
            Some((end, delimited)) => TextLine {
                start,
                end,
                count: numbers.len() - before,
                delimited,
                ..TextLine::default()
            },
            None => {
                numbers.truncate(before);
                line::read(self.text, start, numbers)
            }
        };
        self.at = line.end;
        line
    }

    /// Passes over the line that [`Self::advance`] found, and gives it.
    pub fn skip(&mut self) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }
}

pub fn syntax_fault(text: &[u8], at: usize, error: SyntaxError) -> Fault {
    Fault::at(place(text, at), error.cause(&text[at..])).with_code(error.code())
}
