//! Slips in the lines that a solver checks or the cells that it marks, such as one mistyped index.
//!
//! There are too many to have names, but each predicts an answer exactly. Sets of cells are bits.

use std::fmt::Display;

use super::{LARGEST_BY_CELL, Scene, place};
use crate::bingo::{Line, NEVER, Turn};
use crate::game::Part;
use crate::stress::description::{Description, Notes};

/// A larger game would take too long.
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
    /// Notes each slip that would give a score, the simplest first.
    pub(super) fn slips(&self, score: u128, notes: &mut Notes<Description>) {
        const { assert!(LARGEST_BY_CELL.pow(2) <= Cells::BITS as usize) };
        let size = self.board.size();
        if size > LARGEST_BY_CELL || self.game.board_count() > MOST_BOARDS {
            return;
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
        let mut slips = Slips { size, right: &right, gives_score: &gives, notes };
        slips.of_whole_lines();
        slips.of_cells_in_lines();
        slips.of_marking();
    }

    fn is_moved(&self, grid: &Grid, slip: &Slip) -> bool {
        grid.winning_turn(self.win.board as usize - 1, slip) != self.win.turn
    }
}

/// Makes each slip in a right solver, and notes those that give one score.
struct Slips<'a> {
    size: usize,
    right: &'a Slip,
    gives_score: &'a dyn Fn(&Slip) -> bool,
    notes: &'a mut Notes<Description>,
}

impl Slips<'_> {
    fn note(&mut self, slip: &Slip, words: impl Display) {
        self.notes.note((self.gives_score)(slip), format_args!("what a solver gets if {words}"));
    }

    /// The solver with other sets of cells in place of one line.
    fn replacing(&self, index: usize, new: &[Cells]) -> Slip {
        let lines = [&self.right.lines[..index], new, &self.right.lines[index + 1..]].concat();
        Slip { lines, ..Slip::default() }
    }

    fn place(&self, cell: usize) -> String {
        place((cell / self.size, cell % self.size))
    }

    fn of_whole_lines(&mut self) {
        let size = self.size;
        for (index, line) in Line::all(size).enumerate() {
            self.note(&self.replacing(index, &[]), format_args!("{line} never wins"));
        }
        for (kind, range) in
            [("row", 0..size), ("column", size..2 * size), ("row and column", 0..2 * size)]
        {
            for step in 0..size {
                let mut slip = self.right.clone();
                for cells in &mut slip.lines[range.clone()] {
                    *cells ^= each(*cells).nth(step).map_or(0, |cell| 1 << cell);
                }
                self.note(&slip, format_args!("its check of each {kind} skips cell {}", step + 1));
            }
        }
    }

    fn of_cells_in_lines(&mut self) {
        for (index, (line, &cells)) in Line::all(self.size).zip(&self.right.lines).enumerate() {
            for cell in each(cells) {
                let (rest, before, at) =
                    (cells ^ 1 << cell, cells & ((1 << cell) - 1), self.place(cell));
                let skipping = self.replacing(index, &[rest]);
                self.note(&skipping, format_args!("its check of {line} skips the cell in {at}"));
                for other in (0..self.size.pow(2)).filter(|other| cells >> other & 1 == 0) {
                    if (self.gives_score)(&self.replacing(index, &[rest | 1 << other])) {
                        let broad = format!(
                            "what a solver gets if its check of {line} has another cell in place of that in {at}"
                        );
                        self.notes.add(&broad);
                        self.notes.0.push(Description::Narrow { broad, detail: self.place(other) });
                    }
                }
                if before != 0 {
                    let halved = self.replacing(index, &[before, cells ^ before]);
                    self.note(
                        &halved,
                        format_args!("{line} wins with either the cells before {at} or the rest"),
                    );
                }
            }
        }
    }

    fn of_marking(&mut self) {
        let right = self.right;
        let never_marking = |never_marked| Slip { never_marked, ..right.clone() };
        for (line, &cells) in Line::all(self.size).zip(&right.lines) {
            self.note(&never_marking(cells), format_args!("it never marks {line}"));
            let lines = right.lines.iter().map(|other| other & !cells).collect();
            let lacking = Slip { lines, left_out_of_sum: cells, never_marked: 0 };
            self.note(&lacking, format_args!("its boards lack {line}"));
        }
        for cell in 0..self.size.pow(2) {
            let at = self.place(cell);
            self.note(&never_marking(1 << cell), format_args!("it never marks the cell in {at}"));
        }
    }
}
