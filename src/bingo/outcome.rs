//! How a board wins and how a game ends.

use std::fmt;
use std::hint::select_unpredictable;

use super::draws::{Draws, Turn};
use crate::fault::Fault;
use crate::game::Part;

/// A row or a column of a board, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
}

impl Line {
    /// Every row, then every column.
    pub(crate) fn all(size: usize) -> impl Iterator<Item = Self> {
        (1..=size).map(Self::Row).chain((1..=size).map(Self::Column))
    }

    /// The row and column index of each of its cells.
    pub(crate) fn cells(self, size: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..size).map(move |step| match self {
            Self::Row(row) => (row - 1, step),
            Self::Column(column) => (step, column - 1),
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
        }
    }
}

/// The moment at which a board wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The board, counted from 1.
    pub board: u64,
    /// The turn, counted from 1.
    pub turn: u32,
    /// The number drawn on that turn.
    pub draw: u32,
    /// The line that it completes; the row, when a row and a column complete together.
    pub line: Line,
    /// The sum of the board's numbers that are still unmarked.
    pub unmarked: u64,
}

impl Win {
    /// Scores a board that wins on `turn`. `cell` gives a number, and the turn on which it is drawn.
    #[inline(always)]
    pub(crate) fn new(
        board: u64,
        turn: Turn,
        draw: u32,
        size: usize,
        cell: impl Fn(usize, usize) -> (u32, Turn),
    ) -> Self {
        let (unmarked, line) =
            if size <= 8 { score_small(turn, size, cell) } else { score_large(turn, size, cell) };
        Self { board, turn, draw, line, unmarked }
    }

    /// The unmarked sum times the number just drawn.
    pub fn score(&self) -> u128 {
        u128::from(self.unmarked) * u128::from(self.draw)
    }
}

/// The unmarked sum and the winning line. Which cells are marked cannot be predicted, so this has no
/// branch for a cell, and keeps a bit for each.
#[inline(always)]
fn score_small(turn: Turn, size: usize, cell: impl Fn(usize, usize) -> (u32, Turn)) -> (u64, Line) {
    let mut unmarked = 0;
    let mut open_rows = 0_u32;
    let mut open_columns = 0_u32;
    for row in (0..size).rev() {
        let mut open_cells = 0;
        for column in (0..size).rev() {
            let (number, drawn) = cell(row, column);
            unmarked += u64::from(select_unpredictable(drawn > turn, number, 0));
            open_cells = 2 * open_cells + u32::from(drawn > turn);
        }
        open_rows = 2 * open_rows + u32::from(open_cells != 0);
        open_columns |= open_cells;
    }
    let row = open_rows.trailing_ones() as usize + 1;
    let column = open_columns.trailing_ones() as usize + 1;
    (unmarked, select_unpredictable(row <= size, Line::Row(row), Line::Column(column)))
}

#[inline(always)]
fn score_large(turn: Turn, size: usize, cell: impl Fn(usize, usize) -> (u32, Turn)) -> (u64, Line) {
    let mut unmarked = 0;
    for row in 0..size {
        for column in 0..size {
            let (number, drawn) = cell(row, column);
            unmarked += u64::from(select_unpredictable(drawn > turn, number, 0));
        }
    }
    let is_full = |line: &Line| line.cells(size).all(|(row, column)| cell(row, column).1 <= turn);
    (unmarked, Line::all(size).find(is_full).unwrap_or(Line::Column(size)))
}

/// How a game ends. Boards that win on the same draw win in the order in which they are listed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The length of a board's side.
    pub size: usize,
    /// How many boards there are.
    pub boards: u64,
    /// How many numbers are drawn.
    pub draws: usize,
    /// How many boards win.
    pub winners: u64,
    /// The first board to win: part 1 of the puzzle.
    pub first: Option<Win>,
    /// How many other boards win on the same draw as the first.
    pub first_ties: u64,
    /// The last board to win: part 2.
    pub last: Option<Win>,
    /// How many other boards win on the same draw as the last.
    pub last_ties: u64,
    /// How many lines above the draws were ignored as a title.
    pub title_lines: usize,
    /// Where and why the text is probably damaged, although it could be read.
    pub doubt: Option<Fault>,
}

impl Outcome {
    /// A game before any of its boards.
    pub(crate) fn new(size: usize, draws: &Draws) -> Self {
        Self { size, draws: draws.numbers().len(), ..Self::default() }
    }

    /// Takes in boards that follow those so far, and which were numbered from 1 on their own.
    pub(crate) fn append(&mut self, later: &Self) {
        let renumbered = |win: Win| Win { board: win.board + self.boards, ..win };
        if let Some(win) = later.first.map(renumbered) {
            if self.first.is_none_or(|first| win.turn < first.turn) {
                self.first = Some(win);
                self.first_ties = later.first_ties;
            } else if self.first.is_some_and(|first| win.turn == first.turn) {
                self.first_ties += later.first_ties + 1;
            }
        }
        if let Some(win) = later.last.map(renumbered) {
            if self.last.is_none_or(|last| win.turn > last.turn) {
                self.last = Some(win);
                self.last_ties = later.last_ties;
            } else if self.last.is_some_and(|last| win.turn == last.turn) {
                self.last = Some(win);
                self.last_ties += later.last_ties + 1;
            }
        }
        self.boards += later.boards;
        self.winners += later.winners;
    }

    /// The win whose score answers a part.
    pub(crate) fn deciding(&self, part: Part) -> Option<Win> {
        match part {
            Part::One => self.first,
            Part::Two => self.last,
        }
    }

    pub(crate) fn has_ties(&self) -> bool {
        self.first_ties + self.last_ties > 0
    }
}
