//! The vector kernel for a tidy line: numbers parted by blanks alone, or by single commas alone.
//!
//! The bytes of each vector become bit sets of digits, blanks, commas and line ends. Those show whether the
//! bytes are tidy and where each number starts. Any other line is left to [`crate::bingo::parse::line::read`].

use fearless_simd::{prelude::*, u8x32, u8x64};

use crate::bingo::parse::line::TextLine;
use crate::simd::{ByteVector, eight_digits, is_wide};

/// The most digits that one 64-bit load holds.
const LONGEST: usize = 8;

/// Reads the line at `start` as [`crate::bingo::parse::line::read`] would. On `None` it may have pushed numbers.
#[inline(always)]
pub fn read<S: Simd>(
    simd: S,
    text: &[u8],
    start: usize,
    numbers: &mut Vec<u32>,
) -> Option<TextLine> {
    if const { is_wide::<S>() } {
        read_windows::<S, u8x64<S>, _>(simd, text, start, numbers)
    } else {
        read_windows::<S, u8x32<S>, _>(simd, text, start, numbers)
    }
}

#[inline(always)]
fn read_windows<S: Simd, V: ByteVector<S, N>, const N: usize>(
    simd: S,
    text: &[u8],
    start: usize,
    numbers: &mut Vec<u32>,
) -> Option<TextLine> {
    let before = numbers.len();
    let (mut at, mut any_blanks, mut any_commas) = (start, 0, 0);
    loop {
        let window = text.get(at..at + N + LONGEST)?;
        let bytes = V::from_slice(simd, &window[..N]);
        let digits = (bytes - b'0').simd_le(9).to_bitmask();
        let line_ends = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
        // Short of the line's end, a number that may run on is left to the next window.
        let len = match line_ends {
            0 => N as u32 - (digits << (64 - N)).leading_ones(),
            _ => line_ends.trailing_zeros(),
        };
        let taken = !u64::MAX.unbounded_shl(len);
        let digits = digits & taken;
        let blanks = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\t')).to_bitmask() & taken;
        let commas = bytes.simd_eq(b',').to_bitmask() & taken;
        if digits | blanks | commas != taken
            || commas & !(digits << 1) != 0
            || len == 0 && line_ends == 0
        {
            return None;
        }
        (any_blanks, any_commas) = (any_blanks | blanks, any_commas | commas);

        if digits & digits >> 1 & digits >> 2 == 0 {
            push_short::<S, V, N>(simd, window, digits, numbers);
        } else {
            push_long(window, digits, numbers)?;
        }
        at += len as usize;
        if line_ends != 0 {
            let (count, delimited) = (numbers.len() - before, any_commas != 0);
            let is_tidy = !delimited || any_blanks == 0 && text[at - 1] != b',';
            return is_tidy.then_some(TextLine {
                start,
                end: at,
                count,
                delimited,
                ..TextLine::default()
            });
        }
    }
}

/// Works out a number of one or two digits at every byte, and keeps those where one starts.
#[inline(always)]
fn push_short<S: Simd, V: ByteVector<S, N>, const N: usize>(
    simd: S,
    window: &[u8],
    digits: u64,
    numbers: &mut Vec<u32>,
) {
    let first = V::from_slice(simd, &window[..N]) - b'0';
    let second = V::from_slice(simd, &window[1..=N]) - b'0';
    let everywhere = second.simd_le(9).select((first & 0x0f).times_ten() + second, first);
    let starts = digits & !(digits << 1);
    let packed = everywhere.compress(V::Mask::from_bitmask(simd, starts));
    // Pushing a fixed count and cutting back takes no branch that depends on the text.
    let len = numbers.len() + starts.count_ones() as usize;
    numbers.extend(packed.as_array()[..N / 2].iter().map(|&number| u32::from(number)));
    numbers.truncate(len);
}

/// Converts each number in one register.
#[inline(always)]
fn push_long(window: &[u8], digits: u64, numbers: &mut Vec<u32>) -> Option<()> {
    let mut starts = digits & !(digits << 1);
    while starts != 0 {
        let start = starts.trailing_zeros() as usize;
        let unused = LONGEST.checked_sub((digits >> start).trailing_ones() as usize)?;
        let word = u64::from_le_bytes(*window[start..].first_chunk()?) << (8 * unused);
        numbers.push(eight_digits(word));
        starts &= starts - 1;
    }
    Some(())
}
