//! Where one rejected answer may have come from, with no solver to ask.

use std::time::Duration;

use super::lab::Deadline;
use super::models::{ModelId, Models};
use super::puzzle::{Puzzle, RightAnswers};
use super::report::Diagnosis;
use crate::game::Part;
use crate::parallel::Workers;

const TIME: Duration = Duration::from_secs(10);

/// What is known of one number.
pub struct Trace {
    pub answer: i128,
    /// The parts that it is the right answer to.
    pub right_for: Vec<Part>,
    /// The mistakes that give it, and in which parts, the likeliest first.
    pub mistakes: Vec<(Diagnosis, Vec<Part>)>,
    pub is_cut_short: bool,
}

/// Traces each of some answers to some parts of a game.
pub fn trace<P: Puzzle>(
    puzzle: &P,
    game: &P::Game,
    right: &RightAnswers,
    parts: &[Part],
    answers: &[i128],
    workers: &Workers,
) -> Vec<Trace> {
    let deadline = Deadline::after(TIME);
    let models = Models::new(puzzle, game);
    let all: Vec<ModelId> = models.mistaken().collect();
    let predictions = models.play_all(&all, &puzzle.prepare(game), workers, &deadline);
    let trace = |&answer: &i128| {
        let wrong_for: Vec<_> =
            parts.iter().copied().filter(|&part| !right.accepts(part, answer)).collect();
        let mut mistakes: Vec<(Diagnosis, Vec<Part>)> = Vec::new();
        for (&model, predicted) in all.iter().zip(&predictions) {
            let giving: Vec<_> = wrong_for
                .iter()
                .copied()
                .filter(|&part| predicted[part as usize].answer == Some(answer))
                .collect();
            // So many pairs are tried that some give almost any number, so they come in only as a last resort.
            let is_needless = mistakes
                .first()
                .is_some_and(|(simplest, _)| simplest.mistakes.len() < models.complexity(model));
            if giving.is_empty() || is_needless {
                continue;
            }
            let details = models.details(model).map(String::from).collect();
            let diagnosis =
                Diagnosis { mistakes: models.names(model).into_iter().collect(), details };
            match mistakes.iter_mut().find(|(known, _)| known.mistakes == diagnosis.mistakes) {
                Some((_, parts)) => {
                    *parts = wrong_for
                        .iter()
                        .copied()
                        .filter(|part| parts.contains(part) || giving.contains(part))
                        .collect()
                }
                None => mistakes.push((diagnosis, giving)),
            }
        }
        Trace {
            answer,
            right_for: P::PARTS
                .iter()
                .copied()
                .filter(|&part| right.accepts(part, answer))
                .collect(),
            mistakes,
            is_cut_short: deadline.has_cut(),
        }
    };
    answers.iter().map(trace).collect()
}
