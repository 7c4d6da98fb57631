//! The sorts of report that can be summarised, and what is worth knowing of each.

use crate::game::{Chart, ColumnKind, KnownOdds, Layout, Status};
use crate::stress::Verdict;

pub struct ReportKind {
    /// What the rows are of, for people.
    pub title: &'static str,
    /// The column that says how each row came out.
    pub outcome_column: &'static str,
    /// What it may say. A row with the first has every number.
    pub outcomes: Vec<RowResult>,
    /// The columns of numbers.
    pub metrics: Vec<&'static str>,
    pub charts: &'static [Chart],
    pub ties: &'static [Chart],
    pub tally: Option<NameColumn>,
    pub odds: Option<&'static KnownOdds>,
    /// Whether a game has many rows.
    pub is_itemised: bool,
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
            outcome_column: "status",
            outcomes: Status::ALL.map(outcome).into(),
            metrics: numbers.map(|column| column.name).collect(),
            charts: layout.charts,
            ties: layout.ties,
            tally: layout.winner.map(|column| NameColumn {
                column,
                prefix: "wins",
                title: "Wins by player",
            }),
            odds: layout.odds.as_ref(),
            is_itemised: layout.is_itemised,
            has_series: true,
        }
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
            outcome_column: "verdict",
            outcomes: Verdict::ALL.map(outcome).into(),
            metrics: vec!["millis"],
            charts: &[Chart { column: "millis", title: "Milliseconds for a game" }],
            ties: &[],
            tally: Some(NameColumn {
                column: "diagnosis",
                prefix: "diagnosis",
                title: "Diagnoses",
            }),
            odds: None,
            is_itemised: false,
            has_series: false,
        }
    }
}
