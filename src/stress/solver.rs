//! What a stress test needs of a solver, and a closure as one. `cli::program` makes one of a process.

use std::panic;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use super::form::Form;
use super::puzzle::{RightAnswers, Rules};
use crate::fault::Fault;
use crate::game::Part;

/// A game as a solver is given it.
#[derive(Clone, Debug)]
#[doc(hidden)]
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
#[doc(hidden)]
pub struct Patience<'a> {
    /// A time limit that is shorter than the solver's own.
    pub limit: Option<Duration>,
    pub is_unwanted: &'a dyn Fn() -> bool,
}

#[doc(hidden)]
impl Patience<'_> {
    pub const FULL: Patience<'static> = Patience { limit: None, is_unwanted: &|| false };
}

#[doc(hidden)]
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
    /// False if there is nothing more to try.
    fn isolate(&self) -> bool {
        false
    }
}

/// What a solver did with one game.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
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

/// One answer: an integer of any type, or an `Option` of one.
pub trait IntoAnswer {
    /// The answer, if there is one.
    fn into_answer(self) -> Option<i128>;
}

macro_rules! answers {
    ($($type:ty),*) => {$(
        impl IntoAnswer for $type {
            fn into_answer(self) -> Option<i128> {
                // No score comes near the limit, so an answer beyond it stays wrong.
                Some(i128::try_from(self).unwrap_or(i128::MAX))
            }
        }
    )*};
}
answers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl<T: IntoAnswer> IntoAnswer for Option<T> {
    fn into_answer(self) -> Option<i128> {
        self?.into_answer()
    }
}

/// What a function under test returns: one answer, or two as a pair or an array.
pub trait IntoAnswers {
    /// The answers, in the order of the parts.
    fn into_answers(self) -> Vec<Option<i128>>;
}

impl<T: IntoAnswer> IntoAnswers for T {
    fn into_answers(self) -> Vec<Option<i128>> {
        vec![self.into_answer()]
    }
}

impl<A: IntoAnswer, B: IntoAnswer> IntoAnswers for (A, B) {
    fn into_answers(self) -> Vec<Option<i128>> {
        vec![self.0.into_answer(), self.1.into_answer()]
    }
}

impl<T: IntoAnswer> IntoAnswers for [T; 2] {
    fn into_answers(self) -> Vec<Option<i128>> {
        self.map(T::into_answer).into()
    }
}

pub struct Function<F> {
    pub solve: F,
    pub parts: Vec<Part>,
}

impl<G, A: IntoAnswers, F: Fn(&G) -> A + Sync> SolverUnderTest<G> for Function<F> {
    fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn run(&self, game: &TestGame<G>, _: Patience) -> Result<Run, Fault> {
        let start = Instant::now();
        let solved =
            panic::catch_unwind(AssertUnwindSafe(|| (self.solve)(&game.game).into_answers()));
        let mut run = Run { time: start.elapsed(), ..Run::default() };
        match solved {
            Ok(all) if all.len() > self.parts.len() => {
                run.answers = self.parts.iter().map(|&part| *all.get(part as usize)?).collect();
            }
            Ok(answers) => run.answers = answers,
            Err(panic) => {
                let literal = panic.downcast_ref::<&str>().map(ToString::to_string);
                let reason = literal.or_else(|| panic.downcast_ref::<String>().cloned());
                run.ending = Ending::Crashed { status: "panicked".to_owned(), reason };
            }
        }
        Ok(run)
    }
}
