//! Makes a failing game small, by taking out ever shorter runs of boards, draws, players or cards.
//!
//! With a diagnosis, the model stands in for the solver, which has only to confirm the result.
//! Without one, every step is a run of the solver, and must fail in the same way as the original.

use std::collections::HashSet;
use std::time::Instant;

use super::diagnose::{Candidate, wrong_answers};
use super::judge::{Answer, Attempt, Judge, Verdict};
use super::report::Shrunk;
use super::solver::Ending;
use crate::fault::Fault;
use crate::game::{Dimension, Puzzle};

/// Plain games that show whether a solver can take games of some shape at all.
const CONTROLS: u64 = 4;

/// Tiny games to start afresh from, when the failing one will not get small.
const FRESH_STARTS: u64 = 60;

pub struct Shrinker<'a, P: Puzzle> {
    pub judge: &'a Judge<'a, P>,
    pub passes_others: bool,
    pub failure: &'a Attempt,
    pub deadline: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dimensions {
    All,
    Shape,
}

impl<P: Puzzle> Shrinker<'_, P> {
    pub fn shrink(
        &self,
        game: &P::Game,
        candidate: Option<&Candidate<P::Game>>,
    ) -> Result<Option<Shrunk<P::Game>>, Fault> {
        if let Some(candidate) = candidate.filter(|_| self.failure.verdict == Verdict::Wrong) {
            // Some solvers need every number to be drawn, so the second try leaves the draws alone.
            for dimensions in [Dimensions::All, Dimensions::Shape] {
                let small = self.by_model(game, candidate, dimensions)?;
                let attempt = self
                    .attempt(&small)?
                    .filter(|a| a.verdict == Verdict::Wrong && candidate.explains(&small, a));
                if let Some(attempt) = attempt {
                    return Ok(Some(Shrunk { game: small, attempt }));
                }
            }
        }
        self.by_solver(game)
    }

    fn by_model(
        &self,
        game: &P::Game,
        candidate: &Candidate<P::Game>,
        dimensions: Dimensions,
    ) -> Result<P::Game, Fault> {
        let parts: Vec<_> = self.failure.wrong().map(|answer| answer.part).collect();
        let fails = |game: &P::Game| {
            self.judge.puzzle.right_answers(game).is_some_and(|right| {
                !wrong_answers(&candidate.predict(game), &right, &parts).is_empty()
            })
        };
        let small = self.reduce(game.clone(), dimensions, |game, _| Ok(fails(game)))?;
        match self.fresh_starts(&small).find(fails) {
            Some(fresh) => self.reduce(fresh, dimensions, |game, _| Ok(fails(game))),
            None => Ok(small),
        }
    }

    fn by_solver(&self, game: &P::Game) -> Result<Option<Shrunk<P::Game>>, Fault> {
        let (mut best, mut copes, mut tried) = (None::<Shrunk<P::Game>>, false, HashSet::new());
        let mut fails = |game: &P::Game, is_new_shape: bool| {
            let Some(attempt) =
                self.attempt(game)?.filter(|attempt| is_alike(self.failure, attempt))
            else {
                return Ok(false);
            };
            let latest = best.as_ref().map_or(self.failure, |latest| &latest.attempt);
            // A solver made for just 100 boards fails on fewer too, but for another reason,
            // and 0 or -1 is just what it would print.
            let is_same = if repeated_answers(latest, &attempt).any(|got| got > 0 || !is_new_shape)
            {
                true
            } else if is_new_shape {
                let shape: Vec<_> = P::dimensions(game)
                    .into_iter()
                    .filter(|(kind, _)| kind.is_shape())
                    .map(|(_, count)| count)
                    .collect();
                copes = copes || tried.insert(shape) && self.copes_with(game)?;
                copes
            } else {
                attempt.verdict != Verdict::Wrong
            };
            if is_same {
                best = Some(Shrunk { game: game.clone(), attempt });
            }
            Ok(is_same)
        };
        let small = self.reduce(game.clone(), Dimensions::All, &mut fails)?;
        for fresh in self.fresh_starts(&small) {
            if fails(&fresh, true)? {
                self.reduce(fresh, Dimensions::All, &mut fails)?;
                break;
            }
        }
        Ok(best)
    }

    /// Whether the solver does as well on plain games of this shape as on those of the run.
    fn copes_with(&self, game: &P::Game) -> Result<bool, Fault> {
        let mut answers = Vec::new();
        for control in
            (0..CONTROLS).filter_map(|number| self.judge.puzzle.plain(number, Some(game)))
        {
            match self.attempt(&control)? {
                Some(attempt) if attempt.verdict == Verdict::Pass => return Ok(true),
                Some(attempt) if is_alike(self.failure, &attempt) && !self.passes_others => {
                    answers.push(attempt.run.answers)
                }
                _ => {}
            }
        }
        // One that never passes must at least fail alike, and be seen to read the games.
        let is_reading = self.failure.verdict != Verdict::Wrong
            || answers.windows(2).any(|pair| pair[0] != pair[1]);
        Ok(answers.len() > 1 && is_reading)
    }

    /// Takes out all that can go while the game `still_fails`, which is told if its shape has changed.
    fn reduce(
        &self,
        mut game: P::Game,
        dimensions: Dimensions,
        mut still_fails: impl FnMut(&P::Game, bool) -> Result<bool, Fault>,
    ) -> Result<P::Game, Fault> {
        loop {
            let before = P::dimensions(&game);
            let is_wanted =
                |(kind, _): &&(P::Dimension, _)| dimensions == Dimensions::All || kind.is_shape();
            for &(dimension, len) in before.iter().filter(is_wanted) {
                let (mut len, mut step) = (len, len.next_power_of_two() / 2);
                while step > 0 {
                    let mut end = len;
                    while end > 0 && !self.is_late() {
                        let start = end.saturating_sub(step);
                        if let Some(smaller) =
                            self.judge.puzzle.without(&game, dimension, start..end)
                            && still_fails(&smaller, dimension.is_shape())?
                        {
                            (game, len) = (smaller, len - (end - start));
                        }
                        end = start;
                    }
                    step /= 2;
                }
            }
            if P::dimensions(&game) == before {
                return Ok(game);
            }
        }
    }

    fn fresh_starts(&self, small: &P::Game) -> impl Iterator<Item = P::Game> + use<'_, P> {
        let count = if P::is_tiny(small) { 0 } else { FRESH_STARTS };
        (0..count)
            .take_while(|_| !self.is_late())
            .filter_map(|number| self.judge.puzzle.tiny(number))
    }

    /// `None` too if time runs out, since a run that was cut off says nothing.
    fn attempt(&self, game: &P::Game) -> Result<Option<Attempt>, Fault> {
        Ok(self.judge.attempt(game, &|| self.is_late())?.filter(|_| !self.is_late()))
    }

    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }
}

/// The same verdict, with no new part wrong, and for a crash the same last words but for numbers.
fn is_alike(original: &Attempt, other: &Attempt) -> bool {
    let words = |attempt: &Attempt| {
        let Ending::Crashed { status, reason } = attempt.ending() else { return None };
        let words = reason
            .iter()
            .flat_map(|reason| reason.split_whitespace())
            .filter(|word| !word.contains(|c: char| c.is_ascii_digit() || c == '/'))
            .collect::<String>();
        Some((status.clone(), words))
    };
    match original.verdict {
        verdict if verdict != other.verdict => false,
        Verdict::Wrong => {
            other.wrong().all(|answer| original.wrong().any(|first| first.part == answer.part))
        }
        Verdict::Crash => words(original) == words(other),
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
