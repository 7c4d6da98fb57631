//! Makes a failing game small, while it goes on showing the same bug.
//!
//! With a diagnosis, the model stands in for the solver, which has only to confirm the result.
//! Without one every step is a run, so bold guesses come first: the boards that decide, then fresh
//! tiny games, and only then ever shorter runs of boards, players or cards.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::judge::{Attempt, Verdict};
use super::lab::{Lab, Seen};
use super::models::{Explanation, Models};
use super::puzzle::Puzzle;
use super::solver::Ending;
use crate::fault::Fault;
use crate::game::Part;

/// How many smaller games are tried at once. It is fixed, so that the result does not depend on the threads.
const AT_ONCE: usize = 2;

/// How many tiny games are looked through, and how many of them may be run, for one to start afresh from.
const FRESH_STARTS: u64 = 200;
const FRESH_RUNS: usize = 8;

pub struct Shrinker<'a, 'lab, P: Puzzle> {
    pub lab: &'a mut Lab<'lab, P>,
    pub failure: &'a Seen<P::Game>,
    pub findings: &'a Findings,
    /// The diagnosis, which a smaller game must show too.
    pub model: Option<(&'a Models<'lab, P>, &'a Explanation)>,
    pub passes_others: bool,
    /// For each shape that has been tried, whether the solver can take plain games of that shape.
    pub copes: BTreeMap<Vec<usize>, bool>,
}

impl<P: Puzzle> Shrinker<'_, '_, P> {
    pub fn shrink(&mut self) -> Result<Option<Seen<P::Game>>, Fault> {
        if let Some((models, explanation)) =
            self.model.filter(|_| self.failure.attempt.verdict == Verdict::Wrong)
        {
            // Some solvers need every number to be drawn, so the second try keeps to the shape.
            let small =
                [true, false].map(|is_thorough| self.by_model(models, explanation, is_thorough));
            let results = self.lab.run(small)?;
            let is_confirmed = |seen: &Seen<_>| {
                seen.attempt.verdict == Verdict::Wrong && self.shows_diagnosis(seen)
            };
            if let Some(seen) = results.into_iter().find(is_confirmed) {
                return Ok(Some(seen));
            }
        }
        let small = self.by_solver()?;
        Ok((P::cost(&small.game) < P::cost(&self.failure.game)).then_some(small))
    }

    fn shows_diagnosis(&self, seen: &Seen<P::Game>) -> bool {
        self.model.is_none_or(|(models, found)| found.explains(models, seen, &self.lab.deadline))
    }

    fn by_model(
        &self,
        models: &Models<P>,
        explanation: &Explanation,
        is_thorough: bool,
    ) -> P::Game {
        let Lab { judge, deadline, .. } = &*self.lab;
        let puzzle = judge.puzzle;
        let fails = |game: &P::Game| {
            let Some(right) = puzzle.right_answers(game) else { return false };
            let prepared = puzzle.prepare(game);
            self.failure.attempt.wrong().any(|answer| {
                let predicted = explanation.predict(models, &prepared, answer.part, deadline);
                predicted.is_some_and(|predicted| {
                    predicted.is_determined
                        && predicted.answer.is_some_and(|got| !right.accepts(answer.part, got))
                })
            })
        };
        let reduce = |mut game: P::Game| {
            let mut cuts = Cuts::new(is_thorough);
            while let Some(smaller) = cuts.next(puzzle, &game).filter(|_| !deadline.is_late()) {
                if let Some(smaller) = smaller.filter(fails) {
                    game = smaller;
                    cuts.succeeded();
                }
            }
            game
        };
        let shortcuts =
            puzzle.shortcuts(&self.failure.game, &wrong_answers(&self.failure.attempt)).into_iter();
        let keeps_draws =
            |game: &P::Game| is_thorough || shape::<P>(game) != shape::<P>(&self.failure.game);
        let small = reduce(
            shortcuts.filter(keeps_draws).find(fails).unwrap_or_else(|| self.failure.game.clone()),
        );
        let mut fresh = (0..FRESH_STARTS)
            .take_while(|_| !P::is_tiny(&small))
            .filter_map(|number| puzzle.tiny(number));
        fresh.find(fails).map(reduce).unwrap_or(small)
    }

