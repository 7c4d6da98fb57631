//! Seeded, unbiased choices that are the same on every machine.
//!
//! Generated games are promised to stay the same for ever, so nothing here may change what it
//! gives, and nothing relies on a library's shuffle or range, which might.

use std::ops::Range;

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// xoshiro256++.
#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream for one game. `kind` keeps different sorts of game apart.
    pub fn new(kind: u64, seed: u64, index: u64) -> Self {
        // Each mix is one-to-one, so the first three words alone tell any two games apart.
        let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
        let a = mix(seed);
        let b = mix(a ^ index);
        let c = mix(b ^ kind);
        // The state's first word leads the output, and so should depend on everything.
        let words = [mix(c), c, b, a].map(u64::to_le_bytes);
        Self(Xoshiro256PlusPlus::from_seed(
            words.as_flattened().try_into().expect("4 words are 32 bytes"),
        ))
    }

    /// Lemire's method: the high half of a product, redrawn when the low half shows a bias.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let (high, low) = multiply(self.0.next_u64(), bound);
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return high;
            }
        }
    }

    pub fn within(&mut self, range: Range<usize>) -> usize {
        range.start + self.below(range.len() as u64) as usize
    }

    /// Fisher and Yates's shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.within(0..i + 1));
        }
    }
}

#[inline(always)]
fn multiply(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

/// The swaps that shuffle some of a pool to its front: the `i`th is with a position from `i` on.
///
/// One random word serves as many swaps as fit. Multiplying it by each bound in turn reads off its
/// digits in a mixed radix, and Lemire's test on the product of the bounds keeps them all unbiased.
pub struct Swaps {
    pool: u64,
    groups: Vec<Group>,
}

struct Group {
    swaps: Range<u64>,
    product: u64,
    threshold: u64,
}

impl Swaps {
    /// At this product, a word is redrawn at most once in 64 times.
    const LARGEST_PRODUCT: u64 = 1 << 58;

    pub fn new(pool: u64, front: u64) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        for i in 0..front {
            match groups.last_mut() {
                Some(group) if group.product <= Self::LARGEST_PRODUCT / (pool - i) => {
                    (group.swaps.end, group.product) = (i + 1, group.product * (pool - i));
                }
                _ => groups.push(Group { swaps: i..i + 1, product: pool - i, threshold: 0 }),
            }
        }
        for group in &mut groups {
            group.threshold = group.product.wrapping_neg() % group.product;
        }
        Self { pool, groups }
    }

    /// Calls `swap` with each position of the front, in order, and the one to swap it with.
    #[inline(always)]
    pub fn choose(&self, random: &mut Random, mut swap: impl FnMut(usize, usize)) {
        for group in &self.groups {
            let mut word = random.0.next_u64();
            while word.wrapping_mul(group.product) < group.threshold {
                word = random.0.next_u64();
            }
            for i in group.swaps.clone() {
                let offset;
                (offset, word) = multiply(word, self.pool - i);
                swap(i as usize, (i + offset) as usize);
            }
        }
    }
}
