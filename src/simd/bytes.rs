//! Vectors of 32 or of 64 bytes, so that a kernel is written once for both widths.

use fearless_simd::{i8x32, mask8x32, prelude::*, u8x16, u8x32, u8x64, u16x16, u16x32};

/// A vector of `N` bytes, in blocks of 16.
pub trait ByteVector<S: Simd, const N: usize>: SimdInt<S, Element = u8, Array = [u8; N]> {
    fn from_blocks(block: impl Fn(usize) -> u8x16<S>) -> Self;

    /// Interleaves the first halves of each pair of blocks, and the second halves.
    fn interleave_blocks(self, other: Self) -> (Self, Self);

    /// Multiplies 16-bit lanes, since few CPUs can multiply bytes. No digit carries into its neighbour.
    fn times_ten(self) -> Self;

    /// For each byte, the entry of `table` that it names, or 255 if it is beyond the table.
    fn look_up(self, table: &[u8; 128]) -> Self;
}

/// Evaluates `$kernel` with `$V` as the type of vector to use: 64 bytes where that is one register
/// and the work `$fills_64` lanes, and otherwise 32. No other code chooses a width.
macro_rules! with_vector {
    ($S:ty, $fills_64:expr, $V:ident => $kernel:expr) => {
        if const { <$S as Simd>::u8s::LEN >= 64 } && $fills_64 {
            type $V<S> = fearless_simd::u8x64<S>;
            $kernel
        } else {
            type $V<S> = fearless_simd::u8x32<S>;
            $kernel
        }
    };
}
pub(crate) use with_vector;

impl<S: Simd> ByteVector<S, 32> for u8x32<S> {
    #[inline(always)]
    fn from_blocks(block: impl Fn(usize) -> u8x16<S>) -> Self {
        block(0).combine(block(1))
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        // AVX2 does both blocks at once, which the compiler misses.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            let (low, high) = unpack_32(avx2, self.to_array(), other.to_array());
            return (low.simd_into(self.simd), high.simd_into(self.simd));
        }
        let ((a0, a1), (b0, b1)) = (self.split(), other.split());
        (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
    }

    #[inline(always)]
    fn times_ten(self) -> Self {
        (self.bitcast::<u16x16<S>>() * 10).bitcast()
    }

    /// The low four bits pick an entry from each page of 16, and the high bits choose among pages.
    #[inline(always)]
    fn look_up(self, table: &[u8; 128]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            return look_up_by_differences(avx2, table, self.to_array()).simd_into(self.simd);
        }
        let low = bit(self, 5).select(look_up_32(&table[32..], self), look_up_32(table, self));
        let high =
            bit(self, 5).select(look_up_32(&table[96..], self), look_up_32(&table[64..], self));
        bit(self, 7).select(Self::splat(self.simd, u8::MAX), bit(self, 6).select(high, low))
    }
}

impl<S: Simd> ByteVector<S, 64> for u8x64<S> {
    #[inline(always)]
    fn from_blocks(block: impl Fn(usize) -> u8x16<S>) -> Self {
        block(0).combine(block(1)).combine(block(2).combine(block(3)))
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.simd.level().as_avx512() {
            let (low, high) = unpack_64(avx512, self.to_array(), other.to_array());
            return (low.simd_into(self.simd), high.simd_into(self.simd));
        }
        let ((a0, a1), (b0, b1)) = (self.split(), other.split());
        let ((low0, high0), (low1, high1)) = (a0.interleave_blocks(b0), a1.interleave_blocks(b1));
        (low0.combine(low1), high0.combine(high1))
    }

    #[inline(always)]
    fn times_ten(self) -> Self {
        (self.bitcast::<u16x32<S>>() * 10).bitcast()
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 128]) -> Self {
        let low = Self::from_slice(self.simd, &table[..64]);
        let high = Self::from_slice(self.simd, &table[64..]);
        let entries = low.concat_swizzle_dyn(high, self & 0x7f);
        self.simd_ge(128).select(Self::splat(self.simd, u8::MAX), entries)
    }
}

