//! Records of one length, turned on their side: one vector for each offset, one lane for each record.
//!
//! A board that is such a record can then be checked and converted with no further shuffling, and
//! comes out in the stack's layout.

use fearless_simd::{prelude::*, u8x16, u8x32};

use crate::bingo::stack::LANES;

/// The bytes of a record that are transposed together, and so the least that it may have.
pub const TILE: usize = 16;

/// The bytes at one offset of a block of records.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Offset([u8; LANES]);

impl Offset {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::load_array_ref(simd, &self.0)
    }
}

/// Hands each block of `records` to `convert`, which gives a bit for each record that does not fit.
/// Gives the number of records before the first such.
#[inline(always)]
pub fn read<S: Simd>(
    simd: S,
    records: &[u8],
    len: usize,
    offsets: &mut Vec<Offset>,
    mut convert: impl FnMut(usize, &[Offset]) -> u64,
) -> usize {
    offsets.resize(offsets.len().max(len), Offset::default());
    let offsets = &mut offsets[..len];
    for (block, records) in records.chunks(LANES * len).enumerate() {
        for tile in 0..len.div_ceil(TILE) {
            // The last tile overlaps the one before, so that no load leaves its record.
            let start = (tile * TILE).min(len - TILE);
            transpose(simd, &records[start..], len, &mut offsets[start..start + TILE]);
        }
        let fitting = convert(block, offsets).trailing_zeros() as usize;
        if fitting < records.len() / len {
            return block * LANES + fitting;
        }
    }
    records.len() / len
}

/// Sets lane `lane` of `offsets[i]` to `text[lane * stride + i]`, or to 0 beyond the text.
#[inline(always)]
fn transpose<S: Simd>(simd: S, text: &[u8], stride: usize, offsets: &mut [Offset]) {
    // The same call, but for a whole block the compiler knows that no load needs checking.
    let rows = match text.get(..(LANES - 1) * stride + TILE) {
        Some(whole) => load(simd, whole, stride),
        None => load(simd, text, stride),
    };
    // A riffle rotates the bits of (row, column) by one, so four of them swap row and column.
    let columns = riffle(riffle(riffle(riffle(rows))));
    for (offset, column) in offsets.iter_mut().zip(columns) {
        column.store_array(&mut offset.0);
    }
}

/// Two tiles side by side: the first 16 records and the next 16.
#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], stride: usize) -> [u8x32<S>; TILE] {
    let bytes = |lane: usize| text.get(lane * stride..lane * stride + TILE).unwrap_or(&[0; TILE]);
    let mut rows = [u8x32::splat(simd, 0); TILE];
    for (lane, row) in rows.iter_mut().enumerate() {
        *row = u8x16::from_slice(simd, bytes(lane))
            .combine(u8x16::from_slice(simd, bytes(lane + TILE)));
    }
    rows
}

/// Interleaves each of the first eight rows with one of the last eight.
#[inline(always)]
fn riffle<S: Simd>(rows: [u8x32<S>; TILE]) -> [u8x32<S>; TILE] {
    let mut mixed = rows;
    for i in 0..TILE / 2 {
        (mixed[2 * i], mixed[2 * i + 1]) = interleave_halves(rows[i], rows[i + TILE / 2]);
    }
    mixed
}

/// Interleaves within each 16-byte half. AVX2 does both halves at once, which the compiler misses.
#[inline(always)]
fn interleave_halves<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let (low, high) = unpack(avx2, a.to_array(), b.to_array());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: [u8; 32], b: [u8; 32]) -> ([u8; 32], [u8; 32]) {
        use std::arch::x86_64::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

        let (a, b) = (u8x32::load_array(avx2, a).into(), u8x32::load_array(avx2, b).into());
        let low: u8x32<_> = _mm256_unpacklo_epi8(a, b).simd_into(avx2);
        let high: u8x32<_> = _mm256_unpackhi_epi8(a, b).simd_into(avx2);
        (low.to_array(), high.to_array())
    }
);

/// Multiplies 16-bit lanes, since few CPUs can multiply bytes. No digit carries into its neighbour.
#[inline(always)]
pub fn times_ten<S: Simd>(digits: u8x32<S>) -> u8x32<S> {
    (digits.bitcast::<fearless_simd::u16x16<S>>() * 10).bitcast()
}
