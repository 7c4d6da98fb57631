//! A deal's tokens, with the cards that follow each label kept apart, as they are most of a deal.

use std::ops::Range;

use super::card::Card;
use super::tokens::{Kind, Token, Tokens, share_a_line};
use crate::text::is_fence;

/// Three lines of title, a code fence, and the name at the top of the picture.
const LINES_BEFORE_A_BRACKET: usize = 5;

pub struct Phrases<'a> {
    /// Those that are still to be read.
    tokens: Tokens<'a>,
    pub phrases: Vec<Phrase<'a>>,
    pub cards: Vec<Card>,
    /// The offset after the latest token.
    pub end: usize,
    /// The offset after the token before that.
    end_before: usize,
}

pub struct Phrase<'a> {
    pub token: Token<'a>,
    /// Which of the cards follow it, if it is a label.
    pub cards: Range<usize>,
}

impl<'a> Phrases<'a> {
    /// Reads just enough of a text to see that it is a deal, sound or broken. It is one if brackets
    /// come early, and a card follows the pile or two labels.
    pub fn start_of_deal(text: &'a str) -> Option<Self> {
        let mut phrases = Self {
            tokens: Tokens::of(text),
            phrases: Vec::with_capacity(40),
            cards: Vec::with_capacity(128),
            end: 0,
            end_before: 0,
        };
        let mut lines_without_brackets = 0;
        let mut has_bracket = false;
        let mut has_hand = false;
        let mut previous: Option<Token> = None;
        while lines_without_brackets <= LINES_BEFORE_A_BRACKET + 1 {
            let token = phrases.read_token()?;
            has_bracket |= token.kind.is_bracket();
            if !has_bracket
                && previous.is_none_or(|previous| !share_a_line(text, &previous, &token))
            {
                lines_without_brackets += 1;
            }
            if let (Some(previous), Kind::Card(_)) = (previous, token.kind) {
                match previous.kind {
                    Kind::Pile => return Some(phrases),
                    Kind::Label if has_hand => return Some(phrases),
                    Kind::Label => has_hand = true,
                    _ => {}
                }
            }
            previous = Some(token);
        }
        None
    }

    /// Reads the rest, but for a fence that closes a code block.
    pub fn read_to_end(&mut self) {
        while self.read_token().is_some() {}
        if let Some(last) = self.phrases.last()
            && last.cards.is_empty()
            && is_fence(last.token.text.as_bytes())
        {
            self.phrases.pop();
            self.end = self.end_before;
        }
    }

    /// Takes in the next token. If that is a label's card, it takes those right after it too.
    #[inline(always)]
    fn read_token(&mut self) -> Option<Token<'a>> {
        let token = self.tokens.next()?;
        self.end_before = self.end;
        self.end = token.start + token.text.len();
        match (token.kind, self.phrases.last_mut()) {
            (Kind::Card(card), Some(label)) if label.token.kind == Kind::Label => {
                self.cards.push(card);
                self.tokens.read_cards(&mut self.cards);
                label.cards.end = self.cards.len();
                self.end = self.tokens.offset();
            }
            _ => self.phrases.push(Phrase { token, cards: self.cards.len()..self.cards.len() }),
        }
        Some(token)
    }
}
