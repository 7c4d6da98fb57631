//! A leaderboard for a person: rankings, time against boards, and why each failure is one.

use super::{BUILD_ADVICE, Leaderboard, build_tool, failed_on, is_shown};
use crate::compare::entry::Entry;
use crate::compare::ranking::Standing;
use crate::compare::timing::{Times, Timing};
use crate::game::{ColumnKind, Part};
use crate::render::document::{Cell, Element, Plot, Point, Table, Tone};
use crate::render::failure::{Story, Tell};
use crate::render::setup;
use crate::runner::transcript;
use crate::sort::{sort_by, sort_by_key};
use crate::text::{counted, listed, printable};

/// A game with more text than this is not worth showing.
const LONGEST_GAME: usize = 20_000;

/// With more failures than this, a page starts with their games folded away.
const MOST_OPEN_GAMES: usize = 3;

impl<G> Leaderboard<G> {
    /// `sources` says where the solvers and the games came from.
    pub fn document<P: Tell<Game = G>>(&self, puzzle: &P, sources: &str) -> Vec<Element> {
        let mut document = vec![Element::PageOnly(vec![self.breakdown().into(), sources.into()])];
        for (index, scale) in self.scales.iter().enumerate() {
            let ranking = self.ranking(index);
            if ranking.rows() == 0 {
                continue;
            }
            document.push(Element::Heading(scale.title()));
            document.push(Element::Table(ranking));
            if let Some(runs) = runs(&self.entries, index) {
                let timed = format!("Timed on {}, in {runs} runs each.", scale.game.name);
                document.push(Element::PageOnly(vec![timed.into()]));
            }
        }
        for note in self.notes() {
            document.push(format!("\n{}\n", printable(&note)).into());
        }
        document.extend(self.time_against_boards());

        let failures = self.failures();
        for standing in &failures {
            document.push(Element::Heading(failure_title(standing)));
            document.extend(self.failure(standing, puzzle, failures.len() <= MOST_OPEN_GAMES));
        }
        document
    }

    /// The solvers at one scale, the best first.
    fn ranking(&self, scale: usize) -> Table {
        let mut standings = self.standings(scale);
        sort_by_key(&mut standings, Standing::order);
        standings.retain(|standing| is_shown(standing, scale));
        let cells = |cell: &dyn Fn(&Standing<G>) -> Cell| standings.iter().map(cell).collect();
        let decimal =
            |number: Option<f64>| Cell::or_empty(number.map(|number| format!("{number:.2}")));

        let mut table = Table::default();
        table.add("solver", ColumnKind::Text, cells(&|it| Cell::new(&it.entry.listed.name)));
        table.add("verdict", ColumnKind::Text, cells(&|it| grade(Some(it.verdict()))));
        table.add("part1", ColumnKind::Text, cells(&|it| grade(it.grade(Part::One))));
        table.add("part2", ColumnKind::Text, cells(&|it| grade(it.grade(Part::Two))));
        table.add("rank", ColumnKind::Number, cells(&|it| Cell::or_empty(it.rank)));
        table.add(
            "median_ms",
            ColumnKind::Number,
            cells(&|it| decimal(it.times().map(Times::median))),
        );
        table.add("relative", ColumnKind::Number, cells(&|it| decimal(it.relative)));
        table.add("min_ms", ColumnKind::Number, cells(&|it| decimal(it.times().map(Times::least))));
        table.add(
            "peak_kib",
            ColumnKind::Number,
            cells(&|it| Cell::or_empty(it.times().and_then(|times| times.peak_kib))),
        );
        table.add("diagnosis", ColumnKind::Text, cells(&|it| Cell::or_empty(it.diagnosis())));
        table
    }

