//! The one reader of draws: a title, and then a list on one line or wrapped over several.

use std::collections::HashSet;
use std::mem;

use super::cursor::{Cursor, syntax_fault};
use super::doubt;
use super::line::{self, SyntaxError, TextLine};
use super::style::RowStyle;
use super::title::{self, Title};
use crate::bingo::draws::{Draws, MAX_DRAWS};
use crate::cause::Cause;
use crate::fault::Fault;
use crate::text::place;

/// The draws of a game, and why they may not be what was meant.
pub struct ListedDraws {
    pub draws: Draws,
    pub doubt: Option<Fault>,
}

/// The lines of draws that have been read so far.
pub struct DrawList {
    pub title: Title,
    pub first: TextLine,
    latest: TextLine,
    numbers: Vec<u32>,
    /// How many draws the second line has.
    second_count: Option<usize>,
    error: Option<(usize, SyntaxError)>,
    /// The first comma after a line's last comma: a lost draw, unless a spreadsheet put it there.
    spare_comma: Option<usize>,
    breaks: Vec<Break>,
}

/// A line break with a digit on either side.
struct Break {
    offset: usize,
    /// The index of the draw after it.
    index: usize,
    digits_before: usize,
    digits_after: usize,
}

impl DrawList {
    /// Reads a title and the first line of a list, if the text starts so.
    #[inline]
    pub fn after_title(cursor: &mut Cursor) -> Option<Self> {
        // The puzzle's draws, and the room that a kernel needs after them.
        let mut numbers = Vec::with_capacity(160);
        let (title, first) = title::read(cursor, &mut numbers)?;
        Some(Self::new(title, first, numbers))
    }

    /// Takes the first line for draws, however few it has.
    pub fn without_title(cursor: &mut Cursor) -> Option<Self> {
        cursor.advance()?;
        let mut numbers = Vec::new();
        let first = cursor.read(&mut numbers);
        Some(Self::new(Title::default(), first, numbers))
    }

    fn new(title: Title, first: TextLine, numbers: Vec<u32>) -> Self {
        Self {
            title,
            first,
            latest: first,
            numbers,
            second_count: None,
            error: first.error,
            spare_comma: spare_comma(&first),
            breaks: Vec::new(),
        }
    }

    /// Reads the further lines, up to the offset `end`. The boards below show by their `rows`
    /// whether the text is a spreadsheet's. It leaves the list empty.
    pub fn finish(
        &mut self,
        cursor: &mut Cursor,
        end: usize,
        rows: Option<RowStyle>,
    ) -> Result<ListedDraws, Fault> {
        let text = cursor.text;
        while cursor.at < end && self.numbers.len() <= MAX_DRAWS && cursor.advance().is_some() {
            self.read_line(cursor);
        }
        self.check(text, rows)?;
        self.join_cut_numbers(text)?;
        let doubt = self.doubt(text);
        Ok(ListedDraws { draws: Draws::new(mem::take(&mut self.numbers)), doubt })
    }

    fn read_line(&mut self, cursor: &mut Cursor) {
        let text = cursor.text;
        let index = self.numbers.len();
        let line = cursor.read(&mut self.numbers);
        if self.latest.trailing > 0 && line.margin > self.first.margin {
            self.error = self.error.or(Some((line.start, SyntaxError::MissingNumber)));
        }
        self.error = self.error.or(line.error);
        self.spare_comma = self.spare_comma.or(spare_comma(&line));
        self.second_count.get_or_insert(line.count);

        let above = text[self.latest.start..self.latest.end].trim_ascii();
        let below = text[line.start..line.end].trim_ascii();
        let digits_before = above.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let digits_after = below.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_column = self.first.count == 1;
        if digits_before > 0 && digits_after > 0 && !is_column {
            self.breaks.push(Break { offset: self.latest.end, index, digits_before, digits_after });
        }
        self.latest = line;
    }

