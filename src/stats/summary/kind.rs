//! The sorts of report that can be summarised, and what is worth knowing of each.

use clap::ValueEnum;

use crate::game::{Chart, ColumnKind, KnownOdds, Layout, Rate, Status};
use crate::series::{GameName, SETTINGS};
use crate::stress::Verdict;

/// A decimal is counted as a whole number of so many parts of 1.
pub const DECIMAL_UNIT: f64 = 1e4;

pub struct ReportKind {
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
    pub odds: Option<&'static KnownOdds>,
    /// Whether a game has many rows.
    pub is_per_board: bool,
    /// Whether a run's generated games have every index of a stretch.
    pub has_series: bool,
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

impl ReportKind {
    /// The reports of `solve` and `simulate`.
    pub fn of(layout: &'static Layout) -> Self {
        let numbers = layout.columns.iter().filter(|column| column.kind == ColumnKind::Number);
        let outcome = |status: Status| RowResult {
            name: status.name(),
            is_failure: status.is_failure(),
            status: Some(status),
        };
        Self {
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
            has_series: true,
        }
    }

    /// What a tally counts.
    pub fn of_tally(game: &str, is_per_board: bool) -> Option<Self> {
        let layouts = GameName::from_str(game, true).ok()?.layouts();
        layouts
            .iter()
            .find(|layout| layout.is_per_board == is_per_board)
            .map(|layout| Self::of(layout))
    }

    /// The reports of `compare`.
    pub fn compare() -> Self {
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

    /// Whether a column is one of dauber's, of whole numbers.
    pub fn has_numbers_in(&self, column: &str) -> bool {
        self.position(column).is_some() && !self.decimals.contains(&column)
            || self.has_series && SETTINGS.contains(&column)
    }

    /// The reports of `stress`, for either game.
    pub fn stress() -> Self {
        let outcome = |verdict: Verdict| RowResult {
            name: verdict.name(),
            is_failure: verdict != Verdict::Pass,
            status: None,
        };
        Self {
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
            has_series: false,
        }
    }
}
