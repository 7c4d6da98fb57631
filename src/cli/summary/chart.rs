//! A histogram as SVG: bars for one group, or a line for each of several.

use std::error::Error;

use plotters::prelude::*;

use super::histogram::Histogram;
use crate::cli::output::page::{FONT, GRID, colour};

const SIZE: (u32, u32) = (540, 320);
const BARS: RGBColor = RGBColor(0x6b, 0x9f, 0xd4);
const EXACT: RGBColor = RGBColor(0xb8, 0x3b, 0x12);

pub fn svg(histogram: &Histogram) -> String {
    let mut svg = String::new();
    draw(histogram, &mut svg).expect("memory takes any drawing");
    svg
}

fn draw(histogram: &Histogram, svg: &mut String) -> Result<(), Box<dyn Error>> {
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
    mesh.x_labels(if value(&offset.ceil()).len() + histogram.width.ilog10() as usize > 8 {
        3
    } else {
        9
    })
    .y_labels(6);
    if histogram.has_tail {
        mesh.x_desc("the last bar also holds all larger values");
    }
    mesh.x_label_formatter(&value)
        .y_label_formatter(&|percent| format!("{}%", (percent * 100.0).round() / 100.0))
        .draw()?;

    let left = |bin: usize| offset + shift + bin as f64;
    let points = |percentages: &[f64]| -> Vec<_> {
        percentages.iter().enumerate().map(|(bin, &percent)| (left(bin) + 0.5, percent)).collect()
    };
    let [Some(only)] = &histogram.curves[..] else {
        for (group, curve) in histogram.curves.iter().enumerate() {
            let Some(curve) = curve else { continue };
            chart.draw_series(LineSeries::new(
                points(&curve.observed),
                colour(group).stroke_width(2),
            ))?;
            let exact = curve
                .exact
                .iter()
                .flat_map(|exact| points(exact))
                .filter(|&(_, percent)| percent > 0.01);
            chart.draw_series(exact.map(|point| Circle::new(point, 2, colour(group).filled())))?;
        }
        return Ok(area.present()?);
    };
    let bar = |(bin, &percent): (usize, &f64)| {
        Rectangle::new([(left(bin) + 0.08, 0.0), (left(bin) + 0.92, percent)], BARS.filled())
    };
    let bars = chart.draw_series(
        only.observed.iter().enumerate().filter(|(_, percent)| **percent > 0.0).map(bar),
    )?;
    if let Some(exact) = &only.exact {
        bars.label("observed")
            .legend(|(x, y)| Rectangle::new([(x, y - 5), (x + 18, y + 5)], BARS.filled()));
        let line = chart.draw_series(
            LineSeries::new(points(exact), EXACT.filled().stroke_width(2)).point_size(2),
        )?;
        line.label("exact odds")
            .legend(|(x, y)| PathElement::new([(x, y), (x + 18, y)], EXACT.stroke_width(2)));
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .label_font((FONT, 15))
            .draw()?;
    }
    Ok(area.present()?)
}
