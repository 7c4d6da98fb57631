//! A leaderboard of solvers in words: its rows, and its ranking for a terminal.

use super::entry::Entry;
use super::ranking::{Stage, Standing};
use super::timing::{Scale, Times, Timing};
use crate::cli::explain::failure::message;
use crate::cli::explain::{setup, verdicts};
use crate::cli::output::{Rows, error, table};
use crate::cli::program::Program;
use crate::game::{Column, Part};
use crate::stress::{Failure, Verdict};
use crate::text::{counted, listed, printable, tally};

pub const COLUMNS: [Column; 12] = [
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
];

/// The columns of a ranking.
pub const RANKING: [Column; 9] = [
    Column::text("solver").brief(),
    Column::text("verdict").brief(),
    Column::number("rank").brief(),
    Column::number("median_ms").brief(),
    Column::number("relative").brief(),
    Column::text("parts").brief(),
    Column::number("min_ms").brief(),
    Column::number("peak_kib").brief(),
    Column::text("diagnosis").brief(),
];

pub const NOISE_NOTE: &str =
    "= marks a solver that differs from the one above by less than the noise.";

/// All that a run of `compare` has found.
pub struct Leaderboard<G> {
    pub(super) entries: Vec<Entry<G>>,
    pub(super) scales: Vec<Scale<G>>,
    /// How many parts the puzzle has.
    pub(super) parts: usize,
}

impl<G> Leaderboard<G> {
    /// Adds a row of [`COLUMNS`] for each solver and scale, in the order given.
    pub fn push_rows(&self, rows: &mut Rows) {
        let all: Vec<_> = (0..self.scales.len()).map(|scale| self.standings(scale)).collect();
        for standing in
            (0..self.entries.len()).flat_map(|entry| all.iter().map(move |at| &at[entry]))
        {
            let ((games, passed), times) = (standing.games(), standing.times());
            rows.push(&[
                standing.entry.name.as_str().into(),
                standing.verdict().into(),
                games.into(),
                passed.into(),
                standing.diagnosis().as_deref().into(),
                standing.failure().map(verdicts::findings).as_deref().into(),
                standing.scale.boards.into(),
                times.map(Times::median).into(),
                times.map(Times::least).into(),
                times.and_then(|times| times.peak_kib).into(),
                standing.relative.into(),
                self.message(standing).as_str().into(),
            ]);
        }
    }

    /// The rankings, and then why each failure is one.
    pub fn for_terminal(&self, room: Option<usize>) -> String {
        let mut sections = Vec::new();
        for (index, scale) in self.scales.iter().enumerate() {
            let cells = Some(self.ranking(index).concat()).filter(|cells| !cells.is_empty());
            let table = cells.map(|cells| table::render_text(&RANKING, cells, room));
            sections.extend(table.map(|table| format!("{}\n{table}", scale.title())));
        }
        if (0..self.scales.len()).any(|scale| self.has_level_solvers(scale)) {
            sections.push(format!("{NOISE_NOTE}\n"));
        }
        for standing in self.failures() {
            let mut lines =
                vec![failure_title(&standing), format!("  {}", self.message(&standing))];
            if let Some(Failure { diagnosis, findings, .. }) = standing.failure() {
                lines.extend(diagnosis.iter().map(|diagnosis| format!("  Diagnosis: {diagnosis}")));
                lines.extend(findings.iter().map(|finding| format!("  Finding: {finding}.")));
            }
            sections.push(lines.iter().map(|line| printable(line) + "\n").collect());
        }
        sections.join("\n")
    }

    /// `5 solvers: 3 pass, 1 wrong, 1 untested`. A solver counts by its worst row.
    pub fn tally(&self) -> String {
        let failures = self.failures();
        let verdict_of = |entry| {
            let own = failures.iter().find(|standing| std::ptr::eq(standing.entry, entry));
            own.map_or("pass", Standing::verdict)
        };
        let count =
            |name| self.entries.iter().filter(|&entry| verdict_of(entry) == name).count() as u64;
        let names = Verdict::ALL.map(Verdict::name).into_iter().chain(["untested"]);
        tally("solver", names.map(|name| (count(name), name)))
    }

