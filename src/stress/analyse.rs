//! What follows a failure: diagnose it, and shrink it.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::diagnose::{Candidate, diagnose};
use super::judge::{Attempt, Judge, Verdict};
use super::report::{Diagnosis, Failure};
use super::shrink::Shrinker;
use super::solver::TestGame;
use crate::fault::Fault;
use crate::game::{Mistake, Puzzle};

/// The time for diagnosing, and again for shrinking. A slow solver gets that of so many runs, up to a limit.
const BUDGET: Duration = Duration::from_secs(10);
const BUDGET_IN_RUNS: u32 = 20;
const LONGEST_BUDGET: Duration = Duration::from_secs(60);

/// In a run that keeps going, only so many unexplained failures get a diagnosis tried.
const MOST_DIAGNOSES: usize = 3;

/// A solver that has passed nothing yet gets so many plain games to show that it can.
const PLAIN_GAMES: u64 = 3;

pub struct Analyser<'a, P: Puzzle> {
    judge: &'a Judge<'a, P>,
    mistakes: &'a [Mistake<P::Game>],
    passes_some: Option<bool>,
    /// The result of each diagnosis so far.
    candidates: Vec<Option<Candidate<'a, P::Game>>>,
    kinds: BTreeSet<(Verdict, Option<&'static str>)>,
}

impl<'a, P: Puzzle> Analyser<'a, P> {
    pub fn new(judge: &'a Judge<P>, mistakes: &'a [Mistake<P::Game>]) -> Self {
        Self { judge, mistakes, passes_some: None, candidates: Vec::new(), kinds: BTreeSet::new() }
    }

    pub fn note_pass(&mut self) {
        self.passes_some = Some(true);
    }

    /// Also says whether the failure is the first of its kind. Only such a one is shrunk.
    pub fn analyse_failure(
        &mut self,
        TestGame { name, game, text, .. }: TestGame<P::Game>,
        attempt: Attempt,
    ) -> Result<(Failure<P::Game>, bool), Fault> {
        let always_hangs = attempt.verdict == Verdict::Timeout && self.passes_some != Some(true);
        let is_hopeless = always_hangs || self.judge.solver.ignores_games();
        if is_hopeless || attempt.verdict == Verdict::Flaky {
            let is_new_kind = self.kinds.insert((attempt.verdict, None));
            let passes_others = !is_hopeless;
            let failure =
                Failure { name, game, attempt, diagnosis: None, shrunk: None, text, passes_others };
            return Ok((failure, is_new_kind));
        }
        let passes_others = self.passes_some.map_or_else(|| self.passes_a_plain_game(), Ok)?;
        self.passes_some = Some(passes_others);
        let runs = if attempt.verdict == Verdict::Timeout { 0 } else { BUDGET_IN_RUNS };
        let budget = (attempt.time() * runs).clamp(BUDGET, LONGEST_BUDGET);
        let explains = |candidate: &&Candidate<_>| candidate.explains(&game, &attempt);
        let is_explained = self.candidates.iter().flatten().any(|candidate| explains(&candidate));
        if !is_explained && self.candidates.len() < MOST_DIAGNOSES {
            let deadline = Instant::now() + budget;
            self.candidates.push(diagnose(self.judge, self.mistakes, (&game, &attempt), deadline)?);
        }
        let candidate = self.candidates.iter().flatten().find(explains);
        let diagnosis = candidate.map(|Candidate { mistake, .. }| Diagnosis {
            name: mistake.name,
            advice: mistake.advice,
        });

        let is_new_kind = self.kinds.insert((attempt.verdict, diagnosis.map(|found| found.name)));
        let deadline = Instant::now() + budget;
        let shrinker = Shrinker { judge: self.judge, passes_others, failure: &attempt, deadline };
        let shrunk = match is_new_kind && attempt.time() < budget {
            true => shrinker.shrink(&game, candidate)?,
            false => None,
        };
        Ok((Failure { name, game, attempt, diagnosis, shrunk, text, passes_others }, is_new_kind))
    }

    fn passes_a_plain_game(&self) -> Result<bool, Fault> {
        for game in (0..PLAIN_GAMES).filter_map(|number| self.judge.puzzle.plain(number, None)) {
            match self.judge.attempt(&game, &|| false)?.map(|attempt| attempt.verdict) {
                Some(Verdict::Pass) => return Ok(true),
                Some(Verdict::Timeout) => break,
                _ => {}
            }
        }
        Ok(false)
    }
}
