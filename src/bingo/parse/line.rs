//! One line of numbers, however it is spaced, delimited or quoted. This is the grammar's definition.
//!
//! Reading never fails. A damaged line keeps its first error and enough counts to tell a list with
//! a stray character in it from a line of prose.

use crate::cause::Cause;
use crate::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextLine {
    /// The offset of its first byte.
    pub start: usize,
    /// The offset of its line end, or of the end of the text.
    pub end: usize,
    /// How many words it has, each of which should be a number.
    pub count: usize,
    /// Whether commas or semicolons part the words, rather than blanks alone.
    pub delimited: bool,
    /// Delimiters before the first word: a spreadsheet's empty columns.
    pub margin: usize,
    /// Delimiters after the last word.
    pub trailing: usize,
    pub stray_characters: usize,
    pub stray_words: usize,
    pub error: Option<(usize, SyntaxError)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    NotANumber,
    TooLarge,
    MissingNumber,
    MissingComma,
    StrayComma,
    OpenQuote,
}

impl SyntaxError {
    pub fn code(self) -> Cause {
        match self {
            Self::NotANumber | Self::TooLarge | Self::MissingNumber => Cause::BadNumber,
            Self::MissingComma | Self::StrayComma | Self::OpenQuote => Cause::BadSeparator,
        }
    }

    /// What to mend in `rest`, the line from the error on.
    pub fn cause(self, rest: &[u8]) -> String {
        let is_in_word =
            |&at: &usize| matches!(classify(&rest[at..]).0, Class::Digit(_) | Class::Stray);
        let word = &rest[..(0..rest.len()).take_while(is_in_word).count()];
        let is_digits = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
        let shown = quoted(word);
        match self {
            Self::NotANumber if word.strip_prefix(b"-").is_some_and(is_digits) => {
                format!("{shown} is negative; numbers start at 0")
            }
            Self::NotANumber if word.split(|&byte| byte == b'.').all(is_digits) => {
                format!("{shown} is not a whole number")
            }
            Self::NotANumber => format!("{shown} is not a number"),
            Self::TooLarge => {
                format!("{shown} is too large; the limit for a number is 4,294,967,295")
            }
            Self::MissingNumber => "a number is missing before this comma".to_owned(),
            Self::MissingComma => format!("a comma is missing before {shown}"),
            Self::StrayComma => "a stray comma among numbers that are parted by spaces".to_owned(),
            Self::OpenQuote => "this quotation mark is never closed".to_owned(),
        }
    }
}

impl TextLine {
    /// Whether it is a list of numbers, allowing for a stray character, or for more in a long list.
    pub fn is_numbers(&self) -> bool {
        let has_a_number = self.count > self.stray_words || self.count >= 2;
        let has_a_label = self.delimited && self.stray_words == 1 && self.count >= 8;
        has_a_number && (self.stray_characters <= 1.max(self.count / 16) || has_a_label)
    }

    /// Whether it could be a row: `22 13`, but not `22`.
    pub fn is_row(&self) -> bool {
        self.is_numbers() && self.count >= 2
    }

    /// Whether it is a row for certain, since the `list` above it has commas and it has none.
    pub fn is_row_below(&self, list: &Self) -> bool {
        self.is_row() && list.delimited && !self.delimited
    }

    fn note(&mut self, at: usize, error: SyntaxError) {
        if self.error.is_none_or(|(earlier, _)| at < earlier) {
            self.error = Some((at, error));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Digit(u8),
    Blank,
    Delimiter,
    Quote,
    Stray,
    End,
}

/// The class of the character that `text` starts with, and its length in bytes.
#[inline(always)]
fn classify(text: &[u8]) -> (Class, usize) {
    match *text {
        [digit @ b'0'..=b'9', ..] => (Class::Digit(digit - b'0'), 1),
        // 0xa0 is the non-breaking space of Latin-1.
        [b' ' | b'\t' | 0xa0, ..] => (Class::Blank, 1),
        [] | [b'\n' | b'\r', ..] => (Class::End, 0),
        [b',' | b';', ..] => (Class::Delimiter, 1),
        [b'"', ..] => (Class::Quote, 1),
        _ => classify_rare(text),
    }
}

#[cold]
fn classify_rare(text: &[u8]) -> (Class, usize) {
    let start = text[..text.len().min(4)].utf8_chunks().next();
    match start.and_then(|start| start.valid().chars().next()) {
        Some(c) if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}') => {
            (Class::Blank, c.len_utf8())
        }
        Some(c) => (Class::Stray, c.len_utf8()),
        None => (Class::Stray, 1),
    }
}

