//! A game's side of a report: typed columns, their values, and what is worth a chart.

use arrayvec::ArrayVec;

use crate::cause::Cause;
use crate::fault::Fault;

/// What became of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It was solved.
    Ok,
    /// It is a sound game that nobody wins.
    NoWinner,
    /// It differs from its known answers.
    Mismatch,
    /// It was found in a directory, and is not this game.
    Skipped,
    /// It is damaged or unreadable.
    Error,
}

impl Status {
    pub(crate) const ALL: [Self; 5] =
        [Self::Ok, Self::NoWinner, Self::Mismatch, Self::Skipped, Self::Error];

    /// Its name in a report.
    pub fn name(self) -> &'static str {
        ["ok", "no_winner", "mismatch", "skipped", "error"][self as usize]
    }

    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name().as_bytes().eq_ignore_ascii_case(name))
    }

    pub(crate) fn of_game(has_winner: bool) -> Self {
        if has_winner { Self::Ok } else { Self::NoWinner }
    }

    /// Whether it needs a person's attention.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Mismatch | Self::Error)
    }
}

/// The cells of one row, kept on the stack since a report may have millions of rows.
pub type Values<'a> = ArrayVec<Value<'a>, 32>;

/// One row of a report.
pub trait Row {
    fn status(&self) -> Status;

    /// Adds its values of [`Layout::columns`] but for `message`, as far as it has any.
    fn add_values<'a>(&'a self, values: &mut Values<'a>);

    /// Its `message`.
    fn note(&self) -> Option<String>;

    /// What a person should be warned of.
    fn doubt(&self) -> Option<&Fault> {
        None
    }

    /// Why it is not a plain `ok`.
    fn cause(&self) -> Option<Cause> {
        if self.doubt().is_some() {
            Some(Cause::Doubtful)
        } else if self.status() == Status::NoWinner {
            Some(Cause::NoWinner)
        } else {
            None
        }
    }

    /// A whole game's answers, in the order of [`Layout::answers`].
    fn answers(&self) -> Vec<Option<u128>> {
        Vec::new()
    }

    /// Whether the rules leave open who wins.
    fn is_tied(&self) -> bool {
        false
    }
}

/// The shape of one kind of report.
pub struct Layout {
    /// What the rows are of, for people.
    pub title: &'static str,
    /// The columns after `input,status`. One is [`Column::MESSAGE`], and a new one goes last.
    pub columns: &'static [Column],
    /// For each answer, the columns under which a file of known answers may list it.
    pub answers: &'static [&'static [&'static str]],
    /// Whether a game gets many rows, and one of its own only when it fails.
    pub is_per_board: bool,
    pub charts: &'static [Chart],
    pub ties: &'static [Rate],
    /// The column that names a winner, to be summarised as wins by name.
    pub winner: Option<&'static str>,
    /// The column of the winner's seat, to be summarised as wins by seat.
    pub seat: Option<&'static str>,
    pub odds: Option<KnownOdds>,
}

impl Layout {
    /// The columns of [`Row::add_values`].
    pub fn value_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| **column != Column::MESSAGE)
    }

    /// Every column, in order.
    pub fn header(&self) -> Vec<Column> {
        [&[Column::text("input").brief(), Column::text("status").brief()], self.columns].concat()
    }
}

pub struct Chart {
    pub column: &'static str,
    pub title: &'static str,
}

/// How often a column that counts tied winners is not 0.
pub struct Rate {
    pub name: &'static str,
    pub column: &'static str,
    pub title: &'static str,
}

/// What is known exactly about uniformly random games.
pub struct KnownOdds {
    /// What the name of such a game starts with.
    pub profile: &'static str,
    /// The columns that all games must share.
    pub given: &'static [&'static str],
    /// The columns and rates whose distribution is then known.
    pub of: &'static [&'static str],
    /// From the values of `given`, the probability of each value of each column, if it is accurate.
    pub distributions: fn(&[u128]) -> Option<Vec<Vec<f64>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub name: &'static str,
    pub kind: ColumnKind,
    /// Whether a terminal, which has no room for every column, shows it.
    pub is_brief: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Number,
    Text,
}

impl Column {
    /// What is wrong with an input, or worth knowing about it.
    pub const MESSAGE: Self = Self::text("message").brief();
    /// The same as one word. Only the rows of files have it.
    pub const CAUSE: Self = Self::text("cause");

    pub const fn number(name: &'static str) -> Self {
        Self { name, kind: ColumnKind::Number, is_brief: false }
    }

    pub const fn text(name: &'static str) -> Self {
        Self { name, kind: ColumnKind::Text, is_brief: false }
    }

    pub const fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Empty,
    Unsigned(u128),
    Signed(i128),
    Decimal(f64),
    /// A decimal that may be very small, and so has more places.
    Fine(f64),
    Text(&'a str),
}

macro_rules! values {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value<'_> {
            fn from(number: $type) -> Self {
                Self::$variant(number as _)
            }
        }
    )*};
}
values!(u32 => Unsigned, u64 => Unsigned, usize => Unsigned, u128 => Unsigned);
values!(i128 => Signed, f64 => Decimal);

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
