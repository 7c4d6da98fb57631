//! The day and the year that a path names, in the ways that people lay out their puzzles.
//!
//! A number after a word such as `day` is sure. A number that stands alone, as in `05/input.txt`,
//! may only count files, so the caller is told where it is and can look at its neighbours.

use std::ops::{Range, RangeInclusive};
use std::path::is_separator;

use crate::game::Date;
use crate::text::is_among;

const YEARS: RangeInclusive<u32> = 2015..=2049;
const DAYS: RangeInclusive<u32> = 1..=25;

const DAY_WORDS: &str =
    "d dag dan day days dec december den dia door dzien giorno jour lucka luke tag";
const YEAR_WORDS: &str = "advent adventofcode aoc code y year yr";
/// Words after which a number may be a day: `input05.txt`, but not `student05.txt`.
const FILE_WORDS: &str = "advent aoc challenge code data ex example exercise i in inp input inputs p prob problem \
    puzzle q sample sol solution task test";
/// Words after which a year is a course's or a copy's, and not a puzzle's.
const OTHER_YEAR_WORDS: &str =
    "autumn backup class cohort course cs fall semester spring ss summer term winter ws";
/// Names of what a new day's folder is copied from.
const TEMPLATE_WORDS: &str =
    "boilerplate dayn daynn dayx dayxx scaffold skel skeleton starter template templates xx";
const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty twentyone twentytwo twentythree twentyfour twentyfive";

/// Whose a file is, going by its path.
#[derive(Debug, PartialEq, Eq)]
pub enum Owner {
    /// Nothing says that it is not this puzzle's.
    MaybeThisPuzzle,
    AnotherPuzzle,
    /// Another day's, if the number at these bytes is a day. A weak one could be `input2.txt`.
    IfNumberIsDay {
        digits: Range<usize>,
        is_weak: bool,
    },
}

pub fn owner(path: &str, date: Date) -> Owner {
    let Dates { mut years, days, mut numbers, is_template } = Dates::of(path);
    // In `22/04` and `22/day04` the first number is the year.
    let is_short_year =
        |number: &Number| number.is_whole_name && YEARS.contains(&(2000 + number.value));
    let is_followed = !days.is_empty() || numbers.iter().skip(1).any(|number| !number.is_weak);
    if years.is_empty() && is_followed && numbers.first().is_some_and(is_short_year) {
        years.push(2000 + numbers.remove(0).value);
    }
    if !years.is_empty() && !years.contains(&date.year)
        || is_template && days.is_empty() && numbers.is_empty()
    {
        return Owner::AnotherPuzzle;
    }
    if !days.is_empty() {
        return if days.contains(&date.day) {
            Owner::MaybeThisPuzzle
        } else {
            Owner::AnotherPuzzle
        };
    }
    let is_ours = |number: &Number| number.value == date.day && !number.is_weak;
    match numbers.first() {
        Some(first) if first.value != date.day && !numbers.iter().any(is_ours) => {
            Owner::IfNumberIsDay {
                digits: first.bytes.clone(),
                is_weak: first.is_weak && years.is_empty(),
            }
        }
        _ => Owner::MaybeThisPuzzle,
    }
}

#[derive(Default)]
struct Dates {
    years: Vec<u32>,
    days: Vec<u32>,
    /// Numbers that may be days, at most one to a name.
    numbers: Vec<Number>,
    is_template: bool,
}

struct Number {
    value: u32,
    bytes: Range<usize>,
    is_whole_name: bool,
    is_weak: bool,
}

impl Dates {
    fn of(path: &str) -> Self {
        let (mut dates, mut start) = (Self::default(), 0);
        for name in path.split(is_separator) {
            dates.read_name(name, start);
            start += name.len() + 1;
        }
        dates
    }

