//! A game's side of a stress test: games to try, ways to shrink one, and known mistakes.

use std::ops::Range;

use crate::fault::Fault;

pub trait Trial: Sync {
    type Case: Clone + Send + Sync;

    /// What each answer is called in the columns: `first_` makes `first_expected` and `first_got`.
    const PARTS: &[&str];

    /// The first so many of [`Self::dimensions`] are ones that [`Self::plain`] can imitate.
    const SHAPE: usize;

    /// The name and the game at some position of the run.
    fn case(&self, position: u64) -> Result<(String, Self::Case), Fault>;

    /// One of a series of ordinary games, in the shape of `like` or else of the run's games.
    fn plain(&self, number: u64, like: Option<&Self::Case>) -> Option<Self::Case>;

    /// One of a series of games that between them tell all mistakes apart.
    fn probe(&self, number: u64) -> Option<Self::Case>;

    /// One of a series of games that pass [`Self::is_tiny`].
    fn tiny(&self, number: u64) -> Option<Self::Case>;

    /// Whether a game is small enough to follow by hand.
    fn is_tiny(case: &Self::Case) -> bool;

    /// The right values of each answer, or `None` for a game that no solver should be judged on.
    fn accepted(&self, case: &Self::Case) -> Option<Vec<Vec<u128>>>;

    fn text(case: &Self::Case) -> Vec<u8>;

    /// How many a game has of each kind of thing that can be taken out, and what one is called.
    fn dimensions(case: &Self::Case) -> Vec<(usize, &'static str)>;

    /// The game without some things of one kind, if that is still a game with one right answer.
    fn without(
        &self,
        case: &Self::Case,
        dimension: usize,
        range: Range<usize>,
    ) -> Option<Self::Case>;

    fn mistakes(&self) -> Vec<Mistake<Self::Case>>;

    /// How the game goes and, if it can be told, where the `wrong` answers come from.
    fn explain(&self, case: &Self::Case, wrong: &[u128], colour: bool) -> String;
}

/// One variant of a known mistake.
pub struct Mistake<Case> {
    pub name: &'static str,
    /// What to look for in the solver.
    pub advice: &'static str,
    /// What a solver with this mistake would answer.
    pub play: Box<Play<Case>>,
}

type Play<Case> = dyn Fn(&Case) -> Vec<Prediction> + Sync;

/// An answer of a mistaken solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prediction {
    pub score: Option<u128>,
    /// If not, the game did not end as such a solver expects, and it may print anything or crash.
    pub is_determined: bool,
}
