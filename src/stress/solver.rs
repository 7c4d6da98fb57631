//! What a stress test needs of a solver, be it a closure or a process.

use std::time::Duration;

use super::form::Form;
use super::puzzle::{RightAnswers, Rules};
use crate::fault::Fault;
use crate::game::Part;

/// A game as a solver is given it.
#[derive(Clone, Debug)]
pub struct TestGame<G> {
    /// Empty for a game that is made up for an experiment.
    pub name: String,
    pub game: G,
    pub text: Vec<u8>,
    pub right: RightAnswers,
}

impl<G: ToString> TestGame<G> {
    /// The game in some form, unless no solver should be judged on it.
    pub fn new(rules: &impl Rules<Game = G>, game: G, form: Form) -> Option<Self> {
        let right = rules.right_answers(&game)?;
        Some(Self {
            name: String::new(),
            text: form.apply(game.to_string().as_bytes()),
            game,
            right,
        })
    }
}

/// When a run may be stopped, if the solver is of a kind that can be.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    /// A time limit that is shorter than the solver's own.
    pub limit: Option<Duration>,
    pub is_unwanted: &'a dyn Fn() -> bool,
}

impl Patience<'_> {
    pub const FULL: Patience<'static> = Patience { limit: None, is_unwanted: &|| false };
}

pub trait SolverUnderTest<G>: Sync {
    /// The parts that it answers, in order.
    fn parts(&self) -> &[Part];

    /// Runs it on a game.
    fn run(&self, game: &TestGame<G>, patience: Patience) -> Result<Run, Fault>;

    /// Whether it is known never to look at the game, so that no experiment would show anything.
    fn ignores_games(&self) -> bool {
        false
    }

    /// Tries to keep its runs from disturbing each other from now on, short of taking turns.
    /// `game` is one that it passes when it is alone. False if there is nothing more to try.
    fn isolate(&self, _game: &TestGame<G>) -> Result<bool, Fault> {
        Ok(false)
    }
}

/// What a solver did with one game.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// Its answer to each of its parts.
    pub answers: Vec<Option<i128>>,
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
}

/// How a solver's work on one game ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It ran to its end.
    #[default]
    Finished,
    /// It panicked, or its process failed.
    Crashed {
        /// How, such as `exit status: 3`.
        status: String,
        /// Its own account of why.
        reason: Option<String>,
    },
    /// It had to be stopped.
    TimedOut,
}
