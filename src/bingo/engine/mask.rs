//! The game as it is played: draw a number, mark it on every board, look for a full line.
//!
//! In numpy's words, `marked |= boards == draw`, then `all` along the rows and along the columns.

use fearless_simd::{prelude::*, u8x32};
use ndarray::{ArrayView2, ShapeBuilder, Zip};

use crate::bingo::draws::{Draws, NEVER, Turn};
use crate::bingo::stack::{Cell, Extent, LANES, Stack, Vectors, flat, zeros};

/// Marks are bytes and not `bool`s, so that 32 of them load as one vector.
const MARKED: u8 = 1;

/// Sets `wins` to the winning turn of each board.
#[inline(always)]
pub fn play<S: Simd, T: Cell>(
    simd: S,
    draws: &Draws,
    stack: &Stack<T>,
    extent: Extent,
    wins: &mut [Turn],
) {
    let boards = stack.padded();
    let mut marked = zeros(boards.dim());

    // For each block, a bit for each board that has yet to win.
    let blocks =
        (0..extent.blocks).map(|block| stack.len().saturating_sub(block * LANES).min(LANES));
    let mut playing: Vec<u64> = blocks.map(|count| (1 << count) - 1).collect();
    wins.fill(NEVER);

    for (turn, &draw) in (1..).zip(draws.numbers()) {
        // A number too large for the cells is on no board.
        let Ok(draw) = T::try_from(draw) else { continue };
        Zip::from(&mut marked).and(boards).for_each(|mark, &cell| *mark |= u8::from(cell == draw));
        let marks = flat(&marked);
        for (block, playing) in playing[..extent.blocks].iter_mut().enumerate() {
            let mut winners = *playing & with_full_line(simd, marks, extent, block);
            *playing ^= winners;
            while winners != 0 {
                wins[block * LANES + winners.trailing_zeros() as usize] = turn;
                winners &= winners - 1;
            }
        }
        if playing.iter().all(|&playing| playing == 0) {
            break;
        }
    }
}

/// A bit for each board of a block on which all of some row or column is marked.
#[inline(always)]
fn with_full_line<S: Simd>(simd: S, marks: &[u8], extent: Extent, block: usize) -> u64 {
    let size = extent.size;
    if marks.len() == size * size {
        return has_full_line(marks, size).into();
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
    any.simd_eq(MARKED).to_bitmask()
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