    fn read_name(&mut self, name: &str, start: usize) {
        let words = words(name);
        let mut has_number = false;
        for (index, word) in words.iter().enumerate() {
            self.is_template |= is_among(TEMPLATE_WORDS, word.text);
            let Some(value) = word.value else { continue };
            let before = index.checked_sub(1).map(|before| &words[before]);
            let follows = |list| before.is_some_and(|before| is_among(list, before.text));
            let follows_year =
                before.and_then(|before| before.value).is_some_and(|year| YEARS.contains(&year));
            let is_month = follows_year
                && value == 12
                && words.get(index + 1).is_some_and(|day| day.value.is_some());
            // `5a` and `05Vents` may be days, but not `3d` or `7f3c`.
            let starts_a_code = words.get(index + 1).is_some_and(|next| {
                next.start == word.text.len()
                    && next.text.len() < 4
                    && !is_among("a b ex in", next.text)
            });
            let (next, after_next) = (words.get(index + 1), words.get(index + 2));
            let is_other_date = next.is_some_and(|month| matches!(month.value, Some(1..=11)))
                && after_next.is_some_and(|day| day.value.is_some() && day.text.len() == 2);
            // `d3nnis` is a name.
            let is_in_word = before.is_some_and(|before| before.text.len() == 1)
                && next.is_some_and(|next| {
                    next.start == word.start + word.text.len()
                        && next.text.len() > 2
                        && !is_among("input part test", next.text)
                });
            match value {
                _ if YEARS.contains(&value) && is_other_date => return,
                _ if is_in_word || YEARS.contains(&value) && follows(OTHER_YEAR_WORDS) => {}
                _ if YEARS.contains(&value) => self.years.push(value),
                // 202104 and 20211204.
                _ if YEARS.contains(&(value / 100)) && DAYS.contains(&(value % 100)) => {
                    self.add(value / 100, value % 100)
                }
                _ if YEARS.contains(&(value / 10_000)) && value / 100 % 100 == 12 => {
                    self.add(value / 10_000, value % 100)
                }
                ..=31 if follows(DAY_WORDS) => self.days.push(value),
                _ if is_month => self.days.extend(words[index + 1].value),
                _ if follows(YEAR_WORDS)
                    && YEARS.contains(&(2000 + value))
                    && self.years.is_empty() =>
                {
                    self.years.push(2000 + value);
                }
                _ if DAYS.contains(&value)
                    && word.text.len() <= 2 + word.letters()
                    && !has_number
                    && (word.start == 0 && !starts_a_code
                        || follows_year
                        || follows(FILE_WORDS)) =>
                {
                    has_number = true;
                    self.numbers.push(Number {
                        value,
                        bytes: start + word.start..start + word.start + word.text.len(),
                        is_whole_name: word.text == name,
                        is_weak: index > 0 && !follows_year && word.text.len() != 2,
                    });
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, year: u32, day: u32) {
        self.years.push(year);
        self.days.push(day);
    }
}

/// A run of digits, a word, or a number in words.
struct Word<'a> {
    text: &'a str,
    start: usize,
    value: Option<u32>,
}

impl Word<'_> {
    fn letters(&self) -> usize {
        self.text.bytes().filter(|byte| !byte.is_ascii_digit()).count()
    }
}

fn words(name: &str) -> Vec<Word<'_>> {
    let belong_together = |a: &u8, b: &u8| {
        a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_ascii_alphabetic() && b.is_ascii_lowercase()
            || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    let (mut words, mut end) = (Vec::<Word>::new(), 0);
    for run in name.as_bytes().chunk_by(belong_together) {
        let start = end;
        end += run.len();
        if !run[0].is_ascii_alphanumeric() {
            continue;
        }
        let text = &name[start..end];
        let spelt =
            (1..).zip(NUMBER_WORDS.split(' ')).find(|(_, word)| word.eq_ignore_ascii_case(text));
        let twenty = words
            .last_mut()
            .filter(|last| last.letters() > 0 && matches!(last.value, Some(20 | 2020)));
        match (twenty, spelt) {
            // `twenty-one` is a day, and `twenty-nineteen` a year.
            (Some(twenty), Some((more, _))) => {
                twenty.value =
                    twenty.value.map(|value| if more < 10 { value + more } else { 2000 + more });
                twenty.text = &name[twenty.start..end];
            }
            _ => words.push(Word {
                text,
                start,
                value: text.parse().ok().or(spelt.map(|(value, _)| value)),
            }),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owners(paths: &str) -> impl Iterator<Item = (&str, Owner)> {
        paths.split_whitespace().map(|path| (path, owner(path, Date { year: 2021, day: 4 })))
    }

    #[test]
    fn a_day_or_a_year_that_is_named_outright_decides() {
        let others = "2021/Day05/input4.txt 2020/day04/input AoC_2024/d4/in y22/4.in aoc20/04.txt 22/04/input \
            Year2015Tests/Day4.input day-five/input DayTwentyFour.txt twenty_seventeen/Day04.txt 2021-12-05.txt \
            202105.txt 20211205 y2021d24.txt day14.txt dec5/data day00/input templates/go/input.txt dayXX/input";
        owners(others).for_each(|(path, owner)| assert_eq!(owner, Owner::AnotherPuzzle, "{path}"));
    }

    #[test]
    fn this_day_or_no_day_may_be_this_puzzle() {
        let ours = "input.txt 2021/day04/2.txt aoc21/4.in 21/04/input2.txt 2021/12/04/in 04-1.txt four/input \
            2021-12-04.txt student07/input.txt random-1-000000005.txt 7f3c.txt d3nnis.txt cs2024/bob/day04 2024-01-15/day4 2021/part2.txt 2021_04_sample2.txt \
            2020-2021/day4 template/day4/input 00005.txt aoc-2021-04/input";
        owners(ours).for_each(|(path, owner)| assert_eq!(owner, Owner::MaybeThisPuzzle, "{path}"));
    }

    #[test]
    fn a_number_alone_may_be_a_day() {
        let expected = [(2..4, false), (0..1, false), (5..7, false), (5..6, true), (10..11, false)];
        for ((path, owner), (digits, is_weak)) in
            owners("a/05.txt 5/test4 input05 input2.txt 2021/input2").zip(expected)
        {
            assert_eq!(owner, Owner::IfNumberIsDay { digits, is_weak }, "{path}");
        }
    }
}
