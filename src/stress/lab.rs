//! Experiments on a failing solver. A count of runs bounds them, so that a seed gives the same
//! result twice, and so does a deadline, so that a slow solver or a huge game cannot hold things up.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::form::Form;
use super::judge::{Attempt, Judge};
use super::puzzle::Puzzle;
use super::solver::{Patience, TestGame};
use crate::fault::Fault;
use crate::parallel::Workers;

/// A game, and how the solver did on it.
#[derive(Clone)]
pub struct Seen<G> {
    pub game: G,
    pub attempt: Attempt,
}

/// A result, and the form that its game was written in.
pub type SeenIn<G> = (Seen<G>, Form);

/// The usual time for a search. A build for debugging, as under `cargo test`, plays models far slower.
pub const TIME: Duration = Duration::from_secs(if cfg!(debug_assertions) { 60 } else { 10 });

/// A moment after which work is given up. It remembers whether any was.
pub struct Deadline {
    at: Instant,
    has_cut: AtomicBool,
}

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self { at: Instant::now() + time, has_cut: AtomicBool::new(false) }
    }

    /// Whether it has passed. Ask only when there is work that would be given up.
    pub fn is_late(&self) -> bool {
        let is_late = Instant::now() > self.at;
        self.has_cut.fetch_or(is_late, Relaxed);
        is_late
    }

    pub fn has_cut(&self) -> bool {
        self.has_cut.load(Relaxed)
    }
}

pub struct Lab<'a, P: Puzzle> {
    pub judge: &'a Judge<'a, P>,
    pub workers: &'a Workers,
    /// The form in which games are written: that of the failing one.
    pub form: Form,
    /// A run that takes longer than this is taken to hang.
    pub patience: Option<Duration>,
    pub runs_left: usize,
    pub deadline: Deadline,
}

impl<P: Puzzle> Lab<'_, P> {
    /// Whether any more runs may be made.
    pub fn is_open(&self) -> bool {
        self.runs_left > 0 && !self.deadline.is_late()
    }

    /// Runs the solver on some games at once. Those that there is no run or no time for are left out.
    pub fn run(
        &mut self,
        games: impl IntoIterator<Item = P::Game>,
    ) -> Result<Vec<Seen<P::Game>>, Fault> {
        let form = self.form;
        let seen = self.run_in_forms(games.into_iter().map(|game| (game, form)))?;
        Ok(seen.into_iter().map(|(seen, _)| seen).collect())
    }

    pub fn run_in_forms(
        &mut self,
        games: impl IntoIterator<Item = (P::Game, Form)>,
    ) -> Result<Vec<SeenIn<P::Game>>, Fault> {
        let tests = games
            .into_iter()
            .filter_map(|(game, form)| TestGame::new(self.judge.puzzle, game, form));
        let tests: Vec<_> = tests.take(self.runs_left).collect();
        self.run_tests(tests)
    }

    /// Runs the solver on games whose text is already written.
    pub fn run_tests(
        &mut self,
        tests: Vec<TestGame<P::Game>>,
    ) -> Result<Vec<SeenIn<P::Game>>, Fault> {
        self.runs_left = self.runs_left.saturating_sub(tests.len());
        let is_unwanted = || self.deadline.is_late();
        let play = |test: TestGame<P::Game>| {
            let patience = Patience { limit: self.patience, is_unwanted: &is_unwanted };
            let attempt = (!is_unwanted()).then(|| self.judge.judge(&test, patience))?;
            let seen =
                attempt.map(|attempt| (Seen { game: test.game, attempt }, Form::of(&test.text)));
            // A run that is cut off by the deadline says nothing about the solver.
            (seen.is_err() || !is_unwanted()).then_some(seen)
        };
        self.workers.install(|| tests.into_par_iter().with_max_len(1).filter_map(play).collect())
    }
}
