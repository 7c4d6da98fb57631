//! What follows a failure: try its form, diagnose it, see what experiments show, and shrink it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::diagnose::diagnose;
use super::findings::{self, Findings};
use super::form::Form;
use super::form_faults;
use super::judge::{Attempt, Judge, Verdict};
use super::lab::{Deadline, Lab, Seen, TIME};
use super::models::{Explanation, Models};
use super::puzzle::Puzzle;
use super::report::{Cutoff, Diagnosis, Failure, Shrunk};
use super::shrink::Shrinker;
use super::solver::TestGame;
use crate::fault::Fault;
use crate::game::Part;
use crate::parallel::Workers;

/// Every diagnosis starts with so many probes, whatever they show.
const OPENING_PROBES: u64 = 16;

/// The further runs for the diagnosis. The findings get theirs, and any that are left over.
const RUNS_TO_DIAGNOSE: usize = 24;
const RUNS_FOR_FINDINGS: usize = 12;
const RUNS_TO_SHRINK: usize = 24;

/// Explaining gets [`TIME`], and so does shrinking. A slow solver gets that of so many runs, up to a limit.
const TIME_IN_RUNS: u32 = 40;
const LONGEST_TIME: Duration = Duration::from_secs(60);

/// In a run that keeps going, only so many unexplained wrong answers are looked into, and one
/// failure of each other verdict.
const MOST_ANALYSES: usize = 3;

/// The run's own passes are evidence too. So many are kept.
const MOST_PASSES: usize = 28;

/// A game that costs more than this is too large to be weighed again and again.
const LARGE: usize = 50_000;

/// What a stress test is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Phase {
    Testing,
    Diagnosing,
    Experimenting,
    Shrinking,
}

impl Phase {
    #[cfg(feature = "cli")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Testing => "testing",
            Self::Diagnosing => "diagnosing",
            Self::Experimenting => "experimenting",
            Self::Shrinking => "shrinking",
        }
    }
}

pub struct Analyser<'a, P: Puzzle> {
    judge: &'a Judge<'a, P>,
    passes: Vec<Seen<P::Game>>,
    /// The longest that the solver has taken over a game that it finished.
    slowest: Option<Duration>,
    analyses: BTreeMap<Verdict, usize>,
    explanations: Vec<Explained<'a, P>>,
    kinds: BTreeSet<(Verdict, Option<String>)>,
    /// What was found of the first failure of each kind, in their order.
    findings: Vec<Findings>,
}

struct Explained<'a, P: Puzzle> {
    models: Models<'a, P>,
    explanation: Explanation,
    /// A game whose wrong answers it accounts for.
    example: Option<Seen<P::Game>>,
}

impl<P: Puzzle> Explained<'_, P> {
    fn explains(&self, seen: &Seen<P::Game>, deadline: &Deadline) -> bool {
        self.explanation.explains(&self.models, seen, deadline)
    }
}

impl<'a, P: Puzzle> Analyser<'a, P> {
    pub fn new(judge: &'a Judge<P>) -> Self {
        Self {
            judge,
            passes: Vec::new(),
            slowest: None,
            analyses: BTreeMap::new(),
            findings: Vec::new(),
            explanations: Vec::new(),
            kinds: BTreeSet::new(),
        }
    }

    pub fn note_pass(&mut self, test: &TestGame<P::Game>, attempt: &Attempt) {
        self.slowest = self.slowest.max(Some(attempt.time()));
        if self.passes.len() < MOST_PASSES
            && P::cost(&test.game) <= LARGE
            && Form::of(&test.text) == self.judge.form
        {
            self.passes.push(Seen { game: test.game.clone(), attempt: attempt.clone() });
        }
    }

