//! An endless series of deals, for solvers to be tested on.

use super::generate::{Generator, Shape};
use super::play::PickupTurns;
use crate::fault::Fault;

/// Reindeer cards as a [`StressTest`](crate::stress::StressTest) sees them.
pub struct CardsPuzzle {
    pub(crate) generator: Generator,
    pub(crate) shape: Shape,
    pub(crate) seed: u64,
    pub(crate) start: u64,
    pub(crate) reading: PickupTurns,
}

impl CardsPuzzle {
    pub(crate) fn new(
        shape: Shape,
        seed: u64,
        start: u64,
        reading: PickupTurns,
    ) -> Result<Self, Fault> {
        Ok(Self { generator: Generator::new(shape, seed)?, shape, seed, start, reading })
    }
}