    pub fn have_all_passed(&self) -> bool {
        self.failures().is_empty()
    }

    /// The games of the test that some solver failed.
    pub fn failed_games(&self) -> impl Iterator<Item = &Failure<G>> {
        self.entries.iter().flat_map(Entry::failures)
    }

    /// The cells of [`RANKING`] at one scale, the best first.
    pub(super) fn ranking(&self, scale: usize) -> Vec<[String; RANKING.len()]> {
        let mut standings = self.standings(scale);
        standings.sort_by_key(Standing::order);
        let above = |index: usize| Some(standings[..index].last()?.entry.name.as_str());
        let decimal = |number: Option<f64>| number.map(|number| format!("{number:.2}"));
        let row = |(index, standing): (usize, &Standing<G>)| {
            let is_level = above(index).is_some_and(|above| standing.level_with.contains(&above));
            let cells = [
                Some(standing.entry.name.clone()),
                Some(standing.verdict().to_owned()),
                standing.rank.map(|rank| format!("{}{rank}", if is_level { "=" } else { "" })),
                decimal(standing.times().map(Times::median)),
                decimal(standing.relative),
                parts_name(standing.entry.parts()),
                decimal(standing.times().map(Times::least)),
                standing.times().and_then(|times| times.peak_kib).map(|peak| peak.to_string()),
                standing.diagnosis(),
            ];
            cells.map(Option::unwrap_or_default)
        };
        standings
            .iter()
            .enumerate()
            .filter(|(_, standing)| is_shown(standing, scale))
            .map(row)
            .collect()
    }

    /// Whether a ranking needs [`NOISE_NOTE`].
    pub(super) fn has_level_solvers(&self, scale: usize) -> bool {
        self.standings(scale).iter().any(|standing| !standing.level_with.is_empty())
    }

    /// Each row that is no pass: those of the test before those of a scale, and the untested last.
    pub(super) fn failures(&self) -> Vec<Standing<'_, G>> {
        let at = |scale| self.standings(scale).into_iter().filter(move |own| is_shown(own, scale));
        let mut failures: Vec<_> = (0..self.scales.len()).flat_map(at).collect();
        failures.retain(|standing| standing.stage() != Stage::Timed);
        failures.sort_by_key(|standing| {
            (standing.failed_attempt().is_none(), standing.timing.is_some())
        });
        failures
    }

    pub(super) fn message(&self, standing: &Standing<G>) -> String {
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
            (Ok(tested), _, Some(failure)) => failed_on(failure, &tested.program),
            _ => {
                let only = format!("{} only", listed(entry.parts(), "and"));
                let level = format!("within the noise of {}", listed(level_with, "and"));
                let remarks =
                    [(entry.parts().len() < self.parts, only), (!level_with.is_empty(), level)];
                Vec::from_iter(
                    remarks.into_iter().filter_map(|(holds, words)| holds.then_some(words)),
                )
                .join("; ")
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

fn parts_name(parts: &[Part]) -> Option<String> {
    match parts {
        [] => None,
        [part] => Some(part.number().to_string()),
        _ => Some("both".to_owned()),
    }
}

/// A failure in a line, with its game's name.
pub(super) fn failed_on<G>(failure: &Failure<G>, program: &Program) -> String {
    format!("{}: {}", failure.name, message(&failure.attempt, program.usual_time))
}

/// `ann: wrong, having passed 3 of 4 games`.
pub(super) fn failure_title<G>(standing: &Standing<G>) -> String {
    let title = format!("{}: {}", standing.entry.name, standing.verdict());
    match (standing.timing, standing.games()) {
        (Some(_), _) => format!("{title} at {}", standing.scale.title().to_lowercase()),
        (None, (0, _)) => title,
        (None, (games, passed)) => {
            format!("{title}, having passed {passed} of {}", counted(games, "game"))
        }
    }
}
