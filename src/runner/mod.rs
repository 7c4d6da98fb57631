//! Someone's program as a solver under test: its process, its copy of the project, how it is fed
//! and how it is read.

mod answers;
mod build;
pub mod command;
mod complaints;
mod copy;
mod discover;
mod file_kinds;
mod guard;
mod launcher;
pub mod options;
mod pasted;
mod process;
pub mod project;
mod redirect;
mod refusal;
mod route;
mod scratch;
mod setup;
pub mod transcript;
mod words;

use std::num::NonZeroUsize;
use std::time::Duration;

pub use answers::{AnswerFinder, Unclear};
pub use complaints::is_own_error;
use launcher::Launcher;
pub use refusal::{Given, Reason, Refusal};
pub use route::Route;

use crate::fault::Fault;
use crate::game::Part;
use crate::parallel::Workers;
use crate::stress::{Ending, Patience, Run, SolverUnderTest, TestGame};
use discover::OwnInput;

/// A program whose input and answers have been found.
pub struct Program {
    pub launcher: Launcher,
    pub given: Given,
    pub route: Route,
    pub finder: AnswerFinder,
    /// The user's own input, if that is what the games replace.
    pub own_input: Option<OwnInput>,
    /// Whether it was seen never to open the game.
    pub ignores_games: bool,
    /// Whether it failed every plain game while it was being set up.
    pub has_failed: bool,
    /// The least time that it took over a plain game.
    pub usual_time: Option<Duration>,
    ignores_exit: bool,
}

impl Program {
    /// Threads to test it with. A build that is needed only once is made in only one copy.
    pub fn workers(&self, jobs: NonZeroUsize) -> Result<Workers, Fault> {
        let is_built_once =
            self.launcher.build.as_ref().is_some_and(|build| !build.is_for_each_game());
        Workers::new(if is_built_once && !self.launcher.shares_copy() {
            NonZeroUsize::MIN
        } else {
            jobs
        })
    }

    /// A run, and its peak memory in KiB where the system tells that.
    pub fn run_for_peak<G>(&self, game: &TestGame<G>) -> Result<(Run, Option<u64>), Fault> {
        let (finished, peak) = self.launcher.run_for_peak(&self.route, &game.text)?;
        Ok((self.read(finished, game), peak))
    }

    fn read<G>(&self, finished: process::Finished, game: &TestGame<G>) -> Run {
        let answers = self.finder.answers(&finished, &game.right);
        let process::Finished { status, stdout, stderr, time, .. } = finished;
        let ending = match status {
            None => Ending::TimedOut,
            Some(status) if status.success() || self.ignores_exit => Ending::Finished,
            Some(status) => Ending::Crashed {
                status: status.to_string(),
                reason: transcript::last_words(&stderr),
            },
        };
        Run { answers, ending, stdout, stderr, time }
    }
}

impl<G> SolverUnderTest<G> for Program {
    fn parts(&self) -> &[Part] {
        &self.finder.parts
    }

    fn run(&self, game: &TestGame<G>, patience: Patience) -> Result<Run, Fault> {
        let finished = self.launcher.run(&self.route, &game.text, patience)?;
        Ok(self.read(finished, game))
    }

    fn ignores_games(&self) -> bool {
        self.ignores_games
    }

    /// Copies of their own help only runs that have shared one.
    fn isolate(&self) -> bool {
        let can_isolate = self.launcher.shares_copy() && self.launcher.build.is_none();
        if can_isolate {
            self.launcher.keep_slots(1);
        }
        can_isolate
    }
}
