//! The parts of a page that needs no other file and runs no script. All text from users is escaped.

use plotters::style::RGBColor;

use crate::game::{Column, Value};
use crate::output::{Mark, Paragraph, text_of};
use crate::text::printable;

pub const GRID: RGBColor = RGBColor(0xe6, 0xe8, 0xeb);
pub const FONT: &str = "sans-serif";

/// The colour of the line at some position of a chart.
pub fn colour(position: usize) -> RGBColor {
    const COLOURS: [u32; 12] = [
        0x1f6fb4, 0xe06c00, 0x1a8a3c, 0xc9252b, 0x8452b8, 0x7d4a3c, 0xd94fb0, 0x5c6670, 0x9a9a00,
        0x00a5b8, 0x0b1f4d, 0xf2a58c,
    ];
    let [_, red, green, blue] = COLOURS[position % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

pub fn page(title: &str, command: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: dauber {command}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n{body}</html>\n",
        include_str!("page.css"),
    )
}

pub fn heading(text: &str) -> String {
    format!("<h2>{}</h2>\n", escape(text))
}

pub fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escape(text))
}

pub fn preformatted(text: &str) -> String {
    format!("<pre>{}</pre>\n", text.lines().map(escape).collect::<Vec<_>>().join("\n"))
}

/// What a terminal would be told, with boards as grids.
pub fn story(paragraphs: &[Paragraph]) -> String {
    let class = |mark: &Mark| match mark {
        Mark::Unmarked => "",
        Mark::Marked => " class=\"marked\"",
        Mark::OnFullLine => " class=\"full\"",
    };
    let cell = |(number, mark): &(u32, Mark)| format!("<td{}>{number}</td>", class(mark));
    let show = |told: &Paragraph| match told {
        Paragraph::Prose(text) => {
            text.lines().map(str::trim).filter(|line| !line.is_empty()).map(paragraph).collect()
        }
        Paragraph::Quote(text) => preformatted(&textwrap::dedent(text)),
        Paragraph::Board(cells) => {
            let rows = cells.outer_iter().map(|row| row.iter().map(cell).collect::<String>());
            table("board", rows.map(|cells| format!("<tr>{cells}</tr>\n")))
        }
        Paragraph::Key => "<p>Numbers are <span class=\"marked\">marked</span> or \
            <span class=\"full\">on a complete line</span>.</p>\n"
            .to_owned(),
        Paragraph::Command { label, words } => {
            preformatted(format!("{label}{}", words.join(" ")).trim_start())
        }
    };
    paragraphs.iter().map(show).collect()
}

/// Markup that is hidden under a title until it is opened.
pub fn folded(title: &str, is_open: bool, body: &str) -> String {
    let open = if is_open { " open" } else { "" };
    format!("<details{open}><summary>{}</summary>\n{body}</details>\n", escape(title))
}

/// What each [`colour`] stands for.
pub fn legend(labels: impl Iterator<Item = String>) -> String {
    let item = |(position, label): (usize, String)| {
        let RGBColor(red, green, blue) = colour(position);
        format!(
            "<li><span style=\"background: rgb({red}, {green}, {blue})\"></span>{}</li>",
            escape(&label)
        )
    };
    format!("<ul class=\"legend\">{}</ul>\n", labels.enumerate().map(item).collect::<String>())
}

/// A table of values under their columns' names.
pub fn figures<'a>(
    class: &str,
    columns: &[Column],
    rows: impl IntoIterator<Item = Vec<Value<'a>>>,
) -> String {
    let cell = |value| match value {
        Value::Text(text) => escape(text),
        number => text_of(number).into_owned(),
    };
    let rows = rows.into_iter().map(|values| row("td", values.into_iter().map(cell)));
    table(
        class,
        [row("th", columns.iter().map(|column| escape(column.name)))].into_iter().chain(rows),
    )
}

pub fn table(class: &str, rows: impl Iterator<Item = String>) -> String {
    format!(
        "<div class=\"scroll\"><table class=\"{class}\">\n{}</table></div>\n",
        rows.collect::<String>()
    )
}

/// The cells are markup.
pub fn row(tag: &str, cells: impl IntoIterator<Item = String>) -> String {
    format!(
        "<tr>{}</tr>\n",
        cells.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>()
    )
}

pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
