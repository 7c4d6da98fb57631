//! Slips in the lines that a solver checks or the cells that it marks, such as one mistyped index.
//!
//! There are too many to have names, but each predicts an answer exactly. Sets of cells are bits.

use super::{Scene, place};
use crate::bingo::{Line, NEVER, Turn};
use crate::game::Part;
use crate::stress::mistake::NAMELY;

/// The cells of a board must fit in a set, and a large game would take too long.
const LARGEST_SIZE: usize = 8;
const MOST_BOARDS: usize = 1000;

type Cells = u64;

#[derive(Clone, Default)]
struct Slip {
    /// Each set of cells that wins.
    lines: Vec<Cells>,
    never_marked: Cells,
    left_out_of_sum: Cells,
}

/// Each board's numbers, and the turns on which they are drawn.
struct Grid<'a> {
    numbers: &'a [u32],
    turns: Vec<Turn>,
    cells: usize,
}

fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

impl Grid<'_> {
    fn winning_turn(&self, board: usize, slip: &Slip) -> Turn {
        let turns = &self.turns[board * self.cells..];
        let possible = slip.lines.iter().filter(|&&line| line & slip.never_marked == 0);
        possible.filter_map(|&line| each(line).map(|cell| turns[cell]).max()).min().unwrap_or(NEVER)
    }

    fn unmarked_sum(&self, board: usize, turn: Turn, slip: &Slip) -> u128 {
        let start = board * self.cells;
        let counts = |&cell: &usize| {
            let is_unmarked = self.turns[start + cell] > turn || slip.never_marked >> cell & 1 == 1;
            is_unmarked && slip.left_out_of_sum >> cell & 1 == 0
        };
        (0..self.cells).filter(counts).map(|cell| u128::from(self.numbers[start + cell])).sum()
    }
}

impl Scene<'_> {
    /// Each slip that would give a score, the simplest first.
    pub(super) fn slips(&self, score: u128) -> Vec<String> {
        let size = self.board.size();
        if size > LARGEST_SIZE || self.game.board_count() > MOST_BOARDS {
            return Vec::new();
        }
        let numbers = self.game.numbers();
        let turns = numbers.iter().map(|&number| self.game.draws.turn_of(number)).collect();
        let grid = Grid { numbers, turns, cells: size * size };
        let lines = Line::all(size)
            .map(|line| line.cells(size).map(|(row, column)| 1 << (row * size + column)).sum());
        let right = Slip { lines: lines.collect(), ..Slip::default() };
        let moments: Vec<_> = self.game.moments_scoring(score).collect();

        let gives = |slip: &Slip| {
            // A slip that only moves wins must move one to a moment with this score, or move the right one.
            let moves_to = |&(board, turn): &(u64, Turn)| {
                let moved = grid.winning_turn(board as usize - 1, slip);
                moved == turn
                    && (moved != grid.winning_turn(board as usize - 1, &right)
                        || self.is_moved(&grid, slip))
            };
            if slip.never_marked | slip.left_out_of_sum == 0 && !moments.iter().any(moves_to) {
                return false;
            }
            let wins =
                (0..self.game.board_count()).map(|board| (grid.winning_turn(board, slip), board));
            let wins = wins.filter(|&(turn, _)| turn != NEVER);
            let deciding =
                if self.part == Part::One { wins.clone().min() } else { wins.clone().max() };
            let mut tied =
                wins.filter(|&(turn, _)| deciding.is_some_and(|(deciding, _)| turn == deciding));
            tied.any(|(turn, board)| {
                grid.unmarked_sum(board, turn, slip) * u128::from(self.game.draws.on_turn(turn))
                    == score
            })
        };
        let mut found = Vec::new();
        let mut try_slip = |slip: Slip, words: &dyn Fn() -> String| {
            let words = gives(&slip).then(|| format!("what a solver gets if {}", words()));
            found.extend(
                words.iter().filter_map(|words| Some(words.split_once(NAMELY)?.0.to_owned())),
            );
            found.extend(words);
        };
        of_lines(&right, size, &mut try_slip);
        of_marking(&right, size, &mut try_slip);
        found
    }

    fn is_moved(&self, grid: &Grid, slip: &Slip) -> bool {
        grid.winning_turn(self.win.board as usize - 1, slip) != self.win.turn
    }
}

fn of_marking(right: &Slip, size: usize, try_slip: &mut impl FnMut(Slip, &dyn Fn() -> String)) {
    for (line, &cells) in Line::all(size).zip(&right.lines) {
        try_slip(Slip { never_marked: cells, ..right.clone() }, &|| {
            format!("it never marks {line}")
        });
        let lines = right.lines.iter().map(|other| other & !cells).collect();
        try_slip(Slip { lines, left_out_of_sum: cells, never_marked: 0 }, &|| {
            format!("its boards lack {line}")
        });
    }
    for cell in 0..size * size {
        let words = || format!("it never marks the cell in {}", place((cell / size, cell % size)));
        try_slip(Slip { never_marked: 1 << cell, ..right.clone() }, &words);
    }
}

fn of_lines(right: &Slip, size: usize, try_slip: &mut impl FnMut(Slip, &dyn Fn() -> String)) {
    let at = |cell: usize| place((cell / size, cell % size));
    let with = |index: usize, new: &[Cells]| Slip {
        lines: [&right.lines[..index], new, &right.lines[index + 1..]].concat(),
        ..Slip::default()
    };
    for (index, line) in Line::all(size).enumerate() {
        try_slip(with(index, &[]), &|| format!("{line} never wins"));
    }
    for (kind, range) in
        [("row", 0..size), ("column", size..2 * size), ("row and column", 0..2 * size)]
    {
        for step in 0..size {
            let shorten = |(index, &cells): (usize, &Cells)| match each(cells).nth(step) {
                Some(cell) if range.contains(&index) => cells & !(1 << cell),
                _ => cells,
            };
            let lines = right.lines.iter().enumerate().map(shorten).collect();
            try_slip(Slip { lines, ..Slip::default() }, &|| {
                format!("its check of each {kind} skips cell {}", step + 1)
            });
        }
    }
    for (index, (line, &cells)) in Line::all(size).zip(&right.lines).enumerate() {
        for cell in each(cells) {
            let rest = cells & !(1 << cell);
            try_slip(with(index, &[rest]), &|| {
                format!("its check of {line} skips the cell in {}", at(cell))
            });
            for other in (0..size * size).filter(|other| cells >> other & 1 == 0) {
                let words = || {
                    format!(
                        "its check of {line} has another cell in place of that in {}{NAMELY}{}",
                        at(cell),
                        at(other)
                    )
                };
                try_slip(with(index, &[rest | 1 << other]), &words);
            }
            let before = cells & ((1 << cell) - 1);
            if before != 0 {
                let words =
                    || format!("{line} wins with either the cells before {} or the rest", at(cell));
                try_slip(with(index, &[before, cells ^ before]), &words);
            }
        }
    }
}
