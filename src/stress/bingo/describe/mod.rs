//! Words for what experiments on a bingo solver show: when it fails, and what it answers then.

mod answers;
mod conditions;
mod slips;

use crate::bingo::{BingoPuzzle, Board, Game, Line, Turn, Win};
use crate::game::Part;
use crate::stress::description::{Describe, Description, Notes};

/// Cells and lines are told apart only on boards up to this size.
const LARGEST_BY_CELL: usize = 8;

/// A game, seen from one part.
struct Scene<'a> {
    game: &'a Game,
    part: Part,
    /// The win that answers the part, and its board.
    win: Win,
    board: Board<'a>,
    /// Every win, in the order of winning.
    wins: Vec<Win>,
    /// The number of the final board of the file.
    final_board: u64,
}

impl<'a> Scene<'a> {
    fn new(game: &'a Game, part: Part) -> Option<Self> {
        let wins = game.wins_in_order();
        let win = *if part == Part::One { wins.first() } else { wins.last() }?;
        let (board, final_board) = (game.board(win.board), game.board_count() as u64);
        Some(Self { game, part, win, board, wins, final_board })
    }
}

impl Describe for BingoPuzzle {
    fn conditions(&self, game: &Game, part: Part, notes: &mut Notes<String>) {
        Scene::new(game, part).inspect(|scene| scene.conditions(notes));
    }

    fn descriptions(&self, game: &Game, part: Part, answer: i128, notes: &mut Notes<Description>) {
        Scene::new(game, part).inspect(|scene| scene.descriptions(answer, notes));
    }
}

/// `row 2, column 5`, for a cell's indices.
fn place((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

fn kind_of(line: Line) -> &'static str {
    if matches!(line, Line::Row(_)) { "row" } else { "column" }
}

fn has_full_diagonal(board: Board, turn: Turn) -> bool {
    let size = board.size();
    (0..size).all(|row| board.is_marked((row, row), turn))
        || (0..size).all(|row| board.is_marked((row, size - 1 - row), turn))
}
