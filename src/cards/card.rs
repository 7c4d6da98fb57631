//! A card, numbered so that the better of two cards to play has the lower number.

use std::fmt;

/// The ranks from best to play to worst, each with its name and its value.
#[rustfmt::skip]
pub const RANKS: [(&str, u8); 13] = [
    ("J", 11), ("7", 7), ("2", 2), ("K", 13), ("Q", 12), ("10", 10), ("9", 9),
    ("8", 8), ("6", 6), ("5", 5), ("4", 4), ("3", 3), ("A", 1),
];

/// The suits from best to play to worst. Their values are 1 to 4.
pub const SUITS: [char; 4] = ['*', '+', 'J', 'O'];

/// For each byte, its share of a card's number as a rank and as a suit.
const RANK_OF: [u8; 256] = shares(b"J72KQ\0986543A", 4);
const SUIT_OF: [u8; 256] = {
    let mut suits = shares(b"*+JO", 1);
    suits[b'0' as usize] = suits[b'O' as usize];
    suits
};
const TEN: u8 = 5 * 4;
const NOTHING: u8 = u8::MAX;

/// A zero among the `names` keeps the place of one that has two characters.
const fn shares(names: &[u8], step: u8) -> [u8; 256] {
    let mut shares = [NOTHING; 256];
    let mut position = 0;
    while position < names.len() {
        shares[names[position] as usize] = position as u8 * step;
        shares[names[position].to_ascii_lowercase() as usize] = position as u8 * step;
        position += 1;
    }
    shares[0] = NOTHING;
    shares
}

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
    #[inline]
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let (rank, suit) = match *name {
            [rank, suit] => (RANK_OF[usize::from(rank)], suit),
            [b'1', b'0', suit] => (TEN, suit),
            _ => return None,
        };
        Some(rank | SUIT_OF[usize::from(suit)]).filter(|&card| card != NOTHING).map(Self)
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

#[cfg(test)]
mod tests {
    use super::Card;

    #[test]
    fn each_card_is_read_as_it_displays_in_either_case() {
        for card in Card::all() {
            let name = card.to_string().replace(['[', ']'], "");
            for name in [name.to_lowercase(), name.replace('O', "0"), name] {
                assert_eq!(Card::named(name.as_bytes()), Some(card));
            }
        }
        assert!(
            ["1*", "\0*", "11*", "AK", "A", ""]
                .iter()
                .all(|name| Card::named(name.as_bytes()).is_none())
        );
    }
}