    /// Reports the first error in the list.
    fn check(&self, text: &[u8], rows: Option<RowStyle>) -> Result<(), Fault> {
        if self.numbers.len() > MAX_DRAWS {
            return Err(too_many_draws(text, &self.first));
        }
        if let Some(at) = self.title.damaged_draws {
            let cause = "this looks like part of the draws; mend it, or remove it if it is a title";
            return Err(bad_draws(text, at, cause));
        }
        if self.first.margin > rows.map_or(0, |rows| rows.margin) {
            return Err(syntax_fault(text, self.first.start, SyntaxError::MissingNumber));
        }
        match (self.error, self.spare_comma) {
            (Some((at, SyntaxError::MissingComma)), _)
                if rows.is_some_and(|rows| ends_in_a_row(&text[at..], rows.size)) =>
            {
                let cause = "the first board starts on the line of the draws; put a line break \
                             after the last draw";
                Err(bad_draws(text, at, cause))
            }
            (Some((at, error)), _) => Err(syntax_fault(text, at, error)),
            (None, Some(at)) if rows.is_some_and(|rows| !rows.has_commas) => {
                Err(syntax_fault(text, at, SyntaxError::MissingNumber))
            }
            (None, _) => Ok(()),
        }
    }

    /// Is `1⏎6` one draw or two? In a game that repeats no other draw, it is the reading that
    /// repeats none.
    fn join_cut_numbers(&mut self, text: &[u8]) -> Result<(), Fault> {
        if self.breaks.is_empty() {
            return Ok(());
        }
        let draws = &mut self.numbers;
        // Digits that would make a number longer than any other are two numbers.
        let largest = draws.iter().copied().max().unwrap_or(0);
        let widest = largest.to_string().len();
        self.breaks.retain(|cut| cut.digits_before + cut.digits_after <= widest);

        let mut is_beside_a_break = vec![false; draws.len()];
        for cut in &self.breaks {
            is_beside_a_break[cut.index - 1..=cut.index].fill(true);
        }
        let certain = draws.iter().zip(&is_beside_a_break).filter(|(_, is_beside)| !**is_beside);
        let others: HashSet<u32> = certain.map(|(&draw, _)| draw).collect();
        let has_no_repeats = others.len() + 2 * self.breaks.len() == draws.len();

        let mut is_kept = vec![true; draws.len()];
        for cut in &self.breaks {
            let left = draws[cut.index - 1];
            let right = draws[cut.index];
            let whole = u64::from(left) * 10_u64.pow(cut.digits_after as u32) + u64::from(right);
            let Ok(whole) = u32::try_from(whole) else { continue };
            let can_be_two = left != right && !others.contains(&left) && !others.contains(&right);
            // Where blanks part the draws, a line break is the usual way to part two of them.
            let is_too_large = can_be_two && !self.first.delimited && whole > largest;
            let can_be_one = !others.contains(&whole) && !is_too_large;
            if !has_no_repeats || can_be_one == can_be_two {
                let cause = format!(
                    "the draws wrap here with no comma: is it {whole}, or {left} and {right}?"
                );
                return Err(bad_draws(text, cut.offset, &cause));
            }
            if can_be_one {
                draws[cut.index - 1] = whole;
                is_kept[cut.index] = false;
            }
        }
        let mut is_kept = is_kept.into_iter();
        draws.retain(|_| is_kept.next() == Some(true));
        Ok(())
    }

    fn doubt(&self, text: &[u8]) -> Option<Fault> {
        let draws = &self.numbers;
        if let Some(line) = self.title.last
            && doubt::could_be_draws(&text[line.start..line.end], draws)
        {
            let cause = "this was taken for a title, but may hold the first draws";
            return Some(Fault::at(place(text, line.start), cause));
        }
        // The first line is too short to have been wrapped, and no comma leads on from it.
        let starts_oddly = self.first.trailing == 0
            && self.second_count.is_some_and(|second| second > 2 * self.first.count);
        if starts_oddly && !doubt::may_be_whole_range(draws) {
            let cause = "this was taken for the first draws, but may be a title";
            return Some(Fault::at(place(text, self.first.start), cause));
        }
        doubt::in_draws(text, self.first.start..self.latest.end, draws)
    }
}

pub fn too_many_draws(text: &[u8], first: &TextLine) -> Fault {
    Fault::at(place(text, first.start), "too many draws; the limit is 10,000,000")
        .with_code(Cause::TooLarge)
}

fn bad_draws(text: &[u8], at: usize, cause: &str) -> Fault {
    Fault::at(place(text, at), cause).with_code(Cause::BadDraws)
}

/// Whether the rest of a line is a row, whose first number may have run into the draw before it.
fn ends_in_a_row(rest: &[u8], size: usize) -> bool {
    let row = line::read(rest, 0, &mut Vec::new());
    !row.delimited && row.count > 1 && (size - 1..=size).contains(&row.count)
}

fn spare_comma(line: &TextLine) -> Option<usize> {
    (line.trailing > 1).then(|| line.end - 1)
}
