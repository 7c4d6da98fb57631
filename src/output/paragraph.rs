//! What is told to a person, in pieces that a terminal and a page each show in their own way.

use ndarray::Array2;

pub enum Paragraph {
    /// Whole lines.
    Prose(String),
    /// Whole lines whose layout matters, such as a program's output.
    Quote(String),
    Board(Array2<(u32, Mark)>),
    /// What the marks of boards look like.
    Key,
    /// A line with a command to be pasted. Its words are already quoted for a shell.
    Command {
        label: &'static str,
        words: Vec<String>,
    },
}

#[derive(Clone, Copy)]
pub enum Mark {
    Unmarked,
    Marked,
    OnFullLine,
}

impl From<String> for Paragraph {
    fn from(lines: String) -> Self {
        Self::Prose(lines)
    }
}

impl From<&str> for Paragraph {
    fn from(lines: &str) -> Self {
        Self::Prose(lines.to_owned())
    }
}
