//! Many solvers on the same games: each is tested, and then the right ones are timed.

pub mod leaderboard;
pub mod page;
mod ranking;
pub mod roster;
mod timing;

pub use ranking::{Standing, ranked, standings};
pub use timing::{Timing, time};

use super::output::progress::Progress;
use super::program::{Options, Program, Refusal};
use crate::fault::Fault;
use crate::game::Part;
use crate::parallel::Workers;
use crate::stress::puzzle::Puzzle;
use crate::stress::{Event, Phase, Report, StressTest, TestGame};

/// One solver, and what has been found out about it.
pub struct Entry<G> {
    pub name: String,
    pub tested: Result<Tested<G>, Refusal>,
    /// One for each scale, if it passed the test.
    pub timings: Vec<Timing>,
}

pub struct Tested<G> {
    pub program: Program,
    pub report: Report<G>,
}

/// A size of game, and the one game of that size on which every solver is timed.
pub struct Scale<G> {
    /// `None` for cards.
    pub boards: Option<u64>,
    pub game: TestGame<G>,
}

impl<G> Entry<G> {
    /// Tests one solver, with its games in parallel. Nothing that goes wrong reaches beyond its entry.
    pub fn test<P: Puzzle<Game = G>>(
        name: String,
        options: Result<Options, Refusal>,
        test: &StressTest<P>,
        workers: Workers,
        progress: &Progress,
        mut announce: impl FnMut(Phase),
    ) -> Self {
        let tested = options.and_then(|options| {
            let program = Program::set_up(&test.puzzle, test.form, options)?;
            announce(Phase::Testing);
            let report = test.run_and_tell(&program, workers, |event| {
                match event {
                    Event::Entering(phase) => announce(phase),
                    Event::LeftOut | Event::Passed(..) | Event::Failed(_) => progress.advance(1),
                    Event::Failing(_) | Event::Disturbed { .. } => {}
                }
                Ok::<_, Fault>(())
            })?;
            if report.verdicts.is_empty() {
                return Err(Fault::invalid(
                    "no game had one clear answer; try more --games or other flags",
                )
                .into());
            }
            Ok(Tested { program, report })
        });
        Self { name, tested, timings: Vec::new() }
    }

    /// The program, if it passed every game of the test.
    pub fn right_program(&self) -> Option<&Program> {
        self.tested
            .as_ref()
            .ok()
            .filter(|tested| tested.report.has_passed())
            .map(|tested| &tested.program)
    }

    pub fn parts(&self) -> &[Part] {
        self.tested.as_ref().map_or(&[], |tested| &tested.program.finder.parts)
    }
}
