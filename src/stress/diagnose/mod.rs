//! Names a solver's mistakes, by finding the simplest models that answer as the solver does.
//!
//! Many solvers have separate code for each part, so each failing part has its own candidates: the
//! models that no answer has contradicted. The solver gets the games on which the simplest of those
//! go wrong in a new way, and those on which the candidates differ. A mistake is named only once it
//! has predicted several wrong answers, and only if no other explanation is as simple.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::judge::Verdict;
use super::lab::{Lab, Seen};
use super::models::{Explanation, ModelId, Models};
use super::puzzle::{Mistake, Prediction, Puzzle, RightAnswers};
use super::solver::Ending;
use crate::fault::Fault;
use crate::game::Part;

/// A mistake must account for this many different wrong answers.
const EVIDENCE: usize = 4;

const MOST_MISTAKES: usize = 2;
const BATCH: usize = 4;

/// How many probes are looked through for evidence, and how many of those for a second mistake.
const PROBES: u64 = 240;
const PROBES_FOR_RIVALS: u64 = 48;
const ODD_PROBES: u64 = 90;

/// The models that may be the solver's for one part, the simplest first.
type Candidates = BTreeMap<ModelId, TrackRecord>;

/// How a model has fared so far.
#[derive(Default)]
struct TrackRecord {
    /// The different wrong answers that each of its mistakes accounts for.
    evidence: BTreeMap<Mistake, BTreeSet<i128>>,
    /// How often it has given the solver's answer, and how often it was let off as undetermined.
    hits: usize,
    excuses: usize,
}

impl TrackRecord {
    fn has_evidence(&self) -> bool {
        self.evidence.values().any(|known| !known.is_empty())
    }

    /// A model whose games hardly ever end is never contradicted, and can never be proven either.
    fn is_idle(&self) -> bool {
        self.excuses >= 4 + 3 * self.hits
    }
}

struct Diagnoser<'a, P: Puzzle> {
    models: &'a Models<'a, P>,
    by_part: BTreeMap<Part, Candidates>,
    /// For each part, how many of the games seen have been held against its candidates.
    weighed: BTreeMap<Part, usize>,
    probes: BTreeMap<Probe, Option<ProbeGame<P>>>,
    used: BTreeSet<Probe>,
}

/// A game, and what the models that have played it predict.
struct Replay<P: Puzzle> {
    game: P::Prepared,
    known: HashMap<ModelId, [Prediction; 2]>,
}

impl<P: Puzzle> Replay<P> {
    fn new(puzzle: &P, game: &P::Game) -> Self {
        Self { game: puzzle.prepare(game), known: HashMap::new() }
    }

    fn predictions(
        &mut self,
        models: &Models<P>,
        wanted: &[ModelId],
        lab: &Lab<P>,
    ) -> Vec<[Prediction; 2]> {
        let new: Vec<_> =
            wanted.iter().copied().filter(|model| !self.known.contains_key(model)).collect();
        let predictions = models.play_all(&new, &self.game, lab.workers, &lab.deadline);
        self.known.extend(new.into_iter().zip(predictions));
        wanted.iter().map(|model| self.known[model]).collect()
    }
}

