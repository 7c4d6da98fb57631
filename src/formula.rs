//! Keeps users' text from being run as a formula when a spreadsheet opens a report.

use std::borrow::Cow;

/// A spreadsheet may be set to start a new cell after any of these, whatever the file's delimiter is.
const SPLITS: [char; 4] = [';', '\t', '\n', '\r'];

/// Whether a spreadsheet would run this cell as a formula. It reads `-1` as the number that it is.
pub fn is_formula(cell: &str) -> bool {
    let is_number = || cell.ends_with(|c: char| c.is_ascii_digit()) && cell.parse::<f64>().is_ok();
    cell.starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠']) && !is_number()
}

/// Text with a `'` before each formula that could become a cell of its own.
#[inline]
pub fn defused(text: &str) -> Cow<'_, str> {
    // With no early exit, this loop is vectorised.
    let may_be_split = text.bytes().fold(false, |any, byte| any | (byte == b';') | (byte <= b'\r'));
    if !may_be_split && !text.starts_with('"') && !is_formula(text) {
        return text.into();
    }
    defuse_pieces(text).into()
}

fn defuse_pieces(text: &str) -> String {
    let mut safe = String::with_capacity(text.len() + 1);
    for piece in text.split_inclusive(SPLITS) {
        let is_blank_start = safe.is_empty() && is_formula(piece);
        if is_blank_start || is_formula(piece.trim_start_matches('"').trim_end_matches(SPLITS)) {
            safe.push('\'');
        }
        safe.push_str(piece);
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_formula_is_defused() {
        for text in ["", "ok", "-1", "+2.5", "-1e5", "a;b", "a;-1", "./=1", "1-1"] {
            assert_eq!(defused(text), text);
        }
        for safe in ["'=1+1", "'-1+1", "'-inf", "'@x", "a;'=1;b", "a\t'\"=1", "'\tx", "'＝1"] {
            assert_eq!(defused(&safe.replace('\'', "")), safe);
        }
    }
}
