//! Tests any function from a game to its answers, then shrinks and diagnoses what it fails.
//!
//! ```
//! use dauber::bingo::Game;
//! use dauber::stress::StressTest;
//!
//! fn solve(game: &Game) -> (u128, u128) {
//!     let mut wins: Vec<_> = game.wins().into_iter().flatten().collect();
//!     wins.sort_by_key(|win| win.turn);
//!     (wins[0].score(), wins[wins.len() - 1].score())
//! }
//!
//! let report = StressTest::bingo(1).run(solve)?;
//! assert!(report.has_passed(), "{report}");
//! # Ok::<(), dauber::Fault>(())
//! ```

mod analyse;
mod bingo;
mod cards;
mod description;
mod diagnose;
mod findings;
mod form;
mod form_faults;
mod judge;
mod lab;
mod models;
pub(crate) mod puzzle;
mod report;
mod run;
mod shrink;
mod solver;
#[cfg(test)]
mod tests;
pub(crate) mod trace;

use std::num::NonZeroUsize;
use std::{panic, thread};

pub(crate) use form::Form;
pub use judge::{Answer, Attempt, Verdict};
pub use puzzle::Mistake;
pub use report::{Cutoff, Diagnosis, Failure, Finding, Report, Shrunk};
pub use solver::Ending;
use solver::Function;
pub use solver::{IntoAnswer, IntoAnswers};
// With these the command tests a process, and tells of the test as it goes.
#[doc(hidden)]
pub use {
    analyse::Phase, run::Event, solver::Patience, solver::Run, solver::SolverUnderTest,
    solver::TestGame,
};

use crate::fault::Fault;
pub use crate::game::Part;
use crate::parallel::Workers;
use puzzle::Puzzle;

const DEFAULT_GAMES: u64 = 500;

/// A set of games, which can test any number of solvers.
#[must_use]
pub struct StressTest<P> {
    pub(crate) puzzle: P,
    /// The name and the text of each game that comes before the generated ones.
    given: Vec<(String, Vec<u8>)>,
    generated: u64,
    pub(crate) form: Form,
    only_part: Option<Part>,
    pub(crate) keep_going: bool,
    jobs: Option<NonZeroUsize>,
}

impl<P: Puzzle> StressTest<P> {
    pub(crate) fn new(puzzle: P) -> Self {
        let given = Vec::new();
        Self {
            puzzle,
            given,
            generated: DEFAULT_GAMES,
            form: Form::default(),
            only_part: None,
            keep_going: false,
            jobs: None,
        }
    }

    /// Generates so many games, in place of 500.
    pub fn games(self, count: u64) -> Self {
        Self { generated: count, ..self }
    }

    /// Adds a game, such as a file's contents, to be tested before the generated ones.
    ///
    /// # Errors
    ///
    /// If the text is not a sound game.
    pub fn with_game(
        mut self,
        name: impl Into<String>,
        text: impl Into<Vec<u8>>,
    ) -> Result<Self, Fault> {
        let text = text.into();
        P::parse(&text)?;
        self.given.push((name.into(), text));
        Ok(self)
    }

    /// Whether to go on after a failure. The default is to stop at the first.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Works on so many threads, in place of as many as rayon's current pool has.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Judges a function on every game. The score of any tied winner is right, and a panic is a
    /// [`Verdict::Crash`]. A function that never returns cannot be stopped.
    ///
    /// # Errors
    ///
    /// If a game cannot be generated, or no thread can be started.
    pub fn run<A: IntoAnswers>(
        &self,
        solve: impl Fn(&P::Game) -> A + Sync,
    ) -> Result<Report<P::Game>, Fault> {
        let parts = self.only_part.map_or_else(|| P::PARTS.to_vec(), |part| vec![part]);
        let function = Function { solve, parts };
        let jobs = self.jobs.or(NonZeroUsize::new(rayon::current_num_threads()));
        // A rayon thread that waits takes on other work, whose time would count against the deadlines.
        thread::scope(|scope| {
            let test = scope.spawn(|| {
                self.run_and_tell(&function, Workers::new_or_like_rayon(jobs)?, |_| Ok(()))
            });
            test.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }

    /// How many games there are.
    pub(crate) fn len(&self) -> u64 {
        self.generated.saturating_add(self.given.len() as u64)
    }

    /// The game at a position of the run, unless no solver should be judged on it.
    fn nth(&self, position: u64) -> Result<Option<TestGame<P::Game>>, Fault> {
        if let Some(position) = position.checked_sub(self.given.len() as u64) {
            let (name, game) = self.puzzle.nth(position)?;
            return Ok(
                TestGame::new(&self.puzzle, game, self.form).map(|game| TestGame { name, ..game })
            );
        }
        let (name, text) = self.given[position as usize].clone();
        Ok(TestGame::new(&self.puzzle, P::parse(&text)?, self.form).map(|game| TestGame {
            name,
            text,
            ..game
        }))
    }
}
