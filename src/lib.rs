//! Solvers for two puzzle games, [`bingo`] and [`cards`], that check every byte they read.
//!
//! ```
//! use dauber::bingo::{Engine, Game, Line};
//! use dauber::ndarray::{Array3, array};
//!
//! let boards: Array3<u8> = array![[[1, 2], [3, 4]], [[5, 1], [6, 7]]];
//! let outcome = Game::new(vec![1, 7, 3, 6], boards)?.solve(Engine::Turns);
//!
//! let (first, last) = (outcome.first.unwrap(), outcome.last.unwrap());
//! assert_eq!((first.board, first.line, first.score()), (2, Line::Column(2), (5 + 6) * 7));
//! assert_eq!((last.board, last.line, last.score()), (1, Line::Column(1), (2 + 4) * 3));
//! # Ok::<(), dauber::Fault>(())
//! ```
//!
//! The `dauber` command runs these over whole directories, generates games, and stress-tests other
//! solvers; `dauber --help` describes it.

pub mod batch;
pub mod bingo;
pub mod cards;
#[doc(hidden)]
pub mod cli;
mod fault;
mod game;
mod output;
mod parallel;
mod program;
mod random;
mod render;
mod report;
mod shape;
mod simd;
pub mod stress;
mod text;

pub use fault::{Fault, FaultKind, Place};
pub use shape::ShapeError;
pub use {ndarray, rayon};
