//! A leaderboard of solvers: its rows, and the words that its `document` shares with them.

mod document;

use super::failure::message;
use super::{setup, verdicts};
use crate::compare::entry::{Entry, fails};
use crate::compare::ranking::{Stage, Standing};
use crate::compare::timing::{Scale, Times, Timing};
use crate::game::{Column, Part, Value};
use crate::output::{Rows, error};
use crate::runner::Program;
use crate::sort::sort_by_key;
use crate::stress::{Failure, Verdict};
use crate::text::{breakdown, listed};

const COLUMNS: [Column; 15] = [
    Column::text("solver"),
    Column::text("verdict"),
    Column::number("games"),
    Column::number("passed"),
    Column::text("diagnosis"),
    Column::text("finding"),
    Column::number("boards"),
    Column::number("median_ms"),
    Column::number("min_ms"),
    Column::number("peak_kib"),
    Column::number("relative"),
    Column::text("message"),
    Column::text("part1"),
    Column::text("part2"),
    Column::number("rank"),
];

/// The columns of the rows, which end with a roster's `own`.
pub fn columns(own: Vec<String>) -> Vec<Column> {
    let mut columns = COLUMNS.to_vec();
    for mut name in own {
        while columns.iter().any(|taken| taken.name.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "roster_");
        }
        columns.push(Column::text(name.leak()));
    }
    columns
}

const BUILD_ADVICE: &str = "to leave that out, build with --build or a roster's build_command";

/// All that a run of `compare` has found.
pub struct Leaderboard<G> {
    pub entries: Vec<Entry<G>>,
    pub scales: Vec<Scale<G>>,
    /// How many parts the puzzle has.
    pub parts: usize,
}

impl<G> Leaderboard<G> {
    /// Adds a row of so many [`columns`] for each solver and scale, in the order given.
    pub fn push_rows(&self, rows: &mut Rows, width: usize) {
        let all: Vec<_> = (0..self.scales.len()).map(|scale| self.standings(scale)).collect();
        for standing in
            (0..self.entries.len()).flat_map(|entry| all.iter().map(move |at| &at[entry]))
        {
            let (games, passed) = standing.games();
            let times = standing.times();
            let diagnosis = standing.diagnosis();
            let message = self.message(standing);
            let finding = standing.failure().map(verdicts::findings);
            let mut values: Vec<Value> = vec![
                standing.entry.listed.name.as_str().into(),
                standing.verdict().into(),
                games.into(),
                passed.into(),
                diagnosis.as_deref().into(),
                finding.as_deref().into(),
                standing.scale.boards.into(),
                times.map(Times::median).into(),
                times.map(Times::least).into(),
                times.and_then(|times| times.peak_kib).into(),
                standing.relative.into(),
                message.as_str().into(),
                standing.grade(Part::One).into(),
                standing.grade(Part::Two).into(),
                standing.rank.into(),
            ];
            values
                .extend(standing.entry.listed.cells.iter().map(|cell| Value::from(cell.as_str())));
            values.resize(width, Value::Empty);
            rows.push(&values);
        }
    }

    /// `5 solvers: 3 pass, 1 wrong, 1 untested`. A solver counts by its worst row.
    pub fn breakdown(&self) -> String {
        let failures = self.failures();
        let verdict_of = |entry| {
            let own = failures.iter().find(|standing| std::ptr::eq(standing.entry, entry));
            own.map_or("pass", Standing::verdict)
        };
        let count =
            |name| self.entries.iter().filter(|&entry| verdict_of(entry) == name).count() as u64;
        let names = Verdict::ALL.map(Verdict::name).into_iter().chain(["untested"]);
        breakdown("solver", names.map(|name| (count(name), name)))
    }

    pub fn have_all_passed(&self) -> bool {
        self.failures().is_empty()
    }

    /// The games of the test that some solver failed.
    pub fn failed_games(&self) -> impl Iterator<Item = &Failure<G>> {
        self.entries.iter().flat_map(Entry::failures)
    }

    /// The scales at which a solver that passed the test has failed.
    pub fn failed_scales(&self) -> impl Iterator<Item = &Scale<G>> {
        let has_failed =
            |index, entry: &Entry<G>| matches!(entry.timings.get(index), Some(Timing::Failed(_)));
        let scales = self.scales.iter().enumerate();
        scales
            .filter(move |&(index, _)| self.entries.iter().any(|entry| has_failed(index, entry)))
            .map(|(_, scale)| scale)
    }

    /// Each row that is no pass: those of the test before those of a scale, and the untested last.
    fn failures(&self) -> Vec<Standing<'_, G>> {
        let at = |scale| self.standings(scale).into_iter().filter(move |own| is_shown(own, scale));
        let mut failures: Vec<_> = (0..self.scales.len()).flat_map(at).collect();
        failures.retain(|standing| standing.stage() != Stage::Passed);
        sort_by_key(&mut failures, |standing| {
            (standing.failed_attempt().is_none(), standing.timing.is_some())
        });
        failures
    }

    fn message(&self, standing: &Standing<G>) -> String {
        let Standing { entry, scale, level_with, .. } = standing;
        match (&entry.tested, standing.timing, standing.failure()) {
            (Err(refusal), ..) => setup::refusal_in_a_line(refusal),
            (_, Some(Timing::Stopped(fault)), _) => error::message(fault),
            (_, Some(Timing::Failed(attempt)), _) => {
                let size =
                    scale.boards.map(|_| format!(", with {}", scale.title())).unwrap_or_default();
                format!(
                    "right in the test, but not on {}{size}: {}",
                    scale.game.name,
                    message(attempt, None)
                )
            }
            (Ok(tested), _, Some(failure)) => {
                // A part that this game does not fail has a game of its own.
                let is_new = |other: &&Failure<G>| {
                    entry
                        .parts()
                        .iter()
                        .any(|&part| fails(&other.attempt, part) && !fails(&failure.attempt, part))
                };
                let all = [failure].into_iter().chain(entry.failures().iter().find(is_new));
                Vec::from_iter(all.map(|failure| failed_on(failure, &tested.program))).join("; ")
            }
            _ => {
                let mut remarks = Vec::new();
                if entry.parts().len() < self.parts {
                    remarks.push(format!("{} only", listed(entry.parts(), "and")));
                }
                if let Some(others) = level_with {
                    remarks.push(format!("within the noise of {others}"));
                }
                if let Some(tool) = build_tool(entry) {
                    remarks.push(format!("its time includes that of {tool}; {BUILD_ADVICE}"));
                }
                remarks.join("; ")
            }
        }
    }

    fn standings(&self, scale: usize) -> Vec<Standing<'_, G>> {
        Standing::all(&self.entries, &self.scales, scale)
    }
}

/// A person is told of a solver that was never timed only at the first scale.
fn is_shown<G>(standing: &Standing<G>, scale: usize) -> bool {
    scale == 0 || standing.timing.is_some()
}

/// The build tool in a command that was timed.
fn build_tool<G>(entry: &Entry<G>) -> Option<&'static str> {
    entry.timings.first()?.times()?;
    entry.right_program()?.launcher.command.build_tool()
}

/// A failure in a line, with its game's name.
fn failed_on<G>(failure: &Failure<G>, program: &Program) -> String {
    format!("{}: {}", failure.name, message(&failure.attempt, program.usual_time))
}
