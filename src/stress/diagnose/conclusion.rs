//! Settles on an explanation: the only one with the fewest mistakes, once each has its evidence.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{Candidates, EVIDENCE, Suspects};
use crate::game::Part;
use crate::stress::models::{Explanation, ModelId, Models};
use crate::stress::puzzle::{Mistake, Puzzle};

const MOST_MISTAKES: usize = 2;

/// A model for each of some parts, and the mistakes that they make between them.
#[derive(Clone, Default)]
struct Theory {
    mistakes: BTreeSet<Mistake>,
    models: BTreeMap<Part, ModelId>,
}

pub fn conclude<P: Puzzle>(suspects: &Suspects<P>) -> Option<Explanation> {
    let mut theories = theories(suspects);
    let fewest = theories.iter().map(|theory| theory.mistakes.len()).min()?;
    theories.retain(|theory| theory.mistakes.len() == fewest);
    if fewest == 0 || theories.iter().any(|theory| theory.mistakes != theories[0].mistakes) {
        return None;
    }
    let complexity = |theory: &Theory| -> usize {
        theory.models.values().map(|&model| suspects.models.complexity(model)).sum()
    };
    let proven = theories.into_iter().filter(|theory| is_proven(theory, suspects));
    Some(Explanation(proven.min_by_key(complexity)?.models))
}

/// Every way to take one model for each part that has any, with few enough mistakes in all.
fn theories<P: Puzzle>(suspects: &Suspects<P>) -> Vec<Theory> {
    let mut theories = vec![Theory::default()];
    for (&part, candidates) in &suspects.by_part {
        let best = best_by_mistakes(candidates, suspects.models);
        if best.is_empty() {
            continue;
        }
        for theory in std::mem::take(&mut theories) {
            for (mistakes, &(model, _)) in &best {
                let mut longer = theory.clone();
                longer.mistakes.extend(mistakes);
                longer.models.insert(part, model);
                theories.extend((longer.mistakes.len() <= MOST_MISTAKES).then_some(longer));
            }
        }
    }
    theories
}

/// For each set of mistakes, the first of the models with the most evidence, and how much that is.
fn best_by_mistakes<P: Puzzle>(
    candidates: &Candidates,
    models: &Models<P>,
) -> BTreeMap<BTreeSet<Mistake>, (ModelId, usize)> {
    let mut best = BTreeMap::new();
    for (model, record) in candidates.credited() {
        let kept = best.entry(models.names(model)).or_insert((model, 0));
        if record.worth() > kept.1 {
            *kept = (model, record.worth());
        }
    }
    best
}

fn is_proven<P: Puzzle>(theory: &Theory, suspects: &Suspects<P>) -> bool {
    let records = theory.models.iter().map(|(part, model)| &suspects.by_part[part].records[model]);
    theory.mistakes.iter().all(|mistake| {
        let answers = records.clone().filter_map(|record| record.evidence.get(mistake)).flatten();
        answers.collect::<BTreeSet<_>>().len() >= EVIDENCE
    })
}
