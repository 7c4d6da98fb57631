//! One solver of a comparison, and what has been found out about it.

use std::num::NonZeroUsize;

use super::timing::Timing;
use crate::cli::program::{NoCopy, Options, Program, Refusal};
use crate::fault::Fault;
use crate::game::Part;
use crate::stress::puzzle::Puzzle;
use crate::stress::{Event, Failure, Phase, Report, StressTest};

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

impl<G> Tested<G> {
    /// Tests one solver, with its games in parallel.
    pub fn new<P: Puzzle<Game = G>>(
        options: Options,
        test: &StressTest<P>,
        jobs: NonZeroUsize,
        warn: &dyn Fn(NoCopy),
        mut watch: impl FnMut(Event<G>),
    ) -> Result<Self, Refusal> {
        let program = Program::set_up(&test.puzzle, test.form, options, warn)?;
        watch(Event::Entering(Phase::Testing));
        let report = test.run_and_tell(&program, program.workers(jobs)?, |event| {
            watch(event);
            Ok::<_, Fault>(())
        })?;
        program.launcher.guard.check(usize::MAX)?;
        if report.verdicts.is_empty() {
            return Err(Fault::invalid(
                "no game had one clear answer; try more --games or other flags",
            )
            .into());
        }
        Ok(Self { program, report })
    }
}

impl<G> Entry<G> {
    /// The program, if it passed every game of the test.
    pub fn right_program(&self) -> Option<&Program> {
        let Tested { program, report } = self.tested.as_ref().ok()?;
        report.has_passed().then_some(program)
    }

    pub fn parts(&self) -> &[Part] {
        self.tested.as_ref().map_or(&[], |tested| &tested.program.finder.parts)
    }

    /// The first failure of each kind in the test.
    pub fn failures(&self) -> &[Failure<G>] {
        self.tested.as_ref().map_or(&[], |tested| &tested.report.failures)
    }
}
