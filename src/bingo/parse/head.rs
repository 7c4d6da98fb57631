//! The start of a file: whether it is a game at all, its title, its draws, and how its rows look.

use super::cursor::{Cursor, syntax_fault};
use super::guess::{self, Spaced};
use super::line::{SyntaxError, TextLine};
use super::style::{Padding, RowStyle};
use super::wrap::Wrapping;
use super::{doubt, halves, title};
use crate::bingo::draws::{Draws, MAX_DRAWS};
use crate::bingo::stack::SIZES;
use crate::cause::Cause;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text::place;

/// The most text in which to look for what a row is like.
const LOOK_AHEAD_BYTES: usize = 1 << 20;

pub struct Head {
    pub draws: Draws,
    pub style: RowStyle,
    pub title_lines: usize,
    /// The offset at which the last line of draws ends.
    pub end: usize,
    /// The line ends before `end`.
    pub lines: u64,
    /// Why the draws may not be what was meant.
    pub doubt: Option<Fault>,
}

impl Head {
    /// The first rows of the text that this is the head of.
    pub fn sample<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        sample(text, self.end)
    }
}

struct FirstRows {
    /// The row that all should be like.
    model: TextLine,
    spacing: u64,
    row_len: usize,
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

    /// [`Self::read`] for a game whose draws may come from elsewhere.
    pub fn read_with(&mut self, given: Option<&Draws>) -> Result<Head, Fault> {
        let Some(draws) = given else { return self.read() };
        let start = self.cursor;
        match self.read() {
            Ok(own) if own.draws.numbers() == draws.numbers() => Ok(own),
            Ok(own) => {
                let doubt = Fault::invalid("it has draws of its own, which were not used");
                Ok(Head { draws: draws.clone(), doubt: Some(doubt), ..own })
            }
            Err(fault) if fault.is_not_a_game() => {
                self.cursor = start;
                self.read_boards_alone(draws)
            }
            damaged => damaged,
        }
    }

    fn read_boards_alone(&mut self, draws: &Draws) -> Result<Head, Fault> {
        let text = self.cursor.text;
        let no_board = || Fault::not_a_game("not bingo boards: it does not start with a board");
        let (title, top) = title::read(&mut self.cursor, &mut self.numbers).ok_or_else(no_board)?;
        let lines = self.cursor.lines;
        let below =
            self.next_line().filter(|(_, below)| guess::is_row(below)).ok_or_else(no_board)?;
        let rows = self.vote(top, below);
        let style = self.style(&rows, top.start);
        // Other puzzles have rows of numbers too, but no squares of them.
        if !halves::has_whole_board(text) {
            self.furthest = text.len();
            return Err(no_board());
        }
        check_size(text, &rows.model)?;
        Ok(Head {
            draws: draws.clone(),
            style,
            title_lines: title.lines,
            end: top.start,
            lines,
            doubt: None,
        })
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
        let rows = top.and_then(|(_, top)| self.model_row(&first, top)).ok_or_else(no_board)?;
        let (end, lines) = self.draws_end;
        self.numbers.truncate(self.draws_seen);

        if let Some(at) = title.damaged_draws {
            let cause = "this looks like part of the draws; mend it, or remove it if it is a title";
            return Err(Fault::at(place(text, at), cause).with_code(Cause::BadDraws));
        }
        let style = self.style(&rows, end);
        if first.margin > style.margin {
            return Err(syntax_fault(text, first.start, SyntaxError::MissingNumber));
        }
        let starts_oddly = wrapping.has_short_first_line();
        wrapping.mend(text, style, &mut self.numbers)?;
        check_size(text, &rows.model)?;

        let draws = std::mem::take(&mut self.numbers);
        let doubted = |line: TextLine, cause| Fault::at(place(text, line.start), cause);
        let doubt = match title.last {
            Some(line) if doubt::could_be_draws(&text[line.start..line.end], &draws) => {
                Some(doubted(line, "this was taken for a title, but may hold the first draws"))
            }
            _ if starts_oddly && !doubt::may_be_whole_range(&draws) => {
                Some(doubted(first, "this was taken for the first draws, but may be a title"))
            }
            _ => doubt::in_draws(text, first.start..end, &draws),
        };
        Ok(Head { draws: Draws::new(draws), style, title_lines: title.lines, end, lines, doubt })
    }

