//! The two questions of a puzzle.

use std::fmt::{self, Display};

/// One of a puzzle's questions. Cards has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// In bingo, the score of the first winner.
    One,
    /// In bingo, the score of the last winner.
    Two,
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "part {}", *self as usize + 1)
    }
}
