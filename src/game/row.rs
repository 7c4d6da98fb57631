//! A game's side of a report: its columns, their values, and what is worth a chart.

use csv::ByteRecord;

use crate::text::is_formula;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    NoWinner,
    Mismatch,
    Skipped,
    Error,
}

impl Status {
    pub const ALL: [Self; 5] =
        [Self::Ok, Self::NoWinner, Self::Mismatch, Self::Skipped, Self::Error];

    pub fn name(self) -> &'static str {
        ["ok", "no_winner", "mismatch", "skipped", "error"][self as usize]
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name().as_bytes().eq_ignore_ascii_case(name))
    }

    pub fn of_game(has_winner: bool) -> Self {
        if has_winner { Self::Ok } else { Self::NoWinner }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Mismatch | Self::Error)
    }
}

/// One row of a report.
pub trait Row {
    fn status(&self) -> Status;

    /// Gives a value for each of [`Layout::columns`]; any that are left over stay empty.
    fn write(&self, fields: &mut Fields);

    fn note(&self) -> Option<String>;
}

/// The cells of a row in the making.
#[derive(Default)]
pub struct Fields(pub ByteRecord);

impl Fields {
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.0.push_field(itoa::Buffer::new().format(number).as_bytes());
    }

    pub fn maybe(&mut self, number: Option<impl itoa::Integer>) {
        match number {
            Some(number) => self.number(number),
            None => self.text(""),
        }
    }

    /// Text, with a `'` before it if a spreadsheet would run it.
    pub fn text(&mut self, text: &str) {
        match is_formula(text) {
            true => self.0.push_field(format!("'{text}").as_bytes()),
            false => self.0.push_field(text.as_bytes()),
        }
    }
}

/// The shape of one kind of report.
pub struct Layout {
    /// What the rows are of, for people.
    pub title: &'static str,
    /// The columns between `input,status` and `message`.
    pub columns: &'static [&'static str],
    /// Those that hold words and not numbers.
    pub words: &'static [&'static str],
    /// Those that a terminal has room for.
    pub brief: &'static [&'static str],
    /// For each answer, the columns under which a file of known answers may list it.
    pub answers: &'static [&'static [&'static str]],
    /// Whether a game gets many rows, and one of its own only when it fails.
    pub is_itemised: bool,
    pub charts: &'static [Chart],
    /// Columns that count tied winners, to be summarised as how often they are not 0.
    pub ties: &'static [Chart],
    /// The column that names a winner, to be summarised as wins by name.
    pub winner: Option<&'static str>,
    pub odds: Option<KnownOdds>,
}

impl Layout {
    pub fn header(&self) -> Vec<&'static str> {
        [&["input", "status"], self.columns, &["message"]].concat()
    }

    pub fn brief_header(&self) -> Vec<&'static str> {
        [&["input", "status"], self.brief, &["message"]].concat()
    }
}

pub struct Chart {
    pub column: &'static str,
    pub title: &'static str,
}

/// What is known exactly about uniformly random games.
pub struct KnownOdds {
    /// Whether an `input` is the name of such a game.
    pub is_uniform: fn(&[u8]) -> bool,
    /// The columns that all games must share.
    pub given: &'static [&'static str],
    /// The columns whose distribution is then known.
    pub of: &'static [&'static str],
    /// From the values of `given`, the probability of each value of each column, if it is accurate.
    pub distributions: fn(&[u128]) -> Option<Vec<Vec<f64>>>,
}
