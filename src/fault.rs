//! Why an input has no answer.

use std::{fmt, io};

/// A position in a text. Both parts count from 1, and a column is a character, not a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The character within the line.
    pub column: usize,
}

/// Why an input has no answer: the cause in words and, when there is one, the place to mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    place: Option<Place>,
    cause: String,
    is_game: bool,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), is_game: true }
    }

    pub(crate) fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    pub(crate) fn not_a_game(cause: impl Into<String>) -> Self {
        Self { is_game: false, ..Self::new(cause) }
    }

    /// Where the damage is.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the input is something else altogether, rather than a damaged game.
    pub fn is_not_a_game(&self) -> bool {
        !self.is_game
    }

    /// The fault as `name:line:column: cause`, which editors can jump to.
    pub(crate) fn in_file(&self, name: &str) -> String {
        match self.place {
            Some(Place { line, column }) => format!("{name}:{line}:{column}: {}", self.cause),
            None => format!("{name}: {}", self.cause),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

pub(crate) fn unreadable(error: io::Error) -> Fault {
    Fault::new(match error.kind() {
        io::ErrorKind::NotFound => "no such file or directory; check the path".to_owned(),
        _ => format!("cannot be read: {error}"),
    })
}

pub(crate) fn unwritable(error: io::Error) -> Fault {
    Fault::new(format!("cannot be written: {error}"))
}
