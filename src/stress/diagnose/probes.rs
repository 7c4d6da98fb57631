//! Chooses the games that are worth a run of the solver, by what the candidates predict for them.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{Candidates, Suspects};
use super::conclusion::conclude;
use super::replay::Replay;
use crate::game::Part;
use crate::stress::lab::Lab;
use crate::stress::models::{ModelId, Models};
use crate::stress::puzzle::{Puzzle, RightAnswers};

const BATCH: usize = 4;
const MOST_WATCHED: usize = 120;

/// Where probes are looked for, until some are found: their kind, how many of them, and for what.
const SEARCHES: [(Numbering, u64, Goal); 3] = [
    (Probe::Usual, 240, Goal::Evidence),
    (Probe::Odd, 90, Goal::Evidence),
    (Probe::Usual, 48, Goal::Rivals),
];

type Numbering = fn(u64) -> Probe;

/// A game by its number, among those of the usual shape or of odd ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Probe {
    Usual(u64),
    Odd(u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// More wrong answers for the simplest candidates to predict.
    Evidence,
    /// Games on which any two candidates differ.
    Rivals,
}

pub struct Probes<'a, P: Puzzle> {
    made: BTreeMap<Probe, Option<ProbeGame<'a, P>>>,
    used: BTreeSet<Probe>,
}

impl<'a, P: Puzzle> Probes<'a, P> {
    /// The probes that are left once so many usual ones have been run.
    pub fn after(probed: u64) -> Self {
        Self { made: BTreeMap::new(), used: (0..probed).map(Probe::Usual).collect() }
    }

    pub fn games(&self, batch: &[Probe]) -> impl Iterator<Item = P::Game> {
        batch.iter().filter_map(|probe| Some(self.made[probe].as_ref()?.game.clone()))
    }

    pub fn next_batch(&mut self, lab: &Lab<P>, suspects: &Suspects<'a, P>) -> Vec<Probe> {
        let needs_evidence = conclude(suspects).is_none();
        (SEARCHES.into_iter().filter(|&(.., goal)| goal == Goal::Rivals || needs_evidence))
            .map(|(probe, count, goal)| self.choose(lab, suspects, (0..count).map(probe), goal))
            .find(|batch| !batch.is_empty())
            .unwrap_or_default()
    }

    fn choose(
        &mut self,
        lab: &Lab<P>,
        suspects: &Suspects<'a, P>,
        probes: impl Iterator<Item = Probe>,
        goal: Goal,
    ) -> Vec<Probe> {
        let models = suspects.models;
        let mut watches: Vec<_> = (suspects.by_part.iter())
            .map(|(&part, candidates)| Watch::new(models, part, candidates, goal))
            .filter(|watch| !watch.watched.is_empty())
            .collect();
        let mut batch = Vec::new();
        for probe in probes {
            if batch.len() == BATCH || watches.is_empty() || lab.deadline.is_late() {
                break;
            }
            let made = self.made.entry(probe).or_insert_with(|| ProbeGame::new(lab, models, probe));
            let Some(game) = made.as_mut().filter(|_| !self.used.contains(&probe)) else {
                continue;
            };
            // Every watch must see the game, to note which rivals it tests.
            if watches.iter_mut().fold(false, |any, watch| watch.wants(lab, game) | any) {
                self.used.insert(probe);
                batch.push(probe);
            }
        }
        batch
    }
}

struct ProbeGame<'a, P: Puzzle> {
    game: P::Game,
    replay: Replay<'a, P>,
    right: RightAnswers,
}

impl<'a, P: Puzzle> ProbeGame<'a, P> {
    fn new(lab: &Lab<P>, models: &'a Models<P>, probe: Probe) -> Option<Self> {
        let puzzle = lab.judge.puzzle;
        let game = match probe {
            Probe::Usual(number) => puzzle.probe(number),
            Probe::Odd(number) => puzzle.odd_probe(number),
        }?;
        let right = puzzle.right_answers(&game)?;
        Some(Self { replay: Replay::new(lab, models, &game), right, game })
    }
}

/// The candidates of one part whose predictions decide which probes go into a batch.
struct Watch<'a, P: Puzzle> {
    models: &'a Models<'a, P>,
    part: Part,
    candidates: &'a Candidates,
    goal: Goal,
    watched: Vec<ModelId>,
    /// The rivals that the batch already sets against the leader.
    tested: BTreeSet<ModelId>,
}

impl<'a, P: Puzzle> Watch<'a, P> {
    fn new(models: &'a Models<P>, part: Part, candidates: &'a Candidates, goal: Goal) -> Self {
        let mut watched: Vec<_> = candidates.credited().map(|(model, _)| model).collect();
        // A model that has never been sure of an answer is no worse for it, and no better.
        if watched.is_empty() {
            watched.extend(candidates.records.keys());
        }
        let simplest = watched.first().map(|&model| models.complexity(model));
        watched.retain(|&model| goal == Goal::Rivals || Some(models.complexity(model)) == simplest);
        watched.truncate(MOST_WATCHED);
        Self { models, part, candidates, goal, watched, tested: BTreeSet::new() }
    }

    /// Whether a game tells a new rival from the leader, or could give some mistake new evidence.
    fn wants(&mut self, lab: &Lab<P>, ProbeGame { replay, right, .. }: &mut ProbeGame<P>) -> bool {
        let Self { models, part, goal, .. } = *self;
        let sure: Vec<_> = (self.watched.iter().zip(replay.predict(lab, &self.watched, part)))
            .filter(|(_, predicted)| predicted.is_determined)
            .filter_map(|(&model, predicted)| Some((model, predicted.answer?)))
            .collect();
        let Some(&(leader, expected)) = sure.first() else { return false };
        let mut is_wanted = false;
        for (model, answer) in sure {
            let is_rival = goal == Goal::Rivals || models.names(model) != models.names(leader);
            is_wanted |= is_rival && answer != expected && self.tested.insert(model);
            is_wanted |= goal == Goal::Evidence
                && !right.accepts(part, answer)
                && models.mistakes(model).any(|(mistake, rest)| {
                    self.candidates.records[&model].lacks(mistake, answer)
                        && !replay.gives(lab, rest, part, answer)
                });
        }
        is_wanted
    }
}
