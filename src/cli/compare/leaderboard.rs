//! A leaderboard of solvers in words: its rows, and its ranking for a terminal.

use super::{Entry, Scale, Standing, Timing, ranked, standings};
use crate::cli::explain::failure::message;
use crate::cli::explain::setup::{self, Given};
use crate::cli::output::{error, table};
use crate::cli::program::transcript;
use crate::game::{Column, Part, Value};
use crate::stress::{Diagnosis, Verdict};
use crate::text::{counted, listed, printable};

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
pub struct Leaderboard<'a, G> {
    pub entries: &'a [Entry<G>],
    pub scales: &'a [Scale<G>],
    /// What was given for each entry, and so is never advised.
    pub given: &'a [Given],
    /// How many parts the puzzle has.
    pub parts: usize,
}

impl<'a, G> Leaderboard<'a, G> {
    /// Hands over the values of [`COLUMNS`] for each solver and scale, in the order given.
    pub fn each_row(&self, mut each: impl FnMut(&[Value])) {
        let all: Vec<_> =
            (0..self.scales.len()).map(|scale| standings(self.entries, scale)).collect();
        for index in 0..self.entries.len() {
            for (scale, standings) in self.scales.iter().zip(&all) {
                let standing = &standings[index];
                let ((games, passed), times, failure) =
                    (standing.games(), standing.times(), standing.failure());

                let findings: Vec<_> = failure
                    .iter()
                    .flat_map(|failure| &failure.findings)
                    .map(ToString::to_string)
                    .collect();
                each(&[
                    standing.entry.name.as_str().into(),
                    verdict_name(standing).into(),
                    games.into(),
                    passed.into(),
                    diagnosis(standing).as_deref().into(),
                    findings.join("; ").as_str().into(),
                    scale.boards.into(),
                    times.map(|times| times.median()).into(),
                    times.map(|times| times.least()).into(),
                    times.and_then(|times| times.peak_kib).into(),
                    standing.relative.into(),
                    self.message(standing, scale).as_str().into(),
                ]);
            }
        }
    }

    /// The cells of [`RANKING`] at one scale, the best first. Only the first lists who failed the test.
    pub fn ranking(&self, scale: usize) -> Vec<[String; RANKING.len()]> {
        let standings = ranked(standings(self.entries, scale));
        let row = |(index, standing): (usize, &Standing<G>)| {
            let above = index.checked_sub(1).map(|above| standings[above].entry.name.as_str());
            let is_level = above.is_some_and(|above| standing.level_with.contains(&above));
            let (times, decimal) = (standing.times(), |number: Option<f64>| {
                number.map(|number| format!("{number:.2}"))
            });
            let cells = [
                Some(standing.entry.name.clone()),
                Some(verdict_name(standing).to_owned()),
                standing.rank.map(|rank| format!("{}{rank}", if is_level { "=" } else { "" })),
                decimal(times.map(|times| times.median())),
                decimal(standing.relative),
                parts_name(standing.entry.parts()),
                decimal(times.map(|times| times.least())),
                times.and_then(|times| times.peak_kib).map(|peak| peak.to_string()),
                diagnosis(standing),
            ];
            cells.map(Option::unwrap_or_default)
        };
        standings
            .iter()
            .enumerate()
            .filter(|(_, standing)| scale == 0 || standing.timing.is_some())
            .map(row)
            .collect()
    }

    /// Whether a ranking needs [`NOISE_NOTE`].
    pub fn has_level_solvers(&self, scale: usize) -> bool {
        standings(self.entries, scale).iter().any(|standing| !standing.level_with.is_empty())
    }

    /// Each row that is no pass, with its scale. A solver that failed the test has only one.
    pub fn failures(&self) -> Vec<(Standing<'a, G>, &'a Scale<G>)> {
        let at = |(index, scale)| {
            let own = standings(self.entries, index)
                .into_iter()
                .filter(move |standing| index == 0 || standing.timing.is_some());
            own.filter(|standing| standing.verdict() != Some(Verdict::Pass))
                .map(move |standing| (standing, scale))
        };
        let mut failures: Vec<_> = self.scales.iter().enumerate().flat_map(at).collect();
        failures
            .sort_by_key(|(standing, _)| (standing.verdict().is_none(), standing.timing.is_some()));
        failures
    }

