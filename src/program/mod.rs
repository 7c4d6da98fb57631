//! Someone's program as a solver under test: its process, how it is fed and how it is read.

mod answers;
mod launcher;
pub mod preflight;
mod process;
pub mod transcript;

pub use launcher::Launcher;
use regex::Regex;

use crate::fault::Fault;
use crate::game::{Part, RightAnswers};
use crate::stress::{Ending, Run, SolverUnderTest, TestGame};

pub struct Program {
    pub launcher: Launcher,
    pub pattern: Option<Regex>,
    pub parts: Vec<Part>,
}

impl Program {
    /// The last numbers are the answers, unless a pattern has picked out one for every part.
    fn match_up(&self, numbers: &[i128], right: &RightAnswers) -> Vec<Option<i128>> {
        let last = &numbers[numbers.len().saturating_sub(self.parts.len())..];
        let has_every_part = self.pattern.is_some() && numbers.len() == right.0.len();
        let answer = |(position, &part): (usize, &Part)| {
            if has_every_part { numbers.get(part as usize) } else { last.get(position) }.copied()
        };
        self.parts.iter().enumerate().map(answer).collect()
    }
}

impl<G> SolverUnderTest<G> for Program {
    fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn run(&self, game: &TestGame<G>, is_unwanted: &dyn Fn() -> bool) -> Result<Run, Fault> {
        let finished = self.launcher.run(&game.text, is_unwanted)?;
        let [likely, other] = answers::readings(&finished, self.pattern.as_ref())
            .map(|numbers| self.match_up(&numbers, &game.right));
        let right = |answers: &[Option<i128>]| {
            let pairs = self.parts.iter().zip(answers);
            pairs
                .filter(|&(&part, got)| got.is_some_and(|got| game.right.accepts(part, got)))
                .count()
        };
        let process::Finished { status, stdout, stderr, time } = finished;
        let ending = match status {
            None => Ending::TimedOut,
            Some(status) if status.success() => Ending::Finished,
            Some(status) => Ending::Crashed {
                status: status.to_string(),
                reason: transcript::last_words(&stderr),
            },
        };
        let answers = if right(&other) > right(&likely) { other } else { likely };
        Ok(Run { answers, ending, stdout, stderr, time })
    }
}
