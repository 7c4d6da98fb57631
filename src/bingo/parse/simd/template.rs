//! The vector kernel for boards in the downloaded form.
//!
//! There a board is a record of fixed length, 76 bytes in the puzzle: two line ends, then rows of
//! right-aligned cells. Each offset of a block of records is checked at once against what belongs there.

use fearless_simd::{dispatch, prelude::*, u8x32, u16x16};

use super::records::{self, Offsets, TILE};
use crate::bingo::parse::cursor::Cursor;
use crate::bingo::parse::style::{Padding, RowStyle};
use crate::bingo::stack::{Boards, Cell, Extent, LANES, Stack, VectorsMut, boards_per_stack};
use crate::simd::{ByteVector, with_vector};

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
    style: RowStyle,
    offsets: &mut Offsets,
    boards: &mut Boards,
) -> usize {
    let RowStyle { size, row_len, spacing, padding, .. } = style;
    if spacing > 0 || padding == Padding::Absent || !(row_len + 1).is_multiple_of(size) {
        return 0;
    }
    let text = &cursor.text[cursor.at..];
    let width = (row_len + 1) / size - 1;
    let template =
        Template { size, width, line_end: if text.starts_with(b"\r") { b"\r\n" } else { b"\n" } };
    let room = boards_per_stack(size).min(text.len() / template.len());
    let Some(level) = cursor.isa.plain_kernels() else { return 0 };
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
                dispatch!(level, s => read_bytes(s, PUZZLE, records, offsets, stack, Extent::PUZZLE))
            }
            (WINDOWS, Extent::PUZZLE) => {
                dispatch!(level, s => read_bytes(s, WINDOWS, records, offsets, stack, Extent::PUZZLE))
            }
            (_, extent) => {
                dispatch!(level, s => read_bytes(s, template, records, offsets, stack, extent))
            }
        }
    } else {
        let stack = boards.words(room, size);
        dispatch!(level, s => read_all::<_, u8x32<_>, _, _>(s, template, records, offsets, stack, stack.extent()))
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
fn read_bytes<S: Simd>(
    simd: S,
    template: Template,
    text: &[u8],
    offsets: &mut Offsets,
    stack: &mut Stack<u8>,
    extent: Extent,
) -> usize {
    with_vector!(S, stack.len() >= 64, V => {
        read_all::<S, V<S>, _, _>(simd, template, text, offsets, stack, extent)
    })
}

#[inline(always)]
fn read_all<S: Simd, V: ByteVector<S, N>, const N: usize, T: Decimal<S, V, N>>(
    simd: S,
    template: Template,
    text: &[u8],
    offsets: &mut Offsets,
    stack: &mut Stack<T>,
    extent: Extent,
) -> usize {
    let mut cells = stack.vectors_mut(extent);
    records::read::<S, V, N>(
        simd,
        text,
        template.len(),
        offsets,
        #[inline(always)]
        |first, offsets| convert(simd, template, offsets, &mut cells, first),
    )
}

/// Checks every offset of a block and stores its cells. Gives a bit for each record that does not fit.
#[inline(always)]
fn convert<S: Simd, V: ByteVector<S, N>, const N: usize, T: Decimal<S, V, N>>(
    simd: S,
    Template { size, width, line_end }: Template,
    offsets: &[[u8; N]],
    cells: &mut VectorsMut<T>,
    first: usize,
) -> u64 {
    let zero = V::splat(simd, 0);
    let mut differences = zero;
    let mut largest_digit = zero;
    let (blank_line, rows) = offsets.split_at(line_end.len());
    for (offset, &byte) in blank_line.iter().zip(line_end) {
        differences |= V::load_array_ref(simd, offset) ^ byte;
    }
    for (row, offsets) in (0..size).zip(rows.chunks_exact(line_end.len() + (width + 1) * size - 1))
    {
        for (offset, &byte) in offsets.iter().zip(line_end) {
            differences |= V::load_array_ref(simd, offset) ^ byte;
        }
        for column in 0..size {
            let start = line_end.len() + column * (width + 1);
            if column > 0 {
                differences |= V::load_array_ref(simd, &offsets[start - 1]) ^ b' ';
            }
            // Spaces stand for zeros, but only before the first digit, and never for the last.
            let mut digits = [zero; 4];
            let mut is_padding = zero.simd_eq(0);
            for (place, offset) in offsets[start..start + width].iter().enumerate() {
                let mut digit = V::load_array_ref(simd, offset) - b'0';
                if place + 1 < width {
                    is_padding &= V::load_array_ref(simd, offset).simd_eq(b' ');
                    digit = is_padding.select(zero, digit);
                }
                largest_digit = largest_digit.max(digit);
                // A misfit may carry into the next lane, which is dropped with it. With the bytes the
                // other way round, that would be the lane before.
                if cfg!(target_endian = "big") {
                    digit &= 0x0f;
                }
                digits = [digits[1], digits[2], digits[3], digit];
            }
            let [hundreds, units] =
                [digits[0].times_ten() + digits[1], digits[2].times_ten() + digits[3]];
            T::store(hundreds, units, cells.at(first, row, column));
        }
    }
    (differences | largest_digit.saturating_sub(9)).simd_ne(0).to_bitmask()
}

/// A cell that is made from two pairs of digits.
trait Decimal<S, V, const N: usize>: Cell {
    fn store(hundreds: V, units: V, cells: &mut [Self; N]);
}

impl<S: Simd, V: ByteVector<S, N>, const N: usize> Decimal<S, V, N> for u8 {
    #[inline(always)]
    fn store(_: V, units: V, cells: &mut [u8; N]) {
        units.store_array(cells);
    }
}

impl<S: Simd> Decimal<S, u8x32<S>, LANES> for u16 {
    #[inline(always)]
    fn store(hundreds: u8x32<S>, units: u8x32<S>, cells: &mut [u16; LANES]) {
        let (hundreds, units): ((u16x16<S>, _), (u16x16<S>, _)) = (hundreds.widen(), units.widen());
        (hundreds.0 * 100 + units.0).combine(hundreds.1 * 100 + units.1).store_array(cells);
    }
}
