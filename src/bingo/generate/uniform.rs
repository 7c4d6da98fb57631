//! Uniformly random boards. Each is the front of `0, 1, 2, …` after a partial shuffle.
//!
//! For numbers that fit in a byte, 64 boards are shuffled at once and the pool need not exist:
//! what ends up at a position is found by starting from that position's own swap, and undoing the
//! earlier swaps in reverse. Each of those is one comparison and one blend.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x32, u8x64};

use crate::bingo::Shape;
use crate::bingo::stack::{Boards, LANES, VectorsMut};
use crate::random::{Bound, Random, WideRandom};
use crate::simd::Isa;

/// Buffers that serve stack after stack.
#[derive(Default)]
pub struct Buffers {
    /// For each position, where each board of two blocks swaps it to.
    swaps: Vec<[[u8; LANES]; 2]>,
    /// For each position, how many numbers are left to choose from.
    bounds: Vec<Bound>,
    /// The shape that has those bounds.
    shape: Option<Shape>,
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
    if buffers.shape != Some(shape) {
        let left = (0..shape.size * shape.size).map(|front| (shape.numbers - front) as u16);
        buffers.bounds = left.map(Bound::new).collect();
        buffers.shape = Some(shape);
        buffers.swaps.resize(shape.size * shape.size, [[0; LANES]; 2]);
    }
    let stack = boards.bytes(count, shape.size);
    let mut cells = stack.vectors_mut(stack.extent());
    let swaps = buffers.swaps.as_mut_slice();
    let blocks = count.div_ceil(LANES);
    dispatch!(isa.level(), s => {
        for first in (0..blocks).step_by(2) {
            let pair = first..blocks.min(first + 2);
            for block in pair.clone() {
                choose_swaps(s, &buffers.bounds, random, swaps, block - first);
            }
            undo_swaps(s, swaps, &mut Destination { cells: &mut cells, size: shape.size, blocks: pair, next: (0, 0) });
        }
    });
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
        for position in swapped.drain(..) {
            pool[position] = position as u32;
        }
    }
}

#[inline(always)]
fn choose_swaps<S: Simd>(
    simd: S,
    bounds: &[Bound],
    random: &mut WideRandom,
    swaps: &mut [[[u8; LANES]; 2]],
    half: usize,
) {
    // A copy of the state can stay in registers.
    let mut copy = random.clone();
    let mut fronts = u8x32::splat(simd, 0);
    let ones = u8x32::splat(simd, 1);
    for (others, bound) in swaps.iter_mut().zip(bounds) {
        (copy.below(simd, bound) + fronts).store_array(&mut others[half % 2]);
        fronts += ones;
    }
    *random = copy;
}

/// A few positions are traced at once, since each step of one must wait for the step before.
#[inline(always)]
fn undo_swaps<S: Simd>(simd: S, swaps: &[[[u8; LANES]; 2]], to: &mut Destination) {
    const AT_ONCE: usize = 4;
    let odd = swaps.len() % AT_ONCE;
    for position in 0..odd {
        trace::<S, 1>(simd, swaps, position, to);
    }
    for first in (odd..swaps.len()).step_by(AT_ONCE) {
        trace::<S, AT_ONCE>(simd, swaps, first, to);
    }
}

/// Finds the numbers that end up at `N` positions, from `first` on.
#[inline(always)]
fn trace<S: Simd, const N: usize>(
    simd: S,
    swaps: &[[[u8; LANES]; 2]],
    first: usize,
    to: &mut Destination,
) {
    let earlier = &swaps[..first];
    let traced = &swaps[first..first + N];
    let mut origins = [u8x64::splat(simd, 0); N];
    let mut here = u8x64::splat(simd, (first + N) as u8);
    for front in (0..N).rev() {
        let other = u8x64::from_slice(simd, traced[front].as_flattened());
        origins[front] = other;
        here -= 1;
        for origin in &mut origins[front + 1..] {
            *origin = origin.simd_eq(other).select(here, *origin);
        }
    }
    for others in earlier.iter().rev() {
        let other = u8x64::from_slice(simd, others.as_flattened());
        here -= 1;
        for origin in &mut origins {
            *origin = origin.simd_eq(other).select(here, *origin);
        }
    }
    for origin in origins {
        to.push(origin.to_array());
    }
}

/// The cells of one block or two, which are filled row by row.
struct Destination<'a, 'stack> {
    cells: &'a mut VectorsMut<'stack, u8>,
    size: usize,
    blocks: Range<usize>,
    next: (usize, usize),
}

impl Destination<'_, '_> {
    #[inline(always)]
    fn push(&mut self, numbers: [u8; 2 * LANES]) {
        let (row, column) = self.next;
        let first = self.blocks.start * LANES;
        match self.blocks.len() {
            2 => *self.cells.at(first, row, column) = numbers,
            _ => self.cells.at::<LANES>(first, row, column).copy_from_slice(&numbers[..LANES]),
        }
        self.next = if column + 1 == self.size { (row + 1, 0) } else { (row, column + 1) };
    }
}