    /// The form of the boards that start at `start`.
    fn style(
        &mut self,
        &FirstRows { model, spacing, row_len }: &FirstRows,
        start: usize,
    ) -> RowStyle {
        self.furthest = self.furthest.max(start + Padding::SAMPLE_BYTES);
        RowStyle {
            size: model.count,
            row_len,
            spacing,
            margin: model.margin,
            has_commas: model.delimited || model.trailing > 0,
            padding: Padding::of(sample(self.cursor.text, start)),
        }
    }

    /// What the rows are like, if a board follows the list.
    fn model_row(&mut self, list: &TextLine, top: TextLine) -> Option<FirstRows> {
        let below = self.next_line().unwrap_or((0, top));
        if guess::is_shorter_row(list, self.draws_seen, &top) || guess::is_plain_row(list, &top) {
            return Some(self.vote(top, below));
        }
        // A stray line above the first board makes a broken game, not something else.
        let is_stray = !guess::is_row(&top) && guess::is_plain_row(list, &below.1);
        is_stray.then(|| self.vote(below.1, (0, below.1)))
    }

    /// Two rows outvote the top one, so that damage to that is blamed on it.
    fn vote(&mut self, top: TextLine, (spacing, below): Spaced) -> FirstRows {
        let text = self.cursor.text;
        let len = |row: TextLine| text[row.start..row.end].trim_ascii_end().len();
        let is_contradicted = guess::contradicts(&top, &below);
        let third = (is_contradicted || len(top) != len(below)).then(|| self.next_line()).flatten();
        let third = third.map_or(top, |(_, third)| third);
        FirstRows {
            model: if is_contradicted && third.count == below.count && third != top {
                below
            } else {
                top
            },
            spacing,
            row_len: if len(third) == len(below) { len(below) } else { len(top) },
        }
    }

    /// Also gives the line after the draws.
    fn rest_of_draws(&mut self, first: TextLine) -> Result<(Wrapping, Option<Spaced>), Fault> {
        let mut wrapping = Wrapping::new(first);
        let paragraph_end = self.paragraph_of_draws(&first);
        loop {
            self.draws_seen = self.numbers.len();
            if self.draws_seen > MAX_DRAWS {
                let place = place(self.cursor.text, first.start);
                return Err(Fault::at(place, "too many draws; the limit is 10,000,000")
                    .with_code(Cause::TooLarge));
            }
            self.draws_end = (self.cursor.at, self.cursor.lines);
            match self.next_line() {
                Some((gap, line))
                    if line.start < paragraph_end
                        || wrapping.goes_on(gap, &line, |lines| self.look_ahead(lines)) =>
                {
                    wrapping.add(self.cursor.text, (gap, line), self.draws_seen);
                }
                after => return Ok((wrapping, after)),
            }
        }
    }

    /// Where the first paragraph ends, if all of it is draws though its lines look like rows.
    fn paragraph_of_draws(&mut self, first: &TextLine) -> usize {
        const MOST_LINES: usize = 200;
        if first.delimited || { self.cursor }.advance() != Some(0) {
            return 0;
        }
        let later = self.look_ahead(MOST_LINES);
        let Some(last) = guess::last_line_of_draws(&later) else { return 0 };
        let paragraph = halves::read_draws(&self.cursor.text[first.start..last.end]);
        if paragraph.is_ok_and(|draws| halves::are_distinct(&draws)) { last.end } else { 0 }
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

fn check_size(text: &[u8], row: &TextLine) -> Result<(), Fault> {
    if SIZES.contains(&row.count) {
        return Ok(());
    }
    let cause = format!("a row of {} numbers; the limit for a board's size is 1,000", row.count);
    Err(Fault::at(place(text, row.start), cause).with_code(Cause::TooLarge))
}

fn sample(text: &[u8], start: usize) -> &[u8] {
    &text[start..text.len().min(start + Padding::SAMPLE_BYTES)]
}
