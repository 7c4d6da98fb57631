//! The models that may still be the solver's, and the evidence that each has gathered.

use std::collections::{BTreeMap, BTreeSet};

use super::replay::Replay;
use crate::game::Part;
use crate::stress::judge::{Answer, Attempt};
use crate::stress::lab::{Lab, Seen};
use crate::stress::models::{ModelId, Models};
use crate::stress::puzzle::{Mistake, Puzzle};
use crate::stress::solver::Ending;

/// A mistake must account for this many different wrong answers.
pub const EVIDENCE: usize = 4;

/// How a model has fared so far.
#[derive(Default)]
pub struct TrackRecord {
    /// The different wrong answers that each of its mistakes accounts for.
    pub evidence: BTreeMap<Mistake, BTreeSet<i128>>,
    /// How often it has given the solver's answer, and how often it was let off as undetermined.
    hits: usize,
    excuses: usize,
}

impl TrackRecord {
    /// Whether one more wrong answer would add to the case for a mistake.
    pub fn lacks(&self, mistake: Mistake, answer: i128) -> bool {
        let known = self.evidence.get(&mistake);
        known.is_none_or(|known| known.len() < EVIDENCE && !known.contains(&answer))
    }

    /// How much evidence it has, not counting any beyond what a mistake needs.
    pub fn worth(&self) -> usize {
        self.evidence.values().map(|known| known.len().min(EVIDENCE)).sum()
    }

    /// A model whose games hardly ever end is never contradicted, and can never be proven either.
    fn is_idle(&self) -> bool {
        self.excuses >= 4 + 3 * self.hits
    }
}

/// The models that may be the solver's for one part.
pub struct Candidates {
    /// The simplest come first.
    pub records: BTreeMap<ModelId, TrackRecord>,
    /// How many of the games seen have been held against them.
    weighed: usize,
}

impl Candidates {
    fn all<P: Puzzle>(models: &Models<P>) -> Self {
        let records = models.mistaken().map(|model| (model, TrackRecord::default())).collect();
        Self { records, weighed: 0 }
    }

    /// Those that account for some wrong answer.
    pub fn credited(&self) -> impl Iterator<Item = (ModelId, &TrackRecord)> {
        let all = self.records.iter().map(|(&model, record)| (model, record));
        all.filter(|(_, record)| record.worth() > 0)
    }

    /// Drops those that one of an attempt's answers contradicts, and credits the rest.
    fn weigh<P: Puzzle>(
        &mut self,
        lab: &Lab<P>,
        models: &Models<P>,
        replay: &mut Replay<P>,
        attempt: &Attempt,
        answer: Answer,
    ) {
        let (part, Some(got)) = (answer.part, answer.got) else { return };
        let left: Vec<_> = self.records.keys().copied().collect();
        let predictions = replay.predict(lab, &left, part);
        if lab.deadline.is_late() {
            // What could not be checked must not be named.
            self.records.retain(|_, _| answer.is_right());
            return;
        }
        // A tie may be broken either way, so one right answer stands for any.
        let agrees = |own| own == got || answer.is_right() && attempt.right.accepts(part, own);
        for (model, predicted) in left.into_iter().zip(predictions) {
            let record = self.records.entry(model).or_default();
            let is_hit = predicted.answer.is_some_and(agrees);
            *if is_hit { &mut record.hits } else { &mut record.excuses } += 1;
            if !is_hit && (predicted.is_determined || record.is_idle()) {
                self.records.remove(&model);
            } else if is_hit && !answer.is_right() {
                for (mistake, rest) in models.mistakes(model) {
                    let is_needed = !replay.gives(lab, rest, part, got);
                    record.evidence.entry(mistake).or_default().extend(is_needed.then_some(got));
                }
            }
        }
    }
}

/// The candidates of each part that the solver has got wrong.
pub struct Suspects<'a, P: Puzzle> {
    pub models: &'a Models<'a, P>,
    pub by_part: BTreeMap<Part, Candidates>,
}

impl<'a, P: Puzzle> Suspects<'a, P> {
    pub fn new(models: &'a Models<P>) -> Self {
        Self { models, by_part: BTreeMap::new() }
    }

    pub fn has_any(&self, part: Part) -> bool {
        self.by_part.get(&part).is_some_and(|candidates| !candidates.records.is_empty())
    }

    /// Holds the results that are new against the candidates. Only a usual game makes a part suspect.
    pub fn weigh(&mut self, lab: &Lab<P>, usual: &[Seen<P::Game>], odd: &[Seen<P::Game>]) {
        let models = self.models;
        let mut replays = BTreeMap::new();
        let has_finished = |seen: &Seen<P::Game>| *seen.attempt.ending() == Ending::Finished;
        let always_crashes = !usual.iter().any(has_finished);
        for &part in lab.judge.solver.parts() {
            // A number from before a crash may be anything, unless the solver always ends so.
            let trusted = |seen: &Seen<P::Game>| {
                let answer = *seen.attempt.answers.iter().find(|answer| answer.part == part)?;
                let is_trusted = answer.is_right() || has_finished(seen) || always_crashes;
                (answer.got.is_some() && is_trusted).then_some(answer)
            };
            if usual.iter().filter_map(trusted).all(|answer| answer.is_right())
                && !self.by_part.contains_key(&part)
            {
                continue;
            }
            let candidates = self.by_part.entry(part).or_insert_with(|| Candidates::all(models));
            let new = usual.iter().chain(odd).enumerate().skip(candidates.weighed);
            let mut new: Vec<_> =
                new.filter_map(|(index, seen)| Some((index, seen, trusted(seen)?))).collect();
            candidates.weighed = usual.len() + odd.len();
            // A wrong answer clears far more models than a right one, and a small game does it sooner.
            new.sort_by_key(|(_, seen, answer)| (P::cost(&seen.game).ilog2(), answer.is_right()));
            for (index, Seen { game, attempt }, answer) in new {
                let replay = replays.entry(index).or_insert_with(|| Replay::new(lab, models, game));
                candidates.weigh(lab, models, replay, attempt, answer);
            }
        }
    }
}
