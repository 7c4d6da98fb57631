//! Draws that run over several lines: where they end, and what each line break stands for.
//!
//! A wrong call about where they end leaves a board short of rows, or with rows of the wrong
//! length, so it shows as an error and not as an answer.

use std::collections::HashSet;

use super::cursor::syntax_fault;
use super::guess::{self, Spaced};
use super::line::{self, SyntaxError, TextLine};
use super::style::RowStyle;
use crate::cause::Cause;
use crate::fault::Fault;
use crate::text::place;

/// The lines that show how a file is spaced, and those that show what its rows are like.
const NEAR: usize = 8;
const FAR: usize = 4096;

pub struct Wrapping {
    first: TextLine,
    latest: TextLine,
    /// How many draws the second line has.
    second_count: Option<usize>,
    /// The blank lines between lines of draws.
    gap: Option<u64>,
    /// A row of some board, once one has been looked for.
    row: Option<TextLine>,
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

impl Wrapping {
    pub fn new(first: TextLine) -> Self {
        Self {
            first,
            latest: first,
            second_count: None,
            gap: None,
            row: None,
            error: first.error,
            spare_comma: spare_comma(&first),
            breaks: Vec::new(),
        }
    }

    /// Whether `line`, after `gap` blank lines, has more draws and is not the top row of a board.
    /// `ahead` gives so many of the lines after it, each with the blank lines before it.
    pub fn goes_on(
        &mut self,
        gap: u64,
        line: &TextLine,
        mut ahead: impl FnMut(usize) -> Vec<Spaced>,
    ) -> bool {
        let list = &self.first;
        let is_spaced_alike = self.gap.is_none_or(|earlier| gap == earlier);
        if !line.is_numbers() || guess::is_plain_row(list, line) || !is_spaced_alike {
            return false;
        }
        let is_joined = guess::is_joined(list, &self.latest, line);
        if gap == self.gap.unwrap_or(0) && is_joined && line.trailing == 1 {
            return true;
        }
        let near = ahead(if self.gap.is_some() { 1 } else { NEAR });
        let Some((next_gap, next)) = near.first().filter(|_| guess::is_closest(gap, &near)) else {
            return false;
        };
        self.row = self.row.or_else(|| {
            guess::typical_row(list, ahead(FAR).into_iter().map(|(_, line)| line).collect())
        });
        self.row.is_some_and(|row| match guess::is_plain_row(list, &row) {
            true => is_joined || guess::has_draws_among_plain_rows(list, &row, line, next),
            false => guess::has_draws_among_like_rows(list, &row, line, *next_gap > gap),
        })
    }

    /// Takes in a further line, whose first draw has the given index.
    pub fn add(&mut self, text: &[u8], (gap, line): Spaced, index: usize) {
        if self.latest.trailing > 0 && line.margin > self.first.margin {
            self.error = self.error.or(Some((line.start, SyntaxError::MissingNumber)));
        }
        let digits_before = text[self.latest.start..self.latest.end]
            .trim_ascii()
            .iter()
            .rev()
            .take_while(|b| b.is_ascii_digit())
            .count();
        let digits_after = text[line.start..line.end]
            .trim_ascii()
            .iter()
            .take_while(|b| b.is_ascii_digit())
            .count();
        if digits_before > 0 && digits_after > 0 {
            self.breaks.push(Break { offset: self.latest.end, index, digits_before, digits_after });
        }
        self.error = self.error.or(line.error);
        self.spare_comma = self.spare_comma.or(spare_comma(&line));
        self.second_count.get_or_insert(line.count);
        (self.latest, self.gap) = (line, Some(gap));
    }

    /// Whether the first line is too short to have been wrapped, and no comma leads on from it.
    pub fn has_short_first_line(&self) -> bool {
        self.first.trailing == 0
            && self.second_count.is_some_and(|second| second > 2 * self.first.count)
    }

    /// Reports the first error in the draws, and joins numbers that a hard wrap cut in two.
    pub fn mend(self, text: &[u8], style: RowStyle, draws: &mut Vec<u32>) -> Result<(), Fault> {
        let spare_comma = self.spare_comma.filter(|_| !style.has_commas);
        match self.error.or(spare_comma.map(|at| (at, SyntaxError::MissingNumber))) {
            Some((at, SyntaxError::MissingComma)) if ends_in_a_row(&text[at..], style.size) => {
                let cause = "the first board starts on the line of the draws; put a line break after the last draw";
                return Err(Fault::at(place(text, at), cause).with_code(Cause::BadDraws));
            }
            Some((at, error)) => return Err(syntax_fault(text, at, error)),
            None => {}
        }
        if self.breaks.is_empty() {
            return Ok(());
        }
        // Digits that would make a number longer than any other are two numbers.
        let widest = draws.iter().max().map_or(0, |largest| largest.to_string().len());
        let mut breaks = self.breaks;
        breaks.retain(|cut| cut.digits_before + cut.digits_after <= widest);
        join_cut_numbers(text, &breaks, draws)
    }
}

/// Whether the rest of a line is a row, whose first number may have run into the draw before it.
fn ends_in_a_row(rest: &[u8], size: usize) -> bool {
    let row = line::read(rest, 0, &mut Vec::new());
    !row.delimited && row.count > 1 && (size - 1..=size).contains(&row.count)
}

fn spare_comma(line: &TextLine) -> Option<usize> {
    (line.trailing > 1).then(|| line.end - 1)
}

/// Is `1⏎6` one draw or two? In a game that repeats no other draw, it is the reading that repeats none.
fn join_cut_numbers(text: &[u8], breaks: &[Break], draws: &mut Vec<u32>) -> Result<(), Fault> {
    let in_doubt: HashSet<usize> =
        breaks.iter().flat_map(|cut| [cut.index - 1, cut.index]).collect();
    let certain = draws.iter().enumerate().filter(|(index, _)| !in_doubt.contains(index));
    let others: HashSet<u64> = certain.map(|(_, &draw)| draw.into()).collect();
    let has_no_repeats = others.len() + 2 * breaks.len() == draws.len();

    let mut joined_on = HashSet::new();
    for cut in breaks {
        let (left, right) = (u64::from(draws[cut.index - 1]), u64::from(draws[cut.index]));
        let whole = left * 10_u64.pow(cut.digits_after as u32) + right;
        let halves_repeat = left == right || others.contains(&left) || others.contains(&right);
        match (has_no_repeats, halves_repeat, others.contains(&whole), u32::try_from(whole)) {
            (true, false, true, _) | (.., Err(_)) => {}
            (true, true, false, Ok(whole)) => {
                draws[cut.index - 1] = whole;
                joined_on.insert(cut.index);
            }
            _ => {
                let cause = format!(
                    "the draws wrap here with no comma: is it {whole}, or {left} and {right}?"
                );
                return Err(Fault::at(place(text, cut.offset), cause).with_code(Cause::BadDraws));
            }
        }
    }
    let mut indices = 0..;
    draws.retain(|_| indices.next().is_some_and(|index| !joined_on.contains(&index)));
    Ok(())
}
