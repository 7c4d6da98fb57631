//! A game of bingo, with all that many hypotheses would each work out again.

use crate::bingo::{Game, NEVER, Turn, Win};

pub struct Prepared {
    pub game: Game,
    /// Every cell that is ever marked, in the order of turn and then of board.
    pub hits: Vec<Hit>,
    /// How many of them each turn has.
    pub hits_on: Vec<usize>,
    /// For each board, the sum of its numbers.
    pub totals: Vec<u64>,
    /// For each board, which of its cells is 0, counted row by row.
    pub zeros: Vec<Option<usize>>,
    /// The turn on which each of [`Game::numbers`] is drawn.
    pub turns: Vec<Turn>,
    /// Every win, in the order of winning.
    pub wins: Vec<Win>,
}

#[derive(Clone, Copy, Default)]
pub struct Hit {
    pub board: u32,
    pub row: u16,
    pub column: u16,
    pub number: u32,
}

impl Prepared {
    pub fn new(game: &Game) -> Self {
        let turns: Vec<Turn> =
            game.numbers().iter().map(|&number| game.draws.turn_of(number)).collect();
        let mut hits_on = vec![0; game.draws().len()];
        for &turn in turns.iter().filter(|&&turn| turn != NEVER) {
            hits_on[turn as usize - 1] += 1;
        }

        // Where the next hit of each turn goes.
        let mut next = Vec::with_capacity(hits_on.len());
        let mut count = 0;
        for on_turn in &hits_on {
            next.push(count);
            count += on_turn;
        }
        let mut hits = vec![Hit::default(); count];
        for (((board, row, column), &number), &turn) in game.boards().indexed_iter().zip(&turns) {
            if turn != NEVER {
                let position = &mut next[turn as usize - 1];
                hits[*position] =
                    Hit { board: board as u32, row: row as u16, column: column as u16, number };
                *position += 1;
            }
        }

        let boards = game.numbers().chunks(game.size().pow(2));
        Self {
            totals: boards
                .clone()
                .map(|cells| cells.iter().copied().map(u64::from).sum())
                .collect(),
            zeros: boards.map(|cells| cells.iter().position(|&number| number == 0)).collect(),
            wins: game.wins_in_order(),
            game: game.clone(),
            hits,
            hits_on,
            turns,
        }
    }
}