    fn by_solver(&mut self) -> Result<Seen<P::Game>, Fault> {
        let puzzle = self.lab.judge.puzzle;
        let mut best = self.failure.clone();
        self.take_shortcuts(&mut best)?;
        if !P::is_tiny(&best.game) {
            let fresh = (0..FRESH_STARTS).filter_map(|number| puzzle.tiny(number));
            let fresh = fresh.filter(|game| self.meets_conditions(game)).take(FRESH_RUNS).collect();
            self.take_first(fresh, &mut best)?;
        }
        let mut cuts = Cuts::new(false);
        // Enough runs are kept back to cut the draws afterwards.
        while self.lab.runs_left > 2 * AT_ONCE && self.lab.is_open() && !self.needs_its_shape() {
            let candidates = std::iter::from_fn(|| cuts.next(puzzle, &best.game))
                .take_while(|_| !self.lab.deadline.is_late());
            let batch: Vec<_> = candidates
                .flatten()
                .filter(|game| self.meets_conditions(game))
                .take(AT_ONCE)
                .collect();
            if batch.is_empty() {
                break;
            }
            if self.take_first(batch, &mut best)? {
                cuts = Cuts::new(false);
            }
        }
        self.take_shortcuts(&mut best)?;
        Ok(best)
    }

    /// Whether the solver has failed plain games of several smaller shapes, and passed none.
    fn needs_its_shape(&self) -> bool {
        self.copes.len() > 2 && !self.copes.values().any(|&copes| copes)
    }

    fn take_shortcuts(&mut self, best: &mut Seen<P::Game>) -> Result<(), Fault> {
        let mut shortcuts =
            self.lab.judge.puzzle.shortcuts(&best.game, &wrong_answers(&best.attempt));
        shortcuts.retain(|game| self.meets_conditions(game));
        self.take_first(shortcuts, best).map(drop)
    }