    /// Holds the findings of the first `failures` of their kinds to a later game, and gives those failures.
    pub fn revise<'f>(
        &mut self,
        failures: &'f mut [Failure<P::Game>],
        test: &TestGame<P::Game>,
        attempt: &Attempt,
    ) -> Vec<&'f Failure<P::Game>> {
        let open = self.findings.iter_mut().zip(failures).filter(|(found, _)| !found.is_empty());
        let revise = |(found, failure): (&mut Findings, &'f mut Failure<P::Game>)| {
            found.revise(
                self.judge.puzzle,
                &Seen { game: test.game.clone(), attempt: attempt.clone() },
            );
            failure.state(found, P::PARTS);
            &*failure
        };
        open.map(revise).collect()
    }

    /// Also says whether the failure is the first of its kind. Only such a one has findings and is shrunk.
    pub fn analyse_failure(
        &mut self,
        test: TestGame<P::Game>,
        attempt: Attempt,
        workers: &Workers,
        announce: &mut dyn FnMut(Phase),
    ) -> Result<(Failure<P::Game>, bool), Fault> {
        let verdict = attempt.verdict;
        self.slowest = self.slowest.max((verdict != Verdict::Timeout).then(|| attempt.time()));
        let mut failure = Failure::new(&test, attempt.clone(), !self.passes.is_empty());
        let is_hopeless = verdict == Verdict::Flaky || self.judge.solver.ignores_games();
        // Of a solver that has only ever hung, nothing can be learnt in any time worth waiting.
        let Some(slowest) = self.slowest.filter(|_| !is_hopeless) else {
            let is_new_kind = self.kinds.insert((verdict, None));
            self.findings.extend(is_new_kind.then(Findings::default));
            return Ok((failure, is_new_kind));
        };
        // The experiments that follow a large game are small, however long that one took.
        let runs = if P::cost(&test.game) > LARGE { 0 } else { TIME_IN_RUNS };
        let time = (slowest * runs).clamp(TIME, LONGEST_TIME);
        let mut lab = Lab {
            judge: self.judge,
            workers,
            form: Form::of(&test.text),
            patience: Some(Duration::from_millis(500) + 10 * slowest),
            runs_left: usize::MAX,
            deadline: Deadline::after(time),
        };

        let (seen, mut found) = (Seen { game: test.game.clone(), attempt }, Findings::default());
        let mut place =
            self.explanations.iter().position(|known| known.explains(&seen, &lab.deadline));
        let analyses = self.analyses.entry(verdict).or_default();
        if place.is_none() && *analyses < if verdict == Verdict::Wrong { MOST_ANALYSES } else { 1 }
        {
            *analyses += 1;
            (found, place) = self.explain(&mut lab, &test, &mut failure, announce)?;
            failure.explaining_cut_short =
                failure.explaining_cut_short.or(lab.deadline.has_cut().then_some(Cutoff::Time));
        }
        let explained = place.map(|place| &self.explanations[place]);
        let diagnosis = explained.map(|known| known.explanation.diagnosis(&known.models));
        failure.diagnosis = diagnosis.or(failure.diagnosis);
        let is_new_kind =
            self.kinds.insert((verdict, failure.diagnosis.as_ref().map(Diagnosis::name)));
        if is_new_kind {
            announce(Phase::Shrinking);
            (lab.runs_left, lab.deadline) = (RUNS_TO_SHRINK, Deadline::after(time));
            shrink(&mut lab, &seen, explained, &found, &mut failure)?;
            failure.state(&found, P::PARTS);
            self.findings.push(found);
        }
        announce(Phase::Testing);
        Ok((failure, is_new_kind))
    }

    /// Runs the experiments. Gives their findings, and the place of a new explanation if one fits.
    fn explain(
        &mut self,
        lab: &mut Lab<P>,
        test: &TestGame<P::Game>,
        failure: &mut Failure<P::Game>,
        announce: &mut dyn FnMut(Phase),
    ) -> Result<(Findings, Option<usize>), Fault> {
        announce(Phase::Diagnosing);
        let is_large = P::cost(&test.game) > LARGE;
        let can_rerun = !is_large || failure.attempt.time() < TIME / 10;
        if can_rerun
            && let Some((diagnosis, finding)) = form_faults::find(lab, test, &failure.attempt)?
        {
            failure.diagnosis = diagnosis;
            failure.findings.push(finding);
            return Ok((Findings::default(), None));
        }
        let puzzle = self.judge.puzzle;
        let mut seen = vec![Seen { game: test.game.clone(), attempt: failure.attempt.clone() }];
        seen.extend(lab.run((0..OPENING_PROBES).filter_map(|number| puzzle.probe(number)))?);
        seen.extend(self.passes.iter().filter(|_| lab.form == self.judge.form).cloned());
        failure.passes_others |= seen.iter().any(|seen| seen.attempt.has_passed());

        lab.runs_left = RUNS_TO_DIAGNOSE;
        let models = Models::new(puzzle, &test.game);
        let explanation = diagnose(lab, &models, &mut seen, OPENING_PROBES)?;
        failure.explaining_cut_short =
            (explanation.is_none() && lab.runs_left == 0).then_some(Cutoff::Runs);

        announce(Phase::Experimenting);
        lab.runs_left += RUNS_FOR_FINDINGS;
        if is_large {
            seen.remove(0);
            seen.sort_by_key(|seen| seen.attempt.verdict != failure.attempt.verdict);
        }
        let has_failure =
            seen.first().is_some_and(|seen| seen.attempt.verdict == failure.attempt.verdict);
        let found = if has_failure { findings::find(lab, &mut seen)? } else { Findings::default() };
        let place = explanation.is_some().then_some(self.explanations.len());
        if let Some(explanation) = explanation {
            let deadline = Deadline::after(TIME);
            let is_example = |seen: &Seen<_>| {
                seen.attempt.verdict == Verdict::Wrong
                    && explanation.explains(&models, seen, &deadline)
            };
            let example = seen.into_iter().find(is_example);
            self.explanations.push(Explained { models, explanation, example });
        }
        Ok((found, place))
    }
}

