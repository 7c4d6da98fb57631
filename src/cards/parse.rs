//! From text to a deal: a seating picture, then a label and cards for each hand and for the deck.

use std::collections::HashSet;
use std::ops::Range;

use super::card::Card;
use super::deal::{Deal, Seat};
use super::tokens::{Kind, Token, Tokens};
use crate::cause::Cause;
use crate::fault::Fault;
use crate::input::WHOLE_TEXT_BYTES;
use crate::input::encoding::decode;
use crate::text::{self, is_fence, place};

/// Three lines of title, a code fence, and the name at the top of the picture.
const LINES_BEFORE_A_BRACKET: usize = 5;

/// A fault at an offset of the text.
type Damage = (usize, String);

/// Whether these bytes start a deal, sound or broken.
pub fn is_game(bytes: &[u8]) -> bool {
    // Most files have no bracket near their start, and are not worth decoding.
    bytes[..bytes.len().min(4096)].contains(&b'[') && looks_like_a_deal(&decode(bytes))
}

/// It does if brackets come early, and a card follows the pile or two labels.
fn looks_like_a_deal(text: &str) -> bool {
    let (mut lines, mut labels, mut has_bracket) = (0, 0, false);
    let mut before: Option<Token> = None;
    for token in Tokens::of(text) {
        has_bracket |= token.kind.is_bracket();
        lines += usize::from(
            !has_bracket && before.is_none_or(|before| !share_a_line(text, &before, &token)),
        );
        labels += match (before.map(|before| before.kind), token.kind) {
            (Some(Kind::Pile), Kind::Card(_)) => 2,
            (Some(Kind::Label), Kind::Card(_)) => 1,
            _ => 0,
        };
        if labels >= 2 || lines > LINES_BEFORE_A_BRACKET + 1 {
            return labels >= 2;
        }
        before = Some(token);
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
        let mut deal = Self::default();
        deal.parse_again(text.as_ref()).map(|()| deal)
    }

    /// Reads into the memory of an earlier deal.
    pub(super) fn parse_again(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let text = decode(&bytes[..bytes.len().min(WHOLE_TEXT_BYTES)]);
        if !looks_like_a_deal(&text) {
            return Err(Fault::not_a_game(
                "not a game of cards: it does not start with a seating picture",
            ));
        }
        if bytes.len() > WHOLE_TEXT_BYTES {
            return Err(Fault::invalid("too long; the limit for a game of cards is 1 MiB")
                .with_code(Cause::TooLarge));
        }
        self.read(&text).map_err(|(at, cause)| {
            Fault::at(place(text.as_bytes(), at), cause).with_code(Cause::BadDeal)
        })
    }

    fn read(&mut self, text: &str) -> Result<(), Damage> {
        let Phrases { tokens, cards, end } = Phrases::of(text);
        let (title_lines, tokens) = without_title(text, &tokens);
        let (picture, lists) = tokens.split_at(
            tokens.iter().position(|word| word.token.kind == Kind::Label).unwrap_or(tokens.len()),
        );
        let start = tokens.first().map_or(end, |word| word.token.start);
        let (names, face_up) = read_picture(picture, start)?;
        let Lists { hands, deck } = read_lists(lists, &cards)?;

        self.seats.resize_with(names.len(), Seat::default);
        for (seat, name) in self.seats.iter_mut().zip(clockwise(&names)) {
            let cause = || {
                format!(
                    "{} has a seat but no hand; add a line of cards, or mend the name",
                    shown(name)
                )
            };
            let hand = hands.binary_search_by_key(&name.text, |(label, _)| label.text);
            hands[hand.map_err(|_| (name.start, cause()))?].1.clone_into(&mut seat.hand);
            name.text.clone_into(&mut seat.name);
        }
        if hands.len() > names.len() {
            let seated: HashSet<_> = names.iter().map(|name| name.text).collect();
            let unseated =
                hands.iter().map(|(label, _)| label).filter(|label| !seated.contains(label.text));
            let label =
                unseated.min_by_key(|label| label.start).expect("there are more hands than seats");
            return Err((
                label.start,
                format!("{} has a hand but no seat in the picture", shown(label)),
            ));
        }
        if names.len() < 2 {
            return Err((start, "a game needs at least two players".to_owned()));
        }
        let deck =
            deck.ok_or_else(|| (end, "the deck is missing; add `Deck:` and its cards".to_owned()))?;
        deck.clone_into(&mut self.deck);
        (self.face_up, self.title_lines) = (face_up, title_lines);
        Ok(())
    }
}

/// A text's tokens. The cards that follow a label are kept apart, as they are most of a deal.
struct Phrases<'a> {
    tokens: Vec<Phrase<'a>>,
    cards: Vec<Card>,
    /// The offset after the last token.
    end: usize,
}

struct Phrase<'a> {
    token: Token<'a>,
    /// Which of the cards follow it, if it is a label.
    cards: Range<usize>,
}

impl<'a> Phrases<'a> {
    fn of(text: &'a str) -> Self {
        let (mut tokens, mut words) = (Tokens::of(text), Vec::<Phrase>::with_capacity(40));
        let (mut cards, mut end, mut end_before) = (Vec::with_capacity(text.len() / 4), 0, 0);
        while let Some(token) = tokens.next() {
            end_before = end;
            end = token.start + token.text.len();
            match (token.kind, words.last_mut()) {
                (Kind::Card(card), Some(label)) if label.token.kind == Kind::Label => {
                    cards.push(card);
                    cards.extend(std::iter::from_fn(|| tokens.next_card()));
                    (label.cards.end, end) = (cards.len(), tokens.offset());
                }
                _ => words.push(Phrase { token, cards: cards.len()..cards.len() }),
            }
        }
        if words
            .pop_if(|last| last.cards.is_empty() && is_fence(last.token.text.as_bytes()))
            .is_some()
        {
            end = end_before;
        }
        Self { tokens: words, cards, end }
    }
}

