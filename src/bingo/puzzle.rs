//! An endless series of fair games, for solvers to be tested on.

use super::Shape;
use super::game::Game;
use super::generate::{Generator, Profile};
use crate::fault::{Fault, ShapeError};
use crate::game::GameGenerator;

/// A game is held whole while it is shrunk, and each model plays it cell by cell.
const MOST_CELLS: u64 = 10_000_000;

/// Bingo as a [`StressTest`](crate::stress::StressTest) sees it.
pub struct BingoPuzzle {
    pub(crate) shape: Shape,
    seed: u64,
    pub(crate) start: u64,
    pub(crate) rotation: Vec<Generator>,
}

impl BingoPuzzle {
    /// Games of one profile, or else of each fair one that the shape allows, in turn.
    pub(crate) fn new(
        profile: Option<Profile>,
        shape: Shape,
        seed: u64,
        start: u64,
    ) -> Result<Self, Fault> {
        let generator = |profile| Generator::new(profile, shape, seed);
        let mut rotation: Vec<_> =
            Profile::FAIR.into_iter().filter_map(|fair| generator(fair).ok()).collect();
        if profile.is_some() || rotation.is_empty() {
            rotation = vec![generator(profile.unwrap_or(Profile::Puzzle))?];
        }
        if rotation[0].cost() > MOST_CELLS {
            return Err(ShapeError::TooManyCells { most: MOST_CELLS }.into());
        }
        Ok(Self { shape, seed, start, rotation })
    }

    pub(crate) fn fair(&self, profile: Profile, boards: u64, index: u64) -> Option<Game> {
        let generator = Generator::new(profile, Shape { boards, ..self.shape }, self.seed);
        generator.and_then(|generator| generator.game(index)).ok()
    }
}
