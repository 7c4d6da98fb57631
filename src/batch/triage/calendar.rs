//! The day and the year that a path names, in the ways that people lay out their puzzles.
//!
//! Each number in a name gets its meaning from the first of [`RULES`] that fits. A number that stands
//! alone, as in `05/input.txt`, may only count files, so the caller is told where it is and can look
//! at its neighbours.

use std::ops::{Range, RangeInclusive};
use std::path::is_separator;

use crate::game::Date;
use crate::text::{is_among, words};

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
    let Dates { mut years, days, mut loose, is_template } = Dates::of(path);
    // In `22/04` and `22/day04` the first number is the year.
    let is_short_year = |first: &Loose| first.is_whole_name && is_year(2000 + first.value);
    let is_followed = !days.is_empty() || loose.iter().skip(1).any(|number| !number.is_weak);
    if years.is_empty() && is_followed && loose.first().is_some_and(is_short_year) {
        years.push(2000 + loose.remove(0).value);
    }
    let is_ours = |number: &Loose| number.value == date.day && !number.is_weak;
    match loose.first() {
        _ if !years.is_empty() && !years.contains(&date.year) => Owner::AnotherPuzzle,
        _ if days.contains(&date.day) => Owner::MaybeThisPuzzle,
        _ if !days.is_empty() => Owner::AnotherPuzzle,
        None if is_template => Owner::AnotherPuzzle,
        Some(first) if first.value != date.day && !loose.iter().any(is_ours) => {
            let is_weak = first.is_weak && years.is_empty();
            Owner::IfNumberIsDay { digits: first.bytes.clone(), is_weak }
        }
        _ => Owner::MaybeThisPuzzle,
    }
}

/// What a number in a name stands for.
enum Meaning {
    Nothing,
    /// The start of a date outside December, after which the name has nothing to tell.
    OtherDate,
    Year(u32),
    Day(u32),
    YearAndDay(u32, u32),
    MaybeDay,
}

const RULES: [fn(&Number) -> Option<Meaning>; 8] =
    [other_date, inside_a_word, whole_year, digits_of_a_date, day_word, december, year_word, alone];

/// `2024-01-15`, but not `2021-12-04`.
fn other_date(number: &Number) -> Option<Meaning> {
    let [month, day, ..] = number.after else { return None };
    let is_date = matches!(month.value, Some(1..=11)) && day.value.is_some() && day.text.len() == 2;
    (is_year(number.value) && is_date).then_some(Meaning::OtherDate)
}

/// `d3nnis`, but not `d3input`.
fn inside_a_word(number: &Number) -> Option<Meaning> {
    let (before, after) = (number.before?.text, number.joined_word()?);
    (before.len() == 1 && after.len() > 2 && !is_among("input part test", after))
        .then_some(Meaning::Nothing)
}

/// `2021`, but not `spring2021`.
fn whole_year(number: &Number) -> Option<Meaning> {
    let is_a_courses = number.follows(OTHER_YEAR_WORDS);
    is_year(number.value).then_some(if is_a_courses {
        Meaning::Nothing
    } else {
        Meaning::Year(number.value)
    })
}

/// `202104` and `20211204`, but not `20210104`.
fn digits_of_a_date(number: &Number) -> Option<Meaning> {
    let (rest, day) = (number.value / 100, number.value % 100);
    let year = if rest % 100 == 12 { rest / 100 } else { rest };
    (is_year(year) && (year != rest || DAYS.contains(&day)))
        .then_some(Meaning::YearAndDay(year, day))
}

/// `day04`, but not `day99`.
fn day_word(number: &Number) -> Option<Meaning> {
    (number.value <= 31 && number.follows(DAY_WORDS)).then_some(Meaning::Day(number.value))
}

/// The month of `2021-12-04`, but not the day of `2021-12`.
fn december(number: &Number) -> Option<Meaning> {
    let day = number.after.first()?.value?;
    (number.value == 12 && number.follows_a_year()).then_some(Meaning::Day(day))
}