fn share_a_line(text: &str, first: &Token, second: &Token) -> bool {
    !text.as_bytes()[first.start..second.start].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
}

/// Lines before the first bracket are a title, but for the name above the top chair.
fn without_title<'w, 'a>(text: &str, words: &'w [Phrase<'a>]) -> (usize, &'w [Phrase<'a>]) {
    let same_line = |a: &Phrase, b: &Phrase| share_a_line(text, &a.token, &b.token);
    let is_prose = |line: &&[Phrase]| {
        !line.iter().any(|word| word.token.kind.is_bracket() || !word.cards.is_empty())
    };
    let prose = words.chunk_by(same_line).take_while(is_prose);
    let (mut len, last) = prose.fold((0, &[][..]), |(len, _), line| (len + line.len(), line));
    if let ([.., Phrase { token: name, .. }], Some(Kind::Chair | Kind::Pile)) =
        (last, words.get(len).map(|next| next.token.kind))
    {
        let has_hand = || {
            words[len..]
                .iter()
                .any(|Phrase { token, .. }| token.kind == Kind::Label && token.text == name.text)
        };
        let stands_alone = last.len() == 1 && !is_fence(name.text.as_bytes());
        len -= usize::from(name.kind == Kind::Word && (stands_alone || has_hand()));
    }
    (words[..len].chunk_by(same_line).count(), &words[len..])
}

/// The names in reading order, and the face-up card.
fn read_picture<'a>(
    picture: &[Phrase<'a>],
    start: usize,
) -> Result<(Vec<Token<'a>>, Card), Damage> {
    let (mut names, mut face_up, mut pile) = (Vec::with_capacity(picture.len()), None, None);
    let read = picture.iter().try_for_each(|Phrase { token, .. }| {
        match token.kind {
            Kind::Word => names.push(*token),
            Kind::Card(_) if face_up.is_some() => {
                let cause = format!(
                    "{} is a second face-up card; a hand needs a name and a colon",
                    shown(token)
                );
                return Err((token.start, cause));
            }
            Kind::Card(card) => face_up = Some(card),
            Kind::Pile => pile = Some(token.start + token.text.len()),
            Kind::Chair => {}
            _ => return Err(misplaced(token)),
        }
        Ok(())
    });
    // Reading stops at any other fault, so a repeat comes before it in the text.
    if let Some(name) = first_repeat(&mut names.clone(), |name| name) {
        return Err((name.start, format!("{} has two seats", shown(&name))));
    }
    read?;
    let missing = || {
        (
            pile.unwrap_or(start),
            "the face-up card is missing; it comes after `[█]` in the picture".to_owned(),
        )
    };
    Ok((names, face_up.ok_or_else(missing)?))
}

struct Lists<'a, 'c> {
    /// In the order of their names.
    hands: Vec<(Token<'a>, &'c [Card])>,
    deck: Option<&'c [Card]>,
}

fn read_lists<'a, 'c>(words: &[Phrase<'a>], cards: &'c [Card]) -> Result<Lists<'a, 'c>, Damage> {
    let mut lists = Lists { hands: Vec::with_capacity(words.len()), deck: None };
    let read =
        words.iter().enumerate().try_for_each(|(index, Phrase { token: label, cards: own })| {
            if let Some(next) = words.get(index + 1).filter(|next| next.token.kind != Kind::Label) {
                return Err(misplaced(&next.token));
            } else if label.text.eq_ignore_ascii_case("deck") {
                if lists.deck.replace(&cards[own.clone()]).is_some() {
                    return Err((label.start, "a second deck; keep one game to a file".to_owned()));
                }
            } else if own.is_empty() {
                return Err((label.start, format!("{} has no cards", shown(label))));
            } else {
                lists.hands.push((*label, &cards[own.clone()]));
            }
            Ok(())
        });
    match first_repeat(&mut lists.hands, |(label, _)| label) {
        Some(label) => Err((label.start, format!("{} has two hands", shown(&label)))),
        None => read.map(|()| lists),
    }
}

/// Sorts items by their names, and gives the first name in the text that has come before.
fn first_repeat<'a, T>(items: &mut [T], name: impl Fn(&T) -> &Token<'a>) -> Option<Token<'a>> {
    items.sort_by_key(|item| name(item).text);
    let repeats = items.windows(2).filter(|pair| name(&pair[0]).text == name(&pair[1]).text);
    repeats.map(|pair| *name(&pair[1])).min_by_key(|name| name.start)
}

/// A picture reads top, left, right, left, right; play goes down the right and up the left.
fn clockwise<T>(reading_order: &[T]) -> impl Iterator<Item = &T> {
    reading_order.iter().step_by(2).chain(reading_order.iter().skip(1).step_by(2).rev())
}

fn misplaced(token: &Token) -> Damage {
    let cause = match token.kind {
        Kind::Stray if token.text == "[" => "is never closed",
        Kind::Stray => "is out of place",
        Kind::Word => "is not a card in brackets, nor a one-word name with a colon after it",
        _ => "is not a card; ranks are A, 2 to 10, J, Q and K, and suits are *, +, J and O",
    };
    (token.start, format!("{} {cause}", shown(token)))
}

fn shown(token: &Token) -> String {
    text::quoted(token.text.as_bytes())
}
