//! A leaderboard as one page: rankings, time against boards, and each failure.

use std::error::Error;
use std::ops::Range;

use plotters::prelude::*;

use super::failure::{Story, Tell};
use super::leaderboard::{Leaderboard, RANKING, failed_on, failure_title};
use super::page::{self, FONT, GRID, colour, heading, paragraph, preformatted};
use super::setup;
use crate::compare::entry::Entry;
use crate::compare::ranking::Standing;
use crate::compare::timing::{Scale, Timing};
use crate::runner::transcript;
use crate::stress::Failure;

/// A game with more text than this is not worth showing.
const LONGEST_GAME: usize = 20_000;

/// `sources` says where the solvers and the games came from.
pub fn render<P: Tell>(leaderboard: &Leaderboard<P::Game>, puzzle: &P, sources: &str) -> String {
    let mut body = paragraph(&leaderboard.breakdown()) + &paragraph(sources);
    for (index, scale) in leaderboard.scales.iter().enumerate() {
        let ranking = leaderboard.ranking(index);
        if !ranking.is_empty() {
            let rows =
                ranking.iter().map(|row| row.iter().map(|cell| cell.as_str().into()).collect());
            body += &(heading(&scale.title()) + &page::figures("numbers ranking", &RANKING, rows));
            let timed =
                |runs| paragraph(&format!("Timed on {}, in {runs} runs each.", scale.game.name));
            body.extend(runs(&leaderboard.entries, index).map(timed));
        }
    }
    body.extend(leaderboard.notes().iter().map(|note| paragraph(note)));
    body += &chart(leaderboard);
    for standing in leaderboard.failures() {
        let (title, told) =
            (heading(&failure_title(&standing)), failure(leaderboard, puzzle, &standing));
        body += &format!("<section class=\"failure\">\n{title}{told}</section>\n");
    }
    page::page("Solvers compared", "compare", &body)
}

fn runs<G>(entries: &[Entry<G>], scale: usize) -> Option<String> {
    let counts = entries.iter().filter_map(|entry| Some(entry.timings.get(scale)?.times()?.runs()));
    let (fewest, most) = (counts.clone().min()?, counts.max()?);
    Some(if fewest < most { format!("{fewest} to {most}") } else { most.to_string() })
}

fn chart<G>(leaderboard: &Leaderboard<G>) -> String {
    let point = |(scale, timing): (&Scale<G>, &Timing)| {
        Some((scale.boards? as f64, timing.times()?.median()))
    };
    let line = |entry: &Entry<G>| {
        let mut points: Vec<_> =
            leaderboard.scales.iter().zip(&entry.timings).filter_map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (!points.is_empty()).then(|| (entry.listed.name.clone(), points))
    };
    let (names, lines): (Vec<_>, Vec<_>) = leaderboard.entries.iter().filter_map(line).unzip();
    if lines.is_empty() {
        return String::new();
    }
    let chart = format!("<div class=\"scaling\">\n{}</div>\n", svg(&lines));
    heading("Time against boards") + &page::legend(names.into_iter()) + &chart
}

fn failure<P: Tell>(
    leaderboard: &Leaderboard<P::Game>,
    puzzle: &P,
    standing: &Standing<P::Game>,
) -> String {
    let program = match &standing.entry.tested {
        Ok(tested) => &tested.program,
        Err(refusal) => return page::story(&setup::refusal(refusal)),
    };
    if let Some(Timing::Failed(attempt)) = standing.timing {
        let output = transcript::excerpt(&attempt.run.output);
        return paragraph(&leaderboard.message(standing)) + &page::story(&output);
    }
    let story = Story { puzzle, program };
    let tell = |failure: &Failure<P::Game>| {
        let is_small = failure.shrunk.is_some();
        let text = Some(failure.smallest_text()).filter(|text| text.len() <= LONGEST_GAME);
        let file =
            text.map(|text| preformatted(&transcript::plain(&String::from_utf8_lossy(text))));
        let title = if is_small { "A small game that shows it" } else { "The game" };
        paragraph(&failed_on(failure, program))
            + &page::story(&story.causes(failure))
            + &page::folded(title, is_small, &page::story(&story.example(failure)))
            + &file.map(|file| page::folded("Its file", false, &file)).unwrap_or_default()
    };
    match standing.entry.failures() {
        [] => paragraph(&leaderboard.message(standing)),
        failures => failures.iter().map(tell).collect(),
    }
}

const SIZE: (u32, u32) = (600, 400);

/// Each line is a solver's points of boards and milliseconds.
fn svg(lines: &[Vec<(f64, f64)>]) -> String {
    let mut svg = String::new();
    draw(lines, &mut svg).expect("memory takes any drawing");
    svg
}

fn draw(lines: &[Vec<(f64, f64)>], svg: &mut String) -> Result<(), Box<dyn Error>> {
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let mut scales: Vec<_> = lines.iter().flatten().map(|&(boards, _)| boards).collect();
    scales.sort_by(f64::total_cmp);
    scales.dedup();
    let times = span(lines.iter().flatten().map(|&(_, millis)| millis));
    let ticks = ticks(&times);
    let mut chart = ChartBuilder::on(&area)
        .margin(14)
        .x_label_area_size(46)
        .y_label_area_size(70)
        .build_cartesian_2d(
            span(scales.iter().copied()).log_scale().with_key_points(scales),
            times.log_scale().with_key_points(ticks),
        )?;
    let plain = |number: &f64| ((number * 1e3).round() / 1e3).to_string();
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(GRID).light_line_style(GRID).label_style((FONT, 16));
    mesh.x_desc("boards")
        .y_desc("median time, ms")
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .draw()?;
    for (position, points) in lines.iter().enumerate() {
        let style = colour(position).filled().stroke_width(2);
        chart.draw_series(LineSeries::new(points.iter().copied(), style).point_size(4))?;
    }
    Ok(area.present()?)
}

/// A range with some room around the values.
fn span(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    values.clone().fold(f64::MAX, f64::min) / 1.7..values.fold(0.0, f64::max) * 1.7
}

/// 1, 2, 5, 10 and so on, or only powers of ten in a wide range.
fn ticks(range: &Range<f64>) -> Vec<f64> {
    let steps: &[f64] = if range.end / range.start > 5000.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let all = (-3..9).flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)));
    all.filter(|tick| range.contains(tick)).collect()
}
