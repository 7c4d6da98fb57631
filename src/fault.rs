//! The library's one error: a kind to match on, a cause in words, a place and a source.

use std::error::Error;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::{fmt, io};

use crate::cause::Cause;

/// A position in a text. Both parts count from 1, and a column is a character, not a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The character within the line.
    pub column: usize,
}

/// The sort of thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The input is something else altogether.
    NotAGame,
    /// The input is not the game that was asked for, but the one named here.
    OtherGame(&'static str),
    /// The input has the draws of a game of bingo, and no boards.
    OnlyDraws,
    /// The input has the boards of a game of bingo, and no draws.
    OnlyBoards,
    /// The input is an archive, and was not walked.
    Archive,
    /// The input is meant as a game, but is damaged or beyond a limit.
    Invalid,
    /// A file could not be read. The source is an [`io::Error`].
    Unreadable,
    /// A file could not be written. The source is an [`io::Error`].
    Unwritable,
    /// A report, or a file of known answers, makes no sense.
    InvalidReport,
    /// A pattern for file names makes no sense.
    InvalidGlob,
    /// No games of this shape can be generated.
    Shape(ShapeError),
    /// The two engines differ on a board, which is a bug in dauber.
    EnginesDisagree,
    /// The system would not start the threads.
    NoThreads,
    /// A program under test could not be run. The source is an [`io::Error`].
    CannotRun,
    /// The caller asked for no more results.
    Cancelled,
}

/// Why there is no answer: the cause in words and, when there is one, the place to mend.
///
/// Two faults are equal if their kinds, places and causes are.
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

/// These are boxed so that a `Result` on the fast path stays small.
#[derive(Clone, Debug)]
struct Details {
    kind: FaultKind,
    code: Cause,
    place: Option<Place>,
    cause: String,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, cause: impl Into<String>) -> Self {
        let code = match kind {
            FaultKind::NotAGame => Cause::NotAGame,
            FaultKind::OtherGame(_) => Cause::OtherGame,
            FaultKind::OnlyDraws => Cause::Cut,
            FaultKind::OnlyBoards => Cause::NoDraws,
            FaultKind::Archive => Cause::Archive,
            FaultKind::Unreadable => Cause::Unreadable,
            FaultKind::InvalidReport => Cause::BadAnswers,
            _ => Cause::Damaged,
        };
        Self(Box::new(Details { kind, code, place: None, cause: cause.into(), source: None }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(FaultKind::Invalid, cause)
    }

    pub(crate) fn at(place: Place, cause: impl Into<String>) -> Self {
        let mut fault = Self::invalid(cause);
        fault.0.place = Some(place);
        fault
    }

    pub(crate) fn not_a_game(cause: impl Into<String>) -> Self {
        Self::new(FaultKind::NotAGame, cause)
    }

    /// The same fault, with a more exact word for the column `cause` than its kind gives.
    pub(crate) fn with_code(mut self, code: Cause) -> Self {
        self.0.code = code;
        self
    }

    pub(crate) fn code(&self) -> Cause {
        self.0.code
    }

    pub(crate) fn caused_by(mut self, source: impl Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// The same fault, with the file or the board that it is in named before its cause.
    pub(crate) fn within(mut self, whole: impl fmt::Display) -> Self {
        self.0.cause = format!("{whole}: {}", self.0.cause);
        self
    }

    /// The same fault in a text that has so many more lines above it.
    pub(crate) fn moved_down(mut self, lines: u64) -> Self {
        self.0.place.iter_mut().for_each(|place| place.line += lines);
        self
    }

    /// The sort of fault that it is.
    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    /// Where the damage is.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether the input is something else altogether, rather than a damaged game.
    pub fn is_not_a_game(&self) -> bool {
        use FaultKind::{Archive, NotAGame, OnlyBoards, OnlyDraws, OtherGame};
        matches!(self.kind(), NotAGame | Archive | OtherGame(_) | OnlyDraws | OnlyBoards)
    }
}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        (self.kind(), self.place(), self.cause()) == (other.kind(), other.place(), other.cause())
    }
}

impl Eq for Fault {}

// A source is only ever read, so a panic cannot leave one half changed.
impl UnwindSafe for Fault {}
impl RefUnwindSafe for Fault {}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Place { line, column }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.cause())
    }
}

impl Error for Fault {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

impl From<ShapeError> for Fault {
    fn from(error: ShapeError) -> Self {
        Self::new(FaultKind::Shape(error), error.to_string())
    }
}

pub(crate) fn unreadable(error: io::Error) -> Fault {
    let (code, cause) = match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
            (Cause::Missing, "no such file or directory; check the path".to_owned())
        }
        io::ErrorKind::InvalidFilename => {
            (Cause::Missing, format!("no such file or directory: {error}"))
        }
        _ => (Cause::Unreadable, format!("cannot be read: {error}")),
    };
    Fault::new(FaultKind::Unreadable, cause).with_code(code).caused_by(error)
}

pub(crate) fn unwritable(error: io::Error) -> Fault {
    let cause = format!("cannot be written: {}", why_unwritable(&error));
    Fault::new(FaultKind::Unwritable, cause).caused_by(error)
}

pub(crate) fn cancelled() -> Fault {
    Fault::new(FaultKind::Cancelled, "stopped before the end")
}

pub(crate) fn why_unwritable(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist; create it first".to_owned(),
        io::ErrorKind::ResourceBusy => {
            "it is already being written; choose another output".to_owned()
        }
        _ => error.to_string(),
    }
}

/// What is wrong with a [`bingo::Shape`](crate::bingo::Shape) or a
/// [`cards::Shape`](crate::cards::Shape). A `field` is the name of one of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message shows what its fields mean")]
pub enum ShapeError {
    #[error("`{field}` must be from {least} to {most}, not {given}")]
    OutOfRange { field: &'static str, least: usize, most: usize, given: usize },
    #[error("`numbers` must be at most {most}")]
    TooManyNumbers { most: usize },
    #[error("a board of size {size} needs {least} numbers or more")]
    TooFewNumbers { size: usize, least: usize },
    #[error("the {profile} profile needs `{field}` to be {least} or more")]
    TooSmallForProfile { profile: &'static str, field: &'static str, least: u64 },
    #[error("nearly every game of this shape has tied winners")]
    TooManyTies,
    #[error("a game of more than {most} cells is too large to hold")]
    TooManyCells { most: u64 },
    #[error("a hand needs at least one card")]
    EmptyHands,
    #[error("{players} hands of {hand} and a face-up card need {least} decks")]
    TooFewDecks { players: usize, hand: usize, least: usize },
}
