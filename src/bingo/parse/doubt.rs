//! Draws that are sound by the grammar, but probably not what was meant.
//!
//! A real game draws each number of a range once. A list that is one slip of the hand away from
//! that is doubted. A list that is far from it is some other sort of game, and is left alone.

use std::ops::Range;

use crate::fault::Fault;
use crate::text::place;

/// Fewer draws than this show no pattern.
const FEWEST_DRAWS: usize = 20;

/// The likeliest slip in `draws`, which are written at `list` in `text`.
pub fn in_draws(text: &[u8], list: Range<usize>, draws: &[u32]) -> Option<Fault> {
    if draws.len() < FEWEST_DRAWS || may_be_whole_range(draws) {
        return None;
    }
    let words = || words(text, list.clone());
    let word_of = |draw: u32| words().find(|word| word.is(draw));
    let doubt = |word: Word, cause: String| Some(Fault::at(place(text, word.offset), cause));

    if let Some((draw, [left, right])) = joined_draws(draws) {
        let cause =
            format!("a comma may be lost: {left} and {right} are never drawn, but {draw} is");
        return doubt(word_of(draw)?, cause);
    }
    if let Some((meant, [left, right])) = split_draw(draws) {
        let mut pairs = words().zip(words().skip(1));
        let (first, _) = pairs.find(|(first, second)| first.is(left) && second.is(right))?;
        return doubt(
            first,
            format!("{left},{right} may be meant as {meant}, which is never drawn"),
        );
    }
    if let Some((draw, meant)) = mistyped_draw(draws) {
        let cause = format!("a draw of {draw} may be meant as {meant}, which is never drawn");
        return doubt(word_of(draw)?, cause);
    }
    let padded = words().find(|word| word.digits.starts_with('0'))?;
    let is_padded_alike =
        |word: &Word| word.digits.starts_with('0') && word.digits.len() == padded.digits.len();
    if draws.contains(&0) || words().filter(is_padded_alike).count() > 1 {
        return None;
    }
    doubt(padded, format!("a comma may be lost in {}: 0 is never drawn", padded.digits))
}

/// Whether the draws add up as 0, 1, 2 and so on do. No single slip leaves them doing so.
pub fn may_be_whole_range(draws: &[u32]) -> bool {
    let count = draws.len() as u64;
    draws.iter().fold(0_u32, |sum, &draw| sum.wrapping_add(draw))
        == (count * count.saturating_sub(1) / 2) as u32
}

/// Whether the numbers that a title ends in could be the first draws: `7`, or `Draws: 7,4`.
pub fn could_be_draws(title: &[u8], draws: &[u32]) -> bool {
    let label = title.iter().rposition(|byte| !b"0123456789,; \t\"".contains(byte));
    let numbers = words(title, label.map_or(0, |end| end + 1)..title.len());
    let numbers: Vec<_> =
        numbers.map(|word| word.digits.parse::<u32>().unwrap_or(u32::MAX)).collect();
    let is_listed = numbers.len() > 1
        || label.is_none_or(|end| b":=".contains(&title[end]) && !may_be_whole_range(draws));
    let is_missing =
        |number: &u32| *number as usize <= draws.len() + numbers.len() && !draws.contains(number);
    is_listed && !numbers.is_empty() && numbers.iter().all(is_missing)
}

/// A draw that is two others run together, which would fill the range or at least fit in it.
fn joined_draws(draws: &[u32]) -> Option<(u32, [u32; 2])> {
    let splits = |draw: u32| {
        let powers = (1..=draw.checked_ilog10().unwrap_or(0)).map(|digits| 10_u32.pow(digits));
        powers.map(move |power| (draw, [draw / power, draw % power]))
    };
    let filling = |lowest| {
        let (odd, missing) = one_off(draws, lowest, draws.len() + 1)?;
        splits(odd).find(|(_, pair)| missing.iter().all(|number| pair.contains(number)))
    };
    let fitting = || {
        let largest = *draws.iter().max()?;
        let next = *draws.iter().filter(|&&draw| draw != largest).max()?;
        let is_free = |number: &u32| *number <= next && !draws.contains(number);
        splits(largest).find(|(_, pair)| largest / 2 > next && pair.iter().all(is_free))
    };
    filling(0).or_else(|| filling(1)).or_else(fitting)
}

/// Two neighbouring draws that would fill the range if they were one.
fn split_draw(draws: &[u32]) -> Option<(u32, [u32; 2])> {
    [0, 1].into_iter().find_map(|lowest| {
        let mut is_drawn = vec![false; draws.len() - 1];
        for &draw in draws {
            *is_drawn.get_mut(draw.wrapping_sub(lowest) as usize)? = true;
        }
        let &[meant] = never_drawn(lowest, &is_drawn).as_slice() else { return None };
        let is_halves = |pair: &&[u32]| format!("{}{}", pair[0], pair[1]) == meant.to_string();
        let pair = draws.windows(2).find(is_halves)?;
        Some((meant, [pair[0], pair[1]]))
    })
}

/// A draw that would fill the range if it had one digit more, or one fewer.
fn mistyped_draw(draws: &[u32]) -> Option<(u32, u32)> {
    let lacks_a_digit = |short: u32, long: u32| {
        let short = short.to_string();
        let long = long.to_string();
        (0..long.len()).any(|at| [&long[..at], &long[at + 1..]].concat() == short)
    };
    [0, 1].into_iter().find_map(|lowest| {
        let (odd, missing) = one_off(draws, lowest, draws.len())?;
        let meant = *missing.first()?;
        (lacks_a_digit(odd, meant) || lacks_a_digit(meant, odd)).then_some((odd, meant))
    })
}

/// If just one draw is repeated or outside a range, that draw and the numbers that are not drawn.
fn one_off(draws: &[u32], lowest: u32, len: usize) -> Option<(u32, Vec<u32>)> {
    let mut is_drawn = vec![false; len];
    let mut odd = None;
    for &draw in draws {
        match is_drawn.get_mut(draw.wrapping_sub(lowest) as usize) {
            Some(is_drawn @ false) => *is_drawn = true,
            _ if odd.is_some() => return None,
            _ => odd = Some(draw),
        }
    }
    // A draw just beyond the range suggests a longer range, and a game that stops early.
    let odd = odd.filter(|&odd| odd.wrapping_sub(lowest) as usize != len)?;
    Some((odd, never_drawn(lowest, &is_drawn)))
}

fn never_drawn(lowest: u32, is_drawn: &[bool]) -> Vec<u32> {
    let numbers = (lowest..).zip(is_drawn);
    numbers.filter(|(_, is_drawn)| !**is_drawn).map(|(number, _)| number).collect()
}

/// A run of digits.
#[derive(Clone, Copy)]
struct Word<'a> {
    offset: usize,
    digits: &'a str,
}

impl Word<'_> {
    fn is(self, number: u32) -> bool {
        self.digits.parse() == Ok(number)
    }
}

fn words(text: &[u8], stretch: Range<usize>) -> impl Iterator<Item = Word<'_>> {
    let mut next_offset = stretch.start;
    text[stretch].split(|byte| !byte.is_ascii_digit()).filter_map(move |bytes| {
        let word = Word { offset: next_offset, digits: str::from_utf8(bytes).ok()? };
        next_offset += bytes.len() + 1;
        if bytes.is_empty() { None } else { Some(word) }
    })
}
