//! What one game should come to, and how it may differ.

use std::fmt;

use crate::game::{Layout, Row, Status};

/// What is `None` is not compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    pub status: Option<Status>,
    pub answers: Vec<Option<u128>>,
}

impl Known {
    pub fn is_something(&self) -> bool {
        self.status.is_some() || self.answers.iter().any(Option::is_some)
    }

    pub fn differences(&self, layout: &Layout, game: &impl Row) -> Vec<Difference> {
        let status = self.status.filter(|&expected| expected != game.status());
        let status = status.map(|expected| Difference::Status { got: game.status(), expected });
        let answers = layout.answers.iter().zip(&self.answers).zip(game.answers());
        let answers = answers.filter_map(|((names, known), got)| {
            let expected = known.filter(|&expected| got != Some(expected))?;
            Some(Difference::Answer { column: names[0], got, expected })
        });
        status.into_iter().chain(answers).collect()
    }
}

/// One way in which a game is not what it is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are what they are called")]
pub enum Difference {
    /// It has a winner where it should have none, or the other way round.
    Status { got: Status, expected: Status },
    /// The answer in this column of a report differs.
    Answer { column: &'static str, got: Option<u128>, expected: u128 },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Status { got, expected } => {
                write!(f, "status is {}, expected {}", got.name(), expected.name())
            }
            Self::Answer { column, got: Some(got), expected } => {
                write!(f, "{column} is {got}, expected {expected}")
            }
            Self::Answer { column, got: None, expected } => {
                write!(f, "{column} is empty, expected {expected}")
            }
        }
    }
}
