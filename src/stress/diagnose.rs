//! Names a solver's mistake, by finding the one model that answers as the solver does.
//!
//! Every model that explains the failing game is a candidate. The solver then gets games on which
//! the candidates differ, or go wrong in a new way, until one name has predicted enough.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::judge::{Attempt, Judge, Verdict};
use crate::fault::Fault;
use crate::game::{Mistake, Part, Prediction, Puzzle, RightAnswers};

/// A model must have predicted this many different wrong answers.
const EVIDENCE: usize = 4;

/// The solver gets this many probes whatever they show, to catch models that fail too seldom.
const OPENING_PROBES: u64 = 2;
const PROBES: u64 = 240;

/// A mistake, in the code for some of the parts.
pub struct Candidate<'a, Game> {
    pub mistake: &'a Mistake<Game>,
    /// A bit for each part that it affects.
    parts: usize,
    predicted: BTreeSet<u128>,
}

/// What a candidate would answer to each part, or `None` where it would be right.
type Predictions = Vec<Option<Prediction>>;

impl<Game> Candidate<'_, Game> {
    pub fn predict(&self, game: &Game) -> Predictions {
        self.restrict(&(self.mistake.play)(game))
    }

    fn restrict(&self, guesses: &[Prediction]) -> Predictions {
        guesses
            .iter()
            .enumerate()
            .map(|(part, &guess)| (self.parts >> part & 1 == 1).then_some(guess))
            .collect()
    }

    /// Whether this mistake accounts for a failure.
    pub fn explains(&self, game: &Game, attempt: &Attempt) -> bool {
        attempt.verdict != Verdict::Pass && fits(&self.predict(game), attempt)
    }
}

fn fits(prediction: &Predictions, attempt: &Attempt) -> bool {
    if !matches!(attempt.verdict, Verdict::Pass | Verdict::Wrong) {
        return prediction.iter().flatten().any(|guess| !guess.is_determined);
    }
    attempt.answers.iter().all(|answer| match prediction[answer.part as usize] {
        Some(guess) => {
            !guess.is_determined
                || guess.score.and_then(|score| score.try_into().ok()) == answer.got
        }
        None => answer.is_right(),
    })
}

/// The wrong answers that a prediction is sure of, among the given parts.
pub fn wrong_answers(prediction: &Predictions, right: &RightAnswers, parts: &[Part]) -> Vec<u128> {
    let wrong = |&part: &Part| {
        prediction[part as usize]
            .filter(|guess| guess.is_determined)?
            .score
            .filter(|score| !right.0[part as usize].contains(score))
    };
    parts.iter().filter_map(wrong).collect()
}

pub fn diagnose<'a, P: Puzzle>(
    judge: &Judge<P>,
    mistakes: &'a [Mistake<P::Game>],
    (game, attempt): (&P::Game, &Attempt),
    deadline: Instant,
) -> Result<Option<Candidate<'a, P::Game>>, Fault> {
    let scopes = |mistake| {
        (1..1 << P::PARTS.len()).rev().map(move |parts| Candidate {
            mistake,
            parts,
            predicted: BTreeSet::new(),
        })
    };
    let mut candidates: Vec<_> = mistakes.iter().flat_map(scopes).collect();
    let predictions = predict_all(&candidates, game);
    sift(&mut candidates, predictions, attempt, judge.solver.parts());

    for number in 0..PROBES {
        let is_settled =
            number >= OPENING_PROBES && sole_name(&candidates) && candidates.iter().any(is_proven);
        if candidates.is_empty() || is_settled || Instant::now() > deadline {
            break;
        }
        let Some(probe) = judge.puzzle.probe(number) else { continue };
        let Some(right) = judge.puzzle.right_answers(&probe) else { continue };
        let predictions = predict_all(&candidates, &probe);
        let wrong: Vec<_> = predictions
            .iter()
            .map(|prediction| wrong_answers(prediction, &right, judge.solver.parts()))
            .collect();
        let is_new = |(candidate, wrong): (&Candidate<_>, &Vec<u128>)| {
            !is_proven(candidate) && wrong.iter().any(|w| !candidate.predicted.contains(w))
        };
        // A candidate that is not sure of its answers cannot be cleared by this probe.
        let is_sure = |prediction: &Predictions| {
            judge
                .solver
                .parts()
                .iter()
                .all(|&part| prediction[part as usize].is_none_or(|guess| guess.is_determined))
        };
        let sure: BTreeSet<_> = predictions
            .iter()
            .zip(&wrong)
            .filter(|(p, _)| is_sure(p))
            .map(|(_, wrong)| wrong)
            .collect();
        let tells_apart = !sole_name(&candidates) && sure.len() > 1;
        if number < OPENING_PROBES || tells_apart || candidates.iter().zip(&wrong).any(is_new) {
            // A run that is cut off by the deadline says nothing about the solver.
            let attempt = judge
                .attempt(&probe, &|| Instant::now() > deadline)?
                .filter(|_| Instant::now() <= deadline);
            attempt.inspect(|attempt| {
                sift(&mut candidates, predictions, attempt, judge.solver.parts())
            });
        }
    }
    candidates.retain(is_proven);
    Ok(if sole_name(&candidates) { candidates.into_iter().next() } else { None })
}

/// Plays each model once, however many candidates share it.
fn predict_all<Game>(candidates: &[Candidate<Game>], game: &Game) -> Vec<Predictions> {
    let mut played = BTreeMap::new();
    let mut predict = |candidate: &Candidate<Game>| {
        candidate.restrict(
            played
                .entry(std::ptr::from_ref(candidate.mistake))
                .or_insert_with(|| (candidate.mistake.play)(game)),
        )
    };
    candidates.iter().map(&mut predict).collect()
}

/// Clears the candidates that an attempt contradicts, and credits the rest.
fn sift<Game>(
    candidates: &mut Vec<Candidate<Game>>,
    predictions: Vec<Predictions>,
    attempt: &Attempt,
    parts: &[Part],
) {
    let mut predictions = predictions.into_iter();
    candidates.retain_mut(|candidate| {
        let prediction = predictions.next().expect("each candidate has a prediction");
        if attempt.verdict == Verdict::Wrong {
            candidate.predicted.extend(wrong_answers(&prediction, &attempt.right, parts));
        }
        fits(&prediction, attempt)
    });
}

fn is_proven<Game>(candidate: &Candidate<Game>) -> bool {
    candidate.predicted.len() >= EVIDENCE
}

fn sole_name<Game>(candidates: &[Candidate<Game>]) -> bool {
    candidates.iter().all(|candidate| candidate.mistake.name == candidates[0].mistake.name)
}
