//! The vector kernel for boards of one- and two-digit numbers, however they are padded, and for a
//! spreadsheet's rows of them.
//!
//! Squeezing the blanks out leaves a byte for each number and for each line end. Every board is
//! then a record of one length again, which is checked and stacked as the downloaded form is.

use fearless_simd::{dispatch, prelude::*};

use super::records::{self, Offsets, TILE};
use crate::bingo::parse::cursor::Cursor;
use crate::bingo::parse::style::RowStyle;
use crate::bingo::stack::{Boards, Extent, Stack, boards_per_stack};
use crate::simd::{ByteVector, with_vector};

const LINE_END: u8 = u8::MAX;

/// Two digits make too few numbers for larger boards.
const LARGEST: usize = 10;

/// The most line ends after a row for which room is kept.
const MOST_LINE_ENDS: usize = 4;

#[derive(Default)]
pub struct Squeezed {
    tokens: Vec<u8>,
    /// For each window of the text, a bit for each byte that made a token.
    kept: Vec<u64>,
    /// The bytes in a window.
    window: usize,
    len: usize,
}

/// A board's tokens: rows with `between` line ends between them, and `after` line ends at the end.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Record {
    size: usize,
    between: usize,
    after: usize,
}

/// This gets a copy of the kernel with constant offsets.
const PUZZLE: Record = Record { size: 5, between: 1, after: 2 };

impl Record {
    fn len(self) -> usize {
        self.size * (self.size + self.between) - self.between + self.after
    }
}

/// Reads up to a stackful of boards, as long as they are spaced alike, and gives how many.
pub fn read(
    cursor: &mut Cursor,
    style: RowStyle,
    squeezed: &mut Squeezed,
    offsets: &mut Offsets,
    boards: &mut Boards,
) -> usize {
    let size = style.size;
    let mut top = *cursor;
    let Some(level) = cursor.isa.shuffles() else { return 0 };
    if size > LARGEST
        || style.spacing >= MOST_LINE_ENDS as u64
        || top.advance().is_none()
        || top.at == 0
    {
        return 0;
    }
    let rows = Record { size, between: style.spacing as usize + 1, after: 0 };
    let wanted = boards_per_stack(size) * (rows.len() + MOST_LINE_ENDS);
    // Each byte is seen beside its neighbours, so the text starts at the line end before the row.
    let text = &cursor.text[top.at - 1..];
    if style.has_commas {
        dispatch!(level, s => squeeze::<_, true>(s, text, wanted, squeezed));
    } else {
        dispatch!(level, s => squeeze::<_, false>(s, text, wanted, squeezed));
    }
    let tokens = &squeezed.tokens[..squeezed.len];

    let after = tokens.iter().skip(rows.len()).take_while(|&&token| token == LINE_END).count();
    let record = Record { after, ..rows };
    if after == 0 || record.len() < TILE {
        return 0;
    }
    let room = boards_per_stack(size).min(tokens.len() / record.len());
    let tokens = &tokens[..room * record.len()];
    let stack = boards.bytes(room, size);
    let count = match (record, stack.extent()) {
        (PUZZLE, Extent::PUZZLE) => {
            dispatch!(level, s => read_all(s, PUZZLE, tokens, offsets, stack, Extent::PUZZLE))
        }
        (_, extent) => dispatch!(level, s => read_all(s, record, tokens, offsets, stack, extent)),
    };
    boards.truncate(count);
    if count > 0 {
        cursor.at = top.at + squeezed.offset_of(count * record.len() - after - 1) + 1;
        cursor.lines = top.lines + (count * (record.len() - size * size) - after) as u64;
    }
    count
}

/// Makes about `wanted` tokens of all but the first byte of `text`. It stops short at anything but
/// blanks or commas, line ends, and numbers of one or two digits.
#[inline(always)]
fn squeeze<S: Simd, const HAS_COMMAS: bool>(
    simd: S,
    text: &[u8],
    wanted: usize,
    squeezed: &mut Squeezed,
) {
    with_vector!(S, true, V => {
        squeeze_windows::<S, V<S>, _, HAS_COMMAS>(simd, text, wanted, squeezed);
    });
}

