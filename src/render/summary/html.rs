//! A summary as one page.

use super::sweep::{Means, Sweep};
use super::{chart, tables};
use crate::game::Column;
use crate::render::page::{self, escape, heading, paragraph, row, table};
use crate::stats::summary::Summary;
use crate::stats::summary::group::Share;
use crate::text::listed;

const MOST_BINS: u128 = 60;
const MOST_SOURCES: usize = 20;

pub fn render(summary: &Summary) -> String {
    let mut body = paragraph(&summary.breakdown()) + &paragraph(&sources(summary));
    body.extend(summary.warnings().iter().map(|warning| paragraph(&format!("Warning: {warning}"))));
    body.extend(summary.pooling().map(|note| paragraph(&note)));
    body.extend(Sweep::of(summary).map(|sweep| means(summary, &sweep) + &heading("Distributions")));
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
    body += &charts(histograms.iter().map(chart::svg));
    for (title, shares) in summary.shares() {
        body += &(heading(title) + &table("numbers shares", shares.iter().map(share)));
    }
    body += &heading("Figures");
    let groups = summary.groups();
    for group in &groups {
        let rows =
            tables::metrics(group).into_iter().chain(tables::rates(group)).collect::<Vec<_>>();
        let table =
            page::figures("numbers", &tables::COLUMNS, rows.iter().map(tables::Figures::cells));
        body += &summary.heading(group).map_or(table.clone(), |heading| {
            page::folded(&format!("Figures for {heading}"), groups.len() < 3, &table)
        });
    }
    body.extend(
        tables::replay(summary).map(|command| page::story(&[tables::REPLAY.into(), command])),
    );
    body.extend(tables::caveat(summary).map(|caveat| paragraph(&caveat)));
    page::page(summary.kind.title, "report", &(body + &failures(summary)))
}

fn charts(all: impl Iterator<Item = String>) -> String {
    format!("<div class=\"charts\">\n{}</div>\n", all.collect::<String>())
}

/// Each mean against the swept setting, with the less telling ones folded away.
fn means(summary: &Summary, sweep: &Sweep) -> String {
    let (chief, others): (Vec<_>, Vec<_>) =
        sweep.means(summary).into_iter().partition(|means| means.is_chief);
    let mut text = heading(&format!("Means against {}", sweep.setting));
    if sweep.all_lines > 1 {
        text += &page::legend(sweep.lines.iter().map(|(heading, _)| heading.clone()));
    }
    let exact =
        if chief.iter().any(Means::has_exact) { " A solid line is the exact odds." } else { "" };
    text += &paragraph(&format!(
        "Dots are means, each with its 95% interval, which may be too short to see.{exact}"
    ));
    if sweep.all_lines > sweep.lines.len() {
        text += &paragraph(&format!(
            "These are the first {} of {} lines.",
            sweep.lines.len(),
            sweep.all_lines
        ));
    }
    let [chief, others] = [chief, others]
        .map(|all| (!all.is_empty()).then(|| charts(all.iter().map(|means| sweep.svg(means)))));
    text + &chief.unwrap_or_default()
        + &others.map(|all| page::folded("The other means", false, &all)).unwrap_or_default()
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
    let columns =
        [summary.kind.input_column, summary.kind.outcome_column, "message"].map(Column::text);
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