struct ProbeGame<P: Puzzle> {
    game: P::Game,
    replay: Replay<P>,
    right: RightAnswers,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Probe {
    Usual(u64),
    Odd(u64),
}

/// `seen` starts with the failure, then has the first `probed` probes, and gains the further ones.
pub fn diagnose<P: Puzzle>(
    lab: &mut Lab<P>,
    models: &Models<P>,
    seen: &mut Vec<Seen<P::Game>>,
    probed: u64,
) -> Result<Option<Explanation>, Fault> {
    let used = (0..probed).map(Probe::Usual).collect();
    let mut diagnoser = Diagnoser {
        models,
        by_part: BTreeMap::new(),
        weighed: BTreeMap::new(),
        probes: BTreeMap::new(),
        used,
    };
    let mut odd = Vec::new();
    loop {
        diagnoser.weigh(lab, seen, &odd);
        let is_hopeless = seen[0].attempt.verdict == Verdict::Wrong
            && seen[0]
                .attempt
                .wrong()
                .any(|answer| diagnoser.by_part.get(&answer.part).is_none_or(BTreeMap::is_empty));
        let batch =
            if is_hopeless || !lab.is_open() { Vec::new() } else { diagnoser.next_batch(lab) };
        let games =
            batch.iter().filter_map(|probe| Some(diagnoser.probes[probe].as_ref()?.game.clone()));
        match batch.first() {
            None => break,
            Some(Probe::Usual(_)) if odd.is_empty() => seen.extend(lab.run(games)?),
            Some(_) => odd.extend(lab.run(games)?),
        }
    }
    // Every candidate that is left has been weighed against the failure's answers. A crash may
    // have a cause of its own, and does not hide what the wrong answers show.
    let failure = &seen[0].attempt;
    Ok(diagnoser
        .conclusion()
        .filter(|found| failure.verdict != Verdict::Wrong || found.covers(failure)))
}

impl<P: Puzzle> Diagnoser<'_, P> {
    /// Drops the candidates that the new results contradict, and credits the rest.
    fn weigh(&mut self, lab: &Lab<P>, usual: &[Seen<P::Game>], odd: &[Seen<P::Game>]) {
        let mut games = BTreeMap::new();
        let all: Vec<_> = usual.iter().chain(odd).collect();
        // A number from before a crash may be anything, unless the solver always ends so.
        let has_finished = |seen: &Seen<P::Game>| *seen.attempt.ending() == Ending::Finished;
        let always_crashes = !usual.iter().any(has_finished);
        let answer = |seen: &Seen<P::Game>, part| {
            let answer = seen.attempt.answers.iter().find(|answer| answer.part == part).copied();
            answer.filter(|answer| answer.is_right() || has_finished(seen) || always_crashes)
        };
        for &part in lab.judge.solver.parts() {
            let is_wrong = |seen: &&Seen<_>| {
                answer(seen, part).is_some_and(|answer| answer.got.is_some() && !answer.is_right())
            };
            if !self.by_part.contains_key(&part) && usual.iter().any(|seen| is_wrong(&seen)) {
                self.by_part.insert(
                    part,
                    self.models.mistaken().map(|model| (model, TrackRecord::default())).collect(),
                );
            }
            let Some(candidates) = self.by_part.get_mut(&part) else { continue };
            let start = self.weighed.insert(part, all.len()).unwrap_or(0);
            let mut new: Vec<_> = all.iter().copied().enumerate().skip(start).collect();
            // A wrong answer clears far more models than a right one, and a small game does it sooner.
            new.sort_by_key(|(_, seen)| (P::cost(&seen.game).ilog2(), !is_wrong(seen)));
            for (index, seen) in new {
                let Some(got) = answer(seen, part).and_then(|answer| answer.got) else { continue };
                let replay =
                    games.entry(index).or_insert_with(|| Replay::new(lab.judge.puzzle, &seen.game));
                let ids: Vec<_> = candidates.keys().copied().collect();
                let predictions = replay.predictions(self.models, &ids, lab);
                if lab.deadline.is_late() {
                    // What could not be checked must not be named.
                    candidates.retain(|_, _| !is_wrong(&seen));
                    continue;
                }
                for (model, both) in ids.into_iter().zip(predictions) {
                    let predicted = both[part as usize];
                    // A tie may be broken either way, so one right answer stands for any.
                    let both_right = !is_wrong(&seen)
                        && predicted
                            .answer
                            .is_some_and(|answer| seen.attempt.right.accepts(part, answer));
                    let record = candidates.entry(model).or_default();
                    let is_hit = both_right || predicted.answer == Some(got);
                    *if is_hit { &mut record.hits } else { &mut record.excuses } += 1;
                    if !is_hit && (predicted.is_determined || record.is_idle()) {
                        candidates.remove(&model);
                    } else if is_hit && is_wrong(&seen) {
                        for (mistake, rest) in self.models.mistakes(model) {
                            let without =
                                replay.predictions(self.models, &[rest], lab)[0][part as usize];
                            let evidence = record.evidence.entry(mistake).or_default();
                            evidence.extend((without.answer != Some(got)).then_some(got));
                        }
                    }
                }
            }
        }
    }

    /// The next probes to run: for evidence, of an odd shape if need be, and then against rivals.
    fn next_batch(&mut self, lab: &Lab<P>) -> Vec<Probe> {
        let mut batch = Vec::new();
        if self.conclusion().is_none() {
            batch = self.choose(lab, (0..PROBES).map(Probe::Usual), Goal::Evidence);
            if batch.is_empty() {
                batch = self.choose(lab, (0..ODD_PROBES).map(Probe::Odd), Goal::Evidence);
            }
        }
        if batch.is_empty() {
            batch = self.choose(lab, (0..PROBES_FOR_RIVALS).map(Probe::Usual), Goal::Rivals);
        }
        batch
    }

