//! How every board of a stack wins, once it is known when. It is [`Win::new`], 32 boards at a time.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::turns::{LARGEST_BYTE_BOARD, look_up};
use crate::bingo::draws::{Draws, NEVER, Turn};
use crate::bingo::outcome::{Line, Win};
use crate::bingo::stack::{LANES, Stack, Vectors};

/// Appends a win for each of `turns`, with boards numbered from 1. `table` is [`Draws::byte_turns`].
#[inline(always)]
pub fn score_bytes<S: Simd>(
    simd: S,
    draws: &Draws,
    table: &[u8],
    stack: &Stack<u8>,
    turns: &[Turn],
    wins: &mut Vec<Option<Win>>,
) {
    let size = stack.extent().size;
    let cells = Vectors::<u8, LANES>::of(stack.padded().view(), stack.extent());
    let zero = u8x32::splat(simd, 0);
    for (block, turns) in turns.chunks(LANES).enumerate() {
        let mut won = [0; LANES];
        won.iter_mut().zip(turns).for_each(|(won, &turn)| *won = turn as u8);
        let won = u8x32::load_array(simd, won);
        // A line is a row's index, or the size plus a column's. The lowest that is full is written last.
        let mut line = zero;
        let mut rows = [zero; LARGEST_BYTE_BOARD];
        let mut sums = [u16x16::splat(simd, 0); 2];
        for c in (0..size).rev() {
            let mut column = zero;
            for (r, row) in rows[..size].iter_mut().enumerate() {
                let numbers = u8x32::load_array_ref(simd, cells.at(block, r, c));
                let drawn = look_up(table, numbers);
                let (low, high) = drawn.simd_gt(won).select(numbers, zero).widen();
                (*row, column, sums) =
                    (row.max(drawn), column.max(drawn), [sums[0] + low, sums[1] + high]);
            }
            line = column.simd_le(won).select(zero + (size + c) as u8, line);
        }
        for (r, row) in rows[..size].iter().enumerate().rev() {
            line = row.simd_le(won).select(zero + r as u8, line);
        }

        let lines = line.to_array();
        let sums = sums[0].combine(sums[1]).to_array();
        wins.extend(turns.iter().zip(lines).zip(sums).enumerate().map(
            |(lane, ((&turn, line), unmarked))| {
                let board = (block * LANES + lane + 1) as u64;
                let line = usize::from(line) + 1;
                let line = if line <= size { Line::Row(line) } else { Line::Column(line - size) };
                (turn != NEVER).then(|| Win {
                    board,
                    turn,
                    draw: draws.on_turn(turn),
                    line,
                    unmarked: unmarked.into(),
                })
            },
        ));
    }
}