    /// What a reader of the rankings should know.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let mut standings = (0..self.scales.len()).flat_map(|scale| self.standings(scale));
        if standings.any(|standing| standing.level_with.is_some()) {
            notes.push("Solvers that share a rank differ by less than the noise.".to_owned());
        }
        let is_partial = |entry: &Entry<G>| (1..self.parts).contains(&entry.parts().len());
        if self.scales[0].is_timed && self.entries.iter().any(is_partial) {
            notes
                .push("A solver of one part is ranked only among solvers of that part.".to_owned());
        }
        let with_tool =
            |entry: &Entry<G>| Some(format!("{} ({})", entry.listed.name, build_tool(entry)?));
        let building: Vec<String> = self.entries.iter().filter_map(with_tool).collect();
        if !building.is_empty() {
            notes.push(format!(
                "The time includes a build tool's for {}; {BUILD_ADVICE}.",
                listed(&building, "and")
            ));
        }
        notes
    }

    /// A chart, if some solver was timed at more than one scale.
    fn time_against_boards(&self) -> Option<Element> {
        let mut series = Vec::new();
        let mut lines = Vec::new();
        for entry in &self.entries {
            let mut points = Vec::new();
            for (scale, timing) in self.scales.iter().zip(&entry.timings) {
                if let (Some(boards), Some(times)) = (scale.boards, timing.times()) {
                    points.push(Point {
                        x: boards as f64,
                        y: times.median(),
                        ci95: None,
                        exact: None,
                    });
                }
            }
            if !points.is_empty() {
                sort_by(&mut points, |a, b| a.x.total_cmp(&b.x));
                series.push(entry.listed.name.clone());
                lines.push(points);
            }
        }
        if lines.iter().all(|points| points.len() < 2) {
            return None;
        }
        let plot = Plot {
            title: "Median time, ms".into(),
            x_name: "boards".into(),
            lines,
            has_log_scale: true,
        };
        let heading = Element::Heading("Time against boards".into());
        Some(Element::PageOnly(vec![heading, Element::Plots { series, plots: vec![plot] }]))
    }

    fn failure<P: Tell<Game = G>>(
        &self,
        standing: &Standing<G>,
        puzzle: &P,
        is_open: bool,
    ) -> Vec<Element> {
        let line = |text: String| Element::Prose(format!("  {}\n", printable(&text)));
        let details = |title: &str, is_open, body| Element::Details {
            title: title.to_owned(),
            is_open,
            body,
        };
        let program = match &standing.entry.tested {
            Ok(tested) if standing.failure().is_some() => &tested.program,
            tested => {
                let mut told = vec![line(self.message(standing))];
                let run = match (tested, standing.timing) {
                    (Err(refusal), _) => refusal.run.as_deref(),
                    (_, Some(Timing::Failed(attempt))) => Some(&attempt.run),
                    _ => None,
                };
                if let Some(run) = run {
                    told.push(details("What it printed", is_open, setup::excerpt(&run.output)));
                }
                return told;
            }
        };

        let story = Story { puzzle, program };
        let mut told = Vec::new();
        for failure in standing.entry.failures() {
            told.extend(story.causes(failure).into_iter().map(line));
            told.push(line(failed_on(failure, program)));
            let is_small = failure.shrunk.is_some();
            let title = if is_small { "A small game that shows it" } else { "The game" };
            told.push(details(title, is_open && is_small, story.example(failure)));
            let text = failure.smallest_text();
            if text.len() <= LONGEST_GAME {
                let file = Element::Quote(transcript::plain(&String::from_utf8_lossy(text)));
                told.push(details("Its file", false, vec![file]));
            }
        }
        told
    }
}

fn grade(word: Option<&str>) -> Cell {
    Cell::or_empty(word).with_tone(if word == Some("pass") { Tone::Good } else { Tone::Bad })
}

/// How often the solvers ran at a scale: `10 to 40`.
fn runs<G>(entries: &[Entry<G>], scale: usize) -> Option<String> {
    let counts = entries.iter().filter_map(|entry| Some(entry.timings.get(scale)?.times()?.runs()));
    let fewest = counts.clone().min()?;
    let most = counts.max()?;
    Some(if fewest < most { format!("{fewest} to {most}") } else { most.to_string() })
}

/// `ann: wrong, having passed 3 of 4 games`.
fn failure_title<G>(standing: &Standing<G>) -> String {
    let title = format!("{}: {}", standing.entry.listed.name, standing.verdict());
    match (standing.timing, standing.games()) {
        (Some(_), _) => format!("{title} at {}", standing.scale.title().to_lowercase()),
        (None, (0, _)) => title,
        (None, (games, passed)) => {
            format!("{title}, having passed {passed} of {}", counted(games, "game"))
        }
    }
}