/// `aoc21`, but not in `2021/aoc21`, where it is a day.
fn year_word(number: &Number) -> Option<Meaning> {
    let year = number.value.saturating_add(2000);
    (number.follows(YEAR_WORDS) && is_year(year) && !number.is_year_known)
        .then_some(Meaning::Year(year))
}

/// `05`, `5a`, `05Vents` and `input05`, but not `3d`, `007` or `student05`.
fn alone(number: &Number) -> Option<Meaning> {
    let starts_a_code =
        number.joined_word().is_some_and(|next| next.len() < 4 && !is_among("a b ex in", next));
    let is_placed = number.word.start == 0 && !starts_a_code
        || number.follows_a_year()
        || number.follows(FILE_WORDS);
    let digits = number.word.text.bytes().filter(u8::is_ascii_digit).count();
    (DAYS.contains(&number.value) && digits <= 2 && is_placed).then_some(Meaning::MaybeDay)
}

fn is_year(number: u32) -> bool {
    YEARS.contains(&number)
}

/// A number, among the words of its name.
struct Number<'a> {
    value: u32,
    word: &'a Word<'a>,
    before: Option<&'a Word<'a>>,
    after: &'a [Word<'a>],
    /// Whether the path has named a year before it.
    is_year_known: bool,
}

impl Number<'_> {
    fn follows(&self, list: &str) -> bool {
        self.before.is_some_and(|before| is_among(list, before.text))
    }

    fn follows_a_year(&self) -> bool {
        self.before.and_then(|before| before.value).is_some_and(is_year)
    }

    /// The word after it, if nothing stands between them.
    fn joined_word(&self) -> Option<&str> {
        let next = self
            .after
            .first()
            .filter(|next| next.start == self.word.start + self.word.text.len())?;
        Some(next.text)
    }
}

/// All that a path says.
#[derive(Default)]
struct Dates {
    years: Vec<u32>,
    days: Vec<u32>,
    /// At most one to a name.
    loose: Vec<Loose>,
    is_template: bool,
}

/// A number that may be a day.
struct Loose {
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
        let (words, loose_before) = (Word::all(name), self.loose.len());
        for (index, word) in words.iter().enumerate() {
            self.is_template |= is_among(TEMPLATE_WORDS, word.text);
            let Some(value) = word.value else { continue };
            let (before, after) = (words[..index].last(), &words[index + 1..]);
            let number =
                Number { value, word, before, after, is_year_known: !self.years.is_empty() };
            match RULES.iter().find_map(|rule| rule(&number)) {
                Some(Meaning::OtherDate) => return,
                Some(Meaning::Year(year)) => self.years.push(year),
                Some(Meaning::Day(day)) => self.days.push(day),
                Some(Meaning::YearAndDay(year, day)) => {
                    self.years.push(year);
                    self.days.push(day);
                }
                Some(Meaning::MaybeDay) if self.loose.len() == loose_before => {
                    self.loose.push(Loose {
                        value,
                        bytes: start + word.start..start + word.start + word.text.len(),
                        is_whole_name: word.text == name,
                        is_weak: index > 0 && !number.follows_a_year() && word.text.len() != 2,
                    })
                }
                _ => {}
            }
        }
    }
}

/// A run of digits, a word, or a number in words.
struct Word<'a> {
    text: &'a str,
    start: usize,
    value: Option<u32>,
}

impl<'a> Word<'a> {
    fn all(name: &'a str) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for (start, text) in words(name) {
            let spelt = (1..)
                .zip(NUMBER_WORDS.split(' '))
                .find(|(_, word)| word.eq_ignore_ascii_case(text));
            match (all.last_mut(), spelt.map(|(value, _)| value)) {
                // `twenty-one` is a day, and `twenty-nineteen` a year.
                (
                    Some(Self { text: twenty, start: first, value: Some(value @ (20 | 2020)) }),
                    Some(more),
                ) if twenty.starts_with(char::is_alphabetic) => {
                    *value = if more < 10 { *value + more } else { 2000 + more };
                    *twenty = &name[*first..start + text.len()];
                }
                (_, spelt) => all.push(Self { text, start, value: text.parse().ok().or(spelt) }),
            }
        }
        all
    }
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
