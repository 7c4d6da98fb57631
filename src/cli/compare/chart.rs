//! Time against boards, on logarithmic axes, as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::prelude::*;

use crate::cli::output::page::{FONT, GRID, colour};

const SIZE: (u32, u32) = (600, 400);

/// Each line is a solver's points of boards and milliseconds.
pub fn svg(lines: &[Vec<(f64, f64)>]) -> String {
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
