//! The vector kernel for boards in the downloaded form.
//!
//! There a board is a record of fixed length, 76 bytes in the puzzle: two line ends, then rows of
//! cells that are two characters wide. Transposing 32 records makes one vector of each offset.
//! Every vector is then checked against what belongs at that offset, and each pair of digit vectors
//! is one cell of 32 boards, already in the stack's layout.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x32};

use super::cursor::Cursor;
use super::scan::times_ten;
use crate::bingo::stack::{Boards, LANES, VectorsMut, boards_per_stack};

/// Two digits make too few numbers for a larger board.
const LARGEST: usize = 10;
const LONGEST: usize = Template { size: LARGEST, line_end: b"\r\n" }.len();

/// The bytes of one record that are transposed together.
const TILE: usize = 16;

/// One vector for each offset in a record.
pub struct Transposed([[u8; LANES]; LONGEST]);

impl Default for Transposed {
    fn default() -> Self {
        Self([[0; LANES]; LONGEST])
    }
}

#[derive(Clone, Copy)]
struct Template {
    size: usize,
    line_end: &'static [u8],
}

impl Template {
    const fn len(self) -> usize {
        self.line_end.len() + self.size * (self.line_end.len() + 3 * self.size - 1)
    }
}

/// Reads up to a stackful of boards, as long as they are in the downloaded form, and gives how many.
pub fn read(
    cursor: &mut Cursor,
    size: usize,
    transposed: &mut Transposed,
    boards: &mut Boards,
) -> usize {
    let text = &cursor.text[cursor.at..];
    let template =
        Template { size, line_end: if text.starts_with(b"\r") { b"\r\n" } else { b"\n" } };
    let room = boards_per_stack(size).min(text.len() / template.len());
    let Some(level) = cursor.isa.level() else { return 0 };
    if room == 0 || size > LARGEST || template.len() < TILE {
        return 0;
    }

    let stack = boards.bytes(room, size);
    let (records, cells) = (&text[..room * template.len()], stack.vectors_mut());
    let mut count = match template {
        Template { size: 5, line_end: b"\n" } => {
            dispatch!(level, s => read_all(s, Template { size: 5, line_end: b"\n" }, records, transposed, cells))
        }
        Template { size: 5, .. } => {
            dispatch!(level, s => read_all(s, Template { size: 5, line_end: b"\r\n" }, records, transposed, cells))
        }
        _ => dispatch!(level, s => read_all(s, template, records, transposed, cells)),
    };
    // A record's last row is whole only if a line end follows, as it does when another record does.
    if count > 0 && !matches!(text.get(count * template.len()), None | Some(b'\n' | b'\r')) {
        count -= 1;
    }
    stack.truncate(count);
    cursor.at += count * template.len();
    cursor.lines += (count * (size + 1)) as u64;
    count
}

/// Converts records, and gives how many come before the first that does not fit.
#[inline(always)]
fn read_all<S: Simd>(
    simd: S,
    template: Template,
    records: &[u8],
    Transposed(offsets): &mut Transposed,
    mut cells: VectorsMut<u8>,
) -> usize {
    let len = template.len();
    for (block, records) in records.chunks(LANES * len).enumerate() {
        for tile in 0..len.div_ceil(TILE) {
            // The last tile overlaps the one before, so that no load leaves its record.
            let start = (tile * TILE).min(len - TILE);
            transpose(simd, &records[start..], len, &mut offsets[start..start + TILE]);
        }
        let misfits = convert(simd, template, &offsets[..len], &mut cells, block);
        let fitting = misfits.trailing_zeros() as usize;
        if fitting < records.len() / len {
            return block * LANES + fitting;
        }
    }
    records.len() / len
}

/// Sets `offsets[i][lane]` to `text[lane * stride + i]`, or to 0 for lanes beyond the text.
#[inline(always)]
fn transpose<S: Simd>(simd: S, text: &[u8], stride: usize, offsets: &mut [[u8; LANES]]) {
    let mut rows = [u8x32::splat(simd, 0); TILE];
    if let Some(text) = text.get(..(LANES - 1) * stride + TILE) {
        for (lane, row) in rows.iter_mut().enumerate() {
            *row =
                load(simd, text, lane * stride).combine(load(simd, text, (lane + TILE) * stride));
        }
    } else {
        for (lane, row) in rows.iter_mut().enumerate() {
            *row =
                load(simd, text, lane * stride).combine(load(simd, text, (lane + TILE) * stride));
        }
    }
    // A riffle rotates the bits of (row, column) by one, so four of them swap row and column.
    let columns = riffle(riffle(riffle(riffle(rows))));
    for (offset, column) in offsets.iter_mut().zip(columns) {
        column.store_array(offset);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], at: usize) -> u8x16<S> {
    u8x16::from_slice(simd, text.get(at..at + TILE).unwrap_or(&[0; TILE]))
}

/// Interleaves each of the first eight rows with one of the last eight, within 16-byte halves.
#[inline(always)]
fn riffle<S: Simd>(rows: [u8x32<S>; TILE]) -> [u8x32<S>; TILE] {
    let mut mixed = rows;
    for i in 0..TILE / 2 {
        let ((a, b), (c, d)) = (rows[i].split(), rows[i + TILE / 2].split());
        mixed[2 * i] = a.zip_low(c).combine(b.zip_low(d));
        mixed[2 * i + 1] = a.zip_high(c).combine(b.zip_high(d));
    }
    mixed
}

/// Checks every offset of a block and stores its cells. Gives a bit for each record that does not fit.
#[inline(always)]
fn convert<S: Simd>(
    simd: S,
    Template { size, line_end }: Template,
    offsets: &[[u8; LANES]],
    cells: &mut VectorsMut<u8>,
    block: usize,
) -> u64 {
    let zero = u8x32::splat(simd, 0);
    let (mut at, mut differences, mut largest_digit) = (0, zero, zero);
    for row in 0..size {
        for _ in 0..if row == 0 { 2 } else { 1 } {
            for &byte in line_end {
                differences |= u8x32::from_slice(simd, &offsets[at]) ^ byte;
                at += 1;
            }
        }
        for column in 0..size {
            if column > 0 {
                differences |= u8x32::from_slice(simd, &offsets[at]) ^ b' ';
                at += 1;
            }
            let tens = u8x32::from_slice(simd, &offsets[at]);
            let tens = tens.simd_eq(b' ').select(zero, tens - b'0');
            let ones = u8x32::from_slice(simd, &offsets[at + 1]) - b'0';
            largest_digit = largest_digit.max(tens.max(ones));
            (times_ten(tens) + ones).store_array(cells.at(block, row, column));
            at += 2;
        }
    }
    (differences | largest_digit.saturating_sub(9)).simd_ne(0).to_bitmask()
}
