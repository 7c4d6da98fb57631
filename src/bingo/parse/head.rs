//! The start of a file: whether it is a game at all, its title, its draws, and how its rows look.

use super::cursor::{Cursor, place, syntax_fault};
use super::guess::{self, Spaced};
use super::line::{SyntaxError, TextLine};
use super::title;
use super::wrap::Wrapping;
use crate::bingo::draws::{Draws, MAX_DRAWS};
use crate::bingo::stack::SIZES;
use crate::fault::Fault;
use crate::simd::Isa;

/// The most text in which to look for what a row is like.
const LOOK_AHEAD_BYTES: usize = 1 << 20;

/// This much of the boards shows whether they are padded into columns.
const PADDING_SAMPLE: usize = 512;

pub struct Head {
    pub draws: Draws,
    pub form: Form,
    pub title_lines: usize,
    /// The offset at which the last line of draws ends.
    pub end: usize,
    /// The line ends before `end`.
    pub lines: u64,
}

/// What all of a file's boards have in common.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub size: usize,
    /// The characters that a cell has, if rows are in the downloaded form.
    pub width: usize,
    /// Blank lines between two rows of one board: 1 in a double-spaced file.
    pub spacing: u64,
    /// Empty spreadsheet columns before each row.
    pub margin: usize,
    /// Whether rows have commas, between their numbers or after them.
    pub has_commas: bool,
    pub is_padded: bool,
}

/// Reads a head, and remembers whether it needed all of the text, which may be only a file's start.
pub struct HeadReader<'a> {
    cursor: Cursor<'a>,
    numbers: Vec<u32>,
    furthest: usize,
    draws_seen: usize,
    /// The offset after those draws, and the line ends before it.
    draws_end: (usize, u64),
}

impl<'a> HeadReader<'a> {
    pub fn new(text: &'a [u8], isa: Isa) -> Self {
        Self {
            cursor: Cursor::new(text, isa),
            numbers: Vec::with_capacity(160),
            furthest: 0,
            draws_seen: 0,
            draws_end: (0, 0),
        }
    }

    /// Whether more text could change what [`Self::read`] gave.
    pub fn wants_more(&self) -> bool {
        self.furthest >= self.cursor.text.len() && self.draws_seen <= MAX_DRAWS
    }

    pub fn draws_seen(&self) -> usize {
        self.draws_seen
    }

    pub fn read(&mut self) -> Result<Head, Fault> {
        let (text, start) = (self.cursor.text, title::read(&mut self.cursor, &mut self.numbers));
        self.furthest = self.cursor.at;
        let no_list =
            || Fault::not_a_game("not a bingo game: it does not start with a list of numbers");
        let (title, first) = start.ok_or_else(no_list)?;
        let (wrapping, top) = self.rest_of_draws(first)?;
        let no_board =
            || Fault::not_a_game("not a bingo game: no board follows its list of numbers");
        let (model, spacing) = self.model_row(&first, top).ok_or_else(no_board)?;
        let (end, lines) = self.draws_end;
        self.numbers.truncate(self.draws_seen);
        self.furthest = self.furthest.max(end + PADDING_SAMPLE);
        let form = Form {
            size: model.count,
            width: ((model.end - model.start + 1) / model.count).saturating_sub(1),
            spacing,
            margin: model.margin,
            has_commas: model.delimited || model.trailing > 0,
            is_padded: is_padded(&text[end..text.len().min(end + PADDING_SAMPLE)]),
        };

        if let Some(at) = title.doubt {
            let cause = "this looks like part of the draws; mend it, or remove it if it is a title";
            return Err(Fault::at(place(text, at), cause));
        }
        if first.margin > form.margin {
            return Err(syntax_fault(text, first.start, SyntaxError::MissingNumber));
        }
        wrapping.mend(text, form.has_commas, &mut self.numbers)?;
        if !SIZES.contains(&form.size) {
            let cause =
                format!("a row of {} numbers; the limit for a board's size is 1,000", form.size);
            return Err(Fault::at(place(text, model.start), cause));
        }
        let draws = Draws::new(std::mem::take(&mut self.numbers));
        Ok(Head { draws, form, title_lines: title.lines, end, lines })
    }

    /// The row that all should be like, and the blank lines between rows, if a board follows the list.
    fn model_row(&mut self, list: &TextLine, top: Option<Spaced>) -> Option<(TextLine, u64)> {
        let (_, top) = top?;
        let (spacing, below) = self.next_line().unwrap_or((0, top));
        if !guess::is_shorter_row(list, self.draws_seen, &top) && !guess::is_plain_row(list, &top) {
            // A stray line above the first board makes a broken game, not something else.
            let is_stray = !guess::is_row(&top) && guess::is_plain_row(list, &below);
            return is_stray.then_some((below, 0));
        }
        // Two rows outvote the top one, so that damage to that is blamed on it.
        let is_outvoted = guess::contradicts(&top, &below)
            && self.next_line().is_some_and(|(_, third)| third.count == below.count);
        Some((if is_outvoted { below } else { top }, spacing))
    }

    /// Also gives the line after the draws.
    fn rest_of_draws(&mut self, first: TextLine) -> Result<(Wrapping, Option<Spaced>), Fault> {
        let mut wrapping = Wrapping::new(first);
        loop {
            self.draws_seen = self.numbers.len();
            if self.draws_seen > MAX_DRAWS {
                let place = place(self.cursor.text, first.start);
                return Err(Fault::at(place, "too many draws; the limit is 10,000,000"));
            }
            self.draws_end = (self.cursor.at, self.cursor.lines);
            match self.next_line() {
                Some((gap, line))
                    if wrapping.goes_on(gap, &line, |lines| self.look_ahead(lines)) =>
                {
                    wrapping.add(self.cursor.text, (gap, line), self.draws_seen);
                }
                after => return Ok((wrapping, after)),
            }
        }
    }

    /// The next line that is not blank, with the number of blank lines before it.
    fn next_line(&mut self) -> Option<Spaced> {
        let next = self.cursor.advance().map(|gap| (gap, self.cursor.read(&mut self.numbers)));
        self.furthest = self.furthest.max(self.cursor.at);
        next
    }

    fn look_ahead(&mut self, lines: usize) -> Vec<Spaced> {
        let (before, listed) = (self.cursor, self.numbers.len());
        let is_near = |(_, line): &Spaced| line.start < before.at + LOOK_AHEAD_BYTES;
        let lines =
            std::iter::from_fn(|| self.next_line()).take(lines).take_while(is_near).collect();
        self.cursor = before;
        self.numbers.truncate(listed);
        lines
    }
}

fn is_padded(rows: &[u8]) -> bool {
    rows.windows(4).any(|bytes| matches!(bytes, [b'0'..=b'9', b' ', b' ' | b'0', b'0'..=b'9']))
}
