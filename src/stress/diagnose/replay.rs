//! One game as the models play it. Each plays it once, however often it is asked.

use std::collections::HashMap;

use crate::game::Part;
use crate::stress::lab::Lab;
use crate::stress::models::{ModelId, Models};
use crate::stress::puzzle::{Prediction, Puzzle};

pub struct Replay<'a, P: Puzzle> {
    models: &'a Models<'a, P>,
    game: P::Prepared,
    known: HashMap<ModelId, [Prediction; 2]>,
}

impl<'a, P: Puzzle> Replay<'a, P> {
    pub fn new(lab: &Lab<P>, models: &'a Models<P>, game: &P::Game) -> Self {
        Self { models, game: lab.judge.puzzle.prepare(game), known: HashMap::new() }
    }

    /// What each of some models predicts for a part.
    pub fn predict(&mut self, lab: &Lab<P>, wanted: &[ModelId], part: Part) -> Vec<Prediction> {
        let is_new = |model: &ModelId| !self.known.contains_key(model);
        let new: Vec<_> = wanted.iter().copied().filter(is_new).collect();
        let predictions = self.models.play_all(&new, &self.game, lab.workers, &lab.deadline);
        self.known.extend(new.into_iter().zip(predictions));
        wanted.iter().map(|model| self.known[model][part as usize]).collect()
    }

    pub fn gives(&mut self, lab: &Lab<P>, model: ModelId, part: Part, answer: i128) -> bool {
        self.predict(lab, &[model], part)[0].answer == Some(answer)
    }
}
