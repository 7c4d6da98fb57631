//! Uniformly random boards. Each is the front of `0, 1, 2, …` after a partial shuffle.
//!
//! The pool need not exist. What ends up at position j is found by starting from j's own swap and
//! undoing the earlier swaps in reverse, which is a comparison and a blend, on 32 boards at once.

use super::profile::Shape;
use crate::bingo::stack::{Boards, LANES, VectorsMut};
use crate::random::{Random, Swaps};
use crate::simd::Isa;

pub struct Uniform {
    shape: Shape,
    swaps: Swaps,
}

/// Buffers that serve stack after stack.
#[derive(Default)]
pub struct Buffers {
    lanes: Vec<[u8; LANES]>,
    /// In order, between boards.
    pool: Vec<u32>,
    swapped: Vec<usize>,
    numbers: Vec<u32>,
}

impl Uniform {
    pub fn new(shape: Shape) -> Self {
        Self { shape, swaps: Swaps::new(shape.numbers as u64, (shape.size * shape.size) as u64) }
    }

    /// Stacks the next `count` boards. They are the same on every instruction set.
    pub fn fill(
        &self,
        isa: Isa,
        random: &mut Random,
        count: usize,
        buffers: &mut Buffers,
        boards: &mut Boards,
    ) {
        let Shape { size, numbers, .. } = self.shape;
        if numbers > 256 || isa.level().is_none() {
            self.shuffle_pool(random, count, buffers);
            return boards.fill(&buffers.numbers, size);
        }
        buffers.lanes.resize(size * size, [0; LANES]);
        let cells = boards.bytes(count, size).vectors_mut();
        isa.vectorise(
            #[inline(always)]
            || self.undo_swaps(random, count, &mut buffers.lanes, cells),
        );
    }

    fn shuffle_pool(
        &self,
        random: &mut Random,
        count: usize,
        Buffers { pool, swapped, numbers, .. }: &mut Buffers,
    ) {
        if pool.len() != self.shape.numbers {
            *pool = (0..self.shape.numbers as u32).collect();
        }
        numbers.clear();
        for _ in 0..count {
            self.swaps.choose(random, |front, other| {
                numbers.push(pool[other]);
                pool[other] = pool[front];
                swapped.push(other);
            });
            swapped.drain(..).for_each(|position| pool[position] = position as u32);
        }
    }

    #[inline(always)]
    fn undo_swaps(
        &self,
        random: &mut Random,
        count: usize,
        lanes: &mut [[u8; LANES]],
        mut cells: VectorsMut<u8>,
    ) {
        let size = self.shape.size;
        // A local copy can live in registers.
        let mut local = random.clone();
        for block in 0..count.div_ceil(LANES) {
            #[expect(clippy::needless_range_loop, reason = "it indexes within each vector")]
            for lane in 0..LANES.min(count - block * LANES) {
                self.swaps.choose(&mut local, |front, other| lanes[front][lane] = other as u8);
            }
            for front in (0..lanes.len()).rev() {
                let other = lanes[front];
                for later in &mut lanes[front + 1..] {
                    let mut origin = *later;
                    for lane in 0..LANES {
                        origin[lane] =
                            if origin[lane] == other[lane] { front as u8 } else { origin[lane] };
                    }
                    *later = origin;
                }
            }
            for (row, vectors) in lanes.chunks_exact(size).enumerate() {
                for (column, vector) in vectors.iter().enumerate() {
                    *cells.at(block, row, column) = *vector;
                }
            }
        }
        *random = local;
    }
}