    fn choose(
        &mut self,
        lab: &Lab<P>,
        probes: impl Iterator<Item = Probe>,
        goal: Goal,
    ) -> Vec<Probe> {
        let puzzle = lab.judge.puzzle;
        let mut batch = Vec::new();
        let mut tested = BTreeSet::new();
        let watched: Vec<_> =
            self.by_part.keys().map(|&part| (part, self.watched(part, goal))).collect();
        for probe in probes {
            if batch.len() == BATCH
                || watched.iter().all(|(_, models)| models.is_empty())
                || lab.deadline.is_late()
            {
                break;
            }
            let made = self.probes.entry(probe).or_insert_with(|| {
                let game = match probe {
                    Probe::Usual(number) => puzzle.probe(number),
                    Probe::Odd(number) => puzzle.odd_probe(number),
                }?;
                Some(ProbeGame {
                    replay: Replay::new(puzzle, &game),
                    right: puzzle.right_answers(&game)?,
                    game,
                })
            });
            let Some(ProbeGame { replay, right, .. }) =
                made.as_mut().filter(|_| !self.used.contains(&probe))
            else {
                continue;
            };
            let mut is_useful = false;
            for &(part, ref models) in &watched {
                let all = replay.predictions(self.models, models, lab);
                let sure = || {
                    models
                        .iter()
                        .zip(&all)
                        .filter(|(_, both)| both[part as usize].is_determined)
                        .filter_map(|(&model, both)| Some((model, both[part as usize].answer?)))
                };
                let Some((leader, expected)) = sure().next() else { continue };
                for (model, answer) in sure() {
                    let is_rival = goal == Goal::Rivals
                        || self.models.names(model) != self.models.names(leader);
                    is_useful |= is_rival && answer != expected && tested.insert((part, model));
                    let is_new = |(mistake, rest): (Mistake, ModelId)| {
                        let known = self.by_part[&part][&model].evidence.get(&mistake);
                        known.is_none_or(|known| known.len() < EVIDENCE && !known.contains(&answer))
                            && replay.predictions(self.models, &[rest], lab)[0][part as usize]
                                .answer
                                != Some(answer)
                    };
                    is_useful |= goal == Goal::Evidence
                        && !right.accepts(part, answer)
                        && self.models.mistakes(model).any(is_new);
                }
            }
            if is_useful {
                self.used.insert(probe);
                batch.push(probe);
            }
        }
        batch
    }

    /// The candidates whose predictions decide which probes are worth a run.
    fn watched(&self, part: Part, goal: Goal) -> Vec<ModelId> {
        const MOST: usize = 120;
        let candidates = &self.by_part[&part];
        // A model that has never been sure of an answer is no worse for it, and no better.
        let credited = || {
            candidates.iter().filter(|(_, record)| record.has_evidence()).map(|(&model, _)| model)
        };
        let models: Vec<_> = if credited().next().is_some() {
            credited().collect()
        } else {
            candidates.keys().copied().collect()
        };
        let simplest = models.first().map(|&model| self.models.complexity(model));
        let is_watched = |&model: &ModelId| {
            goal == Goal::Rivals || Some(self.models.complexity(model)) == simplest
        };
        models.into_iter().filter(is_watched).take(MOST).collect()
    }

    /// The one explanation with the fewest mistakes, if each of them has its evidence.
    fn conclusion(&self) -> Option<Explanation> {
        // For each part, the best model for each set of names.
        let options = self.by_part.iter().filter(|(_, candidates)| !candidates.is_empty()).map(
            |(&part, candidates)| {
                let mut best = BTreeMap::<_, (ModelId, usize)>::new();
                for (&model, TrackRecord { evidence, .. }) in
                    candidates.iter().filter(|(_, record)| record.has_evidence())
                {
                    let worth = evidence.values().map(|known| known.len().min(EVIDENCE)).sum();
                    let kept = best.entry(self.models.names(model)).or_insert((model, worth));
                    *kept = if worth > kept.1 { (model, worth) } else { *kept };
                }
                (part, best)
            },
        );
        let mut explanations = vec![(BTreeSet::new(), BTreeMap::new())];
        for (part, best) in options.filter(|(_, best)| !best.is_empty()) {
            let extended = explanations.iter().flat_map(
                |(names, models): &(BTreeSet<Mistake>, BTreeMap<Part, ModelId>)| {
                    best.iter().map(move |(more, &(model, _))| {
                        (names | more, models.clone().into_iter().chain([(part, model)]).collect())
                    })
                },
            );
            explanations = extended
                .filter(|(names, _): &(BTreeSet<_>, _)| names.len() <= MOST_MISTAKES)
                .collect();
        }
        let fewest =
            explanations.iter().map(|(names, _)| names.len()).min().filter(|&fewest| fewest > 0)?;
        explanations.retain(|(names, _)| names.len() == fewest);
        let is_unique = explanations.iter().all(|(names, _)| *names == explanations[0].0);
        let is_proven = |(names, models): &(BTreeSet<Mistake>, BTreeMap<Part, ModelId>)| {
            names.iter().all(|mistake| {
                let known = models
                    .iter()
                    .filter_map(|(part, model)| self.by_part[part][model].evidence.get(mistake));
                known.flatten().collect::<BTreeSet<_>>().len() >= EVIDENCE
            })
        };
        explanations.retain(is_proven);
        let simplest = explanations.into_iter().map(|(_, models)| models).min_by_key(|models| {
            models.values().map(|&model| self.models.complexity(model)).sum::<usize>()
        });
        simplest.filter(|_| is_unique).map(Explanation)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// More wrong answers for the simplest candidates to predict.
    Evidence,
    /// Games on which any two candidates differ.
    Rivals,
}