    /// The rankings, and then why each failure is one.
    pub fn for_terminal(&self, room: Option<usize>) -> String {
        let mut sections = Vec::new();
        let rankings: Vec<_> = (0..self.scales.len()).map(|scale| self.ranking(scale)).collect();
        for (scale, ranking) in
            self.scales.iter().zip(&rankings).filter(|(_, ranking)| !ranking.is_empty())
        {
            sections.push(format!(
                "{}\n{}",
                scale_title(scale),
                table::render_text(&RANKING, ranking.concat(), room)
            ));
        }
        if (0..self.scales.len()).any(|scale| self.has_level_solvers(scale)) {
            sections.push(format!("{NOISE_NOTE}\n"));
        }
        for (standing, scale) in self.failures() {
            let mut lines = vec![self.message(&standing, scale)];
            if let Some(failure) = standing.failure() {
                lines.extend(
                    failure.diagnosis.iter().map(|diagnosis| format!("Diagnosis: {diagnosis}")),
                );
                lines.extend(failure.findings.iter().map(|finding| format!("Finding: {finding}.")));
            }
            let lines: String =
                lines.iter().map(|line| format!("  {}\n", printable(line))).collect();
            sections.push(format!("{}\n{lines}", printable(&failure_title(&standing, scale))));
        }
        sections.join("\n")
    }

    /// `5 solvers: 3 pass, 1 wrong, 1 untested`. A solver counts by its worst row.
    pub fn tally(&self) -> String {
        let failures = self.failures();
        let verdict_of = |entry| {
            let own = failures.iter().find(|(standing, _)| std::ptr::eq(standing.entry, entry));
            own.map_or("pass", |(standing, _)| verdict_name(standing))
        };
        let count =
            |name: &str| self.entries.iter().filter(|&entry| verdict_of(entry) == name).count();
        let names = Verdict::ALL
            .map(Verdict::name)
            .into_iter()
            .chain(["untested"])
            .filter(|name| count(name) > 0);
        let counts: Vec<_> = names.map(|name| format!("{} {name}", count(name))).collect();
        format!("{}: {}", counted(self.entries.len(), "solver"), counts.join(", "))
    }

    pub fn given_for(&self, entry: &Entry<G>) -> Given {
        self.entries
            .iter()
            .zip(self.given)
            .find(|(own, _)| std::ptr::eq(*own, entry))
            .map(|(_, given)| *given)
            .unwrap_or_default()
    }

    pub fn message(&self, standing: &Standing<G>, scale: &Scale<G>) -> String {
        match (&standing.entry.tested, standing.timing, standing.failure()) {
            (Err(refusal), ..) => {
                let advice = setup::advice(refusal, self.given_for(standing.entry));
                let words =
                    refusal.run.as_ref().and_then(|run| transcript::last_words(&run.stderr));
                advice + &words.map_or_else(String::new, |words| format!(" It said: {words}"))
            }
            (_, Some(Timing::Stopped(fault)), _) => error::message(fault),
            (_, Some(Timing::Failed(attempt)), _) => {
                let size = scale.boards.map_or_else(String::new, |boards| {
                    format!(", with {}", counted(boards, "board"))
                });
                format!(
                    "right in the test, but not on {}{size}: {}",
                    scale.game.name,
                    message(attempt)
                )
            }
            (.., Some(failure)) => format!("{}: {}", failure.name, message(&failure.attempt)),
            _ => {
                let only = Some(standing.entry.parts()).filter(|parts| parts.len() < self.parts);
                let only = only.map(|parts| format!("{} only", listed(parts, "and")));
                let level = Some(&standing.level_with).filter(|names| !names.is_empty());
                let level =
                    level.map(|names| format!("within the noise of {}", listed(names, "and")));
                only.into_iter().chain(level).collect::<Vec<_>>().join("; ")
            }
        }
    }
}

fn parts_name(parts: &[Part]) -> Option<String> {
    match parts {
        [] => None,
        [part] => Some(part.number().to_string()),
        _ => Some("both".to_owned()),
    }
}

fn diagnosis<G>(standing: &Standing<G>) -> Option<String> {
    standing.failure()?.diagnosis.as_ref().map(Diagnosis::name)
}

pub fn scale_title<G>(scale: &Scale<G>) -> String {
    scale.boards.map_or_else(|| "One deal".to_owned(), |boards| counted(boards, "board"))
}

/// `ann: wrong, after passing 3 of 4 games`.
pub fn failure_title<G>(standing: &Standing<G>, scale: &Scale<G>) -> String {
    let (name, verdict, (games, passed)) =
        (&standing.entry.name, verdict_name(standing), standing.games());
    match (standing.timing, games) {
        (Some(_), _) => format!("{name}: {verdict} at {}", scale_title(scale).to_lowercase()),
        (None, 0) => format!("{name}: {verdict}"),
        (None, _) => {
            format!("{name}: {verdict}, having passed {passed} of {}", counted(games, "game"))
        }
    }
}

fn verdict_name<G>(standing: &Standing<G>) -> &'static str {
    standing.verdict().map_or("untested", Verdict::name)
}
