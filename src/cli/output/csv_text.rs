//! Rows of CSV in the making. Short numbers and plain text, which are nearly all cells, are written
//! straight into room that is already there. The rest go through the `csv` crate.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::cell::{text_of, write_csv};
use crate::game::Value;

/// A short number takes at most so many bytes, with its comma.
const NUMBER_ROOM: usize = 9;

#[derive(Default)]
pub struct CsvText {
    /// The text, and after it the room.
    bytes: Vec<u8>,
    len: usize,
}

impl CsvText {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Writes cells, each with a comma after it.
    #[inline(always)]
    pub fn extend(&mut self, values: &[Value], starts_row: bool) {
        let mut done = self.extend_quickly(values);
        while done < values.len() {
            self.push_slowly(values[done], starts_row && done == 0);
            done += 1 + self.extend_quickly(&values[done + 1..]);
        }
    }

    pub fn end_row(&mut self) {
        self.bytes[self.len - 1] = b'\n';
    }

    /// Gives how many cells it wrote before one that is unusual, or that has no room.
    #[inline(always)]
    fn extend_quickly(&mut self, values: &[Value]) -> usize {
        let (bytes, mut len, mut done) = (self.bytes.as_mut_slice(), self.len, 0);
        for value in values {
            let Some(room) = bytes[len..].first_chunk_mut::<NUMBER_ROOM>() else { break };
            len += match *value {
                Value::Unsigned(number @ ..100_000_000) => {
                    let (digits, count) = digits(number as u32);
                    room[..8].copy_from_slice(&digits.to_le_bytes());
                    count
                }
                Value::Empty | Value::Text("") => 0,
                Value::Text(text)
                    if text.len() < bytes.len() - len && is_plain(text.as_bytes()) =>
                {
                    bytes[len..len + text.len()].copy_from_slice(text.as_bytes());
                    text.len()
                }
                _ => break,
            };
            bytes[len] = b',';
            (len, done) = (len + 1, done + 1);
        }
        self.len = len;
        done
    }

    #[cold]
    fn push_slowly(&mut self, value: Value, is_first: bool) {
        let mut cell = Vec::new();
        write_csv(&mut cell, &text_of(value), is_first);
        cell.push(b',');
        let end = self.len + cell.len();
        if end + NUMBER_ROOM > self.bytes.len() {
            self.bytes.resize(end + (end / 8).max(4096), 0);
        }
        self.bytes[self.len..end].copy_from_slice(&cell);
        self.len = end;
    }
}

/// A number's characters, the first in the lowest byte, and how many there are.
#[inline(always)]
fn digits(number: u32) -> (u64, usize) {
    static SMALL: [(u32, u8); 1000] = {
        let (mut table, mut number) = ([(0, 0); 1000], 0);
        while number < table.len() {
            let (digits, count) = work_out_digits(number as u32);
            table[number] = (digits as u32, count as u8);
            number += 1;
        }
        table
    };
    SMALL
        .get(number as usize)
        .map_or_else(|| work_out_digits(number), |&(digits, count)| (digits.into(), count.into()))
}

/// Splits eight digits into fours, pairs and ones in one register, and drops the leading zeros.
#[inline(always)]
const fn work_out_digits(number: u32) -> (u64, usize) {
    let fours = (number / 10_000) as u64 | ((number % 10_000) as u64) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    let digits = tens | (pairs - 10 * tens) << 8;
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    ((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros), 8 - zeros)
}

/// Whether text, which is not empty, surely needs neither quotation marks nor care for formulas.
#[inline(always)]
fn is_plain(text: &[u8]) -> bool {
    let has_special = match text.last_chunk::<16>() {
        Some(last) => text
            .as_chunks()
            .0
            .iter()
            .chain([last])
            .any(|piece| dispatch!(Level::baseline(), s => has_special(s, piece))),
        None => text.iter().any(|byte| matches!(byte, ..b' ' | b',' | b'"' | b';')),
    };
    !has_special && (text[0].is_ascii_alphanumeric() || matches!(text[0], b'.' | b'/'))
}

#[inline(always)]
fn has_special<S: Simd>(simd: S, piece: &[u8; 16]) -> bool {
    let bytes = u8x16::load_array_ref(simd, piece);
    (bytes.simd_lt(b' ') | bytes.simd_eq(b',') | bytes.simd_eq(b'"') | bytes.simd_eq(b';'))
        .any_true()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_written_as_the_slow_way_writes_it() {
        let edges = (0..30).flat_map(|power| [10_u128.pow(power) - 1, 10_u128.pow(power)]);
        let numbers = (0..20_000).chain((0..200_000_000).step_by(9_973)).chain(edges);
        let odd = [",", "\"", "\n", ";=", "=", "é"].into_iter();
        let texts: Vec<_> = odd
            .flat_map(|odd| (0..40).map(move |at| "a".repeat(at) + odd + &"z".repeat(at % 19)))
            .collect();
        let (mut quick, mut slow) = (CsvText::default(), Vec::new());
        for value in numbers.map(Value::from).chain(texts.iter().map(|text| text.as_str().into())) {
            quick.extend(&[value], false);
            write_csv(&mut slow, &text_of(value), false);
            slow.push(b',');
        }
        assert!(quick.as_bytes() == slow);
    }
}
