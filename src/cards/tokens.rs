//! A deal's text as words, labels and brackets. Lines do not matter, so a flattened file reads alike.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use super::card::Card;
use crate::fault::Place;
use crate::text;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As written, but for a label's colon.
    pub text: &'a str,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A word and a colon.
    Label,
    /// `[]`.
    Chair,
    /// `[█]`, or whatever a wrong encoding has made of it.
    Pile,
    Card(Card),
    UnknownCard,
    /// A bracket or a colon that belongs to nothing.
    Stray,
}

impl Kind {
    /// Whether it is a bracket that belongs in a deal.
    pub fn is_bracket(self) -> bool {
        matches!(self, Self::Chair | Self::Pile | Self::Card(_))
    }
}

/// UTF-8 or UTF-16, or failing those, the Western code page.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match text::decode(bytes) {
        Cow::Borrowed(bytes) => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        },
        Cow::Owned(utf_8) => String::from_utf8_lossy(&utf_8).into_owned().into(),
    }
}

/// Commas and quotes are what a spreadsheet adds.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{200b}' | '\u{feff}')
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut rest, mut place) = (text, Place { line: 1, column: 1 });
    std::iter::from_fn(move || {
        while let Some(c) = rest.chars().next().filter(|&c| is_blank(c)) {
            rest = &rest[c.len_utf8()..];
            place = match c {
                '\r' if rest.starts_with('\n') => place,
                '\r' | '\n' => Place { line: place.line + 1, column: 1 },
                _ => Place { column: place.column + 1, ..place },
            };
        }
        let (kind, text, len) = token(rest)?;
        let token = Token { kind, text, place };
        place.column += rest[..len].chars().count();
        rest = &rest[len..];
        Some(token)
    })
}

/// The token that `text` starts with, and how many bytes it takes.
fn token(text: &str) -> Option<(Kind, &str, usize)> {
    if let Some(after) = text.strip_prefix('[') {
        let end = after.find(['[', ']', '\n', '\r']).filter(|&end| after[end..].starts_with(']'));
        return Some(end.map_or((Kind::Stray, "[", 1), |end| {
            (bracket(&after[..end]), &text[..end + 2], end + 2)
        }));
    }
    if matches!(text.chars().next()?, ']' | ':') {
        return Some((Kind::Stray, &text[..1], 1));
    }
    let word = &text[..text.find(|c| is_blank(c) || "[]:".contains(c)).unwrap_or(text.len())];
    Some(match text[word.len()..].trim_start_matches([' ', '\t', '\u{a0}']).strip_prefix(':') {
        Some(rest) => (Kind::Label, word, text.len() - rest.len()),
        None => (Kind::Word, word, word.len()),
    })
}

fn bracket(inside: &str) -> Kind {
    match inside.trim() {
        "" => Kind::Chair,
        name if !name.contains(|c: char| c.is_ascii_alphanumeric()) => Kind::Pile,
        name => Card::named(name).map_or(Kind::UnknownCard, Kind::Card),
    }
}
