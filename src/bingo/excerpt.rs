//! As much of a file as an explanation needs, however long the file is.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;

use ndarray::Array2;

use super::board::Board;
use super::draws::Draws;
use super::outcome::Outcome;
use super::parse::CHUNK_BYTES;
use super::solver::BingoSolver;
use super::total::ChunkResult;
use crate::fault::Fault;
use crate::parallel::Workers;

/// A game's outcome and draws, with its deciding boards and perhaps one more.
pub struct Excerpt {
    pub outcome: Outcome,
    draws: Draws,
    boards: BTreeMap<u64, Array2<u32>>,
}

impl Excerpt {
    /// Reads a game, and keeps the `chosen` board too. Boards count from 1.
    pub fn read(
        solver: &BingoSolver,
        input: impl Read + Send,
        chosen: Option<u64>,
        workers: &Workers,
    ) -> Result<Self, Fault> {
        let mut boards = BTreeMap::new();
        let keep = |chunk: &ChunkResult, before: &Outcome| {
            boards.retain(|&board, _| deciding(before).chain(chosen).any(|kept| kept == board));
            let chosen_here = chosen.and_then(|board| board.checked_sub(before.boards));
            for board in deciding(&chunk.outcome).chain(chosen_here) {
                if let Some(cells) = chunk.board(board) {
                    boards.insert(before.boards + board, cells);
                }
            }
            ControlFlow::Continue(())
        };
        let (draws, outcome) =
            solver.keeping_boards().play_stream(input, CHUNK_BYTES, workers, keep)?;
        Ok(Self { outcome, draws, boards })
    }

    /// One of the boards that were kept.
    pub fn board(&self, number: u64) -> Option<Board<'_>> {
        Some(Board { cells: self.boards.get(&number)?.view(), draws: &self.draws })
    }
}

fn deciding(outcome: &Outcome) -> impl Iterator<Item = u64> + use<> {
    [outcome.first, outcome.last].into_iter().flatten().map(|win| win.board)
}
