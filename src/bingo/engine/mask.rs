//! The game as it is played: draw a number, mark it on every board, look for a full line.
//!
//! In numpy's words, `marked |= boards == draw`, then `all` along the rows and along the columns.
//! Each board counts the draws that it waits, in a byte that is emptied before it can overflow.
//! Branching on who has won would be mispredicted on most draws.

use fearless_simd::{prelude::*, u8x32};
use ndarray::{ArrayView2, ShapeBuilder, Zip};

use crate::bingo::draws::{Draws, NEVER, Turn};
use crate::bingo::stack::{Cell, Extent, LANES, Stack, Vectors, flat, flat_mut, zeros};

/// Marks are bytes and not `bool`s, so that 32 of them load as one vector.
const MARKED: u8 = u8::MAX;

/// Sets `wins` to the winning turn of each board. `IS_PUZZLE` promises [`Extent::PUZZLE`].
///
/// That constant also gives each use of this function a `Zip` of its own. The compiler inlines one
/// that has a single caller, and only inlined code gets the wider vectors of `simd`.
#[inline(always)]
pub fn play<S: Simd, T: Cell, const IS_PUZZLE: bool>(
    simd: S,
    draws: &Draws,
    stack: &Stack<T>,
    wins: &mut [Turn],
) {
    let extent = if IS_PUZZLE { Extent::PUZZLE } else { stack.extent() };
    let mut marks = zeros(stack.padded().dim());
    // A `Zip` takes less setting up for one axis than for three, and it is set up on every draw.
    let marked = flat_mut(&mut marks);
    let boards = flat(stack.padded());
    // For each block, a bit for each lane that is a board and not padding.
    let blocks =
        (0..extent.blocks).map(|block| stack.len().saturating_sub(block * LANES).min(LANES));
    let lanes_in_use: Vec<u64> = blocks.map(|count| (1 << count) - 1).collect();
    let mut waits = vec![[0_u8; LANES]; extent.blocks];
    let mut is_over = false;
    wins.fill(1);

    for run in draws.numbers().chunks(u8::MAX.into()) {
        for &draw in run {
            // A number too large for the cells is on no board.
            if let Ok(draw) = T::try_from(draw) {
                Zip::from(&mut *marked)
                    .and(boards)
                    .for_each(|mark, &cell| *mark |= mask(cell == draw));
            }
            is_over = true;
            for (block, (waits, in_use)) in waits.iter_mut().zip(&lanes_in_use).enumerate() {
                let is_waiting = full_lines(simd, marked, extent, block).simd_eq(0);
                let so_far = u8x32::load_array_ref(simd, waits);
                is_waiting.select(so_far + 1, so_far).store_array(waits);
                is_over &= is_waiting.to_bitmask() & in_use == 0;
            }
            if is_over {
                break;
            }
        }
        for (win, waited) in wins.iter_mut().zip(waits.as_flattened_mut()) {
            *win += Turn::from(std::mem::take(waited));
        }
        if is_over {
            return;
        }
    }
    wins.iter_mut()
        .filter(|win| **win as usize > draws.numbers().len())
        .for_each(|win| *win = NEVER);
}

/// A truth value as a vector comparison gives it.
#[inline(always)]
fn mask(is_true: bool) -> u8 {
    if is_true { MARKED } else { 0 }
}

/// For each board of a block, [`MARKED`] if all of some row or column is, and otherwise 0.
#[inline(always)]
fn full_lines<S: Simd>(simd: S, marks: &[u8], extent: Extent, block: usize) -> u8x32<S> {
    let size = extent.size;
    if marks.len() == size * size {
        return u8x32::splat(simd, mask(has_full_line(marks, size)));
    }
    let (marks, mut any) = (Vectors::of(marks, extent), u8x32::splat(simd, 0));
    for line in 0..size {
        let (mut row, mut column) = (u8x32::splat(simd, MARKED), u8x32::splat(simd, MARKED));
        for step in 0..size {
            row &= u8x32::load_array_ref(simd, marks.at(block, line, step));
            column &= u8x32::load_array_ref(simd, marks.at(block, step, line));
        }
        any |= row | column;
    }
    any
}

/// The same for a lone board, too large to be padded to a block.
fn has_full_line(marks: &[u8], size: usize) -> bool {
    let board = ArrayView2::from_shape((size, size).f(), marks).expect("a board is square");
    board
        .rows()
        .into_iter()
        .chain(board.columns())
        .any(|line| line.iter().all(|&mark| mark == MARKED))
}
