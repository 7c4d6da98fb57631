//! A closure as a solver.

use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use super::solver::{Ending, Limit, Run, Solver, TestGame};
use crate::fault::Fault;
use crate::game::Part;

/// One answer: an integer of any type, or an `Option` of one.
pub trait IntoAnswer {
    /// The answer, if there is one.
    fn into_answer(self) -> Option<i128>;
}

macro_rules! answers {
    ($($type:ty),*) => {$(
        impl IntoAnswer for $type {
            fn into_answer(self) -> Option<i128> {
                // No score comes near the limit, so an answer beyond it stays wrong.
                Some(i128::try_from(self).unwrap_or(i128::MAX))
            }
        }
    )*};
}
answers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl<T: IntoAnswer> IntoAnswer for Option<T> {
    fn into_answer(self) -> Option<i128> {
        self?.into_answer()
    }
}

/// What a function under test returns: one answer, or two as a pair or an array.
pub trait IntoAnswers {
    /// The answers, in the order of the parts.
    fn into_answers(self) -> Vec<Option<i128>>;
}

impl<T: IntoAnswer> IntoAnswers for T {
    fn into_answers(self) -> Vec<Option<i128>> {
        vec![self.into_answer()]
    }
}

impl<A: IntoAnswer, B: IntoAnswer> IntoAnswers for (A, B) {
    fn into_answers(self) -> Vec<Option<i128>> {
        vec![self.0.into_answer(), self.1.into_answer()]
    }
}

impl<T: IntoAnswer> IntoAnswers for [T; 2] {
    fn into_answers(self) -> Vec<Option<i128>> {
        self.map(T::into_answer).into()
    }
}

pub struct Function<'a, G> {
    pub solve: &'a (dyn Fn(&G) -> Vec<Option<i128>> + Sync),
    pub parts: Vec<Part>,
}

impl<G> Solver<G> for Function<'_, G> {
    fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn is_unattended(&self) -> bool {
        true
    }

    fn run(&self, game: &TestGame<G>, _: Limit) -> Result<Run, Fault> {
        let start = Instant::now();
        let solved = panic::catch_unwind(AssertUnwindSafe(|| (self.solve)(&game.game)));
        let mut run = Run { time: start.elapsed(), ..Run::default() };
        match solved {
            Ok(all) if all.len() > self.parts.len() => {
                run.answers = self.parts.iter().map(|&part| all[part as usize]).collect();
            }
            Ok(answers) => run.answers = answers,
            Err(panic) => {
                let literal = panic.downcast_ref::<&str>().map(ToString::to_string);
                let reason = literal.or_else(|| panic.downcast_ref::<String>().cloned());
                run.ending = Ending::Crashed { status: "panicked".to_owned(), reason };
            }
        }
        Ok(run)
    }
}
