//! The known mistakes in reindeer cards, each as a change to one plain game loop.

use std::collections::VecDeque;

use crate::cards::card::{Card, Effect};
use crate::cards::play::PickupTurns;
use crate::cards::{CardsPuzzle, Deal};
use crate::stress::puzzle::{Mistake, Mistakes, Prediction, Variant};

/// No deal that a solver is judged on comes near so many turns.
const MOST_TURNS: i128 = 10_000;

/// The choices in the loop. Every default is the right one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loop {
    takes_other_reading: bool,
    counts_skips: bool,
    ignores_reverse: bool,
    sums_dealt_only: bool,
}

impl Mistakes for CardsPuzzle {
    type Loop = Loop;
    type Prepared = Deal;

    fn variants(&self, _: &Deal) -> Vec<Variant<Loop>> {
        let variant =
            |name, advice, change: fn(&mut Loop)| Variant::new(Mistake { name, advice }, change);
        let other_reading = match self.reading {
            PickupTurns::Count => {
                "A forced draw of two is not counted as a turn. The puzzle allows that reading."
            }
            PickupTurns::Skip => {
                "A forced draw of two is counted as a turn. The puzzle allows that reading."
            }
        };
        vec![
            variant("pickup_turns", other_reading, |play| play.takes_other_reading = true),
            variant(
                "skip_counts",
                "A player who is skipped by a 7 is counted as taking a turn. They have none.",
                |play| play.counts_skips = true,
            ),
            variant(
                "dealt_cards_only",
                "Only the winner's first hand is summed. Add every card that they draw, too.",
                |play| play.sums_dealt_only = true,
            ),
            variant(
                "no_reverse",
                "A J does not reverse the direction of play. Look for the rank J being mixed up with the suit J.",
                |play| play.ignores_reverse = true,
            ),
        ]
    }

    fn prepare(&self, deal: &Deal) -> Deal {
        deal.clone()
    }

    fn play(&self, deal: &Deal, choices: &Loop, _: &dyn Fn() -> bool) -> [Prediction; 2] {
        let counts_pickups = (self.reading == PickupTurns::Count) != choices.takes_other_reading;
        let answer = choices.score(deal, counts_pickups);
        [Prediction { answer, is_determined: answer.is_some() }, Prediction::default()]
    }
}

impl Loop {
    /// `None` if the deck runs out, since solvers differ on what happens then.
    fn score(&self, deal: &Deal, counts_pickups: bool) -> Option<i128> {
        let mut hands: Vec<Vec<Card>> = deal.hands().map(<[_]>::to_vec).collect();
        let mut sums: Vec<u64> =
            deal.hands().map(|hand| hand.iter().map(|card| card.value()).sum()).collect();
        let mut deck: VecDeque<Card> = deal.deck.iter().copied().chain([deal.face_up]).collect();
        let players = hands.len();
        let mut face_up = deal.face_up;
        let mut seat = 0;
        let mut step = 1;
        let mut turns = 0;
        while turns < MOST_TURNS {
            turns += 1;
            let playable = hands[seat]
                .iter()
                .enumerate()
                .filter(|(_, card)| face_up.matches() >> card.index() & 1 == 1);
            let mut draws = 1;
            if let Some((index, _)) = playable.min_by_key(|(_, card)| **card) {
                face_up = hands[seat].swap_remove(index);
                deck.push_back(face_up);
                if hands[seat].is_empty() {
                    return Some(turns * i128::from(sums[seat]));
                }
                draws = if face_up.effect() == Effect::DrawTwo { 2 } else { 0 };
                match face_up.effect() {
                    Effect::Reverse if !self.ignores_reverse => step = players - step,
                    effect @ (Effect::Skip | Effect::DrawTwo) => {
                        seat = (seat + step) % players;
                        turns += i128::from(if effect == Effect::Skip {
                            self.counts_skips
                        } else {
                            counts_pickups
                        });
                    }
                    _ => {}
                }
            }
            for _ in 0..draws {
                let card = deck.pop_front().filter(|_| !deck.is_empty())?;
                hands[seat].push(card);
                sums[seat] += if self.sums_dealt_only { 0 } else { card.value() };
            }
            seat = (seat + step) % players;
        }
        None
    }
}