/// Gives a failure its small game. That shows the diagnosis, even where the failure has another cause.
fn shrink<'a, P: Puzzle>(
    lab: &mut Lab<'a, P>,
    seen: &Seen<P::Game>,
    explained: Option<&Explained<'a, P>>,
    found: &Findings,
    failure: &mut Failure<P::Game>,
) -> Result<(), Fault> {
    let other = explained
        .filter(|known| {
            seen.attempt.verdict != Verdict::Wrong && !known.explains(seen, &lab.deadline)
        })
        .and_then(|known| known.example.as_ref());
    let mut shrinker = Shrinker {
        lab,
        failure: other.unwrap_or(seen),
        findings: if other.is_some() { &Findings::default() } else { found },
        model: explained.map(|known| (&known.models, &known.explanation)),
        passes_others: failure.passes_others,
        copes: BTreeMap::new(),
    };
    let small = shrinker.shrink()?.or(other.cloned());
    let is_tiny = P::is_tiny(small.as_ref().map_or(&seen.game, |small| &small.game));
    failure.has_another_cause = other.is_some();
    failure.shrinking_cut_short = match lab.deadline.has_cut() {
        true => Some(Cutoff::Time),
        false => (!is_tiny && lab.runs_left < RUNS_TO_SHRINK / 4).then_some(Cutoff::Runs),
    };
    failure.shrunk = small.map(|Seen { game, attempt }| Shrunk {
        text: lab.form.apply(game.to_string().as_bytes()),
        game,
        attempt,
    });
    Ok(())
}

impl<G: Clone> Failure<G> {
    fn new(test: &TestGame<G>, attempt: Attempt, passes_others: bool) -> Self {
        Self {
            name: test.name.clone(),
            game: test.game.clone(),
            attempt,
            diagnosis: None,
            findings: Vec::new(),
            shrunk: None,
            explaining_cut_short: None,
            shrinking_cut_short: None,
            text: test.text.clone(),
            passes_others,
            has_another_cause: false,
        }
    }

    /// Puts findings in words. A fault of form has none of these, and keeps its own.
    fn state(&mut self, found: &Findings, parts: &[Part]) {
        if !found.is_empty() {
            self.findings =
                found.statements(parts, self.diagnosis.is_some() && !self.has_another_cause);
        }
    }
}