#[inline(always)]
fn look_up_32<S: Simd>(pages: &[u8], numbers: u8x32<S>) -> u8x32<S> {
    let low = u8x32::block_splat(u8x16::from_slice(numbers.simd, &pages[..16]));
    let high = u8x32::block_splat(u8x16::from_slice(numbers.simd, &pages[16..32]));
    let entry = numbers & 0x0f;
    bit(numbers, 4)
        .select(high.swizzle_dyn_within_blocks(entry), low.swizzle_dyn_within_blocks(entry))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// [`ByteVector::look_up`] with no blends, which are slow on Intel's CPUs. Each page of 16 entries
    /// adds how it differs from the page before. A number gets nothing from the pages above its own,
    /// because its index into those is negative.
    #[inline(always)]
    fn look_up_by_differences(level: Avx2, table: &[u8; 128], numbers: [u8; 32]) -> [u8; 32] {
        use std::arch::x86_64::{_mm256_set1_epi8, _mm256_shuffle_epi8, _mm256_subs_epi8};

        let mut indices = u8x32::load_array(level, numbers).into();
        let mut entries = u8x32::splat(level, u8::MAX);
        let mut page_before = entries;
        for page in table.as_chunks::<16>().0 {
            let page = u8x32::block_splat(u8x16::load_array_ref(level, page));
            let differences: u8x32<_> =
                _mm256_shuffle_epi8((page ^ page_before).into(), indices).simd_into(level);
            entries ^= differences;
            indices = _mm256_subs_epi8(indices, _mm256_set1_epi8(16));
            page_before = page;
        }
        entries.to_array()
    }
);

/// Moves a bit to the sign, which is what a blend looks at.
#[inline(always)]
fn bit<S: Simd>(numbers: u8x32<S>, position: u32) -> mask8x32<S> {
    (numbers.bitcast::<u16x16<S>>() << (7 - position)).bitcast::<i8x32<S>>().simd_lt(0)
}

#[cfg(target_arch = "x86_64")]
macro_rules! unpack {
    ($name:ident, $level:ident, $vector:ident, $len:literal, $low:ident, $high:ident) => {
        fearless_simd::kernel!(
            #[inline(always)]
            fn $name(level: $level, a: [u8; $len], b: [u8; $len]) -> ([u8; $len], [u8; $len]) {
                let a = $vector::load_array(level, a).into();
                let b = $vector::load_array(level, b).into();
                let low: $vector<_> = std::arch::x86_64::$low(a, b).simd_into(level);
                let high: $vector<_> = std::arch::x86_64::$high(a, b).simd_into(level);
                (low.to_array(), high.to_array())
            }
        );
    };
}
#[cfg(target_arch = "x86_64")]
unpack!(unpack_32, Avx2, u8x32, 32, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
#[cfg(target_arch = "x86_64")]
unpack!(unpack_64, Avx512, u8x64, 64, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);

/// The top 16 bits of each product with a factor of up to 256.
#[inline(always)]
pub fn high_halves<S: Simd>(words: u16x16<S>, factors: u16x16<S>) -> u16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = words.simd.level().as_avx2() {
        let halves = multiply_high(
            avx2,
            words.bitcast::<u8x32<S>>().to_array(),
            factors.bitcast::<u8x32<S>>().to_array(),
        );
        return u8x32::load_array(words.simd, halves).bitcast();
    }
    ((words >> 8) * factors + (((words & 0xff) * factors) >> 8)) >> 8
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn multiply_high(level: Avx2, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        let a = u8x32::load_array(level, a).into();
        let b = u8x32::load_array(level, b).into();
        let high: u8x32<_> = std::arch::x86_64::_mm256_mulhi_epu16(a, b).simd_into(level);
        high.to_array()
    }
);

/// The number whose digits are the bytes of a word, the lowest first: to pairs, to fours, to the whole.
#[inline(always)]
pub fn eight_digits(word: u64) -> u32 {
    let four_digits = |half: u32| {
        let digits = half & 0x0f0f_0f0f;
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff;
        (pairs & 0xff) * 100 + (pairs >> 16)
    };
    four_digits(word as u32) * 10_000 + four_digits((word >> 32) as u32)
}
