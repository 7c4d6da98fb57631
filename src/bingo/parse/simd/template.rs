//! The vector kernel for boards in the downloaded form.
//!
//! There a board is a record of fixed length, 76 bytes in the puzzle: two line ends, then rows of
//! right-aligned cells. Each offset of 32 records is checked at once against what belongs there.

use fearless_simd::{dispatch, prelude::*, u8x32, u16x16};

use super::records::{self, Offset, TILE, times_ten};
use crate::bingo::parse::cursor::Cursor;
use crate::bingo::parse::form::Form;
use crate::bingo::stack::{Boards, Cell, Extent, LANES, Stack, VectorsMut, boards_per_stack};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Template {
    size: usize,
    /// The characters of a cell.
    width: usize,
    line_end: &'static [u8],
}

/// These get a copy of the kernel with constant offsets.
const PUZZLE: Template = Template { size: 5, width: 2, line_end: b"\n" };
const WINDOWS: Template = Template { line_end: b"\r\n", ..PUZZLE };

impl Template {
    fn len(self) -> usize {
        self.line_end.len() + self.size * (self.line_end.len() + (self.width + 1) * self.size - 1)
    }
}

/// Reads up to a stackful of boards, as long as they are in the downloaded form, and gives how many.
pub fn read(
    cursor: &mut Cursor,
    form: Form,
    offsets: &mut Vec<Offset>,
    boards: &mut Boards,
) -> usize {
    let Form { size, row_len, spacing, .. } = form;
    if spacing > 0 || !(row_len + 1).is_multiple_of(size) {
        return 0;
    }
    let (text, width) = (&cursor.text[cursor.at..], (row_len + 1) / size - 1);
    let template =
        Template { size, width, line_end: if text.starts_with(b"\r") { b"\r\n" } else { b"\n" } };
    let room = boards_per_stack(size).min(text.len() / template.len());
    let Some(level) = cursor.isa.level() else { return 0 };
    if room == 0
        || boards_per_stack(size) < LANES
        || !(1..=4).contains(&width)
        || template.len() < TILE
    {
        return 0;
    }

    let records = &text[..room * template.len()];
    let mut count = if width <= 2 {
        let stack = boards.bytes(room, size);
        match (template, stack.extent()) {
            (PUZZLE, Extent::PUZZLE) => {
                dispatch!(level, s => read_all(s, PUZZLE, records, offsets, stack, Extent::PUZZLE))
            }
            (WINDOWS, Extent::PUZZLE) => {
                dispatch!(level, s => read_all(s, WINDOWS, records, offsets, stack, Extent::PUZZLE))
            }
            (_, extent) => {
                dispatch!(level, s => read_all(s, template, records, offsets, stack, extent))
            }
        }
    } else {
        let stack = boards.words(room, size);
        dispatch!(level, s => read_all(s, template, records, offsets, stack, stack.extent()))
    };
    // A record's last row is whole only if a line end follows, as it does when another record does.
    if count > 0 && !matches!(text.get(count * template.len()), None | Some(b'\n' | b'\r')) {
        count -= 1;
    }
    boards.truncate(count);
    cursor.at += count * template.len();
    cursor.lines += (count * (size + 1)) as u64;
    count
}

#[inline(always)]
fn read_all<S: Simd, T: Decimal>(
    simd: S,
    template: Template,
    text: &[u8],
    offsets: &mut Vec<Offset>,
    stack: &mut Stack<T>,
    extent: Extent,
) -> usize {
    let mut cells = stack.vectors_mut(extent);
    records::read(
        simd,
        text,
        template.len(),
        offsets,
        #[inline(always)]
        |block, offsets| convert(simd, template, offsets, &mut cells, block),
    )
}

/// Checks every offset of a block and stores its cells. Gives a bit for each record that does not fit.
#[inline(always)]
fn convert<S: Simd, T: Decimal>(
    simd: S,
    Template { size, width, line_end }: Template,
    offsets: &[Offset],
    cells: &mut VectorsMut<T>,
    block: usize,
) -> u64 {
    let zero = u8x32::splat(simd, 0);
    let (mut differences, mut largest_digit) = (zero, zero);
    let (blank_line, rows) = offsets.split_at(line_end.len());
    for (offset, &byte) in blank_line.iter().zip(line_end) {
        differences |= offset.load(simd) ^ byte;
    }
    for (row, offsets) in (0..size).zip(rows.chunks_exact(line_end.len() + (width + 1) * size - 1))
    {
        for (offset, &byte) in offsets.iter().zip(line_end) {
            differences |= offset.load(simd) ^ byte;
        }
        for column in 0..size {
            let start = line_end.len() + column * (width + 1);
            if column > 0 {
                differences |= offsets[start - 1].load(simd) ^ b' ';
            }
            // Spaces stand for zeros, but only before the first digit, and never for the last.
            let (mut digits, mut is_padding) = ([zero; 4], zero.simd_eq(0));
            for (place, offset) in offsets[start..start + width].iter().enumerate() {
                let mut digit = offset.load(simd) - b'0';
                if place + 1 < width {
                    is_padding &= offset.load(simd).simd_eq(b' ');
                    digit = is_padding.select(zero, digit);
                }
                largest_digit = largest_digit.max(digit);
                // A misfit must not carry into its neighbour's lane.
                digits = [
                    digits[1],
                    digits[2],
                    digits[3],
                    if place + 1 < width { digit & 0x0f } else { digit },
                ];
            }
            let [hundreds, units] =
                [times_ten(digits[0]) + digits[1], times_ten(digits[2]) + digits[3]];
            T::store(hundreds, units, cells.at(block, row, column));
        }
    }
    (differences | largest_digit.saturating_sub(9)).simd_ne(0).to_bitmask()
}

/// A cell that is made from two pairs of digits.
trait Decimal: Cell {
    fn store<S: Simd>(hundreds: u8x32<S>, units: u8x32<S>, cells: &mut [Self; LANES]);
}

impl Decimal for u8 {
    #[inline(always)]
    fn store<S: Simd>(_: u8x32<S>, units: u8x32<S>, cells: &mut [u8; LANES]) {
        units.store_array(cells);
    }
}

impl Decimal for u16 {
    #[inline(always)]
    fn store<S: Simd>(hundreds: u8x32<S>, units: u8x32<S>, cells: &mut [u16; LANES]) {
        let (hundreds, units): ((u16x16<S>, _), (u16x16<S>, _)) = (hundreds.widen(), units.widen());
        (hundreds.0 * 100 + units.0).combine(hundreds.1 * 100 + units.1).store_array(cells);
    }
}
