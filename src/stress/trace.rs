//! Where one rejected answer may have come from, with no solver to ask.

use super::lab::{Deadline, TIME};
use super::models::{ModelId, Models};
use super::puzzle::{Puzzle, RightAnswers};
use super::report::Diagnosis;
use crate::game::Part;
use crate::parallel::Workers;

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
        let is_right = |part: &Part| right.accepts(*part, answer);
        let giving = all.iter().zip(&predictions).map(|(&model, predicted)| {
            let gives = |&part: &Part| predicted[part as usize].answer == Some(answer);
            (model, parts.iter().copied().filter(|part| !is_right(part) && gives(part)).collect())
        });
        Trace {
            answer,
            right_for: P::PARTS.iter().copied().filter(is_right).collect(),
            mistakes: simplest(&models, giving),
            is_cut_short: deadline.has_cut(),
        }
    };
    answers.iter().map(trace).collect()
}

/// The mistakes of the simplest models that give an answer in some parts, each named once.
///
/// So many pairs are tried that some give almost any number, so they count only if no one mistake does.
fn simplest<P: Puzzle>(
    models: &Models<P>,
    giving: impl Iterator<Item = (ModelId, Vec<Part>)>,
) -> Vec<(Diagnosis, Vec<Part>)> {
    let mut giving = giving.filter(|(_, parts)| !parts.is_empty()).peekable();
    let least = giving.peek().map(|&(model, _)| models.complexity(model));
    let mut found: Vec<(Diagnosis, Vec<Part>)> = Vec::new();
    for (model, parts) in giving.take_while(|&(model, _)| Some(models.complexity(model)) == least) {
        let mistakes: Vec<_> = models.names(model).into_iter().collect();
        match found.iter_mut().find(|(known, _)| known.mistakes == mistakes) {
            Some((_, known_parts)) => {
                known_parts.extend(parts);
                known_parts.sort();
                known_parts.dedup();
            }
            None => {
                let details = models.details(model).map(String::from).collect();
                found.push((Diagnosis { mistakes, details }, parts));
            }
        }
    }
    found
}
