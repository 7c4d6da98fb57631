//! A histogram as SVG: bars for one group, or a line for each of several.

use std::error::Error;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::render::page::{FONT, GRID, colour};
use crate::stats::summary::histogram::{Curve, Histogram};

const SIZE: (u32, u32) = (540, 320);
const BARS: RGBColor = RGBColor(0x6b, 0x9f, 0xd4);
const EXACT: RGBColor = RGBColor(0xb8, 0x3b, 0x12);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn Error>>;

pub fn svg(histogram: &Histogram) -> String {
    let mut svg = String::new();
    draw(histogram, &mut svg).expect("memory takes any drawing");
    svg
}

fn draw(histogram: &Histogram, svg: &mut String) -> Drawn {
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    // The x axis counts bins from the first, since huge values would be too close for an f64.
    let (bins, shift) = (histogram.bins as f64, if histogram.width == 1 { -0.5 } else { 0.0 });
    let offset = (histogram.start / histogram.width % 100) as f64;
    let mut chart = ChartBuilder::on(&area)
        .caption(histogram.title, (FONT, 21))
        .margin(10)
        .margin_right(26)
        .x_label_area_size(if histogram.has_tail { 44 } else { 26 })
        .y_label_area_size(44)
        .build_cartesian_2d(
            offset + shift..offset + shift + bins,
            0.0..histogram.tallest() * 1.25,
        )?;

    let value = |x: &f64| match x.fract() == 0.0 {
        true => histogram
            .start
            .saturating_add(((x - offset) as u128).saturating_mul(histogram.width))
            .to_string(),
        false => String::new(),
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID).label_style((FONT, 15));
    let has_long_labels = value(&offset.ceil()).len() + histogram.width.ilog10() as usize > 8;
    mesh.x_labels(if has_long_labels { 3 } else { 9 }).y_labels(6);
    if histogram.has_tail {
        mesh.x_desc("the last bar also holds all larger values");
    }
    mesh.x_label_formatter(&value)
        .y_label_formatter(&|percent| format!("{}%", (percent * 100.0).round() / 100.0))
        .draw()?;

    match &histogram.curves[..] {
        [Some(only)] => draw_bars(&mut chart, only, offset + shift)?,
        curves => draw_lines(&mut chart, curves, offset + shift)?,
    }
    Ok(area.present()?)
}

/// The middle of each bin, of which the first starts at `left`, with its percentage.
fn points(percentages: &[f64], left: f64) -> impl Iterator<Item = (f64, f64)> {
    percentages.iter().enumerate().map(move |(bin, &percent)| (left + bin as f64 + 0.5, percent))
}

/// Each group is a line, and its exact odds are dots.
fn draw_lines(chart: &mut Chart, curves: &[Option<Curve>], left: f64) -> Drawn {
    for (group, curve) in curves.iter().enumerate() {
        let (Some(Curve { observed, exact }), colour) = (curve, colour(group)) else { continue };
        chart.draw_series(LineSeries::new(points(observed, left), colour.stroke_width(2)))?;
        let exact = exact.iter().flat_map(|exact| points(exact, left));
        let dots = exact.filter(|&(_, percent)| percent > 0.01);
        chart.draw_series(dots.map(|point| Circle::new(point, 2, colour.filled())))?;
    }
    Ok(())
}

/// One group is bars, and its exact odds are a line.
fn draw_bars<'a>(chart: &mut Chart<'a, 'a>, Curve { observed, exact }: &Curve, left: f64) -> Drawn {
    let bar = |(x, percent)| Rectangle::new([(x - 0.42, 0.0), (x + 0.42, percent)], BARS.filled());
    let bars = points(observed, left).filter(|&(_, percent)| percent > 0.0).map(bar);
    let bars = chart.draw_series(bars)?;
    let Some(exact) = exact else { return Ok(()) };
    bars.label("observed")
        .legend(|(x, y)| Rectangle::new([(x, y - 5), (x + 18, y + 5)], BARS.filled()));
    let line = LineSeries::new(points(exact, left), EXACT.filled().stroke_width(2)).point_size(2);
    (chart.draw_series(line)?.label("exact odds"))
        .legend(|(x, y)| PathElement::new([(x, y), (x + 18, y)], EXACT.stroke_width(2)));
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::UpperLeft).label_font((FONT, 15)).draw()?)
}
