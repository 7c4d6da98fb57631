//! The vector kernel for boards of one- and two-digit numbers, however they are padded, and for a
//! spreadsheet's rows of them.
//!
//! Squeezing the blanks out leaves a byte for each number and for each line end. Every board is
//! then a record of one length again, which is checked and stacked as the downloaded form is.

use fearless_simd::{dispatch, prelude::*, u8x32};

use super::records::{self, Offset, TILE, times_ten};
use crate::bingo::parse::cursor::Cursor;
use crate::bingo::parse::form::Form;
use crate::bingo::stack::{Boards, VectorsMut, boards_per_stack};

const LINE_END: u8 = u8::MAX;
const WINDOW: usize = 32;

/// Two digits make too few numbers for larger boards.
const LARGEST: usize = 10;

/// The most line ends after a row for which room is kept.
const MOST_LINE_ENDS: usize = 4;

#[derive(Default)]
pub struct Squeezed {
    tokens: Vec<u8>,
    /// For each window of the text, a bit for each byte that made a token.
    kept: Vec<u32>,
}

/// A board's tokens: rows with `between` line ends between them, and `after` line ends at the end.
#[derive(Clone, Copy)]
struct Record {
    size: usize,
    between: usize,
    after: usize,
}

impl Record {
    fn len(self) -> usize {
        self.size * (self.size + self.between) - self.between + self.after
    }
}

/// Reads up to a stackful of boards, as long as they are spaced alike, and gives how many.
pub fn read(
    cursor: &mut Cursor,
    form: Form,
    squeezed: &mut Squeezed,
    offsets: &mut Vec<Offset>,
    boards: &mut Boards,
) -> usize {
    let (size, mut top) = (form.size, *cursor);
    let Some(level) = cursor.isa.level() else { return 0 };
    if size > LARGEST
        || form.spacing >= MOST_LINE_ENDS as u64
        || top.advance().is_none()
        || top.at == 0
    {
        return 0;
    }
    let rows = Record { size, between: form.spacing as usize + 1, after: 0 };
    let wanted = boards_per_stack(size) * (rows.len() + MOST_LINE_ENDS);
    // Each byte is seen beside its neighbours, so the text starts at the line end before the row.
    let text = &cursor.text[top.at - 1..];
    let len = match form.has_commas {
        true => dispatch!(level, s => squeeze::<_, true>(s, text, wanted, squeezed)),
        false => dispatch!(level, s => squeeze::<_, false>(s, text, wanted, squeezed)),
    };
    let tokens = &squeezed.tokens[..len];

    let after = tokens.iter().skip(rows.len()).take_while(|&&token| token == LINE_END).count();
    let record = Record { after, ..rows };
    if after == 0 || record.len() < TILE {
        return 0;
    }
    let room = boards_per_stack(size).min(len / record.len());
    let stack = boards.bytes(room, size);
    let (tokens, cells) = (&tokens[..room * record.len()], stack.vectors_mut(stack.extent()));
    let count = dispatch!(level, s => read_all(s, record, tokens, offsets, cells));
    boards.truncate(count);
    if count > 0 {
        cursor.at = top.at + offset_of(count * record.len() - after - 1, &squeezed.kept) + 1;
        cursor.lines = top.lines + (count * (record.len() - size * size) - after) as u64;
    }
    count
}

/// Makes about `wanted` tokens of all but the first byte of `text`, and gives how many. It stops
/// short at anything but blanks or commas, line ends, and numbers of one or two digits.
#[inline(always)]
fn squeeze<S: Simd, const HAS_COMMAS: bool>(
    simd: S,
    text: &[u8],
    wanted: usize,
    Squeezed { tokens, kept }: &mut Squeezed,
) -> usize {
    tokens.resize(tokens.len().max(wanted + WINDOW), 0);
    kept.clear();
    // A text that stops at a digit may be cut short, so its last board is left without line ends.
    let blank = if HAS_COMMAS { b',' } else { b' ' };
    let filler = if text[text.len() - 1].is_ascii_digit() { blank } else { b'\n' };
    let (mut len, mut padded) = (0, [0; WINDOW + 2]);
    for at in (0..text.len() + MOST_LINE_ENDS).step_by(WINDOW) {
        let rest = &text[at.min(text.len())..];
        let window = match rest.first_chunk::<{ WINDOW + 2 }>() {
            Some(window) => window,
            None => {
                padded.fill(filler);
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let before = u8x32::from_slice(simd, &window[..WINDOW]) - b'0';
        let bytes = u8x32::from_slice(simd, &window[1..=WINDOW]);
        let after = u8x32::from_slice(simd, &window[2..]);
        let (follows_digit, is_digit, precedes_digit) =
            (before.simd_le(9), (bytes - b'0').simd_le(9), (after - b'0').simd_le(9));
        let (is_feed, is_return) = (bytes.simd_eq(b'\n'), bytes.simd_eq(b'\r'));
        // A comma before a number must come straight after one. Any others end a row or fill a blank line.
        let is_blank = match HAS_COMMAS {
            true => (bytes.simd_eq(b',') | bytes.simd_eq(b';')) & (follows_digit | !precedes_digit),
            false => bytes.simd_eq(b' ') | bytes.simd_eq(b'\t'),
        };
        if len >= wanted
            || (is_digit & !(follows_digit & precedes_digit) | is_blank | is_feed | is_return)
                .any_false()
        {
            break;
        }

        let numbers =
            times_ten(follows_digit.select(before, u8x32::splat(simd, 0))) + (bytes - b'0');
        let is_kept = is_digit & !precedes_digit | is_feed | is_return & !after.simd_eq(b'\n');
        is_digit
            .select(numbers, u8x32::splat(simd, LINE_END))
            .compress(is_kept)
            .store_slice(&mut tokens[len..len + WINDOW]);
        kept.push(is_kept.to_bitmask() as u32);
        len += is_kept.to_bitmask().count_ones() as usize;
    }
    len
}

#[inline(always)]
fn read_all<S: Simd>(
    simd: S,
    record: Record,
    tokens: &[u8],
    offsets: &mut Vec<Offset>,
    mut cells: VectorsMut<u8>,
) -> usize {
    records::read(
        simd,
        tokens,
        record.len(),
        offsets,
        #[inline(always)]
        |block, offsets| {
            let (mut largest_number, mut least_line_end) =
                (u8x32::splat(simd, 0), u8x32::splat(simd, LINE_END));
            for row in 0..record.size {
                let start = row * (record.size + record.between);
                let end = if row + 1 < record.size {
                    start + record.size + record.between
                } else {
                    offsets.len()
                };
                let (numbers, line_ends) = offsets[start..end].split_at(record.size);
                for (column, offset) in numbers.iter().enumerate() {
                    largest_number = largest_number.max(offset.load(simd));
                    offset.load(simd).store_array(cells.at(block, row, column));
                }
                for offset in line_ends {
                    least_line_end = least_line_end.min(offset.load(simd));
                }
            }
            (largest_number.simd_eq(LINE_END) | least_line_end.simd_ne(LINE_END)).to_bitmask()
        },
    )
}

/// The offset of the byte that made a token.
fn offset_of(mut token: usize, kept: &[u32]) -> usize {
    for (window, &bits) in kept.iter().enumerate() {
        match token.checked_sub(bits.count_ones() as usize) {
            Some(later) => token = later,
            None => {
                return window * WINDOW
                    + (0..token).fold(bits, |bits, _| bits & (bits - 1)).trailing_zeros() as usize;
            }
        }
    }
    unreachable!("every token was kept from some byte")
}
