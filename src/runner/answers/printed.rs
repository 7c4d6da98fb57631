//! The numbers in a program's output, each with the shape of its line and the words around it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::game::Part;
use crate::game::part::split_at_labels;
use crate::runner::transcript::plain;
use crate::runner::words;
use crate::stress::solver::Output;
use crate::text::regex;

/// Numbers that are never answers: times with their units, dates, days and numbered items.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?ix)
          \d+:\d\d:\d\d(?:[.,]\d+)?
        | \d+(?:[.,]\d+)?(?:e-?\d+)?[\ \t]*(?:[nµμum]?s(?:ecs?)?|(?:nano|micro|milli)?seconds?|nanos|micros|millis|min)\b
        | \b(?:advent\ of\ \w+|aoc|year)[\ \t:_-]*20\d\d\b
        | \b20\d\d[-/.]\d\d[-/.]\d\d\b
        | \b2021[-/.]0?4(?:[-/.][12])?\b
        | (?:^\W*2021[\ \t,/_-]*)?\bday[\ \t\#_.-]*\d\d?(?:[./-][12])?\b(?:[\ \t,(/]+2021\b)?
        | \b(?:step|level)[\ \t\#_.-]*0?[12]\b
        | ^\W*(?:0?4[.-])?[12](?::|[.)\]][\ \t])
        | \#[12]\b",
    )
});

/// A word or a number, with its fraction and its sign.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:(?:^|[\s:=(\[,])(-))?(\w+(?:\.\d\w*)*)"));

static GROUPED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\b\d{1,3}(?:[,.'_\u{a0}\u{202f}]\d{3})+\b"));

/// What languages print in place of a number that was never found.
const NULLS: [&str; 8] =
    ["none", "null", "nil", "undefined", "nan", "nothing", "todo", "unimplemented"];

/// A line with more numbers than this is a list, and its numbers all have one shape.
pub const FEW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Error,
}

/// The part that a label gives a number to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    None,
    /// `Part 1: 4512`.
    OnItsLine(Part),
    /// The latest label is on an earlier line.
    Above(Part),
}

impl Label {
    pub fn part(self) -> Option<Part> {
        match self {
            Self::None => None,
            Self::OnItsLine(part) | Self::Above(part) => Some(part),
        }
    }
}

/// What a number shares with those that the same statement prints. Words play no part in it, since
/// they change from game to game, as `row`, `column` and a winner's name do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub stream: Stream,
    pub label: Label,
    /// Which of how many numbers on its line it is, unless the line is a list.
    column: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Number {
    /// `None` for a word such as `null`.
    pub value: Option<i128>,
    pub shape: Shape,
    /// Its position among all numbers of the output, and the index of its line in its stream.
    pub position: usize,
    pub line: usize,
    /// The words since the label or the number before it on its line, in lower case.
    pub words_before: String,
    /// The word that follows, if it is the last number of its line.
    pub word_after: String,
}

impl Number {
    pub fn is_above(&self, limit: i128) -> bool {
        self.value.is_some_and(|value| value.unsigned_abs() > limit.unsigned_abs())
    }
}

/// Everything that could be an answer in one run's output.
#[derive(Default)]
pub struct Printed {
    pub numbers: Vec<Number>,
    /// The parts that have a label on standard output, with or without a number.
    pub labels: Vec<Part>,
}

/// How an output is read.
#[derive(Clone, Copy, Default)]
pub struct Notation {
    /// Whether `4,512` is one number and not two.
    pub joins_groups: bool,
    /// Labels mean nothing in a puzzle of one part.
    pub has_labels: bool,
}

/// The numbers of one line, and its labels, each with how many numbers come before it.
#[derive(Default)]
struct Line {
    numbers: Vec<(Option<i128>, String)>,
    last_word: String,
    labels: Vec<(Part, usize)>,
}

impl Printed {
    pub fn of(output: &Output, notation: Notation) -> Self {
        let mut printed = Self::default();
        for (stream, text) in [(Stream::Out, &output.stdout), (Stream::Error, &output.stderr)] {
            let mut text = plain(text);
            if notation.joins_groups {
                text = join_groups(&text);
            }
            let has_labels = notation.has_labels && !words::counts_past_two(&text);
            let mut heading = None;
            for (index, text) in text.lines().enumerate() {
                let mut line = Line::read(text);
                // `Part 1 took 3 ms` does not say where the answer is.
                if !has_labels || (line.numbers.is_empty() && words::tells_a_time(text)) {
                    line.labels.clear();
                }
                printed.add(stream, index, line, &mut heading);
            }
        }
        printed
    }

