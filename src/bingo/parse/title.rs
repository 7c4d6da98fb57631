//! The lines above the draws: a few may be ignored, unless they could be draws themselves.

use super::cursor::Cursor;
use super::line::{self, TextLine};
use crate::text::is_fence;

/// Not counting a code fence.
const MOST_LINES: usize = 3;

/// This much of a line tells a title from a list, and no title is longer.
const GLANCE: usize = 4096;

/// More than a date and a time have.
const MANY_DIGITS: usize = 18;

#[derive(Default)]
pub struct Title {
    pub lines: usize,
    /// A line that could as well be damaged draws, and so must not be dropped in silence.
    pub damaged_draws: Option<usize>,
    /// The line above the draws.
    pub last: Option<TextLine>,
}

/// Reads the title and the first line of draws, if the text starts so. Either way, the cursor is
/// left after the last byte that was looked at.
pub fn read(cursor: &mut Cursor, numbers: &mut Vec<u32>) -> Option<(Title, TextLine)> {
    let text = cursor.text;
    let mut title = Title::default();
    let mut has_fence = false;
    loop {
        let gap = cursor.advance()?;
        let limit = line::skip_blanks(text, cursor.at) + GLANCE;
        numbers.clear();
        let line = Cursor { text: &text[..text.len().min(limit)], ..*cursor }.read(numbers);
        let bytes = &text[line.start..line.end];
        if is_list(&line, bytes) {
            if let Some(above) = title.last
                && gap == 0
                && could_run_on(&above)
            {
                title.damaged_draws.get_or_insert(above.start);
            }
            if line.end == limit {
                numbers.clear();
                return Some((title, cursor.read(numbers)));
            }
            cursor.at = line.end;
            return Some((title, line));
        }

        cursor.at = line.end;
        title.last = Some(line);
        title.lines += 1;
        has_fence |= is_fence(bytes);
        if line.end == limit || title.lines > MOST_LINES + usize::from(has_fence) {
            return None;
        }
        if could_be_damaged_draws(&line, bytes) {
            title.damaged_draws.get_or_insert(line.start);
        }
    }
}

fn is_list(line: &TextLine, bytes: &[u8]) -> bool {
    // `# 4` and `# 2021 04` are headings, not lists with one number mistyped.
    let is_heading = !line.delimited
        && line.stray_words == 1
        && (line.count == 2 || bytes.trim_ascii_start().starts_with(b"#"));
    line.is_numbers()
        && !is_heading
        && (line.count >= 2 || line.trailing == 1 && line.stray_words == 0)
}

/// Whether a line just above the draws is a lone number, or has several with commas.
fn could_run_on(line: &TextLine) -> bool {
    let numbers = line.count - line.stray_words;
    line.count == 1 && numbers == 1 || line.delimited && numbers >= 3
}

/// Whether a line has a digit and ends in a comma, or is largely digits.
fn could_be_damaged_draws(line: &TextLine, bytes: &[u8]) -> bool {
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    let leads_on = digits > 0 && line.trailing == 1;
    leads_on || (digits > MANY_DIGITS && 3 * digits > bytes.len())
}
