//! The game as it is played: draw a number, mark it on every board, look for a full line.
//!
//! In numpy's words, `marked |= boards == draw`, then `all` along the rows and along the columns.

use ndarray::{Array3, ShapeBuilder, Zip};

use crate::bingo::draws::{Draws, NEVER, Turn};
use crate::bingo::stack::{Cell, Stack, Vectors};

/// Sets `wins` to the winning turn of each board, looking for lines on `N` boards at a time.
#[inline(always)]
pub fn play<T: Cell, const N: usize>(
    draws: &Draws,
    stack: &Stack<T>,
    size: usize,
    wins: &mut [Turn],
) {
    let boards = stack.padded();
    let mut marked = Array3::from_elem(boards.dim().f(), 0_u8);
    wins.fill(NEVER);
    wins[stack.len()..].fill(0);

    for (turn, &draw) in (1..).zip(draws.numbers()) {
        // A number too large for the cells is on no board.
        let Ok(draw) = T::try_from(draw) else { continue };
        Zip::from(&mut marked).and(boards).for_each(|mark, &cell| *mark |= u8::from(cell == draw));

        let marks = Vectors::<u8, N>::of(&marked, size);
        let mut all_won = 1;
        for (block, wins) in wins.as_chunks_mut::<N>().0.iter_mut().enumerate() {
            for (win, won) in wins.iter_mut().zip(any_full_line(marks, block, size)) {
                *win = if won == 0 { *win } else { turn.min(*win) };
                all_won &= Turn::from(*win != NEVER);
            }
        }
        if all_won == 1 {
            break;
        }
    }
}

/// For each board of a block, 1 if all of some row or column is marked.
#[inline(always)]
fn any_full_line<const N: usize>(marks: Vectors<u8, N>, block: usize, size: usize) -> [u8; N] {
    let mut any = [0; N];
    for line in 0..size {
        let (mut row, mut column) = ([1; N], [1; N]);
        for step in 0..size {
            let (along, down) = (marks.at(block, line, step), marks.at(block, step, line));
            for lane in 0..N {
                row[lane] &= along[lane];
                column[lane] &= down[lane];
            }
        }
        for lane in 0..N {
            any[lane] |= row[lane] | column[lane];
        }
    }
    any
}
