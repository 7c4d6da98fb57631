//! Reindeer cards in stress tests.

mod describe;
mod mistakes;

use std::collections::VecDeque;
use std::ops::Range;

use super::StressTest;
use super::puzzle::{Dimension, GameSource, Recognise, RightAnswers, Rules, Shrink};
use crate::cards::card::DECK;
use crate::cards::play::{CardTable, Move, PickupTurns};
use crate::cards::{CardsPuzzle, Deal, Generator, Shape};
use crate::fault::Fault;
use crate::game::{GameGenerator, Layout, Part, Wanted};

const TINY: Shape = Shape { players: 3, hand: 3, decks: 1 };

/// A number of deals that no run is likely to reach.
const FRESH: u64 = 1 << 40;

/// How many deals to look through for one that a solver can be judged on.
const TRIES: u64 = 64;

impl CardsPuzzle {
    fn clear_deal(&self, shape: Shape, number: u64) -> Option<Deal> {
        let generator = Generator::new(shape, self.seed).ok()?;
        (0..TRIES)
            .map(|attempt| generator.deal(number * TRIES + attempt))
            .find(|deal| self.right_answers(deal).is_some())
    }
}

impl Rules for CardsPuzzle {
    type Game = Deal;

    const WANTED: Wanted = Wanted::Cards;
    const LAYOUT: &Layout = &crate::cards::solver::LAYOUT;
    const PARTS: &[Part] = &[Part::One];

    fn parse(text: &[u8]) -> Result<Deal, Fault> {
        Deal::parse(text)
    }

    fn cost(deal: &Deal) -> usize {
        deal.cards().count()
    }

    fn usual_answers(&self, deal: &Deal) -> Option<RightAnswers> {
        deal.play(self.reading).map(|win| RightAnswers(vec![vec![win.score().into()]]))
    }

    /// Leaves out games that turn on our own readings: those in which the winner draws back a card
    /// of their own, or the deck gets to the face-up card.
    fn right_answers(&self, deal: &Deal) -> Option<RightAnswers> {
        // Who played each card of the deck, whose last is always the face-up card.
        let mut players: VecDeque<Option<usize>> = vec![None; deal.deck.len() + 1].into();
        let (mut drew_own, mut deck_ran_out, mut winner) =
            (vec![false; deal.seats.len()], false, 0);
        let win = CardTable::default().play(deal, self.reading, |_, seat, event| {
            let draws = match event {
                Move::Plays(_) => {
                    winner = seat;
                    return players.push_back(Some(seat));
                }
                Move::IsSkipped => 0,
                Move::Draws(_) => 1,
                Move::DrawsTwo(_) => 2,
            };
            for _ in 0..draws {
                deck_ran_out |= players.len() <= 1;
                drew_own[seat] |= players.pop_front() == Some(Some(seat));
            }
        })?;
        (!deck_ran_out && !drew_own[winner]).then(|| RightAnswers(vec![vec![win.score().into()]]))
    }
}

impl GameSource for CardsPuzzle {
    fn nth(&self, position: u64) -> Result<(String, Deal), Fault> {
        let index = self.start + position;
        Ok((self.generator.name(index), self.generator.deal(index)))
    }

    fn plain(&self, number: u64, like: Option<&Deal>) -> Option<Deal> {
        let shape = |deal: &Deal| Shape {
            players: deal.seats.len(),
            hand: deal.seats[0].hand.len(),
            decks: deal.cards().count().div_ceil(DECK),
        };
        self.clear_deal(like.map_or(self.shape, shape), 2 * FRESH + number)
    }

    fn probe(&self, number: u64) -> Option<Deal> {
        self.clear_deal(self.shape, FRESH + number)
    }

    fn tiny(&self, number: u64) -> Option<Deal> {
        self.clear_deal(TINY, number)
    }
}

const PLAYERS: Dimension = Dimension { noun: "player", is_shape: true };
const HAND: Dimension = Dimension { noun: "starting card", is_shape: true };
const PILE: Dimension = Dimension { noun: "deck card", is_shape: false };

impl Shrink for CardsPuzzle {
    fn dimensions(deal: &Deal) -> Vec<(Dimension, usize)> {
        vec![(PLAYERS, deal.seats.len()), (HAND, smallest_hand(deal)), (PILE, deal.deck.len())]
    }

    fn without(&self, deal: &Deal, kind: Dimension, cut: Range<usize>) -> Option<Deal> {
        let mut smaller = deal.clone();
        match kind {
            PLAYERS => drop(smaller.seats.drain(cut)),
            HAND => smaller.seats.iter_mut().for_each(|seat| drop(seat.hand.drain(cut.clone()))),
            _ => drop(smaller.deck.drain(cut)),
        }
        let is_game =
            smaller.seats.len() >= 2 && smallest_hand(&smaller) > 0 && !smaller.deck.is_empty();
        (is_game && self.right_answers(&smaller).is_some()).then_some(smaller)
    }

    fn shortcuts(&self, deal: &Deal, _: &[(Part, Option<i128>)]) -> Vec<Deal> {
        let len = deal.deck.len();
        let cut = |spare: usize| {
            (1..len).find_map(|kept| self.without(deal, PILE, (kept + spare).min(len - 1)..len))
        };
        [0, 8].into_iter().filter(|_| Self::is_tiny(deal)).filter_map(cut).collect()
    }

    fn is_tiny(deal: &Deal) -> bool {
        deal.seats.len() * smallest_hand(deal) <= TINY.players * TINY.hand
    }
}

fn smallest_hand(deal: &Deal) -> usize {
    deal.hands().map(<[_]>::len).min().unwrap_or(0)
}

impl Recognise for CardsPuzzle {
    const EXAMPLE: &str = include_str!("../../../data/cards/example.txt");

    fn is_full_size(deal: &Deal) -> bool {
        deal.cards().count() > DECK
    }

    fn measures(deal: &Deal) -> Vec<u128> {
        let counts = [deal.seats.len(), smallest_hand(deal), deal.deck.len(), deal.cards().count()];
        counts.map(|count| count as u128).into()
    }

    fn workings(&self, deal: &Deal, _: Part) -> Vec<u128> {
        let win = deal.play(self.reading);
        win.iter()
            .flat_map(|win| [win.turns.into(), win.pickups.into(), win.card_sum.into()])
            .collect()
    }

    fn part_scored(&self, deal: &Deal, number: u128) -> Option<Part> {
        let win = deal.play(self.reading)?;
        let has_a_factor = [win.turns.into(), win.card_sum.into()]
            .iter()
            .any(|&factor| number.is_multiple_of(factor));
        has_a_factor.then_some(Part::One)
    }
}

impl StressTest<CardsPuzzle> {
    /// Deals of the puzzle's shape, in which a forced draw is a turn.
    pub fn cards(seed: u64) -> Self {
        Self::cards_with(PickupTurns::default(), Shape::default(), seed)
            .expect("the puzzle's shape is sound")
    }

    /// Deals of any shape, under either reading.
    ///
    /// # Errors
    ///
    /// If this shape cannot be dealt.
    pub fn cards_with(reading: PickupTurns, shape: Shape, seed: u64) -> Result<Self, Fault> {
        CardsPuzzle::new(shape, seed, 0, reading).map(Self::new)
    }
}
