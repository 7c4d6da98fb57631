//! From text to a deal: a seating picture, then a label and cards for each hand and for the deck.

use std::collections::{HashMap, HashSet};

use super::card::Card;
use super::deal::{Deal, Seat};
use super::tokens::{self, Kind, Token};
use crate::fault::{Fault, Place};
use crate::game::WHOLE_TEXT_BYTES;
use crate::text::{self, is_fence};

/// Three lines of title, a code fence, and the name at the top of the picture.
const LINES_BEFORE_A_BRACKET: usize = 5;

/// Whether these bytes start a deal, sound or broken.
pub fn is_game(bytes: &[u8]) -> bool {
    // Most files have no bracket near their start, and are not worth decoding.
    bytes[..bytes.len().min(4096)].contains(&b'[') && looks_like_a_deal(&tokens::decode(bytes))
}

/// It does if brackets come early, and a card follows the pile or two labels.
fn looks_like_a_deal(text: &str) -> bool {
    let (mut lines, mut line, mut labels, mut before, mut has_bracket) =
        (0, 0, 0, Kind::Stray, false);
    for token in tokens::tokens(text) {
        has_bracket |= token.kind.is_bracket();
        if !has_bracket && token.place.line != line {
            (lines, line) = (lines + 1, token.place.line);
        }
        labels += match (before, token.kind) {
            (Kind::Pile, Kind::Card(_)) => 2,
            (Kind::Label, Kind::Card(_)) => 1,
            _ => 0,
        };
        if labels >= 2 || lines > LINES_BEFORE_A_BRACKET + 1 {
            return labels >= 2;
        }
        before = token.kind;
    }
    false
}

impl Deal {
    /// Reads a deal, in any of the forms that the `dauber solve` command accepts.
    ///
    /// # Errors
    ///
    /// If the text is damaged, longer than 1 MiB, or not a game of reindeer cards.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Fault> {
        let bytes = text.as_ref();
        let text = tokens::decode(&bytes[..bytes.len().min(WHOLE_TEXT_BYTES)]);
        if !looks_like_a_deal(&text) {
            return Err(Fault::not_a_game(
                "not a game of cards: it does not start with a seating picture",
            ));
        }
        if bytes.len() > WHOLE_TEXT_BYTES {
            return Err(Fault::invalid("too long; the limit for a game of cards is 1 MiB"));
        }
        let mut tokens: Vec<Token> = tokens::tokens(&text).collect();
        tokens.pop_if(|last| is_fence(last.text.as_bytes()));
        let (title_lines, tokens) = without_title(&tokens);
        let (picture, lists) = tokens
            .split_at(tokens.iter().position(|t| t.kind == Kind::Label).unwrap_or(tokens.len()));
        let end = tokens.last().map_or(Place { line: 1, column: 1 }, after);

        let (names, face_up) =
            read_picture(picture, tokens.first().map_or(end, |token| token.place))?;
        let Lists { mut hands, deck } = read_lists(lists)?;
        let mut seats = Vec::new();
        for name in clockwise(&names) {
            let cause = format!(
                "{} has a seat but no hand; add a line of cards, or mend the name",
                shown(name)
            );
            let (_, hand) = hands.remove(name.text).ok_or_else(|| Fault::at(name.place, cause))?;
            seats.push(Seat { name: name.text.to_owned(), hand });
        }
        if let Some((label, _)) =
            hands.values().min_by_key(|(label, _)| (label.place.line, label.place.column))
        {
            return Err(Fault::at(
                label.place,
                format!("{} has a hand but no seat in the picture", shown(label)),
            ));
        }
        if seats.len() < 2 {
            return Err(Fault::at(tokens[0].place, "a game needs at least two players"));
        }
        let deck =
            deck.ok_or_else(|| Fault::at(end, "the deck is missing; add `Deck:` and its cards"))?;
        Ok(Self { seats, face_up, deck, title_lines })
    }
}

