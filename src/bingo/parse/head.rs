//! The start of a file: whether it is a game at all, its title, its draws, and how its rows look.

use super::cursor::{Cursor, flawed, place};
use super::line::{self, Flaw, Line};
use super::wrap::{self, Wrapping};
use crate::bingo::draws::{Draws, MAX_DRAWS};
use crate::bingo::stack::SIZES;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text::is_fence;

const MAX_TITLE_LINES: usize = 3;

/// This much of a line tells a title from a list, and no title is longer.
const GLANCE: usize = 4096;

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
        let text = self.cursor.text;
        let (title, first) = self.title_and_first_line()?;
        let (wrapping, top) = self.rest_of_draws(first)?;
        let ((end, lines), listed) = (self.draws_end, self.draws_seen);
        let second = self.next_line();
        let look = |row: Option<(u64, Line)>| {
            row.map(|(_, row)| (row.count, row.margin, row.trailing, row.delimited))
        };
        let rows = [top, second, if look(top) == look(second) { None } else { self.next_line() }];
        self.numbers.truncate(listed);

        let is_game = |row: &Line| {
            row.is_numbers()
                && row.count >= 2
                && (listed > row.count || first.delimited && !row.delimited)
        };
        // A stray line above the first board makes a broken game, not something else.
        let below_stray =
            second.filter(|_| top.is_some_and(|(_, top)| !top.is_numbers() || top.count < 2));
        let Some((_, top)) = below_stray.or(top).filter(|(_, row)| is_game(row)) else {
            return Err(Fault::not_a_game(
                "not a bingo game: no board follows its list of numbers",
            ));
        };
        if let Some(at) = title.doubt {
            let cause = "this looks like part of the draws; mend it, or remove it if it is a title";
            return Err(Fault::at(place(text, at), cause));
        }
        // Two rows outvote the top one, so that damage to that is blamed on it.
        let model = match rows {
            [_, Some((_, second)), Some((_, third))]
                if second.count == third.count && second.count >= 2 =>
            {
                second
            }
            _ => top,
        };
        self.furthest = self.furthest.max(end + PADDING_SAMPLE);
        let form = Form {
            size: model.count,
            width: ((model.end - model.start + 1) / model.count).saturating_sub(1),
            spacing: rows[1].map_or(0, |(gap, _)| gap),
            margin: model.margin,
            has_commas: model.delimited || model.trailing > 0,
            is_padded: is_padded(&text[end..text.len().min(end + PADDING_SAMPLE)]),
        };

        if first.margin > form.margin {
            return Err(flawed(text, first.start, Flaw::MissingNumber));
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

    fn title_and_first_line(&mut self) -> Result<(Title, Line), Fault> {
        let no_list =
            || Fault::not_a_game("not a bingo game: it does not start with a list of numbers");
        let (text, mut title) = (self.cursor.text, Title::default());
        let (mut fences, mut lone_number) = (0, None);
        loop {
            let gap = self.cursor.advance();
            let limit = line::skip_blanks(text, self.cursor.at) + GLANCE;
            let mut glance = Cursor { text: &text[..text.len().min(limit)], ..self.cursor };
            self.numbers.clear();
            let line = glance.read(&mut self.numbers);
            self.furthest = line.end;
            let is_list = line.is_numbers()
                && (line.count >= 2 || line.trailing == 1 && line.stray_words == 0);
            // `# 4` is a heading, not two numbers of which one is mistyped.
            let is_heading = line.count == 2 && line.stray_words == 1 && !line.delimited;
            if is_list && !is_heading {
                title.doubt = title.doubt.or(lone_number.filter(|_| gap == Some(0)));
                if line.end < limit {
                    self.cursor.at = line.end;
                    return Ok((title, line));
                }
                self.numbers.clear();
                return Ok((title, self.cursor.read(&mut self.numbers)));
            }

            title.lines += 1;
            fences += usize::from(is_fence(&text[line.start..line.end]));
            if gap.is_none() || line.end == limit || title.lines > MAX_TITLE_LINES + fences.min(1) {
                return Err(no_list());
            }
            lone_number = (line.count == 1 && line.stray_words == 0).then_some(line.start);
            if line.count >= 5 && line.count >= 4 * line.stray_words && line.delimited {
                title.doubt = title.doubt.or(Some(line.start));
            }
            self.cursor.at = line.end;
        }
    }

    /// Also gives the line after the draws.
    fn rest_of_draws(&mut self, first: Line) -> Result<(Wrapping, Option<(u64, Line)>), Fault> {
        let mut wrapping = Wrapping::new(first);
        loop {
            self.draws_seen = self.numbers.len();
            if self.draws_seen > MAX_DRAWS {
                let place = place(self.cursor.text, first.start);
                return Err(Fault::at(place, "too many draws; the limit is 10,000,000"));
            }
            self.draws_end = (self.cursor.at, self.cursor.lines);
            match self.next_line() {
                Some((gap, line)) if wrapping.goes_on(gap, &line, || self.look_ahead()) => {
                    wrapping.add(self.cursor.text, (gap, line), self.draws_seen);
                }
                after => return Ok((wrapping, after)),
            }
        }
    }

    /// The next line that is not blank, with the number of blank lines before it.
    fn next_line(&mut self) -> Option<(u64, Line)> {
        let next = self.cursor.advance().map(|gap| (gap, self.cursor.read(&mut self.numbers)));
        self.furthest = self.furthest.max(self.cursor.at);
        next
    }

    fn look_ahead(&mut self) -> Vec<(u64, Line)> {
        let (before, listed) = (self.cursor, self.numbers.len());
        let lines = std::iter::from_fn(|| self.next_line()).take(wrap::LOOK_AHEAD).collect();
        self.cursor = before;
        self.numbers.truncate(listed);
        lines
    }
}

#[derive(Default)]
struct Title {
    lines: usize,
    /// A line that could as well be damaged draws, and so must not be dropped in silence.
    doubt: Option<usize>,
}

fn is_padded(rows: &[u8]) -> bool {
    rows.windows(4).any(|bytes| matches!(bytes, [b'0'..=b'9', b' ', b' ' | b'0', b'0'..=b'9']))
}
