//! A game's side of a stress test, job by job: right answers, games to try, shrinking and mistakes.

use std::fmt::{Debug, Display};
use std::ops::Range;

use super::description::Describe;
use crate::fault::Fault;
use crate::game::{Layout, Part, Wanted};

/// For each part, the answer and then any that tie with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RightAnswers(pub Vec<Vec<u128>>);

impl RightAnswers {
    /// The answer that dauber gives.
    pub fn usual(&self, part: Part) -> u128 {
        self.0[part as usize][0]
    }

    pub fn accepts(&self, part: Part, answer: i128) -> bool {
        answer.try_into().is_ok_and(|answer| self.0[part as usize].contains(&answer))
    }
}

/// What is right.
pub trait Rules: Sync {
    /// A game, which displays in the downloaded form.
    type Game: Clone + Debug + Display + Send + Sync;

    const WANTED: Wanted;
    const LAYOUT: &Layout;
    const PARTS: &[Part];

    fn parse(text: &[u8]) -> Result<Self::Game, Fault>;

    /// About how many cells or cards a game has, which is what playing it costs.
    fn cost(game: &Self::Game) -> usize;

    /// `None` for a game that no solver should be judged on.
    fn right_answers(&self, game: &Self::Game) -> Option<RightAnswers>;

    /// dauber's answers to any game that has a winner, even one that turns on its readings of the rules.
    fn usual_answers(&self, game: &Self::Game) -> Option<RightAnswers> {
        self.right_answers(game)
    }
}

/// Endless series of generated games.
pub trait GameSource: Rules {
    /// The name and the game at some position of a run.
    fn nth(&self, position: u64) -> Result<(String, Self::Game), Fault>;

    /// Ordinary games that are not the run's, in the shape of `like` or else, unless it is huge, the run's.
    fn plain(&self, number: u64, like: Option<&Self::Game>) -> Option<Self::Game>;

    /// Games that between them show every mistake. They have the run's shape, unless that is huge.
    fn probe(&self, number: u64) -> Option<Self::Game>;

    /// Games of other shapes, which not every solver can take, for mistakes that probes show poorly.
    fn odd_probe(&self, _number: u64) -> Option<Self::Game> {
        None
    }

    /// Games that pass [`Shrink::is_tiny`].
    fn tiny(&self, number: u64) -> Option<Self::Game>;
}

/// A kind of thing that can be taken out of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dimension {
    /// What one is called.
    pub noun: &'static str,
    /// Whether [`GameSource::plain`] can imitate a game's count of these.
    pub is_shape: bool,
}

/// How a game is made smaller.
pub trait Shrink: Rules {
    /// How many a game has of each kind of thing that can be taken out.
    fn dimensions(game: &Self::Game) -> Vec<(Dimension, usize)>;

    /// The game without some things of one kind, if that is still a game with one right answer.
    fn without(&self, game: &Self::Game, kind: Dimension, cut: Range<usize>) -> Option<Self::Game>;

    /// Much smaller games that are likely to fail alike, given the `wrong` answers, the boldest first.
    fn shortcuts(&self, game: &Self::Game, wrong: &[(Part, Option<i128>)]) -> Vec<Self::Game>;

    /// Whether a game is small enough to follow by hand.
    fn is_tiny(game: &Self::Game) -> bool;
}

/// How a game shows in a solver's files and in what it prints.
pub trait Recognise: Rules {
    /// The example that was published with the puzzle.
    const EXAMPLE: &str;

    /// Whether a game is about as large as a personal input, and so is no example.
    fn is_full_size(game: &Self::Game) -> bool;

    /// The counts that describe a game's size.
    fn measures(game: &Self::Game) -> Vec<u128>;

    /// The numbers that a right solver meets on its way to a part's answer.
    fn workings(&self, game: &Self::Game, part: Part) -> Vec<u128>;

    /// If a number is a score at some moment of the game, the part that the moment is nearer to.
    fn part_scored(&self, game: &Self::Game, number: u128) -> Option<Part>;
}

/// All that a stress test needs of a game.
pub trait Puzzle: GameSource + Shrink + Mistakes + Describe + Recognise {}

impl<P: GameSource + Shrink + Mistakes + Describe + Recognise> Puzzle for P {}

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
