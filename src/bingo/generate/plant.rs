//! A board built to win on a given turn, by a given line or two and no other.
//!
//! It is built of turns, counted from 0, rather than numbers: the line gets that turn and earlier
//! ones, every other line gets a later one to block it, and the rest is left to chance.

use std::ops::Range;

use crate::bingo::Shape;
use crate::bingo::outcome::Line;
use crate::random::Random;

/// A cell that must be drawn within some turns.
pub type Pin = ((usize, usize), Range<usize>);

pub struct Planter {
    size: usize,
    cells: Vec<Option<usize>>,
    is_used: Vec<bool>,
}

impl Planter {
    pub fn new(Shape { size, numbers, .. }: Shape) -> Self {
        Self { size, cells: vec![None; size * size], is_used: vec![false; numbers] }
    }

    pub fn any_line(&self, random: &mut Random) -> Line {
        Line::all(self.size)
            .nth(random.within(0..2 * self.size))
            .expect("there are twice `size` lines")
    }

    /// The turn of each cell, row by row. `turn` must leave `2 * size` later ones, and `pins` must
    /// leave a free cell in `line`, and one off it in every other line.
    pub fn board(
        &mut self,
        random: &mut Random,
        turn: usize,
        line: Line,
        pins: &[Pin],
    ) -> Vec<usize> {
        self.is_used[turn] = true;
        for (cell, turns) in pins {
            self.choose(random, *cell, turns.clone());
        }
        let cell = self.free_cell(random, line);
        self.win_at(random, cell, turn, &[line])
    }

    /// A board whose winning draw completes a row and a column. `turn` must leave room for both.
    pub fn crossed_board(&mut self, random: &mut Random, turn: usize) -> Vec<usize> {
        self.is_used[turn] = true;
        let row = random.within(0..self.size);
        let column = random.within(0..self.size);
        self.win_at(random, (row, column), turn, &[Line::Row(row + 1), Line::Column(column + 1)])
    }

    fn win_at(
        &mut self,
        random: &mut Random,
        (row, column): (usize, usize),
        turn: usize,
        lines: &[Line],
    ) -> Vec<usize> {
        let size = self.size;
        let numbers = self.is_used.len();
        self.cells[row * size + column] = Some(turn);
        for cell in lines.iter().flat_map(|line| line.cells(size)) {
            self.choose(random, cell, 0..turn);
        }
        for other in Line::all(size).filter(|other| !lines.contains(other)) {
            if other.cells(size).all(|(row, column)| self.cells[row * size + column] <= Some(turn))
            {
                let cell = self.free_cell(random, other);
                self.choose(random, cell, turn + 1..numbers);
            }
        }
        self.finish(random, 0..numbers)
    }

    /// A board that wins as late as any can: the final draws block every row and column, one each.
    pub fn latest_board(&mut self, random: &mut Random) -> Vec<usize> {
        let turn = self.is_used.len() - self.size;
        let mut columns: Vec<usize> = (0..self.size).collect();
        random.shuffle(&mut columns);
        for cell in columns.into_iter().enumerate() {
            self.choose(random, cell, turn..turn + self.size);
        }
        self.finish(random, 0..turn)
    }

    /// Gives each cell that is left one of `turns`, and hands over the board.
    fn finish(&mut self, random: &mut Random, turns: Range<usize>) -> Vec<usize> {
        for index in 0..self.size * self.size {
            self.choose(random, (index / self.size, index % self.size), turns.clone());
        }
        let turns: Vec<usize> = self.cells.iter_mut().filter_map(Option::take).collect();
        for &turn in &turns {
            self.is_used[turn] = false;
        }
        turns
    }

    /// Gives a cell one of `turns` that the board does not have yet, unless it has a turn already.
    fn choose(&mut self, random: &mut Random, (row, column): (usize, usize), turns: Range<usize>) {
        let cell = &mut self.cells[row * self.size + column];
        while cell.is_none() {
            let turn = random.within(turns.clone());
            if !std::mem::replace(&mut self.is_used[turn], true) {
                *cell = Some(turn);
            }
        }
    }

    fn free_cell(&self, random: &mut Random, line: Line) -> (usize, usize) {
        let mut free = line
            .cells(self.size)
            .filter(|(row, column)| self.cells[row * self.size + column].is_none());
        let count = free.clone().count();
        free.nth(random.within(0..count)).expect("pins leave a free cell")
    }
}
