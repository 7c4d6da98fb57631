//! One value as text, in which nothing that came from a user can act as a formula.

use std::borrow::Cow;

use csv::{QuoteStyle, WriterBuilder};

use crate::game::Value;
use crate::text::is_formula;

/// What a spreadsheet may split a row at, besides a comma.
const OTHER_DELIMITERS: [char; 2] = [';', '\t'];

/// A value as a spreadsheet or a person should see it.
pub fn text_of(value: Value<'_>) -> Cow<'_, str> {
    match value {
        Value::Empty => "".into(),
        Value::Unsigned(number) => number.to_string().into(),
        Value::Signed(number) => number.to_string().into(),
        Value::Decimal(number) if number < 1e10 => format!("{number:.4}").into(),
        // More digits would be made up.
        Value::Decimal(number) => format!("{number:.12e}").into(),
        Value::Text(text) if is_formula(text) => format!("'{text}").into(),
        Value::Text(text) => text.into(),
    }
}

pub fn write_json(row: &mut Vec<u8>, value: Value) {
    match value {
        Value::Empty | Value::Text("") => row.extend_from_slice(b"null"),
        Value::Text(text) => serde_json::to_writer(row, text).expect("memory takes any write"),
        number => row.extend_from_slice(text_of(number).as_bytes()),
    }
}

pub fn write_csv(row: &mut Vec<u8>, text: &str, is_first: bool) {
    // A spreadsheet that splits at `;` heeds quotation marks only at the start of a row.
    let style = if is_first && text.contains(OTHER_DELIMITERS) {
        QuoteStyle::Always
    } else {
        QuoteStyle::Necessary
    };
    let text = if is_first { text.into() } else { defused(text) };
    if !text.is_empty() {
        let mut builder = WriterBuilder::new();
        let mut writer = builder.quote_style(style).buffer_capacity(256).from_writer(&mut *row);
        writer.write_record([text.as_bytes()]).expect("memory takes any write");
        drop(writer);
        // The cell was written as a record of its own.
        row.pop();
    }
}

/// Text with a `'` before each formula that could become a cell of its own.
fn defused(text: &str) -> Cow<'_, str> {
    let pieces =
        || text.split_inclusive(|c| OTHER_DELIMITERS.contains(&c) || c == '\n' || c == '\r');
    let is_risky = |piece: &str| is_formula(piece.trim_start_matches(['"', '\t', '\n', '\r']));
    if !pieces().any(is_risky) {
        return text.into();
    }
    pieces().flat_map(|piece| [if is_risky(piece) { "'" } else { "" }, piece]).collect()
}
