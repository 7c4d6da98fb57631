//! Every model of a mistaken solver: each variant of each mistake, and each pair of those. An
//! explanation is the models that a diagnosis has settled on.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::judge::{Answer, Attempt, Verdict};
use super::lab::{Deadline, Seen};
use super::puzzle::{Mistake, Mistakes, Prediction, Puzzle, Variant};
use super::report::Diagnosis;
use crate::game::Part;
use crate::parallel::Workers;

/// On a game of more cells than this, only the commoner variants are tried, and no pairs.
const LARGEST_FOR_ALL: usize = 50_000;
const COMMONER_VARIANTS: usize = 128;

/// So few models are played sooner than other threads can be woken.
const FEW: usize = 8;

pub struct Models<'a, P: Mistakes> {
    puzzle: &'a P,
    variants: Vec<Variant<P::Loop>>,
    /// The right solver, then each variant in order, then the pairs.
    all: Vec<Model<P::Loop>>,
}

struct Model<Loop> {
    choices: Loop,
    /// The variants that it is made of.
    made_of: Vec<usize>,
}

/// A model, by its place among the [`Models`]. A simpler and commoner one is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelId(usize);

impl ModelId {
    pub const RIGHT: Self = Self(0);
}

impl<'a, P: Mistakes> Models<'a, P> {
    pub fn new(puzzle: &'a P, like: &P::Game) -> Self {
        let is_small = P::cost(like) <= LARGEST_FOR_ALL;
        let mut variants = puzzle.variants(like);
        if !is_small {
            variants.truncate(COMMONER_VARIANTS);
        }
        let apply = |order: &[usize]| {
            let mut choices = P::Loop::default();
            order.iter().for_each(|&variant| (variants[variant].change)(&mut choices));
            choices
        };
        let model = |made_of: Vec<usize>| Model { choices: apply(&made_of), made_of };
        let mut all: Vec<_> = [Vec::new()]
            .into_iter()
            .chain((0..variants.len()).map(|one| vec![one]))
            .map(model)
            .collect();
        let combining: Vec<_> =
            (0..variants.len()).filter(|&one| is_small && variants[one].combines).collect();
        for (index, &one) in combining.iter().enumerate() {
            for &other in combining[..index]
                .iter()
                .filter(|&&other| variants[other].mistake != variants[one].mistake)
            {
                // Two changes to the same choice cannot both be made.
                let pair = model(vec![other, one]);
                let is_both =
                    [one, other].iter().all(|&half| pair.choices != all[half + 1].choices);
                all.extend((is_both && pair.choices == apply(&[one, other])).then_some(pair));
            }
        }
        Self { puzzle, variants, all }
    }

    /// Every model that makes some mistake, the simplest first.
    pub fn mistaken(&self) -> impl Iterator<Item = ModelId> + use<P> {
        (1..self.all.len()).map(ModelId)
    }

    /// How many mistakes a model makes.
    pub fn complexity(&self, model: ModelId) -> usize {
        self.all[model.0].made_of.len()
    }

    /// Each mistake of a model, with the model that is left without it.
    pub fn mistakes(&self, model: ModelId) -> impl Iterator<Item = (Mistake, ModelId)> {
        let made_of = &self.all[model.0].made_of;
        made_of.iter().map(move |&one| {
            let rest = made_of.iter().find(|&&other| other != one);
            (self.variants[one].mistake, rest.map_or(ModelId::RIGHT, |&other| ModelId(other + 1)))
        })
    }

    #[cfg(test)]
    pub fn combines(&self, model: ModelId) -> bool {
        self.all[model.0].made_of.iter().all(|&one| self.variants[one].combines)
    }

    pub fn names(&self, model: ModelId) -> BTreeSet<Mistake> {
        self.mistakes(model).map(|(mistake, _)| mistake).collect()
    }

    pub fn details(&self, model: ModelId) -> impl Iterator<Item = &str> {
        self.all[model.0].made_of.iter().filter_map(|&one| self.variants[one].detail.as_deref())
    }

    pub fn play(&self, model: ModelId, game: &P::Prepared, deadline: &Deadline) -> [Prediction; 2] {
        match deadline.is_late() {
            true => Default::default(),
            false => self.puzzle.play(game, &self.all[model.0].choices, &|| deadline.is_late()),
        }
    }

    /// Plays a game with many models, in parallel.
    pub fn play_all(
        &self,
        models: &[ModelId],
        game: &P::Prepared,
        workers: &Workers,
        deadline: &Deadline,
    ) -> Vec<[Prediction; 2]> {
        if models.len() < FEW {
            return models.iter().map(|&model| self.play(model, game, deadline)).collect();
        }
        workers
            .install(|| models.par_iter().map(|&model| self.play(model, game, deadline)).collect())
    }
}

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
        Seen { game, attempt }: &Seen<P::Game>,
        deadline: &Deadline,
    ) -> bool {
        let game = models.puzzle.prepare(game);
        let predict = |part| self.predict(models, &game, part, deadline);
        let gives =
            |answer: &Answer| predict(answer.part).is_some_and(|own| allows(own, answer.got));
        let is_open = |&part: &Part| predict(part).is_some_and(|own| !own.is_determined);
        let fits = match attempt.verdict {
            Verdict::Wrong => attempt.wrong().all(gives),
            _ => {
                self.0.keys().any(is_open)
                    || attempt.wrong().any(|answer| answer.got.is_some() && gives(answer))
            }
        };
        fits && !deadline.is_late()
    }
}

fn allows(predicted: Prediction, got: Option<i128>) -> bool {
    !predicted.is_determined || predicted.answer == got
}
