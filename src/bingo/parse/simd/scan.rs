//! The vector kernel for a tidy line: numbers that are parted all by blanks or all by one delimiter,
//! with any padding and quotation marks.
//!
//! The bytes of each vector become bit sets of digits, delimiters and line ends. Those show whether the
//! line is tidy and where each number starts. Any other line is left to [`crate::bingo::parse::line::read`].

use fearless_simd::{prelude::*, u8x32};

use crate::simd::{ByteVector, Isa, eight_digits};

const WINDOW: usize = 32;

/// The most digits that one 64-bit load holds.
const LONGEST: usize = 8;

/// A window, and as much after it as a number may need.
type Text = [u8; WINDOW + LONGEST];

/// Pushes the numbers of the line at `start`, and gives its end and whether it has delimiters.
/// On `None` it may have pushed some.
#[inline(always)]
pub fn read<S: Simd>(
    simd: S,
    isa: Isa,
    text: &[u8],
    start: usize,
    numbers: &mut Vec<u32>,
) -> Option<(usize, bool)> {
    isa.plain_kernels()?;
    // Each of these is one bit, for how the window before ended.
    let mut is_in_number = 0;
    let mut is_after_number = 0;
    let mut at = start;
    let mut bare = 0;
    let mut delimited = 0;
    let mut quotes = 0;
    loop {
        let window: &Text = text.get(at..)?.first_chunk()?;
        let bytes = u8x32::from_slice(simd, &window[..WINDOW]);
        let is_digit = (bytes - b'0').simd_le(9);

        // Most windows of a list of draws have only short numbers, with one comma after each.
        let digits = is_digit.to_bitmask();
        let commas = bytes.simd_eq(b',').to_bitmask();
        let after_digits = digits << 1 | is_in_number;
        if (digits | commas & after_digits) as u32 == u32::MAX
            && commas != 0
            && is_after_number == is_in_number
            && let starts = digits & !after_digits
            && let Some(everywhere) = short_numbers(simd, window, starts)
        {
            push_short(isa, everywhere, starts, numbers);
            at += WINDOW;
            delimited |= commas;
            is_in_number = digits >> (WINDOW - 1);
            is_after_number = is_in_number;
            continue;
        }

        let is_delimiter = bytes.simd_eq(b',') | bytes.simd_eq(b';');
        let is_blank = bytes.simd_eq(b' ') | bytes.simd_eq(b'\t');
        let mut others = !(is_digit | is_delimiter | is_blank).to_bitmask();
        if others as u32 != 0 && !matches!(window[others.trailing_zeros() as usize], b'\n' | b'\r')
        {
            let marks = bytes.simd_eq(b'"').to_bitmask();
            others &= !marks;
            quotes += (marks & (others ^ (others - 1))).count_ones();
        }
        // It stops at the first byte of any other kind, or else after the window.
        let len = others.trailing_zeros() as usize;
        let stop = others & others.wrapping_neg();
        let digits = digits & (stop - 1);
        let delimiters = is_delimiter.to_bitmask() & (stop - 1);
        let starts = digits & !(digits << 1 | is_in_number);

        // A carry from each number runs up to the next number, delimiter or stop.
        let events = starts | delimiters | stop;
        let after_numbers = (starts << 1 | is_after_number).wrapping_add(!events) & events;
        if delimiters & !after_numbers != 0 {
            return None;
        }
        bare |= after_numbers & starts;
        delimited |= delimiters;
        match short_numbers(simd, window, starts) {
            Some(everywhere) => push_short(isa, everywhere, starts, numbers),
            None => push_long(window, starts, numbers)?,
        }
        at += len;
        if len < WINDOW {
            let is_parted_alike = delimited == 0 || bare == 0 && after_numbers & stop != 0;
            let is_tidy =
                is_parted_alike && quotes % 2 == 0 && matches!(window[len], b'\n' | b'\r');
            return is_tidy.then_some((at, delimited != 0));
        }
        is_in_number = digits >> (WINDOW - 1);
        is_after_number = after_numbers >> WINDOW;
    }
}