#[inline(always)]
fn squeeze_windows<S: Simd, V: ByteVector<S, N>, const N: usize, const HAS_COMMAS: bool>(
    simd: S,
    text: &[u8],
    wanted: usize,
    squeezed: &mut Squeezed,
) {
    let Squeezed { tokens, kept, .. } = squeezed;
    tokens.resize(tokens.len().max(wanted + N), 0);
    kept.clear();
    // A text that stops at a digit may be cut short, so its last board is left without line ends.
    let blank = if HAS_COMMAS { b',' } else { b' ' };
    let filler = if text[text.len() - 1].is_ascii_digit() { blank } else { b'\n' };
    let mut len = 0;
    let mut padded = [[0; N]; 2];
    for at in (0..text.len() + MOST_LINE_ENDS).step_by(N) {
        let window = match text.get(at..at + N + 2) {
            Some(window) => window,
            None => {
                let rest = &text[at.min(text.len())..];
                let padded = padded.as_flattened_mut();
                padded.fill(filler);
                padded[..rest.len()].copy_from_slice(rest);
                &padded[..N + 2]
            }
        };
        let before = V::from_slice(simd, &window[..N]) - b'0';
        let bytes = V::from_slice(simd, &window[1..=N]);
        let after = V::from_slice(simd, &window[2..]);
        let follows_digit = before.simd_le(9);
        let is_digit = (bytes - b'0').simd_le(9);
        let precedes_digit = (after - b'0').simd_le(9);
        let is_feed = bytes.simd_eq(b'\n');
        let is_return = bytes.simd_eq(b'\r');
        // A comma before a number must come straight after one. Any others end a row or fill a blank line.
        let is_blank = if HAS_COMMAS {
            (bytes.simd_eq(b',') | bytes.simd_eq(b';')) & (follows_digit | !precedes_digit)
        } else {
            bytes.simd_eq(b' ') | bytes.simd_eq(b'\t')
        };
        let is_known =
            is_digit & !(follows_digit & precedes_digit) | is_blank | is_feed | is_return;
        if len >= wanted || is_known.any_false() {
            break;
        }

        let numbers = follows_digit.select(before, V::splat(simd, 0)).times_ten() + (bytes - b'0');
        let is_kept = is_digit & !precedes_digit | is_feed | is_return & !after.simd_eq(b'\n');
        is_digit
            .select(numbers, V::splat(simd, LINE_END))
            .compress(is_kept)
            .store_slice(&mut tokens[len..len + N]);
        kept.push(is_kept.to_bitmask());
        len += is_kept.to_bitmask().count_ones() as usize;
    }
    (squeezed.len, squeezed.window) = (len, N);
}

#[inline(always)]
fn read_all<S: Simd>(
    simd: S,
    record: Record,
    tokens: &[u8],
    offsets: &mut Offsets,
    stack: &mut Stack<u8>,
    extent: Extent,
) -> usize {
    with_vector!(S, stack.len() >= 64, V => {
        read_blocks::<S, V<S>, _>(simd, record, tokens, offsets, stack, extent)
    })
}

#[inline(always)]
fn read_blocks<S: Simd, V: ByteVector<S, N>, const N: usize>(
    simd: S,
    record: Record,
    tokens: &[u8],
    offsets: &mut Offsets,
    stack: &mut Stack<u8>,
    extent: Extent,
) -> usize {
    let mut cells = stack.vectors_mut(extent);
    records::read::<S, V, N>(
        simd,
        tokens,
        record.len(),
        offsets,
        #[inline(always)]
        |first, offsets| {
            let mut largest_number = V::splat(simd, 0);
            let mut least_line_end = V::splat(simd, LINE_END);
            for row in 0..record.size {
                let start = row * (record.size + record.between);
                let end = if row + 1 < record.size {
                    start + record.size + record.between
                } else {
                    offsets.len()
                };
                let (numbers, line_ends) = offsets[start..end].split_at(record.size);
                for (column, offset) in numbers.iter().enumerate() {
                    largest_number = largest_number.max(V::load_array_ref(simd, offset));
                    *cells.at(first, row, column) = *offset;
                }
                for offset in line_ends {
                    least_line_end = least_line_end.min(V::load_array_ref(simd, offset));
                }
            }
            (largest_number.simd_eq(LINE_END) | least_line_end.simd_ne(LINE_END)).to_bitmask()
        },
    )
}

impl Squeezed {
    /// The offset of the byte that made a token, which is nearly always one of the last.
    fn offset_of(&self, token: usize) -> usize {
        let mut before = self.len;
        for (window, &bits) in self.kept.iter().enumerate().rev() {
            before -= bits.count_ones() as usize;
            if before <= token {
                let from_token = (before..token).fold(bits, |bits, _| bits & (bits - 1));
                return window * self.window + from_token.trailing_zeros() as usize;
            }
        }
        unreachable!("every token was kept from some byte")
    }
}
