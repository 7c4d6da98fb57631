//! What the pipeline needs of a game: to solve a file, to generate one, and to fill a row.

pub mod part;
mod row;

use std::io::{Read, Write};
use std::ops::ControlFlow;

pub use part::Part;
pub use row::{Chart, Column, ColumnKind, KnownOdds, Layout, Rate, Row, Status, Value, Values};

use crate::fault::Fault;
use crate::parallel::Workers;

/// Takes each row of a [`Layout::is_per_board`] report, and says whether to go on.
pub type EachBoard<'a> = &'a mut dyn FnMut(&dyn Row) -> ControlFlow<()>;

/// What each file of a run should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Bingo,
    /// Bingo whose draws are given apart.
    Boards,
    Cards,
}

/// Reads and solves games.
pub trait FileSolver: Sync {
    /// Buffers that one thread keeps from game to game.
    type Scratch: Default + Send;
    type Outcome: Row + Send;

    fn wanted(&self) -> Wanted;

    fn layout(&self) -> &'static Layout;

    /// Solves a whole file. A damaged one gives no rows of boards.
    fn solve(
        &self,
        bytes: &[u8],
        scratch: &mut Self::Scratch,
        each_board: EachBoard,
    ) -> Result<Self::Outcome, Fault>;

    /// Solves an input longer than [`WHOLE_TEXT_BYTES`](crate::input::WHOLE_TEXT_BYTES), giving rows of boards as it goes.
    fn solve_stream(
        &self,
        input: impl Read + Send,
        workers: &Workers,
        each_board: EachBoard,
    ) -> Result<Self::Outcome, Fault>;
}

/// Generates the games of one seed.
#[doc(hidden)]
pub trait GameGenerator: Sync {
    /// Buffers that one thread keeps from game to game.
    type Scratch: Default + Send;
    type Outcome: Row + Send;

    fn layout(&self) -> &'static Layout;

    /// What every name starts with: `random-7`.
    fn name_prefix(&self) -> &str;

    /// About how many numbers or cards a game has, which sets how many games make a batch.
    fn cost(&self) -> u64;

    /// Generates and solves a game, and writes its file if given one. It may stop early if `each_board` says so.
    fn play(
        &self,
        index: u64,
        scratch: &mut Self::Scratch,
        file: Option<&mut dyn Write>,
        each_board: EachBoard,
    ) -> Result<Self::Outcome, Fault>;

    /// The game's file name, which is also its `input` in a report.
    fn name(&self, index: u64) -> String {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(index);
        [self.name_prefix(), "-", &"000000000"[digits.len().min(9)..], digits, ".txt"].concat()
    }
}