/// Lines before the first bracket are a title, but for the name above the top chair.
fn without_title<'t, 'a>(tokens: &'t [Token<'a>]) -> (usize, &'t [Token<'a>]) {
    let same_line = |a: &Token, b: &Token| a.place.line == b.place.line;
    let is_prose = |line: &&[Token]| !line.iter().any(|token| token.kind.is_bracket());
    let lines: Vec<&[Token]> = tokens.chunk_by(same_line).take_while(is_prose).collect();
    let mut len: usize = lines.iter().map(|line| line.len()).sum();
    if let (Some(line @ [.., name]), Some(Kind::Chair | Kind::Pile)) =
        (lines.last(), tokens.get(len).map(|next| next.kind))
    {
        let has_hand =
            tokens[len..].iter().any(|token| token.kind == Kind::Label && token.text == name.text);
        let stands_alone = line.len() == 1 && !is_fence(name.text.as_bytes());
        len -= usize::from(name.kind == Kind::Word && (has_hand || stands_alone));
    }
    (tokens[..len].chunk_by(same_line).count(), &tokens[len..])
}

/// The names in reading order, and the face-up card.
fn read_picture<'a>(picture: &[Token<'a>], start: Place) -> Result<(Vec<Token<'a>>, Card), Fault> {
    let (mut names, mut seen, mut face_up, mut pile) = (Vec::new(), HashSet::new(), None, None);
    for token in picture {
        match token.kind {
            Kind::Word if seen.insert(token.text) => names.push(*token),
            Kind::Word => {
                return Err(Fault::at(token.place, format!("{} has two seats", shown(token))));
            }
            Kind::Card(_) if face_up.is_some() => {
                let cause = format!(
                    "{} is a second face-up card; a hand needs a name and a colon",
                    shown(token)
                );
                return Err(Fault::at(token.place, cause));
            }
            Kind::Card(card) => face_up = Some(card),
            Kind::Pile => pile = Some(after(token)),
            Kind::Chair => {}
            _ => return Err(misplaced(token)),
        }
    }
    let missing = || {
        Fault::at(
            pile.unwrap_or(start),
            "the face-up card is missing; it comes after `[█]` in the picture",
        )
    };
    Ok((names, face_up.ok_or_else(missing)?))
}

struct Lists<'a> {
    hands: HashMap<&'a str, (Token<'a>, Vec<Card>)>,
    deck: Option<Vec<Card>>,
}

fn read_lists<'a>(tokens: &[Token<'a>]) -> Result<Lists<'a>, Fault> {
    let mut lists = Lists { hands: HashMap::new(), deck: None };
    for list in tokens.chunk_by(|_, next| next.kind != Kind::Label) {
        let (label, card) = (list[0], |token: &Token| match token.kind {
            Kind::Card(card) => Ok(card),
            _ => Err(misplaced(token)),
        });
        let cards = list[1..].iter().map(card).collect::<Result<Vec<_>, _>>()?;
        let cause = if label.text.eq_ignore_ascii_case("deck") {
            lists.deck.replace(cards).map(|_| "a second deck; keep one game to a file".to_owned())
        } else if cards.is_empty() {
            Some(format!("{} has no cards", shown(&label)))
        } else {
            lists
                .hands
                .insert(label.text, (label, cards))
                .map(|_| format!("{} has two hands", shown(&label)))
        };
        if let Some(cause) = cause {
            return Err(Fault::at(label.place, cause));
        }
    }
    Ok(lists)
}

/// A picture reads top, left, right, left, right; play goes down the right and up the left.
fn clockwise<T>(reading_order: &[T]) -> impl Iterator<Item = &T> {
    reading_order.iter().step_by(2).chain(reading_order.iter().skip(1).step_by(2).rev())
}

fn misplaced(token: &Token) -> Fault {
    let cause = match token.kind {
        Kind::Stray if token.text == "[" => "is never closed",
        Kind::Stray => "is out of place",
        Kind::Word => "is not a card in brackets, nor a one-word name with a colon after it",
        _ => "is not a card; ranks are A, 2 to 10, J, Q and K, and suits are *, +, J and O",
    };
    Fault::at(token.place, format!("{} {cause}", shown(token)))
}

fn shown(token: &Token) -> String {
    text::quoted(token.text.as_bytes())
}

fn after(token: &Token) -> Place {
    Place { column: token.place.column + token.text.chars().count(), ..token.place }
}
