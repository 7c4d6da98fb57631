//! Giant-squid bingo, from Advent of Code 2021, day 4, by Eric Wastl.
//!
//! Numbers are drawn in order and marked on every board. A board wins when a whole row or column
//! is marked, and scores the sum of its unmarked numbers times the number just drawn.

pub(crate) mod draws;
mod engine;
pub(crate) mod game;
mod generate;
mod mistakes;
mod odds;
pub(crate) mod outcome;
pub(crate) mod parse;
pub(crate) mod puzzle;
pub(crate) mod rows;
pub(crate) mod scorer;
mod shape;
pub(crate) mod solver;
mod stack;
mod write;

pub use engine::Engine;
pub use game::Game;
pub use generate::{Generator, Profile};
pub use odds::Odds;
pub use outcome::{Line, Outcome, Win};
pub use shape::Shape;
pub(crate) use solver::is_game;
pub use solver::{BingoSolver, solve};

/// For benchmarks, fuzz targets and tests. Not part of the public API.
#[doc(hidden)]
pub mod internals {
    pub use super::rows::BoardRow;
    pub use super::scorer::SolveOptions;
    pub use super::solver::{BingoSolver, Scratch};
    pub use crate::parallel::Workers;
    pub use crate::simd::Isa;
}
