//! The hypotheses that may still be true of one part of a solver, and the evidence for each.

use rayon::prelude::*;

use super::hypothesis::{Hypothesis, Prediction};
use super::puzzle::RightAnswers;
use super::verdict::Answer;
use crate::game::Part;
use crate::parallel::Workers;

/// A hypothesis must account for this many different wrong answers, and so must each of two mistakes.
pub const EVIDENCE: usize = 4;

/// So few hypotheses are played sooner than other threads can be woken.
const FEW: usize = 64;

/// A hypothesis that no answer has contradicted.
pub struct Suspect {
    /// Its index in the list of hypotheses.
    pub index: usize,
    /// For each of its mistakes, or else for itself, the different wrong answers that need it.
    pub evidence: Vec<Vec<i128>>,
    /// On how many games it has given the solver's wrong answer.
    pub wrong_games: usize,
    /// How often it has given the solver's answer, and how often it was let off as unsure.
    hits: usize,
    excuses: usize,
}

impl Suspect {
    /// Whether it accounts for some wrong answer.
    pub fn has_evidence(&self) -> bool {
        self.evidence.iter().any(|answers| !answers.is_empty())
    }

    /// How much evidence it has, not counting any beyond what a mistake needs.
    pub fn worth(&self) -> usize {
        self.evidence.iter().map(|answers| answers.len().min(EVIDENCE)).sum()
    }

    /// A hypothesis whose games hardly ever end is never contradicted, and can never be proven either.
    fn is_idle(&self) -> bool {
        self.excuses >= 4 + 3 * self.hits
    }
}

pub struct Suspects<'a, Prepared> {
    pub part: Part,
    hypotheses: &'a [Hypothesis<Prepared>],
    /// The simplest come first.
    pub left: Vec<Suspect>,
}

impl<'a, Prepared: Sync> Suspects<'a, Prepared> {
    pub fn all(hypotheses: &'a [Hypothesis<Prepared>], part: Part) -> Self {
        let suspect = |(index, hypothesis): (usize, &Hypothesis<Prepared>)| Suspect {
            index,
            evidence: vec![Vec::new(); hypothesis.mistakes().len().max(1)],
            wrong_games: 0,
            hits: 0,
            excuses: 0,
        };
        Self { part, hypotheses, left: hypotheses.iter().enumerate().map(suspect).collect() }
    }

    pub fn hypothesis(&self, suspect: &Suspect) -> &'a Hypothesis<Prepared> {
        &self.hypotheses[suspect.index]
    }

    pub fn predict(&self, suspect: &Suspect, game: &Prepared) -> Prediction {
        self.hypothesis(suspect).predict(game, self.part)
    }

    /// Drops those that an answer contradicts, and credits the rest.
    pub fn weigh(
        &mut self,
        game: &Prepared,
        right: &RightAnswers,
        answer: Answer,
        workers: &Workers,
    ) {
        let Some(got) = answer.got else { return };
        let predictions: Vec<Prediction> = if self.left.len() <= FEW {
            self.left.iter().map(|suspect| self.predict(suspect, game)).collect()
        } else {
            workers.install(|| {
                self.left.par_iter().map(|suspect| self.predict(suspect, game)).collect()
            })
        };

        for (mut suspect, predicted) in std::mem::take(&mut self.left).into_iter().zip(predictions)
        {
            // A tie may be broken either way, so one right answer stands for any.
            let is_hit = predicted.answer.is_some_and(|predicted| {
                predicted == got || (answer.is_right() && right.accepts(self.part, predicted))
            });
            let is_of_every_game = self.hypothesis(&suspect).is_of_every_game();
            if is_hit {
                suspect.hits += 1;
                if !answer.is_right() {
                    suspect.wrong_games += 1;
                    for mistake in self.lacking(&suspect, game, got) {
                        suspect.evidence[mistake].push(got);
                    }
                }
            } else if is_of_every_game {
                suspect.excuses += 1;
                if predicted.is_sure || suspect.is_idle() {
                    continue;
                }
            } else if !answer.is_right() {
                continue;
            }
            self.left.push(suspect);
        }
    }

    /// Which of a suspect's mistakes a wrong answer would be new evidence for, while they lack it.
    pub fn lacking(&self, suspect: &Suspect, game: &Prepared, answer: i128) -> Vec<usize> {
        let mistakes = self.hypothesis(suspect).mistakes();
        let is_needed = |position: usize| {
            let without = mistakes.get(position).and_then(|made| made.without);
            without.is_none_or(|other| {
                self.hypotheses[other].predict(game, self.part).answer != Some(answer)
            })
        };
        let is_new = |known: &Vec<i128>| known.len() < EVIDENCE && !known.contains(&answer);
        let positions = 0..suspect.evidence.len();
        positions.filter(|&at| is_new(&suspect.evidence[at]) && is_needed(at)).collect()
    }

    /// Those that account for some wrong answer.
    pub fn with_evidence(&self) -> impl Iterator<Item = &Suspect> {
        self.left.iter().filter(|suspect| suspect.has_evidence())
    }
}