    /// Makes the first of some games that shows the same bug the best one. False if none does.
    fn take_first(&mut self, games: Vec<P::Game>, best: &mut Seen<P::Game>) -> Result<bool, Fault> {
        for batch in games.chunks(AT_ONCE) {
            for seen in self.lab.run(batch.to_vec())? {
                if self.is_same_bug(&seen, best)? {
                    *best = seen;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn meets_conditions(&self, game: &P::Game) -> bool {
        self.findings.could_show_in(self.lab.judge.puzzle, game)
    }

    fn is_same_bug(&mut self, seen: &Seen<P::Game>, latest: &Seen<P::Game>) -> Result<bool, Fault> {
        if !is_alike(&self.failure.attempt, &seen.attempt) || !self.shows_diagnosis(seen) {
            return Ok(false);
        }
        if let Some(all_fit) = self.findings.fit(self.lab.judge.puzzle, seen) {
            return Ok(all_fit);
        }
        // A solver made for just 100 boards fails on fewer too, but for another reason, and 0 or -1
        // is just what it would print.
        let is_new_shape = shape::<P>(&seen.game) != shape::<P>(&latest.game);
        let (wrong, earlier) = (wrong_answers(&seen.attempt), wrong_answers(&latest.attempt));
        let is_repeated = wrong.iter().any(|answer| {
            earlier.contains(answer) && answer.1.is_some_and(|got| got > 0 || !is_new_shape)
        });
        match is_new_shape {
            _ if is_repeated => Ok(true),
            true => self.copes_with(&seen.game),
            false => Ok(seen.attempt.verdict != Verdict::Wrong),
        }
    }

    /// Whether the solver does as well on plain games of this shape as on those of the run.
    fn copes_with(&mut self, game: &P::Game) -> Result<bool, Fault> {
        if let Some(&copes) =
            self.copes.get(&shape::<P>(game)).or(self.copes.values().find(|&&copes| copes))
        {
            return Ok(copes);
        }
        let puzzle = self.lab.judge.puzzle;
        let controls = self
            .lab
            .run((0..AT_ONCE as u64).filter_map(|number| puzzle.plain(number, Some(game))))?;
        let attempts: Vec<_> = controls.iter().map(|seen| &seen.attempt).collect();
        // One that never passes must at least fail alike, and be seen to read the games.
        let is_reading = self.failure.attempt.verdict != Verdict::Wrong
            || attempts.windows(2).any(|pair| pair[0].run.answers != pair[1].run.answers);
        let fails_alike = is_reading
            && attempts.len() > 1
            && attempts.iter().all(|attempt| is_alike(&self.failure.attempt, attempt));
        let copes = attempts.iter().any(|attempt| attempt.has_passed())
            || !self.passes_others && fails_alike;
        self.copes.insert(shape::<P>(game), copes);
        Ok(copes)
    }
}

fn shape<P: Puzzle>(game: &P::Game) -> Vec<usize> {
    P::dimensions(game)
        .into_iter()
        .filter(|(kind, _)| kind.is_shape)
        .map(|(_, count)| count)
        .collect()
}

fn wrong_answers(attempt: &Attempt) -> Vec<(Part, Option<i128>)> {
    attempt.wrong().map(|answer| (answer.part, answer.got)).collect()
}

/// The same verdict, with no new part wrong, and for a crash the same last words but for numbers.
fn is_alike(original: &Attempt, other: &Attempt) -> bool {
    let words = |attempt: &Attempt| {
        let Ending::Crashed { status, reason } = attempt.ending() else { return None };
        let words = reason.iter().flat_map(|reason| reason.split_whitespace());
        Some((
            status.clone(),
            words
                .filter(|word| !word.contains(|c: char| c.is_ascii_digit() || c == '/'))
                .collect::<String>(),
        ))
    };
    let is_no_new_part =
        other.wrong().all(|answer| original.wrong().any(|first| first.part == answer.part));
    original.verdict == other.verdict
        && words(original) == words(other)
        && (is_no_new_part || other.verdict != Verdict::Wrong)
}

/// The ways to take a run of things out of a game: halves, then quarters, and so on, kind by kind.
pub struct Cuts {
    /// If not, only things that make up the game's shape are taken out.
    is_thorough: bool,
    dimension: usize,
    /// The length of the runs, and where the next one ends, once a dimension has been begun.
    place: Option<(usize, usize)>,
    has_succeeded: bool,
}

impl Cuts {
    pub fn new(is_thorough: bool) -> Self {
        Self { is_thorough, dimension: 0, place: None, has_succeeded: false }
    }

    /// Notes that the latest cut was taken, so that the others are worth another round.
    pub fn succeeded(&mut self) {
        self.has_succeeded = true;
    }

    /// The game after the next cut, if that leaves a game. `None` when no cut is left.
    pub fn next<P: Puzzle>(&mut self, puzzle: &P, game: &P::Game) -> Option<Option<P::Game>> {
        loop {
            let Some(&(kind, count)) = P::dimensions(game).get(self.dimension) else {
                self.dimension = 0;
                if !std::mem::take(&mut self.has_succeeded) {
                    self.dimension = usize::MAX;
                    return None;
                }
                continue;
            };
            let (step, end) = self.place.unwrap_or((count.next_power_of_two() / 2, count));
            if step == 0 || !self.is_thorough && !kind.is_shape {
                (self.dimension, self.place) = (self.dimension + 1, None);
            } else if end == 0 {
                self.place = Some((step / 2, count));
            } else {
                let start = end.saturating_sub(step);
                self.place = Some((step, start));
                return Some(puzzle.without(game, kind, start..end));
            }
        }
    }
}
