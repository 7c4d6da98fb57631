//! A summary as one page that needs no other file and runs no script.

use super::summary::{Share, Summary};
use super::{chart, tables};
use crate::output::cell::text_of;
use crate::text::printable;

const MOST_BINS: u128 = 60;

pub fn render(summary: &Summary) -> String {
    let title = summary.layout.title;
    let charts: String =
        summary.histograms(MOST_BINS).map(|histogram| chart::svg(&histogram)).collect();
    let figures = tables::metrics(summary).into_iter().map(|figures| {
        row("td", [escape(&figures.metric).into()].into_iter().chain(figures.values.map(text_of)))
    });
    let figures = table(
        "Figures",
        "numbers",
        [row("th", tables::COLUMNS.map(|column| column.name))].into_iter().chain(figures),
    );
    let caveat =
        tables::caveat(summary).map_or_else(String::new, |caveat| format!("<p>{caveat}</p>\n"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: dauber report</title>\n<style>\n{}</style>\n\
         <h1>{title}</h1>\n<p>{}</p>\n<div class=\"charts\">\n{charts}</div>\n{}{}{figures}{caveat}{}</html>\n",
        include_str!("page.css"),
        summary.counts.summary("row"),
        shares("Tie rates", &summary.ties()),
        shares("Wins by player", &summary.wins()),
        failures(summary),
    )
}

fn shares(title: &str, shares: &[Share]) -> String {
    let share = |share: &Share| {
        let percent = format!("{:.2}%", share.percent());
        let bar = format!("<div class=\"bar\" style=\"width: {percent}\"></div>");
        row("td", [escape(&share.label), bar, percent, format!("{} of {}", share.count, share.of)])
    };
    if shares.is_empty() {
        String::new()
    } else {
        table(title, "numbers shares", shares.iter().map(share))
    }
}

fn failures(summary: &Summary) -> String {
    let (listed, all) = (summary.failures.len() as u64, summary.failed_rows());
    if all == 0 {
        return "<h2>Failed rows</h2>\n<p>None.</p>\n".to_owned();
    }
    let rows = summary.failures.iter().map(|failed| {
        row("td", [&failed.input, failed.status.name(), &failed.message].map(escape))
    });
    let title = if listed < all {
        format!("Failed rows: the first {listed} of {all}")
    } else {
        "Failed rows".to_owned()
    };
    table(&title, "words", [row("th", ["input", "status", "message"])].into_iter().chain(rows))
}

fn table(title: &str, class: &str, rows: impl Iterator<Item = String>) -> String {
    format!(
        "<h2>{title}</h2>\n<div class=\"scroll\"><table class=\"{class}\">\n{}</table></div>\n",
        rows.collect::<String>()
    )
}

fn row(tag: &str, cells: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!(
        "<tr>{}</tr>\n",
        cells.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>()
    )
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
