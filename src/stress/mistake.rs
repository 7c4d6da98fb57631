//! A game's side of a diagnosis: models of the mistakes that solvers make.

use super::puzzle::Rules;

/// A mistake that solvers are known to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Mistake {
    /// Its name in a report, such as `rows_only`.
    pub name: &'static str,
    /// What the solver does, and what to look for in it.
    pub advice: &'static str,
}

/// One way to make a mistake, as a change to a game loop.
pub struct Variant<Loop> {
    pub mistake: Mistake,
    /// What sets it apart, if that is worth saying: `It never checks row 1.`
    pub detail: Option<String>,
    /// Whether it is tried together with other mistakes. Rare variants would make too many pairs.
    pub combines: bool,
    pub change: Box<dyn Fn(&mut Loop) + Send + Sync>,
}

impl<Loop> Variant<Loop> {
    pub fn new(mistake: Mistake, change: impl Fn(&mut Loop) + Send + Sync + 'static) -> Self {
        Self { mistake, detail: None, combines: true, change: Box::new(change) }
    }
}

/// What a solver with some mistakes would answer to a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prediction {
    pub answer: Option<i128>,
    /// If not, the game did not go as such a solver expects, and it may print anything or crash.
    pub is_determined: bool,
}

/// The mistakes that solvers are known to make.
pub trait Mistakes: Rules {
    /// The choices in one plain game loop. The default makes no mistake.
    type Loop: Clone + Default + Eq + Send + Sync;

    /// A game, made ready to be played many times.
    type Prepared: Send + Sync;

    /// Every variant for games like this one, the commonest first.
    fn variants(&self, like: &Self::Game) -> Vec<Variant<Self::Loop>>;

    fn prepare(&self, game: &Self::Game) -> Self::Prepared;

    /// A prediction for each part. A long game is given up once it `is_late`.
    fn play(
        &self,
        game: &Self::Prepared,
        choices: &Self::Loop,
        is_late: &dyn Fn() -> bool,
    ) -> [Prediction; 2];
}
