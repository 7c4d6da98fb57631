//! What experiments show about any bug, listed or not: when the solver fails, and what it answers.
//!
//! The idea of guessing a condition from failing inputs, and testing it on inputs made for and
//! against it, is that of Alhazen (Kampmann and others, 2020).

mod answers;
mod conditions;

pub use answers::descriptions;

use super::judge::{Attempt, Verdict};
use super::lab::{Lab, Seen};
use super::puzzle::Puzzle;
use super::report::Finding;
use crate::fault::Fault;
use crate::game::Part;

/// What was found, and what a smaller game must share if it is to show the same bug.
#[derive(Default)]
pub struct Findings {
    pub statements: Vec<Finding>,
    pub conditions: Vec<(Part, String)>,
    /// For a part, descriptions of which one must fit its wrong answer.
    pub descriptions: Vec<(Part, Vec<String>)>,
}

/// One way to fail, of which the experiments look for more.
#[derive(Clone, Copy)]
enum Symptom {
    WrongAnswer(Part),
    Verdict(Verdict),
}

impl Symptom {
    /// Whether an attempt has it, unless the attempt failed in some other way and so cannot tell.
    fn is_in(self, attempt: &Attempt) -> Option<bool> {
        match self {
            Self::WrongAnswer(part) => {
                let answer = attempt.answers.iter().find(|answer| answer.part == part)?;
                answer.got.map(|_| !answer.is_right())
            }
            Self::Verdict(verdict) if attempt.verdict == verdict => Some(true),
            Self::Verdict(_) => {
                matches!(attempt.verdict, Verdict::Pass | Verdict::Wrong).then_some(false)
            }
        }
    }
}

/// `seen` starts with the failure, and gains the further experiments.
pub fn find<P: Puzzle>(lab: &mut Lab<P>, seen: &mut Vec<Seen<P::Game>>) -> Result<Findings, Fault> {
    let failure = seen[0].attempt.clone();
    let wrong = failure
        .wrong()
        .filter(|answer| answer.got.is_some())
        .map(|answer| Symptom::WrongAnswer(answer.part));
    let other = (failure.verdict != Verdict::Wrong).then_some(Symptom::Verdict(failure.verdict));
    let symptoms: Vec<_> = other.into_iter().chain(wrong).collect();
    let mut pool = conditions::Pool::new(lab.judge.puzzle);
    let mut found = Findings::default();
    let mut whens = Vec::new();
    for (index, &symptom) in symptoms.iter().enumerate() {
        let set_aside = lab.runs_left - lab.runs_left.div_ceil(symptoms.len() - index);
        lab.runs_left -= set_aside;
        whens.push(conditions::search(lab, seen, &mut pool, symptom)?);
        lab.runs_left += set_aside;
    }
    for (&symptom, when) in symptoms.iter().zip(whens) {
        let part = if let Symptom::WrongAnswer(part) = symptom { Some(part) } else { None };
        let what = part.and_then(|part| answers::describe(lab, seen, part));
        let (statement, condition) =
            conditions::tell(lab.judge.puzzle, seen, symptom, when).unzip();
        found.conditions.extend(condition.flatten());
        if let Some((part, (statement, descriptions))) = part.zip(what) {
            found.statements.push(Finding { part: Some(part), statement });
            found.descriptions.extend((!descriptions.is_empty()).then_some((part, descriptions)));
        }
        found.statements.extend(statement.map(|statement| Finding { part, statement }));
    }
    if P::PARTS.len() == 1 {
        found.statements.iter_mut().for_each(|finding| finding.part = None);
    }
    Ok(found)
}

/// The number of ways to choose `chosen` of `all`.
fn choose(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|step| all.saturating_sub(step) as f64 / (step + 1) as f64).product()
}
