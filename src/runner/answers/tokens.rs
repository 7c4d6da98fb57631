//! The numbers in a program's output, each with what stands around it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::game::Part;
use crate::game::part::split_at_labels;
use crate::runner::process::Finished;
use crate::runner::transcript::plain;
use crate::runner::words;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stream {
    Out,
    Error,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// `None` for a word such as `null`.
    pub value: Option<i128>,
    pub stream: Stream,
    pub line: usize,
    /// Its place among the tokens of its line, and how many those are.
    pub column: usize,
    pub line_len: usize,
    /// Equal for lines that differ only in their numbers.
    pub line_shape: u64,
    /// The words since the token before it on its line, in lower case.
    pub before: String,
    /// The first word after it on its line.
    pub after: String,
    /// The part whose label it comes under, and whether that is on its own line.
    pub section: Option<Part>,
    pub is_beside_label: bool,
}

impl Token {
    /// Empty if no word stands between it and the token before.
    pub fn word_before(&self) -> &str {
        self.before.rsplit(' ').next().unwrap_or_default()
    }
}

/// Everything that could be an answer in one run's output.
#[derive(Default)]
pub struct Printed {
    pub tokens: Vec<Token>,
    /// The parts that have a label on standard output, with or without a number.
    pub labels: Vec<Part>,
}

impl Printed {
    /// With `joins_groups`, `4,512` is one number and not two.
    pub fn of(run: &Finished, joins_groups: bool) -> Self {
        let mut printed = Self::default();
        for (stream, text) in [(Stream::Out, &run.stdout), (Stream::Error, &run.stderr)] {
            let text = plain(text);
            let has_labels = !words::counts_past_two(&text);
            let mut section = None;
            for (number, line) in text.lines().enumerate() {
                let line = if joins_groups { join_groups(line) } else { line.to_owned() };
                printed.add_line(stream, number, &line, has_labels, &mut section);
            }
        }
        printed
    }

    pub fn values(&self) -> impl Iterator<Item = i128> {
        self.tokens.iter().filter_map(|token| token.value)
    }

    fn add_line(
        &mut self,
        stream: Stream,
        line: usize,
        text: &str,
        has_labels: bool,
        section: &mut Option<Part>,
    ) {
        let start = self.tokens.len();
        let mut shape = DefaultHasher::new();
        let mut labels = Vec::new();
        for (label, piece) in split_at_labels(text) {
            labels.extend(label.filter(|_| has_labels).map(|part| (part, self.tokens.len())));
            let piece = NOISE.replace_all(piece, " ");
            let mut before = String::new();
            for found in WORD.captures_iter(&piece) {
                let word = found[2].to_lowercase();
                let value = integer(&found);
                if value.is_some() || NULLS.contains(&word.as_str()) {
                    self.tokens.push(Token {
                        value,
                        stream,
                        line,
                        column: self.tokens.len() - start,
                        line_len: 0,
                        line_shape: 0,
                        before: std::mem::take(&mut before),
                        after: String::new(),
                        section: *section,
                        is_beside_label: false,
                    });
                } else if word.starts_with(char::is_alphabetic) {
                    word.hash(&mut shape);
                    let last = self.tokens[start..].last_mut().filter(|last| last.after.is_empty());
                    last.into_iter().for_each(|last| last.after.clone_from(&word));
                    before = if before.is_empty() { word } else { format!("{before} {word}") };
                }
            }
        }
        let line_len = self.tokens.len() - start;
        line_len.hash(&mut shape);
        for token in &mut self.tokens[start..] {
            (token.line_len, token.line_shape) = (line_len, shape.finish());
        }
        // `Part 1 took 3 ms` does not say where the answer is.
        if line_len > 0 || !words::tells_a_time(text) {
            self.bind(stream, start, &labels, section);
        }
    }

    /// Gives the tokens from `start` on to the labels of their line, each listed with the token after it.
    fn bind(
        &mut self,
        stream: Stream,
        start: usize,
        labels: &[(Part, usize)],
        section: &mut Option<Part>,
    ) {
        let end = self.tokens.len();
        // `Parts 1 and 2` is about both answers, and binds neither.
        if labels.windows(2).any(|pair| pair[0].0 != pair[1].0 && pair[0].1 == pair[1].1)
            && labels[labels.len() - 1].1 == labels[0].1
        {
            *section = None;
            return self.tokens[start..].iter_mut().for_each(|token| token.section = None);
        }
        // In `4512 (part 1)`, labels follow their numbers.
        let follows = labels.last().is_some_and(|&(_, next)| next == end) && labels[0].1 > start;
        for (index, &(part, next)) in labels.iter().enumerate() {
            let own = match follows {
                true => index.checked_sub(1).map_or(start, |before| labels[before].1)..next,
                false => next..labels.get(index + 1).map_or(end, |&(_, later)| later),
            };
            for token in &mut self.tokens[own] {
                (token.section, token.is_beside_label) = (Some(part), true);
            }
            // Compilers name functions such as `part2` on standard error, so a label there is no heading.
            *section = (!follows && stream == Stream::Out).then_some(part);
            self.labels.extend((stream == Stream::Out).then_some(part));
        }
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
