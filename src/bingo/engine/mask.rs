//! The game as it is played: draw a number, mark it on every board, look for a full line.
//!
//! In numpy's words, `marks |= boards == draw`, then `all` along the rows and along the columns.

use fearless_simd::{prelude::*, u8x32};
use ndarray::{Array3, ArrayView3, Axis, Zip};

use crate::bingo::draws::{Draws, NEVER, Turn};
use crate::bingo::stack::{Cell, Extent, LANES, Stack, Vectors, zeros};

/// A mark is 1 and not `true`, so that 32 of them load as one vector.
type Mark = u8;

/// A bit for each board of a stack.
type BoardSet = u128;

/// Sets `wins` to the winning turn of each board.
#[inline(always)]
pub fn play<S: Simd, T: Cell>(simd: S, draws: &Draws, stack: &Stack<T>, wins: &mut [Turn]) {
    let boards: &Array3<T> = stack.padded();
    let mut marks: Array3<Mark> = zeros(boards.dim());
    let mut playing = !BoardSet::MAX.unbounded_shl(stack.len() as u32);
    wins.fill(NEVER);

    for (turn, &draw) in (1..).zip(draws.numbers()) {
        // A number too large for the cells is on no board.
        let Ok(draw) = T::try_from(draw) else { continue };
        Zip::from(&mut marks).and(boards).for_each(|mark, &cell| *mark |= Mark::from(cell == draw));

        let mut winners = playing & with_full_lines(simd, marks.view());
        playing ^= winners;
        while winners != 0 {
            wins[winners.trailing_zeros() as usize] = turn;
            winners &= winners - 1;
        }
        if playing == 0 {
            return;
        }
    }
}

/// The boards on which all of some row or of some column is marked.
#[inline(always)]
fn with_full_lines<S: Simd>(simd: S, marks: ArrayView3<Mark>) -> BoardSet {
    const { assert!(Extent::PUZZLE.blocks * LANES <= BoardSet::BITS as usize) };
    if marks.len_of(Axis(0)) == 1 {
        // A very large board is stacked alone.
        let mut lines = marks.lanes(Axis(1)).into_iter().chain(marks.lanes(Axis(2)));
        return lines.any(|line| line.iter().all(|&mark| mark == 1)).into();
    }
    match Extent::of(marks) {
        // As a constant, the usual extent has its loops unrolled.
        Extent::PUZZLE => search_blocks(simd, marks, Extent::PUZZLE),
        extent => search_blocks(simd, marks, extent),
    }
}

/// Searches 32 boards at a time. A `Zip` for each line would spend most of its time being set up.
#[inline(always)]
fn search_blocks<S: Simd>(simd: S, marks: ArrayView3<Mark>, extent: Extent) -> BoardSet {
    let marks = Vectors::of(marks, extent);
    let mut found = 0;
    for block in 0..extent.blocks {
        let mut any = u8x32::splat(simd, 0);
        for line in 0..extent.size {
            let mut row = u8x32::splat(simd, 1);
            let mut column = u8x32::splat(simd, 1);
            for step in 0..extent.size {
                row &= u8x32::load_array_ref(simd, marks.at(block, line, step));
                column &= u8x32::load_array_ref(simd, marks.at(block, step, line));
            }
            any |= row | column;
        }
        found |= BoardSet::from(any.simd_eq(1).to_bitmask()) << (block * LANES);
    }
    found
}
