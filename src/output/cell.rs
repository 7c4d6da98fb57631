//! One value as text, in which nothing that came from a user can act as a formula.

use std::borrow::Cow;

use crate::game::Value;
use crate::text::is_formula;

/// A value as a spreadsheet or a person should see it.
pub fn text_of(value: Value<'_>) -> Cow<'_, str> {
    match value {
        Value::Empty => "".into(),
        Value::Unsigned(number) => number.to_string().into(),
        Value::Signed(number) => number.to_string().into(),
        Value::Decimal(number) if number < 1e10 => format!("{number:.4}").into(),
        Value::Fine(number) if number < 1e10 => format!("{number:.6}").into(),
        // More digits would be made up.
        Value::Decimal(number) | Value::Fine(number) => format!("{number:.12e}").into(),
        Value::Text(text) if is_formula(text) => format!("'{text}").into(),
        Value::Text(text) => text.into(),
    }
}

/// A quick test that dauber's own words and names pass: they are no formula, and cannot be split into one.
#[inline]
pub fn is_harmless(text: &str) -> bool {
    text.bytes().next().is_none_or(|first| first.is_ascii_alphanumeric()) && is_plain_path(text)
}

/// A quick test that most paths pass: nothing in them means anything in CSV.
pub fn is_plain_path(path: &str) -> bool {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'-'..=b'9' | b' ' | b'_');
    // With no early exit, the loop is vectorised.
    path.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// Whether a spreadsheet that is set to split at `;` or at tabs would cut a cell in two.
pub fn may_be_split(cell: &str) -> bool {
    cell.contains([';', '\t'])
}

/// Text with a `'` before each formula that could become a cell of its own.
pub fn defused(text: &str) -> Cow<'_, str> {
    let pieces = || text.split_inclusive([';', '\t', '\n', '\r']);
    let is_risky = |piece: &str| is_formula(piece.trim_start_matches(['"', '\t', '\n', '\r']));
    if !pieces().any(is_risky) {
        return text.into();
    }
    pieces().flat_map(|piece| [if is_risky(piece) { "'" } else { "" }, piece]).collect()
}
