//! The order in which things are taken out of a game.

use super::puzzle::{Dimension, Puzzle};

/// The ways to take a run of things out of a game: halves, then quarters, and so on, kind by kind.
pub struct Cuts {
    /// If not, only things that make up the game's shape are taken out.
    is_thorough: bool,
    dimension: usize,
    /// The length of the runs, and where the next one ends, once a dimension has been begun.
    place: Option<(usize, usize)>,
    has_succeeded: bool,
}

impl Cuts {
    pub fn new(is_thorough: bool) -> Self {
        Self { is_thorough, dimension: 0, place: None, has_succeeded: false }
    }

    /// Notes that the latest cut was taken, so that the others are worth another round.
    pub fn succeeded(&mut self) {
        self.has_succeeded = true;
    }

    /// The game after the next cut, if that leaves a game. `None` when no cut is left.
    pub fn next<P: Puzzle>(&mut self, puzzle: &P, game: &P::Game) -> Option<Option<P::Game>> {
        loop {
            let Some(&(kind, count)) = P::dimensions(game).get(self.dimension) else {
                self.dimension = 0;
                if !std::mem::take(&mut self.has_succeeded) {
                    self.dimension = usize::MAX;
                    return None;
                }
                continue;
            };
            let (step, end) = self.place.unwrap_or((count.next_power_of_two() / 2, count));
            if step == 0 || !self.is_thorough && !kind.is_shape() {
                (self.dimension, self.place) = (self.dimension + 1, None);
            } else if end == 0 {
                self.place = Some((step / 2, count));
            } else {
                let start = end.saturating_sub(step);
                self.place = Some((step, start));
                return Some(puzzle.without(game, kind, start..end));
            }
        }
    }
}
