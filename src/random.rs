//! Seeded, unbiased choices that are the same on every machine.
//!
//! Generated games are promised to stay the same for ever, so nothing here may change what it
//! gives, and nothing relies on a library's shuffle or range, which might.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32, u16x16, u64x4};
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::simd::high_halves;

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
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let high = (product >> 64) as u64;
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return high;
            }
        }
    }

    #[inline]
    pub fn within(&mut self, range: Range<usize>) -> usize {
        range.start + self.below(range.len() as u64) as usize
    }

    /// Fisher and Yates's shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // A copy of the state can stay in registers.
        let mut own = self.clone();
        for i in 1..items.len() {
            items.swap(i, own.within(0..i + 1));
        }
        *self = own;
    }
}

/// A bound of up to 256, in every lane of a vector.
pub struct Bound {
    bound: u64,
    factors: [u16; 16],
    /// A product whose low half is less than this shows a bias.
    biased: [u16; 16],
}

impl Bound {
    pub fn new(bound: u16) -> Self {
        Self {
            bound: bound.into(),
            factors: [bound; 16],
            biased: [bound.wrapping_neg() % bound; 16],
        }
    }
}

/// Four xoshiro256++ streams side by side, for 32 small choices at a time.
#[derive(Clone)]
pub struct WideRandom {
    /// Each word of the state, for the four streams.
    state: [[u64; 4]; 4],
    /// The stream that seeded them, which also redraws any choice that would be biased.
    pub narrow: Random,
}

impl WideRandom {
    pub fn new(mut narrow: Random) -> Self {
        Self { state: [(); 4].map(|()| [(); 4].map(|()| narrow.0.next_u64())), narrow }
    }

    /// Lemire's method on 16-bit lanes.
    #[inline(always)]
    pub fn below<S: Simd>(&mut self, simd: S, bound: &Bound) -> u8x32<S> {
        let first = self.next(simd);
        let second = self.next(simd);
        let factors = u16x16::load_array(simd, bound.factors);
        let biased = u16x16::load_array(simd, bound.biased);
        let choices = high_halves(first, factors).relaxed_narrow(high_halves(second, factors));
        let low_halves = [first * factors, second * factors];
        if low_halves[0].min(low_halves[1]).simd_ge(biased).all_true() {
            return choices;
        }
        let mut choices = choices.to_array();
        let mut lanes = low_halves[0].simd_lt(biased).to_bitmask()
            | low_halves[1].simd_lt(biased).to_bitmask() << 16;
        while lanes != 0 {
            choices[lanes.trailing_zeros() as usize] = self.narrow.below(bound.bound) as u8;
            lanes &= lanes - 1;
        }
        u8x32::load_array(simd, choices)
    }

    /// The next word of each stream, cut into four, low bits first.
    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S) -> u16x16<S> {
        let [a, b, c, d] = &mut self.state;
        let s0 = u64x4::load_array(simd, *a);
        let s1 = u64x4::load_array(simd, *b);
        let s2 = u64x4::load_array(simd, *c);
        let s3 = u64x4::load_array(simd, *d);
        let words = rotate(s0 + s3, 23) + s0;
        (s0 ^ s3 ^ s1).store_array(a);
        (s1 ^ s2 ^ s0).store_array(b);
        (s2 ^ s0 ^ s1 << 17).store_array(c);
        rotate(s3 ^ s1, 45).store_array(d);
        if cfg!(target_endian = "little") {
            words.bitcast()
        } else {
            words.swap_bytes().bitcast::<u16x16<S>>().swap_bytes()
        }
    }
}

#[inline(always)]
fn rotate<S: Simd>(words: u64x4<S>, bits: u32) -> u64x4<S> {
    words << bits | words >> (64 - bits)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::simd::Isa;

    #[test]
    fn wide_choices_are_those_of_four_plain_generators() {
        for isa in Isa::available() {
            let mut wide = WideRandom::new(Random::new(1, 2, 3));
            let seed = |stream: usize| wide.state.map(|words| words[stream].to_le_bytes()).concat();
            let mut streams =
                [0, 1, 2, 3].map(|n| Xoshiro256PlusPlus::from_seed(seed(n).try_into().unwrap()));
            let mut narrow = wide.narrow.clone();
            for bound in (1..=256).cycle().take(5000) {
                let words: Vec<u64> = (0..8).map(|i| streams[i % 4].next_u64()).collect();
                let choose =
                    |lane: usize| match (words[lane / 4] >> (16 * (lane % 4)) & 0xffff) * bound {
                        product if product % 65536 < 65536 % bound => narrow.below(bound) as u8,
                        product => (product / 65536) as u8,
                    };
                let plain: [u8; 32] = std::array::from_fn(choose);
                assert_eq!(
                    dispatch!(isa.level(), s => wide.below(s, &Bound::new(bound as u16)).to_array()),
                    plain
                );
            }
        }
    }
}