/// The number of one or two digits at every byte, unless a longer one starts somewhere.
#[inline(always)]
fn short_numbers<S: Simd>(simd: S, window: &Text, starts: u64) -> Option<u8x32<S>> {
    let first = u8x32::from_slice(simd, &window[..WINDOW]) - b'0';
    let second = u8x32::from_slice(simd, &window[1..WINDOW + 1]) - b'0';
    let third = u8x32::from_slice(simd, &window[2..WINDOW + 2]) - b'0';
    let everywhere = second.simd_le(9).select((first & 0x0f).times_ten() + second, first);
    (second.max(third).simd_le(9).to_bitmask() & starts == 0).then_some(everywhere)
}

/// Keeps the bytes at which numbers start: a row's few one by one, and the many draws all at once.
#[inline(always)]
fn push_short<S: Simd>(isa: Isa, everywhere: u8x32<S>, mut starts: u64, numbers: &mut Vec<u32>) {
    let count = starts.count_ones() as usize;
    if count <= WINDOW / 4 || isa.shuffles().is_none() {
        let everywhere = everywhere.to_array();
        return numbers.extend((0..count).map(|_| {
            let start = starts.trailing_zeros() as usize;
            starts &= starts.wrapping_sub(1);
            u32::from(everywhere[start % WINDOW])
        }));
    }
    // Pushing a fixed count and cutting back takes no branch that depends on the text.
    let packed = everywhere.compress(SimdMask::from_bitmask(everywhere.simd, starts));
    let len = numbers.len() + count;
    numbers.extend(packed.as_array()[..WINDOW / 2].iter().map(|&number| u32::from(number)));
    numbers.truncate(len);
}

/// Converts each number in one register.
#[inline(always)]
fn push_long(window: &Text, mut starts: u64, numbers: &mut Vec<u32>) -> Option<()> {
    const ONES: u64 = u64::MAX / 0xff;
    while starts != 0 {
        let (word, after) = window[starts.trailing_zeros() as usize..].split_first_chunk()?;
        let word = u64::from_le_bytes(*word);
        // Less '0', a digit is a byte that stays below 0x80 when 0x76 is added.
        let values = word ^ (ONES * 0x30);
        let others = (values.wrapping_add(ONES * 0x76) | values) & (ONES * 0x80);
        if others == 0 && after[0].is_ascii_digit() {
            return None;
        }
        numbers.push(eight_digits(word << (64 - others.trailing_zeros() / 8 * 8)));
        starts &= starts - 1;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;

    use super::*;
    use crate::bingo::parse::line::{self, TextLine};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_takes_every_tidy_line_and_reads_it_as_the_grammar_does(
            text in r#" ?("?[0-9]{1,2} ?[,;] ?"?){0,25}[0-9]{1,9}|([0-9]{1,2},){9,60}[0-9]{1,3}|([0-9]{1,4}[ \t]{1,35}){0,9}|[0-9 ,"x]{0,70}"#,
            slip in prop::option::weighted(0.3, (any::<prop::sample::Index>(), r#"[ ,"7:/]"#)),
        ) {
            let mut text = text + "\n" + &" ".repeat(size_of::<Text>());
            if let Some((at, slip)) = slip {
                text.insert_str(at.index(text.len()), &slip);
            }
            let mut right = Vec::new();
            let line = line::read(text.as_bytes(), 0, &mut right);
            let is_short = text.split(|c: char| !c.is_ascii_digit()).all(|word| word.len() <= LONGEST);
            let TextLine { end, count, delimited, .. } = line;
            let is_tidy = is_short && line == TextLine { end, count, delimited, ..TextLine::default() };
            for isa in Isa::available() {
                let mut numbers = Vec::new();
                let found = dispatch!(isa.level(), s => read(s, isa, text.as_bytes(), 0, &mut numbers));
                prop_assert_eq!(found.map(|found| (found, numbers)), is_tidy.then(|| ((end, delimited), right.clone())));
            }
        }
    }
}
