//! The run itself: games in parallel until one fails, then that failure alone, then on again.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::StressTest;
use super::analyse::{Analyser, Phase};
use super::judge::{Attempt, Judge, Verdict};
use super::puzzle::Puzzle;
use super::report::{Failure, Report};
use super::solver::{Patience, SolverUnderTest, TestGame};
use crate::fault::Fault;
use crate::parallel::Workers;

/// A run's first failure is repeated so often, to see if it comes and goes, unless runs are slow.
const REPEATS: usize = 3;
const SLOW: Duration = Duration::from_secs(1);

/// What happens during a run, in the order of the games.
#[doc(hidden)]
pub enum Event<'a, G> {
    /// Nothing that goes wrong in telling this is heeded.
    Entering(Phase),
    LeftOut,
    Passed(&'a TestGame<G>, &'a Attempt),
    /// A game has failed, and is about to be analysed.
    Failing(&'a TestGame<G>),
    Failed(&'a Failure<G>),
    /// The findings of an earlier failure have been held to one more game.
    Revised(&'a Failure<G>),
    /// A game got this verdict beside other runs, and passed alone. Runs are now kept apart.
    Disturbed {
        game: &'a TestGame<G>,
        verdict: Verdict,
        takes_turns: bool,
    },
}

/// A game and how the solver did, or `None` if it is left out.
type Played<G> = Option<(TestGame<G>, Attempt)>;

impl<P: Puzzle> StressTest<P> {
    /// Tests any solver, and tells of each game as it is settled.
    pub(crate) fn run_and_tell<E: From<Fault>>(
        &self,
        solver: &dyn SolverUnderTest<P::Game>,
        mut workers: Workers,
        mut tell: impl FnMut(Event<P::Game>) -> Result<(), E>,
    ) -> Result<Report<P::Game>, E> {
        let judge = Judge { puzzle: &self.puzzle, solver, form: self.form };
        let mut analyser = Analyser::new(&judge);
        let mut report = Report {
            verdicts: BTreeMap::new(),
            left_out: 0,
            took_turns: false,
            failures: Vec::new(),
        };
        let mut settled = 0;
        while settled < self.len() && (self.keep_going || report.failures.is_empty()) {
            let mut disturbed = None;
            self.play_until_a_failure(&judge, &workers, settled, |played| {
                settled += 1;
                let Some((game, mut attempt)) = played else {
                    report.left_out += 1;
                    return tell(Event::LeftOut);
                };
                if !attempt.has_passed() {
                    let verdict = attempt.verdict;
                    let is_first = report.failures.is_empty();
                    attempt =
                        run_again_alone(&judge, &game, attempt, workers.count() == 1, is_first)?;
                    if attempt.has_passed() {
                        disturbed = Some((game.clone(), verdict));
                    }
                }
                *report.verdicts.entry(attempt.verdict).or_default() += 1;
                for failure in analyser.revise(&mut report.failures, &game, &attempt) {
                    tell(Event::Revised(failure))?;
                }
                if attempt.has_passed() {
                    analyser.note_pass(&game, &attempt);
                    return tell(Event::Passed(&game, &attempt));
                }
                tell(Event::Failing(&game))?;
                let announce = &mut |phase| _ = tell(Event::Entering(phase));
                let (failure, is_new_kind) =
                    analyser.analyse_failure(game, attempt, &workers, announce)?;
                tell(Event::Failed(&failure))?;
                report.failures.extend(is_new_kind.then_some(failure));
                Ok(())
            })?;
            if let Some((game, verdict)) = disturbed {
                // Only a quieter machine helps a solver that was too slow.
                report.took_turns = verdict == Verdict::Timeout || !solver.isolate();
                if report.took_turns {
                    workers = Workers::new(NonZeroUsize::MIN)?;
                }
                tell(Event::Disturbed { game: &game, verdict, takes_turns: report.took_turns })?;
            }
        }
        Ok(report)
    }

    /// Plays games from `start` on and `settle`s them in order. The first failure, and any games
    /// that were under way beside it, are settled only once no solver is running.
    fn play_until_a_failure<E: From<Fault>>(
        &self,
        judge: &Judge<P>,
        workers: &Workers,
        start: u64,
        mut settle: impl FnMut(Played<P::Game>) -> Result<(), E>,
    ) -> Result<(), E> {
        // No game from this position on is started.
        let end = AtomicU64::new(self.len());
        let is_unwanted = |position| match end.load(Relaxed) {
            0 => true,
            end => position >= end && !self.keep_going,
        };
        let play = |_: &mut (), position: u64| {
            let Some(game) = self.nth(position)? else { return Ok((position, None)) };
            let attempt = judge
                .judge(&game, Patience { limit: None, is_unwanted: &|| is_unwanted(position) })?;
            if !attempt.has_passed() {
                end.fetch_min(position + 1, Relaxed);
            }
            Ok((position, Some((game, attempt))))
        };
        let mut held = Vec::new();
        let mut receive = |result: Result<(u64, Played<P::Game>), Fault>| {
            let (position, played) = result?;
            let has_failed = played.as_ref().is_some_and(|(_, attempt)| !attempt.has_passed());
            match is_unwanted(position) {
                true => {}
                false if has_failed || !held.is_empty() => held.push(played),
                false => return settle(played),
            }
            Ok(())
        };
        let mut positions = start..;
        workers.map_in_order(
            |_| positions.next().filter(|&position| position < end.load(Relaxed)),
            play,
            |result| receive(result).inspect_err(|_| end.store(0, Relaxed)),
        )?;
        held.into_iter().try_for_each(settle)
    }
}

/// Repeats a failure, and gives what holds with nothing else running: a pass, a failure, or flaky.
fn run_again_alone<P: Puzzle>(
    judge: &Judge<P>,
    game: &TestGame<P::Game>,
    failure: Attempt,
    was_alone: bool,
    is_first: bool,
) -> Result<Attempt, Fault> {
    let is_quick = failure.time() < SLOW && failure.verdict != Verdict::Timeout;
    let mut attempts = Vec::from_iter(was_alone.then_some(failure));
    for _ in 0..if is_first && is_quick { REPEATS } else { 1 } {
        attempts.push(judge.judge(game, Patience::FULL)?);
    }
    let some_pass = attempts.iter().any(Attempt::has_passed);
    Ok(match attempts.iter().position(|attempt| !attempt.has_passed()) {
        Some(failed) if some_pass => {
            Attempt { verdict: Verdict::Flaky, ..attempts.swap_remove(failed) }
        }
        _ => attempts.swap_remove(0),
    })
}
