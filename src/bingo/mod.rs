//! Giant-squid bingo, from Advent of Code 2021, day 4, by Eric Wastl.
//!
//! Numbers are drawn in order and marked on every board. A board wins when a whole row or column
//! is marked, and scores the sum of its unmarked numbers times the number just drawn.

mod board;
mod draws;
mod engine;
#[cfg(feature = "cli")]
pub(crate) mod excerpt;
mod game;
mod generate;
mod odds;
mod outcome;
mod parse;
mod puzzle;
pub(crate) mod rows;
mod scorer;
mod solver;
mod stack;
mod total;
mod write;

pub(crate) use board::Board;
pub(crate) use draws::{NEVER, Turn};
pub use engine::Engine;
pub use game::{Game, Shape};
pub use generate::{Generator, Profile};
pub use odds::Odds;
pub use outcome::{Line, Outcome, Win};
pub(crate) use parse::halves;
pub use puzzle::BingoPuzzle;
pub(crate) use solver::is_game;
pub use solver::{BingoSolver, solve};

/// For benchmarks, fuzz targets and tests. Not part of the public API.
#[doc(hidden)]
pub mod internals {
    pub use super::rows::BoardRow;
    pub use super::scorer::SolveOptions;
    pub use super::solver::Scratch;
    pub use crate::parallel::Workers;
    pub use crate::simd::Isa;
}