    pub fn values(&self) -> impl Iterator<Item = i128> {
        self.numbers.iter().filter_map(|number| number.value)
    }

    fn add(&mut self, stream: Stream, index: usize, mut line: Line, heading: &mut Option<Part>) {
        if line.names_both_parts() {
            line.labels.clear();
            *heading = None;
        }
        let count = line.numbers.len();
        for column in 0..count {
            let label = match (line.label_of(column), *heading) {
                (Some(part), _) => Label::OnItsLine(part),
                (None, Some(part)) => Label::Above(part),
                (None, None) => Label::None,
            };
            let is_last = column + 1 == count;
            self.numbers.push(Number {
                value: line.numbers[column].0,
                shape: Shape { stream, label, column: (count <= FEW).then_some((column, count)) },
                position: self.numbers.len(),
                line: index,
                words_before: std::mem::take(&mut line.numbers[column].1),
                word_after: if is_last { line.last_word.clone() } else { String::new() },
            });
        }
        // Compilers name functions such as `part2` on standard error, so a label there is no heading.
        if stream == Stream::Out {
            for &(part, _) in &line.labels {
                *heading = if line.has_labels_last() { None } else { Some(part) };
                if !self.labels.contains(&part) {
                    self.labels.push(part);
                }
            }
        }
    }
}

impl Line {
    fn read(text: &str) -> Self {
        let mut line = Self::default();
        for (label, piece) in split_at_labels(text) {
            if let Some(part) = label {
                line.labels.push((part, line.numbers.len()));
            }
            let mut words = Vec::new();
            for found in WORD.captures_iter(&NOISE.replace_all(piece, " ")) {
                let word = found[2].to_lowercase();
                let value = integer(&found);
                if value.is_some() || NULLS.contains(&word.as_str()) {
                    line.numbers.push((value, words.join(" ")));
                    words.clear();
                } else if word.starts_with(char::is_alphabetic) {
                    words.push(word);
                }
            }
            line.last_word = words.into_iter().next().unwrap_or_default();
        }
        line
    }

    /// `Part 1 / Part 2: 4512 1924` is about both answers, and binds neither.
    fn names_both_parts(&self) -> bool {
        let Some(&(first, position)) = self.labels.first() else { return false };
        self.labels.iter().all(|label| label.1 == position)
            && self.labels.iter().any(|label| label.0 != first)
    }

    /// In `4512 (part 1)`, a label follows its number.
    fn has_labels_last(&self) -> bool {
        self.labels.first().is_some_and(|&(_, before)| before > 0)
            && self.labels.last().is_some_and(|&(_, before)| before == self.numbers.len())
    }

    fn label_of(&self, column: usize) -> Option<Part> {
        let label = if self.has_labels_last() {
            self.labels.iter().find(|&&(_, before)| column < before)
        } else {
            self.labels.iter().rfind(|&&(_, before)| before <= column)
        };
        label.map(|&(part, _)| part)
    }
}

fn integer(found: &Captures) -> Option<i128> {
    // `4512.0` is numpy's, `4512n` JavaScript's and `4512L` Scala's.
    let (whole, fraction) = found[2].split_once('.').unwrap_or((&found[2], ""));
    let value: i128 = whole.strip_suffix(['n', 'L']).unwrap_or(whole).parse().ok()?;
    let sign = if found.get(1).is_some() { -1 } else { 1 };
    fraction.bytes().all(|digit| digit == b'0').then_some(sign * value)
}

fn join_groups(text: &str) -> String {
    let digits = |found: &Captures| found[0].replace(|c: char| !c.is_ascii_digit(), "");
    GROUPED.replace_all(text, digits).into_owned()
}

/// The last integer in a piece of text, such as a pattern's capture.
pub fn last_integer(text: &str) -> Option<i128> {
    WORD.captures_iter(&join_groups(text)).filter_map(|found| integer(&found)).last()
}
