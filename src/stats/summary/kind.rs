//! The sorts of report that can be summarised, and what is worth knowing of each.

use clap::ValueEnum;

use crate::fault::Fault;
use crate::game::{Chart, ColumnKind, KnownOdds, Layout, Rate, Status};
use crate::input::csv_reader::{Header, invalid_report};
use crate::series::{GameName, SETTINGS};
use crate::stress::Verdict;

/// A decimal is counted as a whole number of so many parts of 1.
pub const DECIMAL_UNIT: f64 = 1e4;

pub struct ReportKind {
    /// The game, unless the rows are of solvers.
    pub game: Option<GameName>,
    /// What the rows are of, for people.
    pub title: &'static str,
    /// The columns that name each row, and that say how it came out.
    pub input_column: &'static str,
    pub outcome_column: &'static str,
    pub outcomes: Vec<RowResult>,
    /// Whether a row with the first outcome has every number.
    pub has_all_numbers: bool,
    /// The columns of numbers, and those of them that are not whole.
    pub metrics: Vec<&'static str>,
    pub decimals: &'static [&'static str],
    pub charts: &'static [Chart],
    pub ties: &'static [Rate],
    pub names: Option<NameColumn>,
    /// The metric that is a winner's seat. Older reports lack it.
    pub seat: Option<&'static str>,
    pub odds: Option<&'static KnownOdds>,
    /// Whether a game has many rows.
    pub is_per_board: bool,
}

pub struct RowResult {
    pub name: &'static str,
    pub is_failure: bool,
    pub status: Option<Status>,
}

/// A column of names, each of which is counted.
#[derive(Clone, Copy)]
pub struct NameColumn {
    pub column: &'static str,
    /// What comes before each name in a summary's `metric`.
    pub prefix: &'static str,
    pub title: &'static str,
}

pub fn is_tally(header: &Header) -> bool {
    header.column("example").is_some() && header.column("input").is_none()
}

impl ReportKind {
    /// The kind that most of a report's columns come from, or that a tally names.
    pub fn of(header: &Header) -> Result<Self, Fault> {
        let has = |name| header.column(name).is_some();
        let unknown =
            || header.fault("not a report of `dauber solve`, `simulate`, `stress` or `compare`");
        if has("verdict") && !has("status") {
            return Ok(if has("input") { Self::stress() } else { Self::compare() });
        }
        if is_tally(header) {
            let first = |name| Some(header.first_row.get(header.column(name)?)?.as_str());
            let is_per_board =
                first("per_board").is_some_and(|cell| cell.eq_ignore_ascii_case("yes"));
            return Self::of_tally(first("game").unwrap_or_default(), is_per_board)
                .ok_or_else(unknown);
        }
        let mut best = None;
        let mut most_columns = 1;
        for &game in GameName::value_variants() {
            for layout in game.layouts() {
                let columns = layout.value_columns().filter(|column| has(column.name)).count();
                if columns >= most_columns {
                    most_columns = columns;
                    best = Some(Self::of_games(game, layout));
                }
            }
        }
        best.ok_or_else(unknown)
    }

    /// The error for a file of this kind among others.
    pub fn is_out_of_place(&self, header: &Header) -> Fault {
        invalid_report(format!(
            "{} is a report of {}; summarise one game, and one kind of row, at a time",
            header.name,
            self.title.to_lowercase()
        ))
    }

    /// The reports of `solve` and `simulate`.
    fn of_games(game: GameName, layout: &'static Layout) -> Self {
        let numbers = layout.columns.iter().filter(|column| column.kind == ColumnKind::Number);
        let outcome = |status: Status| RowResult {
            name: status.name(),
            is_failure: status.is_failure(),
            status: Some(status),
        };
        Self {
            game: Some(game),
            seat: layout.seat,
            title: layout.title,
            input_column: "input",
            outcome_column: "status",
            has_all_numbers: true,
            decimals: &[],
            outcomes: Status::ALL.map(outcome).into(),
            metrics: numbers.map(|column| column.name).collect(),
            charts: layout.charts,
            ties: layout.ties,
            names: layout.winner.map(|column| NameColumn {
                column,
                prefix: "wins",
                title: "Wins by player",
            }),
            odds: layout.odds.as_ref(),
            is_per_board: layout.is_per_board,
        }
    }

    /// What a tally counts.
    pub fn of_tally(game: &str, is_per_board: bool) -> Option<Self> {
        let game = GameName::from_str(game, true).ok()?;
        game.layouts()
            .iter()
            .find(|layout| layout.is_per_board == is_per_board)
            .map(|layout| Self::of_games(game, layout))
    }

    /// The reports of `compare`.
    fn compare() -> Self {
        let mut kind = Self {
            title: "Solvers compared",
            input_column: "solver",
            has_all_numbers: false,
            metrics: vec![
                "games",
                "passed",
                "boards",
                "median_ms",
                "min_ms",
                "peak_kib",
                "relative",
            ],
            decimals: &["median_ms", "min_ms", "relative"],
            charts: &[
                Chart { column: "median_ms", title: "Median time, ms" },
                Chart { column: "peak_kib", title: "Peak memory, KiB" },
            ],
            ..Self::stress()
        };
        kind.outcomes.push(RowResult { name: "untested", is_failure: true, status: None });
        kind
    }

    /// Where a column is among its metrics.
    pub fn position(&self, column: &str) -> Option<usize> {
        self.metrics.iter().position(|&name| name == column)
    }

    /// How many of a metric's counted units make 1.
    pub fn unit(&self, column: &str) -> f64 {
        if self.decimals.contains(&column) { DECIMAL_UNIT } else { 1.0 }
    }

    /// Whether a column is one of dauber's, of whole numbers.
    pub fn has_numbers_in(&self, column: &str) -> bool {
        (self.position(column).is_some() && !self.decimals.contains(&column))
            || (self.game.is_some() && SETTINGS.contains(&column))
    }

    /// The reports of `stress`, for either game.
    fn stress() -> Self {
        let outcome = |verdict: Verdict| RowResult {
            name: verdict.name(),
            is_failure: verdict != Verdict::Pass,
            status: None,
        };
        Self {
            game: None,
            seat: None,
            title: "Stress tests",
            input_column: "input",
            outcome_column: "verdict",
            has_all_numbers: true,
            decimals: &[],
            outcomes: Verdict::ALL.map(outcome).into(),
            metrics: vec!["millis"],
            charts: &[Chart { column: "millis", title: "Milliseconds for a game" }],
            ties: &[],
            names: Some(NameColumn {
                column: "diagnosis",
                prefix: "diagnosis",
                title: "Diagnoses",
            }),
            odds: None,
            is_per_board: false,
        }
    }
}
