//! The models that a diagnosis has settled on.

use std::collections::{BTreeMap, BTreeSet};

use super::judge::{Attempt, Verdict};
use super::lab::Deadline;
use super::mistake::Prediction;
use super::models::{ModelId, Models};
use super::puzzle::Puzzle;
use super::report::Diagnosis;
use crate::game::Part;

/// A model for each part that the solver gets wrong.
#[derive(Clone)]
pub struct Explanation(pub BTreeMap<Part, ModelId>);

impl Explanation {
    pub fn diagnosis<P: Puzzle>(&self, models: &Models<P>) -> Diagnosis {
        let mistakes: BTreeSet<_> =
            self.0.values().flat_map(|&model| models.names(model)).collect();
        let details: BTreeSet<_> =
            self.0.values().flat_map(|&model| models.details(model)).collect();
        Diagnosis {
            mistakes: mistakes.into_iter().collect(),
            details: details.into_iter().map(String::from).collect(),
        }
    }

    /// What it predicts for a part, if it has a model for that.
    pub fn predict<P: Puzzle>(
        &self,
        models: &Models<P>,
        game: &P::Prepared,
        part: Part,
        deadline: &Deadline,
    ) -> Option<Prediction> {
        Some(models.play(*self.0.get(&part)?, game, deadline)[part as usize])
    }

    /// Whether it has a model for each part that an attempt gets wrong.
    pub fn covers(&self, attempt: &Attempt) -> bool {
        attempt.wrong().all(|answer| self.0.contains_key(&answer.part))
    }

    /// Whether it accounts for every answer of a failure.
    pub fn explains<P: Puzzle>(
        &self,
        models: &Models<P>,
        game: &P::Prepared,
        attempt: &Attempt,
        deadline: &Deadline,
    ) -> bool {
        let predict = |part| self.predict(models, game, part, deadline);
        match attempt.verdict {
            Verdict::Wrong => attempt.wrong().all(|answer| {
                predict(answer.part).is_some_and(|predicted| allows(predicted, answer.got))
            }),
            _ => self
                .0
                .keys()
                .filter_map(|&part| predict(part))
                .any(|predicted| !predicted.is_determined),
        }
    }
}

fn allows(predicted: Prediction, got: Option<i128>) -> bool {
    !predicted.is_determined || predicted.answer == got
}
