//! A summary as one page.

use super::group::Share;
use super::{Summary, chart, tables};
use crate::cli::output::page::{self, escape, heading, paragraph, row, table};
use crate::game::Column;
use crate::text::listed;

const MOST_BINS: u128 = 60;
const MOST_SOURCES: usize = 20;

pub fn render(summary: &Summary) -> String {
    let mut body = paragraph(&summary.tally()) + &paragraph(&sources(summary));
    body.extend(summary.warnings().iter().map(|warning| paragraph(&format!("Warning: {warning}"))));
    let histograms: Vec<_> = summary.histograms(MOST_BINS).collect();
    if summary.groups().len() > 1 {
        body +=
            &page::legend(summary.charted().into_iter().filter_map(|group| summary.heading(group)));
        body.extend(tables::uncharted(summary).map(|note| paragraph(&note)));
        if histograms
            .iter()
            .flat_map(|histogram| histogram.curves.iter().flatten())
            .any(|curve| curve.exact.is_some())
        {
            body += &paragraph("Lines are what was observed, and dots are the exact odds.");
        }
    }
    body += &format!(
        "<div class=\"charts\">\n{}</div>\n",
        histograms.iter().map(chart::svg).collect::<String>()
    );
    for (title, shares) in summary.shares() {
        body += &(heading(title) + &table("numbers shares", shares.iter().map(share)));
    }
    for group in summary.groups() {
        body += &heading(
            &summary
                .heading(group)
                .map_or("Figures".to_owned(), |heading| format!("Figures for {heading}")),
        );
        body += &page::figures(
            "numbers",
            &tables::COLUMNS,
            tables::metrics(group).iter().map(tables::Figures::cells),
        );
    }
    body.extend(tables::caveat(summary).map(|caveat| paragraph(&caveat)));
    page::page(summary.kind.title, "report", &(body + &failures(summary)))
}

fn sources(summary: &Summary) -> String {
    let some_of = |mut items: Vec<String>| {
        if items.len() > MOST_SOURCES {
            let others = items.drain(MOST_SOURCES - 1..).count();
            items.push(format!("{others} more"));
        }
        listed(&items, "and")
    };
    let seeds: Vec<_> = summary.series.seeds().iter().map(u64::to_string).collect();
    let seeds = match seeds.len() {
        0 => String::new(),
        1 => format!(", with games of seed {}", seeds[0]),
        _ => format!(", with games of seeds {}", some_of(seeds)),
    };
    format!("From {}{seeds}.", some_of(summary.sources.clone()))
}

fn share(share: &Share) -> String {
    let percent = format!("{:.2}%", share.percent());
    let bar = format!("<div class=\"bar\" style=\"width: {percent}\"></div>");
    row("td", [escape(&share.label), bar, percent, format!("{} of {}", share.count, share.of)])
}

fn failures(summary: &Summary) -> String {
    let columns = ["input", summary.kind.outcome_column, "message"].map(Column::text);
    let rows = summary
        .failures
        .iter()
        .map(|failed| [&failed.input, failed.outcome, &failed.message].map(Into::into).into());
    match (summary.failures.len() as u64, summary.failed_rows()) {
        (_, 0) => heading("Failed rows") + &paragraph("None."),
        (listed, all) if listed < all => {
            heading(&format!("Failed rows: the first {listed} of {all}"))
                + &page::figures("words", &columns, rows)
        }
        _ => heading("Failed rows") + &page::figures("words", &columns, rows),
    }
}
