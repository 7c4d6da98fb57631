//! All draws at once.
//!
//! Replace each cell by the turn on which its number is drawn. A line is then complete at its
//! maximum, and a board wins at the minimum over its lines.

use fearless_simd::{i8x32, mask8x32, prelude::*, u8x16, u8x32, u16x16};

use crate::bingo::draws::{Draws, NEVER, Turn, widen};
use crate::bingo::stack::{Cell, Extent, LANES, Stack, Vectors, flat};

/// The largest size for [`play_bytes`]: a larger board has more cells than there are bytes.
pub const LARGEST_BYTE_BOARD: usize = 16;

/// Sets `wins` to the winning turn of each board, taking `N` boards at a time.
#[inline(always)]
pub fn play<T: Cell, const N: usize>(draws: &Draws, stack: &Stack<T>, wins: &mut [Turn]) {
    let (size, cells) =
        (stack.extent().size, Vectors::<T, N>::of(flat(stack.padded()), stack.extent()));
    let mut rows = vec![[0; N]; size];
    for (block, wins) in wins.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        *wins = [NEVER; N];
        rows.fill([0; N]);
        for c in 0..size {
            let mut column = [0; N];
            for (r, row) in rows.iter_mut().enumerate() {
                let mut turns = [0; N];
                for (turn, cell) in turns.iter_mut().zip(cells.at(block, r, c)) {
                    *turn = draws.turn_of(cell.number());
                }
                keep(Turn::max, row, &turns);
                keep(Turn::max, &mut column, &turns);
            }
            keep(Turn::min, wins, &column);
        }
        for row in &rows {
            keep(Turn::min, wins, row);
        }
    }
}

#[inline(always)]
fn keep<const N: usize>(
    pick: impl Fn(Turn, Turn) -> Turn,
    kept: &mut [Turn; N],
    other: &[Turn; N],
) {
    for lane in 0..N {
        kept[lane] = pick(kept[lane], other[lane]);
    }
}

/// [`play`] for numbers and turns that fit in a byte, where byte shuffles do the looking up.
/// `table` is [`Draws::byte_turns`], or only its first half if no number above 127 is drawn.
#[inline(always)]
pub fn play_bytes<S: Simd>(
    simd: S,
    table: &[u8],
    stack: &Stack<u8>,
    extent: Extent,
    wins: &mut [Turn],
) {
    let (size, cells) = (extent.size, Vectors::<u8, LANES>::of(flat(stack.padded()), extent));
    let (zero, never) = (u8x32::splat(simd, 0), u8x32::splat(simd, u8::MAX));
    for (block, wins) in wins.as_chunks_mut::<LANES>().0[..extent.blocks].iter_mut().enumerate() {
        let (mut earliest, mut rows) = (never, [zero; LARGEST_BYTE_BOARD]);
        for c in 0..size {
            let mut column = zero;
            for (r, row) in rows[..size].iter_mut().enumerate() {
                let turns = look_up(simd, table, u8x32::from_slice(simd, cells.at(block, r, c)));
                *row = row.max(turns);
                column = column.max(turns);
            }
            earliest = earliest.min(column);
        }
        for &row in &rows[..size] {
            earliest = earliest.min(row);
        }
        for (win, &turn) in wins.iter_mut().zip(earliest.as_array()) {
            *win = widen(turn);
        }
    }
}

/// A number's low four bits pick an entry from each page of 16, and its high bits choose among pages.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8], numbers: u8x32<S>) -> u8x32<S> {
    let high = match table.get(128..256) {
        Some(pages) => look_up_128(pages, numbers),
        None => u8x32::splat(simd, u8::MAX),
    };
    bit(numbers, 7).select(high, look_up_128(&table[..128], numbers))
}

#[inline(always)]
fn look_up_128<S: Simd>(pages: &[u8], numbers: u8x32<S>) -> u8x32<S> {
    let low = bit(numbers, 5).select(look_up_32(&pages[32..], numbers), look_up_32(pages, numbers));
    let high = bit(numbers, 5)
        .select(look_up_32(&pages[96..], numbers), look_up_32(&pages[64..], numbers));
    bit(numbers, 6).select(high, low)
}

#[inline(always)]
fn look_up_32<S: Simd>(pages: &[u8], numbers: u8x32<S>) -> u8x32<S> {
    let low = u8x32::block_splat(u8x16::from_slice(numbers.simd, &pages[..16]));
    let high = u8x32::block_splat(u8x16::from_slice(numbers.simd, &pages[16..32]));
    let entry = numbers & 0x0f;
    bit(numbers, 4)
        .select(high.swizzle_dyn_within_blocks(entry), low.swizzle_dyn_within_blocks(entry))
}

/// Moves a bit to the sign, which is what a blend looks at.
#[inline(always)]
fn bit<S: Simd>(numbers: u8x32<S>, position: u32) -> mask8x32<S> {
    (numbers.bitcast::<u16x16<S>>() << (7 - position)).bitcast::<i8x32<S>>().simd_lt(0)
}
