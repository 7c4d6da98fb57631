//! Draws without boards and boards without draws, as some people keep them.

use std::collections::HashSet;

use super::cursor::Cursor;
use super::line::TextLine;
use crate::simd::Isa;

/// A shorter list of different numbers could be anything.
const FEWEST_DRAWS: usize = 20;

/// Whether a text has a sound square of numbers that starts where a board could.
pub fn has_whole_board(text: &[u8]) -> bool {
    first_whole_board(text).is_some()
}

/// Whether a text starts with a board, and goes on with a blank line or not at all.
fn is_only_boards(text: &[u8]) -> bool {
    let mut start = Cursor::new(text, Isa::default());
    start.advance();
    first_whole_board(text).is_some_and(|(top, mut rest)| {
        top.start == start.at && top.count > 2 && rest.advance() != Some(0)
    })
}

/// Whether a text that was given as draws is boards: it has a square, and is that or repeats a number.
/// The puzzle's 100 draws, wrapped at ten, are a square too.
pub fn has_boards_alone(text: &[u8]) -> bool {
    let words = text.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty());
    let repeats = || words.clone().collect::<HashSet<_>>().len() < words.clone().count();
    first_whole_board(text)
        .is_some_and(|(top, _)| repeats() || top.count < 10 && is_only_boards(text))
}

/// Whether a text has a whole board after nothing but numbers, as many as a list of draws has.
pub fn has_late_board(text: &[u8]) -> bool {
    let numeric_len = text.iter().take_while(|byte| is_numeric(byte)).count();
    let board = first_whole_board(&text[..numeric_len]);
    board.is_some_and(|(top, _)| top.count > 2 && top.start > 2 * FEWEST_DRAWS)
}

/// Whether nine tenths of a text are numbers, among which a board stands apart from what follows it.
pub fn is_mostly_boards(text: &[u8]) -> bool {
    let others = text.iter().filter(|byte| !is_numeric(byte)).count();
    10 * others <= text.len()
        && first_whole_board(text)
            .is_some_and(|(top, mut rest)| top.count > 2 && rest.advance() != Some(0))
}

fn is_numeric(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b',' | b';' | b' ' | b'\t' | b'\r' | b'\n')
}

/// Whether a text is nothing but a list of different numbers. The last may have lost a digit to a cut.
pub fn is_only_draws(text: &[u8]) -> bool {
    if !text.iter().all(is_numeric) || !text.iter().any(|byte| b",;".contains(byte)) {
        return false;
    }
    let words = text.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty());
    let mut seen = HashSet::new();
    words.rev().skip(1).all(|word| seen.insert(word))
}

/// The top row of the first whole board, and a cursor at the end of that board.
fn first_whole_board(text: &[u8]) -> Option<(TextLine, Cursor<'_>)> {
    let mut cursor = Cursor::new(text, Isa::default());
    let mut numbers = Vec::new();
    let mut above: Option<TextLine> = None;
    let mut board: Option<(TextLine, usize)> = None;
    while let Some(gap) = cursor.advance() {
        numbers.clear();
        let line = cursor.read(&mut numbers);
        let could_start =
            gap > 0 || above.is_none_or(|above| !above.is_numbers() || line.is_row_below(&above));
        board = match board {
            _ if line.error.is_some() || line.count < 2 => None,
            Some((top, rows)) if top.count == line.count && gap <= 1 => Some((top, rows + 1)),
            _ => could_start.then_some((line, 1)),
        };
        match board {
            Some((top, rows)) if rows == top.count => return Some((top, cursor)),
            _ => above = Some(line),
        }
    }
    None
}
