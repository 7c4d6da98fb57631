//! What experiments show about any bug, listed or not: when the solver fails, and what it answers.
//!
//! The idea of guessing a condition from failing inputs, and testing it on inputs made for and
//! against it, is that of Alhazen (Kampmann and others, 2020).

mod answers;
mod conditions;

use answers::WrongAnswers;
use conditions::Failures;

use super::description::Description;
use super::judge::{Attempt, Verdict};
use super::lab::{Lab, Seen};
use super::puzzle::Puzzle;
use super::report::Finding;
use crate::fault::Fault;
use crate::game::Part;

/// What was found of each symptom of a failure.
#[derive(Default)]
pub struct Findings(Vec<OfSymptom>);

struct OfSymptom {
    /// The part, if the symptom is a wrong answer.
    part: Option<Part>,
    answers: Option<WrongAnswers>,
    failures: Option<Failures>,
}

impl Findings {
    /// The findings in words, for a puzzle with these parts. Beside a diagnosis, a mere count of
    /// wrong answers says nothing.
    pub fn statements(&self, parts: &[Part], is_diagnosed: bool) -> Vec<Finding> {
        let statements = |OfSymptom { part, answers, failures }: &OfSymptom| {
            let says_more = |found: &&Failures| found.only_when.is_some() || !is_diagnosed;
            let statements = [
                answers.as_ref().map(ToString::to_string),
                failures.as_ref().filter(says_more).map(ToString::to_string),
            ];
            let part = part.filter(|_| parts.len() > 1);
            statements.into_iter().flatten().map(move |statement| Finding { part, statement })
        };
        self.0.iter().flat_map(statements).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Holds each finding to a later game as well, and withdraws one that this contradicts.
    pub fn revise<P: Puzzle>(&mut self, puzzle: &P, seen: &Seen<P::Game>) {
        for OfSymptom { part, answers, failures } in &mut self.0 {
            failures.iter_mut().for_each(|failures| failures.add(puzzle, seen));
            let wrong = seen.attempt.wrong().find(|answer| Some(answer.part) == *part);
            if let Some((part, got)) = wrong.and_then(|answer| Some((answer.part, answer.got?))) {
                answers.take_if(|answers| !answers.add(puzzle, seen, part, got));
            }
        }
    }

    /// Whether a game meets every condition under which the solver was found to fail.
    pub fn could_show_in<P: Puzzle>(&self, puzzle: &P, game: &P::Game) -> bool {
        let mut all = self.0.iter().filter_map(|found| found.failures.as_ref()?.only_when.as_ref());
        all.all(|(own, _)| conditions::conditions(puzzle, game, &[own.part]).contains(own))
    }

    /// Whether the wrong answers to a game are as the others were, if any of them has been described.
    pub fn fit<P: Puzzle>(&self, puzzle: &P, seen: &Seen<P::Game>) -> Option<bool> {
        let fits = self.0.iter().filter_map(|found| {
            let (part, mut signs) = (found.part?, found.answers.as_ref()?.signs().peekable());
            let got = seen.attempt.wrong().find(|answer| answer.part == part)?.got?;
            signs.peek()?;
            let fitting = answers::descriptions(puzzle, seen, part, got);
            Some(signs.any(|sign| *sign == Description::Constant(got) || fitting.contains(sign)))
        });
        fits.reduce(|one, other| one && other)
    }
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
    let mut whens = Vec::new();
    for (index, &symptom) in symptoms.iter().enumerate() {
        let set_aside = lab.runs_left - lab.runs_left.div_ceil(symptoms.len() - index);
        lab.runs_left -= set_aside;
        whens.push(conditions::search(lab, seen, &mut pool, symptom)?);
        lab.runs_left += set_aside;
    }
    let puzzle = lab.judge.puzzle;
    let sum_up = |(symptom, when)| {
        let part = if let Symptom::WrongAnswer(part) = symptom { Some(part) } else { None };
        let answers = part.and_then(|part| answers::describe(puzzle, seen, part));
        OfSymptom { part, answers, failures: conditions::weigh(puzzle, seen, symptom, when) }
    };
    Ok(Findings(symptoms.into_iter().zip(whens).map(sum_up).collect()))
}

/// The number of ways to choose `chosen` of `all`.
fn choose(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|step| all.saturating_sub(step) as f64 / (step + 1) as f64).product()
}
