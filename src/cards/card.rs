//! A card, numbered so that the better of two cards to play has the lower number.

use std::fmt;

/// The ranks from best to play to worst, each with its name and its value.
#[rustfmt::skip]
pub(super) const RANKS: [(&str, u8); 13] = [
    ("J", 11), ("7", 7), ("2", 2), ("K", 13), ("Q", 12), ("10", 10), ("9", 9),
    ("8", 8), ("6", 6), ("5", 5), ("4", 4), ("3", 3), ("A", 1),
];

/// The suits from best to play to worst. Their values are 1 to 4.
pub(super) const SUITS: [char; 4] = ['*', '+', 'J', 'O'];

/// The cards in one deck.
pub const DECK: usize = 52;

/// A rank and a suit. It displays as in the puzzle, and the better of two to play is the lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// What playing a card does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reverse,
    Skip,
    DrawTwo,
    None,
}

impl Card {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..DECK as u8).map(Self)
    }

    /// Reads what is between the brackets, in either case, taking a final `0` for the letter.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (rank, suit) = name.split_at_checked(name.len().checked_sub(1)?)?;
        let suit = suit.replace('0', "O").to_ascii_uppercase();
        let suit = SUITS.iter().position(|&known| suit.starts_with(known))?;
        let rank = RANKS.iter().position(|(known, _)| known.eq_ignore_ascii_case(rank))?;
        Some(Self((4 * rank + suit) as u8))
    }

    /// The best card of a set that has bit [`Self::index`] for each card.
    pub(crate) fn best_of(set: u64) -> Option<Self> {
        (set != 0).then(|| Self(set.trailing_zeros() as u8))
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// The set of cards that share its rank or its suit.
    pub(crate) fn matches(self) -> u64 {
        const ONE_SUIT: u64 = 0x1_1111_1111_1111;
        0b1111 << (self.0 & !3) | ONE_SUIT << (self.0 & 3)
    }

    /// What its rank is worth: from 1 for an A to 13 for a K.
    pub fn rank(self) -> u8 {
        RANKS[self.index() / 4].1
    }

    /// What its suit is worth: 1 to 4 for `*`, `+`, `J` and `O`.
    pub fn suit(self) -> u8 {
        self.0 % 4 + 1
    }

    /// Its rank times its suit.
    pub fn value(self) -> u64 {
        u64::from(self.rank()) * u64::from(self.suit())
    }

    pub(crate) fn effect(self) -> Effect {
        match self.0 / 4 {
            0 => Effect::Reverse,
            1 => Effect::Skip,
            2 => Effect::DrawTwo,
            _ => Effect::None,
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}{}]", RANKS[self.index() / 4].0, SUITS[self.index() % 4])
    }
}

/// Cards side by side, as a hand is written.
pub fn in_a_row(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect()
}
