//! Uniformly random boards. Each is the front of `0, 1, 2, …` after a partial shuffle.
//!
//! For numbers that fit in a byte, 32 boards are shuffled at once and the pool need not exist:
//! what ends up at a position is found by starting from that position's own swap, and undoing the
//! earlier swaps in reverse. Each of those is one comparison and one blend.

use fearless_simd::{dispatch, prelude::*, u8x32};

use crate::bingo::Shape;
use crate::bingo::stack::{Boards, LANES, VectorsMut};
use crate::random::{Random, WideRandom};
use crate::simd::Isa;

/// Buffers that serve stack after stack.
#[derive(Default)]
pub struct Buffers {
    lanes: Vec<[u8; LANES]>,
    /// In order, between boards.
    pool: Vec<u32>,
    swapped: Vec<usize>,
    numbers: Vec<u32>,
}

/// Stacks the next `count` boards, which is a multiple of 32 unless they are a game's last or large.
pub fn fill(
    isa: Isa,
    shape: Shape,
    random: &mut WideRandom,
    count: usize,
    buffers: &mut Buffers,
    boards: &mut Boards,
) {
    if shape.numbers > 256 {
        shuffle_pool(shape, &mut random.narrow, count, buffers);
        return boards.fill(&buffers.numbers, shape.size);
    }
    buffers.lanes.resize(shape.size * shape.size, [0; LANES]);
    let stack = boards.bytes(count, shape.size);
    let mut cells = stack.vectors_mut(stack.extent());
    for block in 0..count.div_ceil(LANES) {
        dispatch!(isa.level(), s => shuffle_lanes(s, shape, random, &mut buffers.lanes, &mut cells, block));
    }
}

fn shuffle_pool(
    shape: Shape,
    random: &mut Random,
    count: usize,
    Buffers { pool, swapped, numbers, .. }: &mut Buffers,
) {
    if pool.len() != shape.numbers {
        *pool = (0..shape.numbers as u32).collect();
    }
    numbers.clear();
    for _ in 0..count {
        for front in 0..shape.size * shape.size {
            let other = random.within(front..shape.numbers);
            numbers.push(pool[other]);
            pool[other] = pool[front];
            swapped.push(other);
        }
        swapped.drain(..).for_each(|position| pool[position] = position as u32);
    }
}

#[inline(always)]
fn shuffle_lanes<S: Simd>(
    simd: S,
    shape: Shape,
    random: &mut WideRandom,
    lanes: &mut [[u8; LANES]],
    cells: &mut VectorsMut<u8>,
    block: usize,
) {
    for (front, others) in lanes.iter_mut().enumerate() {
        (random.below(simd, (shape.numbers - front) as u16) + front as u8).store_array(others);
    }
    for front in (0..lanes.len()).rev() {
        let (other, here) =
            (u8x32::load_array(simd, lanes[front]), u8x32::splat(simd, front as u8));
        for later in &mut lanes[front + 1..] {
            let origin = u8x32::load_array_ref(simd, later);
            origin.simd_eq(other).select(here, origin).store_array(later);
        }
    }
    for (row, vectors) in lanes.chunks_exact(shape.size).enumerate() {
        for (column, vector) in vectors.iter().enumerate() {
            *cells.at(block * LANES, row, column) = *vector;
        }
    }
}
