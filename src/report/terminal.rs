//! The part of a summary that only a terminal gets: histograms, tie rates and failures, as text.

use super::histogram::Histogram;
use super::summary::{Share, Summary};
use crate::text::printable;

const MOST_BINS: u128 = 16;
const BAR_WIDTH: usize = 40;
const MOST_FAILURES: usize = 10;

pub fn render(summary: &Summary) -> String {
    let mut text: String =
        summary.histograms(MOST_BINS).map(|histogram| bins(&histogram)).collect();
    text += &shares("Ties", &summary.ties());
    text += &shares("Wins by player", &summary.wins());
    if summary.failed_rows() > 0 {
        let shown = &summary.failures[..summary.failures.len().min(MOST_FAILURES)];
        text += &format!("\nFailed rows ({} of {})\n", shown.len(), summary.failed_rows());
        for failure in shown {
            text += &format!(
                "  {}: {}: {}\n",
                printable(&failure.input),
                failure.status.name(),
                printable(&failure.message)
            );
        }
    }
    text
}

fn bins(histogram: &Histogram) -> String {
    let width =
        (0..histogram.observed.len()).map(|bin| histogram.label(bin).len()).max().unwrap_or(0);
    let line = |(bin, &percent): (usize, &f64)| {
        let exact = histogram
            .exact
            .as_ref()
            .map_or_else(String::new, |exact| format!("  exact {:5.2}%", exact[bin]));
        format!(
            "  {:>width$} {} {percent:5.2}%{exact}\n",
            histogram.label(bin),
            bar(percent / histogram.tallest())
        )
    };
    format!(
        "\n{}\n{}",
        histogram.title,
        histogram.observed.iter().enumerate().map(line).collect::<String>()
    )
}

fn shares(title: &str, shares: &[Share]) -> String {
    let Some(width) = shares.iter().map(|share| printable(&share.label).chars().count()).max()
    else {
        return String::new();
    };
    let line = |share: &Share| {
        let (label, percent) = (printable(&share.label), share.percent());
        format!(
            "  {label:width$} {} {percent:5.2}%  {} of {}\n",
            bar(percent / 100.0),
            share.count,
            share.of
        )
    };
    format!("\n{title}\n{}", shares.iter().map(line).collect::<String>())
}

/// A bar that fills `fraction` of its room, to an eighth of a character.
fn bar(fraction: f64) -> String {
    let eighths = (fraction * 8.0 * BAR_WIDTH as f64).round() as usize;
    let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{bar:BAR_WIDTH$}")
}