/// The offset of the first word or the line end, from `at` on.
pub fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    loop {
        at += match classify(&text[at..]) {
            (Class::Blank | Class::Delimiter, len) => len,
            // An empty cell, quoted.
            (Class::Quote, _) if text.get(at + 1) == Some(&b'"') => 2,
            _ => return at,
        };
    }
}

/// How often words are parted in one way, and where first.
#[derive(Clone, Copy, Default)]
struct Separators {
    count: usize,
    first: usize,
}

impl Separators {
    fn add(&mut self, at: usize) {
        if self.count == 0 {
            self.first = at;
        }
        self.count += 1;
    }
}

/// Reads the line at `start`, pushing a number for each of its words.
pub fn read(text: &[u8], start: usize, numbers: &mut Vec<u32>) -> TextLine {
    let mut line = TextLine { start, ..TextLine::default() };
    let mut bare = Separators::default();
    let mut delimited = Separators::default();
    let mut at = start;
    let mut delimiter_at = start;
    let mut open_quote = None;
    loop {
        let (class, len) = classify(&text[at..]);
        match class {
            Class::End => break,
            Class::Blank => {}
            Class::Quote => open_quote = open_quote.xor(Some(at)),
            Class::Delimiter => {
                line.trailing += 1;
                delimiter_at = at;
            }
            Class::Digit(_) | Class::Stray => {
                match (line.count, line.trailing) {
                    (0, margin) => line.margin = margin,
                    (_, 0) => bare.add(at),
                    (_, 1) => delimited.add(delimiter_at),
                    _ => {
                        delimited.add(delimiter_at);
                        line.note(delimiter_at, SyntaxError::MissingNumber);
                    }
                }
                line.count += 1;
                line.trailing = 0;
                at = read_word(text, at, &mut line, numbers);
                continue;
            }
        }
        at += len;
    }

    line.end = at;
    line.delimited = match line.count {
        1 => line.margin + line.trailing > 0,
        _ => delimited.count > 0 && delimited.count >= bare.count,
    };
    if line.delimited && bare.count > 0 {
        line.note(bare.first, SyntaxError::MissingComma);
    }
    if !line.delimited && delimited.count > 0 {
        line.note(delimited.first, SyntaxError::StrayComma);
    }
    if let Some(quote) = open_quote {
        line.note(quote, SyntaxError::OpenQuote);
    }
    line
}

/// Reads the word at `start` and gives the offset after it.
#[inline(always)]
fn read_word(text: &[u8], start: usize, line: &mut TextLine, numbers: &mut Vec<u32>) -> usize {
    const TOO_LARGE: u64 = u32::MAX as u64 + 1;
    let mut at = start;
    let mut number = 0;
    let mut strays = 0;
    loop {
        let (class, len) = classify(&text[at..]);
        match class {
            Class::Digit(digit) => number = TOO_LARGE.min(number * 10 + u64::from(digit)),
            Class::Stray => strays += 1,
            _ => break,
        }
        at += len;
    }
    if strays > 0 {
        line.stray_characters += strays;
        line.stray_words += 1;
        line.note(start, SyntaxError::NotANumber);
    } else if number == TOO_LARGE {
        line.note(start, SyntaxError::TooLarge);
    }
    numbers.push(number as u32);
    at
}
