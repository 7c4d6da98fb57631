//! Makes a failing game small, by taking out ever shorter runs of boards, draws, players or cards.
//!
//! With a diagnosis, the model stands in for the solver, which has only to confirm the result.
//! Without one, every step is a run of the solver, and must fail in the same way as the original.

use std::collections::HashSet;
use std::time::Instant;

use super::diagnose::{Candidate, wrong_answers};
use super::judge::{Answer, Attempt, Judge, Verdict};
use crate::game::Trial;
use crate::output::error::CommandError;
use crate::program::preflight::Baseline;

/// Plain games that show whether a solver can take games of some shape at all.
const CONTROLS: u64 = 4;

/// Tiny games to start afresh from, when the failing one will not get small.
const FRESH_STARTS: u64 = 60;

pub struct Shrinker<'a, T: Trial> {
    pub judge: &'a Judge<'a, T>,
    pub baseline: Baseline,
    pub failure: &'a Attempt,
    pub deadline: Instant,
}

/// A smaller game, and how the solver fails it.
pub type Shrunk<Case> = Option<(Case, Attempt)>;

impl<T: Trial> Shrinker<'_, T> {
    pub fn shrink(
        &self,
        case: &T::Case,
        candidate: Option<&Candidate<T::Case>>,
    ) -> Result<Shrunk<T::Case>, CommandError> {
        if let Some(candidate) = candidate.filter(|_| self.failure.verdict == Verdict::Wrong) {
            // Some solvers need every number to be drawn, so the second try leaves the draws alone.
            for dimensions in [usize::MAX, T::SHAPE] {
                let small = self.by_model(case, candidate, dimensions)?;
                let attempt = self
                    .attempt(&small)?
                    .filter(|a| a.verdict == Verdict::Wrong && candidate.explains(&small, a));
                if let Some(attempt) = attempt {
                    return Ok(Some((small, attempt)));
                }
            }
        }
        self.by_solver(case)
    }

    fn by_model(
        &self,
        case: &T::Case,
        candidate: &Candidate<T::Case>,
        dimensions: usize,
    ) -> Result<T::Case, CommandError> {
        let parts: Vec<_> = self.failure.wrong().map(|answer| answer.part).collect();
        let fails = |case: &T::Case| {
            self.judge.trial.accepted(case).is_some_and(|right| {
                !wrong_answers(&candidate.predict(case), &right, &parts).is_empty()
            })
        };
        let small = self.reduce(case.clone(), dimensions, |case, _| Ok(fails(case)))?;
        match self.fresh_starts(&small).find(fails) {
            Some(fresh) => self.reduce(fresh, dimensions, |case, _| Ok(fails(case))),
            None => Ok(small),
        }
    }

    fn by_solver(&self, case: &T::Case) -> Result<Shrunk<T::Case>, CommandError> {
        let (mut best, mut copes, mut tried) = (None::<(T::Case, Attempt)>, false, HashSet::new());
        let mut fails = |case: &T::Case, dimension: usize| {
            let Some(attempt) =
                self.attempt(case)?.filter(|attempt| is_alike(self.failure, attempt))
            else {
                return Ok(false);
            };
            let latest = best.as_ref().map_or(self.failure, |(_, latest)| latest);
            // A solver made for just 100 boards fails on fewer too, but for another reason,
            // and 0 or -1 is just what it would print.
            let is_same =
                if repeated_answers(latest, &attempt).any(|got| got > 0 || dimension >= T::SHAPE) {
                    true
                } else if dimension < T::SHAPE {
                    let shape: Vec<_> = T::dimensions(case).into_iter().take(T::SHAPE).collect();
                    copes = copes || tried.insert(shape) && self.copes_with(case)?;
                    copes
                } else {
                    attempt.verdict != Verdict::Wrong
                };
            if is_same {
                best = Some((case.clone(), attempt));
            }
            Ok(is_same)
        };
        let small = self.reduce(case.clone(), usize::MAX, &mut fails)?;
        for fresh in self.fresh_starts(&small) {
            if fails(&fresh, 0)? {
                self.reduce(fresh, usize::MAX, &mut fails)?;
                break;
            }
        }
        Ok(best)
    }

    /// Whether the solver does as well on plain games of this shape as on those of the run.
    fn copes_with(&self, case: &T::Case) -> Result<bool, CommandError> {
        let mut answers = Vec::new();
        for control in (0..CONTROLS).filter_map(|number| self.judge.trial.plain(number, Some(case)))
        {
            match self.attempt(&control)? {
                Some(attempt) if attempt.verdict == Verdict::Pass => return Ok(true),
                Some(attempt)
                    if is_alike(self.failure, &attempt) && self.baseline != Baseline::Passes =>
                {
                    answers.push(attempt.got())
                }
                _ => {}
            }
        }
        // One that never passes must at least fail alike, and be seen to read the games.
        let is_reading = self.failure.verdict != Verdict::Wrong
            || answers.windows(2).any(|pair| pair[0] != pair[1]);
        Ok(answers.len() > 1 && is_reading)
    }

    /// Takes out all that can go while the game `still_fails`, which is told what kind of thing went.
    fn reduce(
        &self,
        mut case: T::Case,
        dimensions: usize,
        mut still_fails: impl FnMut(&T::Case, usize) -> Result<bool, CommandError>,
    ) -> Result<T::Case, CommandError> {
        loop {
            let before = T::dimensions(&case);
            for (dimension, &(len, _)) in before.iter().enumerate().take(dimensions) {
                let (mut len, mut step) = (len, len.next_power_of_two() / 2);
                while step > 0 {
                    let mut end = len;
                    while end > 0 && !self.is_late() {
                        let start = end.saturating_sub(step);
                        if let Some(smaller) =
                            self.judge.trial.without(&case, dimension, start..end)
                            && still_fails(&smaller, dimension)?
                        {
                            (case, len) = (smaller, len - (end - start));
                        }
                        end = start;
                    }
                    step /= 2;
                }
            }
            if T::dimensions(&case) == before {
                return Ok(case);
            }
        }
    }

    fn fresh_starts(&self, small: &T::Case) -> impl Iterator<Item = T::Case> + use<'_, T> {
        let count = if T::is_tiny(small) { 0 } else { FRESH_STARTS };
        (0..count)
            .take_while(|_| !self.is_late())
            .filter_map(|number| self.judge.trial.tiny(number))
    }

    /// `None` too if time runs out, since a run that was cut off says nothing.
    fn attempt(&self, case: &T::Case) -> Result<Option<Attempt>, CommandError> {
        Ok(self.judge.attempt(case, &|| self.is_late())?.filter(|_| !self.is_late()))
    }

    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }
}

/// The same verdict, with no new part wrong, and for a crash the same last words but for numbers.
fn is_alike(original: &Attempt, other: &Attempt) -> bool {
    let words = |attempt: &Attempt| {
        let last = attempt.last_words().unwrap_or_default();
        last.split_whitespace()
            .filter(|word| !word.contains(|c: char| c.is_ascii_digit() || c == '/'))
            .collect::<String>()
    };
    match original.verdict {
        verdict if verdict != other.verdict => false,
        Verdict::Wrong => {
            other.wrong().all(|answer| original.wrong().any(|first| first.part == answer.part))
        }
        Verdict::Crash => {
            original.run.status == other.run.status && words(original) == words(other)
        }
        _ => true,
    }
}

/// The wrong answers that both attempts give to the same part.
fn repeated_answers(earlier: &Attempt, later: &Attempt) -> impl Iterator<Item = i128> {
    let is_repeated = |answer: &&Answer| {
        earlier.wrong().any(|first| (first.part, first.got) == (answer.part, answer.got))
    };
    later
        .wrong()
        .filter(|_| later.verdict == Verdict::Wrong)
        .filter(is_repeated)
        .filter_map(|answer| answer.got)
}
