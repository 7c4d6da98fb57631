//! Words for what experiments on a bingo solver show: when it fails, and what it answers then.

mod answers;
mod conditions;
mod slips;

use crate::bingo::{BingoPuzzle, Board, Game, Win};
use crate::game::Part;
use crate::stress::mistake::Describe;

/// A game, seen from one part.
struct Scene<'a> {
    game: &'a Game,
    part: Part,
    /// The win that answers the part, and its board.
    win: Win,
    board: Board<'a>,
    /// Every win, in the order of winning.
    wins: Vec<Win>,
}

impl<'a> Scene<'a> {
    fn new(game: &'a Game, part: Part) -> Option<Self> {
        let mut wins: Vec<_> = game.wins().into_iter().flatten().collect();
        wins.sort_by_key(|win| win.turn);
        let win = *if part == Part::One { wins.first() } else { wins.last() }?;
        Some(Self { game, part, win, board: game.board(win.board), wins })
    }
}

impl Describe for BingoPuzzle {
    fn conditions(&self, game: &Game, part: Part) -> Vec<String> {
        Scene::new(game, part).map(|scene| scene.conditions()).unwrap_or_default()
    }

    fn descriptions(&self, game: &Game, part: Part, answer: i128) -> Vec<String> {
        Scene::new(game, part).map(|scene| scene.descriptions(answer)).unwrap_or_default()
    }
}

/// `row 2, column 5`, for a cell's indices.
fn place((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
