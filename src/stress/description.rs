//! Statements about a game and its answers. Two are the same if their words are, so experiments can
//! count them.

use std::fmt::{self, Display};

use super::puzzle::Rules;
use crate::game::Part;

pub trait Describe: Rules {
    /// Notes what is true of a game that could make a solver fail a part, the likeliest causes first.
    /// Each goes after "when": `the winning draw is 0`.
    fn conditions(&self, game: &Self::Game, part: Part, notes: &mut Notes<String>);

    /// Notes what a wrong answer is, the most telling first.
    fn descriptions(
        &self,
        game: &Self::Game,
        part: Part,
        answer: i128,
        notes: &mut Notes<Description>,
    );
}

/// What a wrong answer is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Description {
    /// The same number, whatever the game.
    Constant(i128),
    /// `the right board, scored 1 draw late`.
    Broad(String),
    /// A broad one with a detail, which is told only if no other detail fits as well.
    Narrow { broad: String, detail: String },
}

impl From<String> for Description {
    fn from(words: String) -> Self {
        Self::Broad(words)
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constant(answer) => write!(f, "{answer}"),
            Self::Broad(words) => f.write_str(words),
            Self::Narrow { broad, detail } => write!(f, "{broad}, namely {detail}"),
        }
    }
}

/// The statements that hold, in order. Words are made only for those.
pub struct Notes<T>(pub Vec<T>);

impl<T> Default for Notes<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: From<String>> Notes<T> {
    pub fn add(&mut self, words: impl Display) {
        self.0.push(words.to_string().into());
    }

    pub fn note(&mut self, holds: bool, words: impl Display) {
        if holds {
            self.add(words);
        }
    }

    /// For some statements that start with the same words.
    pub fn about<'a>(&'a mut self, start: &'a str) -> About<'a, T> {
        About { notes: self, start }
    }
}

pub struct About<'a, T> {
    notes: &'a mut Notes<T>,
    start: &'a str,
}

impl<T: From<String>> About<'_, T> {
    pub fn add(&mut self, rest: impl Display) {
        self.note(true, rest);
    }

    pub fn note(&mut self, holds: bool, rest: impl Display) {
        self.notes.note(holds, format_args!("{} {rest}", self.start));
    }

    pub fn either(&mut self, holds: bool, if_so: &str, if_not: &str) {
        self.add(if holds { if_so } else { if_not });
    }
}

/// `too high by 3`.
pub fn off_by(excess: i128) -> String {
    format!("too {} by {}", if excess > 0 { "high" } else { "low" }, excess.abs())
}
