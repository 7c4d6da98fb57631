//! One solver of a comparison, and what has been found out about it.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::roster::Listed;
use super::timing::Timing;
use crate::fault::Fault;
use crate::game::Part;
use crate::runner::options::Options;
use crate::runner::{Program, Refusal};
use crate::stress::puzzle::Puzzle;
use crate::stress::{
    Attempt, Ending, Event, Failure, Patience, Phase, Report, Run, SolverUnderTest, StressTest,
    TestGame, Verdict,
};

pub struct Entry<G> {
    pub listed: Listed,
    pub tested: Result<Tested<G>, Refusal>,
    /// One for each scale, if it passed the test.
    pub timings: Vec<Timing>,
}

pub struct Tested<G> {
    pub program: Program,
    /// Its failures end with those of a part that was tested on alone.
    pub report: Report<G>,
}

impl<G> Tested<G> {
    /// Tests one solver, with its games in parallel. If one part fails, the other is still tested.
    pub fn new<P: Puzzle<Game = G>>(
        options: Options,
        test: &StressTest<P>,
        jobs: NonZeroUsize,
        mut watch: impl FnMut(Event<G>),
    ) -> Result<Self, Refusal> {
        let program = Program::set_up(&test.puzzle, test.form, options)?;
        let mut run = |solver: &dyn SolverUnderTest<G>| {
            watch(Event::Entering(Phase::Testing));
            test.run_and_tell(solver, program.workers(jobs)?, |event| {
                watch(event);
                Ok::<_, Fault>(())
            })
        };
        let mut report = run(&program)?;
        let attempts = || report.failures.iter().map(|failure| &failure.attempt);
        let is_open = |&part: &Part| !attempts().any(|attempt| fails(attempt, part));
        if let Some(nth) =
            program.finder.parts.iter().position(is_open).filter(|_| !report.failures.is_empty())
        {
            let may_hang = attempts().any(|attempt| attempt.verdict == Verdict::Timeout);
            report.failures.extend(run(&OnePart { program: &program, nth, may_hang })?.failures);
        }
        program.launcher.guard.check_all()?;
        if report.verdicts.is_empty() {
            let cause = "no game had one clear answer; try more --games or other flags";
            return Err(Fault::invalid(cause).into());
        }
        // Each solver's copy waits until all are timed, and may be of a repository that has them all.
        if report.has_passed() {
            program.launcher.trim()
        } else {
            program.launcher.keep_slots(0)
        }
        Ok(Self { program, report })
    }
}

/// Whether an attempt fails a part. A failure with no wrong answer, such as a bad exit code, fails all.
pub fn fails(attempt: &Attempt, part: Part) -> bool {
    let is_tested = attempt.answers.iter().any(|answer| answer.part == part);
    let mut wrong = attempt.wrong().peekable();
    is_tested
        && !attempt.has_passed()
        && (wrong.peek().is_none() || wrong.any(|answer| answer.part == part))
}

/// A program that is held to one of its parts, whatever then becomes of the other.
struct OnePart<'a> {
    program: &'a Program,
    nth: usize,
    may_hang: bool,
}

impl<G> SolverUnderTest<G> for OnePart<'_> {
    fn parts(&self) -> &[Part] {
        &self.program.finder.parts[self.nth..=self.nth]
    }

    fn run(&self, game: &TestGame<G>, patience: Patience) -> Result<Run, Fault> {
        let (parts, part) = (&self.program.finder.parts, self.program.finder.parts[self.nth]);
        let try_with = |patience| {
            let attempt = Attempt::new(self.program.run(game, patience)?, parts, &game.right);
            let (has_failed, answers) =
                (fails(&attempt, part), vec![attempt.answers[self.nth].got]);
            let ending = if has_failed { attempt.run.ending } else { Ending::Finished };
            Ok::<_, Fault>(Run { answers, ending, ..attempt.run })
        };
        // An answer that comes before a hang need not be waited out on every game.
        if self.may_hang {
            let limit =
                Duration::from_millis(300) + 3 * self.program.usual_time.unwrap_or_default();
            let run = try_with(Patience { limit: Some(limit), ..patience })?;
            if run.ending != Ending::TimedOut {
                return Ok(run);
            }
        }
        try_with(patience)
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
