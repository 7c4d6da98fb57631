//! Words for what experiments on a cards solver show: when it fails, and what it answers then.

use crate::cards::card::{Card, Effect, RANKS, SUITS};
use crate::cards::play::{CardTable, Move, PickupTurns, Win};
use crate::cards::{CardsPuzzle, Deal};
use crate::game::Part;
use crate::stress::description::{Describe, Description, Notes, off_by};

/// A game, played and written down.
struct PlayedDeal {
    win: Win,
    winner: usize,
    moves: Vec<(usize, Move)>,
    /// Every card that the winner was dealt or drew.
    held: Vec<Card>,
}

impl PlayedDeal {
    fn new(deal: &Deal, reading: PickupTurns) -> Option<Self> {
        let mut moves = Vec::new();
        let win =
            CardTable::default().play(deal, reading, |_, seat, event| moves.push((seat, event)))?;
        let &(winner, _) = moves.last()?;
        let drawn =
            moves.iter().filter(|(seat, _)| *seat == winner).flat_map(|(_, event)| event.drawn());
        let held = deal.seats[winner].hand.iter().copied().chain(drawn).collect();
        Some(Self { win, winner, moves, held })
    }

    fn played(&self) -> impl DoubleEndedIterator<Item = Card> {
        self.moves
            .iter()
            .filter_map(|&(_, event)| if let Move::Plays(card) = event { Some(card) } else { None })
    }

    fn count(&self, is_counted: fn(Move) -> bool) -> i128 {
        self.moves.iter().filter(|(_, event)| is_counted(*event)).count() as i128
    }
}

impl Describe for CardsPuzzle {
    fn conditions(&self, deal: &Deal, _: Part, notes: &mut Notes<String>) {
        let Some(played) = PlayedDeal::new(deal, self.reading) else { return };
        let (PlayedDeal { win, winner, moves, held }, face_up) = (&played, deal.face_up.effect());
        for (effect, rank) in [(Effect::DrawTwo, "2"), (Effect::Skip, "7"), (Effect::Reverse, "J")]
        {
            let mut played = played.played().rev().map(|card| card.effect() == effect);
            notes.note(played.next() == Some(true), format_args!("the winning card is a {rank}"));
            notes.note(face_up == effect, format_args!("the first face-up card is a {rank}"));
            notes.note(played.any(|has| has), format_args!("a {rank} is played before the end"));
        }
        notes.note(face_up != Effect::None, "the first face-up card is a 2, a 7 or a J");
        notes.note(*winner == 0, "the player who starts wins");
        notes.add(format_args!("{} wins", win.winner));

        let must_draw =
            |(seat, event): &(usize, Move)| seat == winner && matches!(event, Move::DrawsTwo(_));
        let has_pair = (1..held.len()).any(|later| held[..later].contains(&held[later]));
        let mut of_winner = notes.about("the winner");
        of_winner.note(held.len() > deal.seats[*winner].hand.len(), "draws a card");
        of_winner.note(moves.iter().any(must_draw), "is made to draw two");
        of_winner.note(has_pair, "holds two copies of a card");
        for (rank, value) in RANKS {
            let holds = held.iter().any(|card| card.rank() == value);
            of_winner.note(holds, format_args!("holds a card of rank {rank}"));
        }
        for (value, suit) in (1..).zip(SUITS) {
            let holds = held.iter().any(|card| card.suit() == value);
            of_winner.note(holds, format_args!("holds a card of suit {suit}"));
        }

        let drawn = moves.iter().flat_map(|(_, event)| event.drawn()).count();
        notes.note(drawn > deal.deck.len(), "played cards come round in the deck again");
        for limit in [50, 100, 128, 256] {
            notes.note(win.turns >= limit, format_args!("the game takes {limit} turns or more"));
        }
        notes.note(win.score() >= 1 << 15, "the right answer is 32768 or more");
    }

    fn descriptions(&self, deal: &Deal, _: Part, answer: i128, notes: &mut Notes<Description>) {
        let Some(played) = PlayedDeal::new(deal, self.reading) else { return };
        let (turns, sum) = (i128::from(played.win.turns), i128::from(played.win.card_sum));
        let [other_turns, other_sum] = [sum, turns]
            .map(|factor| (answer != 0 && answer % factor == 0).then(|| answer / factor));
        notes.note(answer == sum, "the right card sum, not multiplied by the turns");
        notes.note(answer == turns, "the right number of turns alone");
        notes.note(answer == sum + turns, "the right card sum plus the turns, not times them");
        other_turns.inspect(|other| played.with_the_right_sum(other - turns, notes));
        other_sum.inspect(|&other| played.with_the_right_turns(deal, other, notes));
        notes.note(other_turns.is_some(), "the right card sum, times a wrong count of turns");
        notes.note(other_sum.is_some(), "the right turns, times a wrong card sum");
    }
}

impl PlayedDeal {
    fn with_the_right_sum(&self, more_turns: i128, notes: &mut Notes<Description>) {
        let mut with = notes.about("the right card sum, with");
        let change = if more_turns > 0 { "more" } else { "fewer" };
        for (count, moves) in [
            (self.count(|event| event == Move::IsSkipped), "skip"),
            (self.count(|event| matches!(event, Move::DrawsTwo(_))), "forced draw of two"),
            (self.count(|event| matches!(event, Move::Draws(_))), "draw of one card"),
        ] {
            with.note(
                more_turns.abs() == count,
                format_args!("one turn {change} for each {moves}"),
            );
        }
        with.add(format_args!("a count of turns that is {}", off_by(more_turns)));
    }

    fn with_the_right_turns(&self, deal: &Deal, sum: i128, notes: &mut Notes<Description>) {
        let is_sum_of = |cards: &[Card], value: fn(Card) -> u64| {
            sum == cards.iter().copied().map(value).sum::<u64>().into()
        };
        let (held, excess) = (&self.held, sum - i128::from(self.win.card_sum));
        let (dealt, drawn) = held.split_at(deal.seats[self.winner].hand.len());
        let last = self.played().next_back().map_or(0, Card::value);
        let mut with = notes.about("the right turns, with");
        with.note(is_sum_of(dealt, Card::value), "only the cards that the winner was dealt");
        with.note(is_sum_of(drawn, Card::value), "only the cards that the winner drew");
        with.note(-excess == last.into(), "the winning card left out of the sum");
        with.note(is_sum_of(held, |card| card.rank().into()), "ranks summed without their suits");
        let adds = is_sum_of(held, |card| (card.rank() + card.suit()).into());
        with.note(adds, "each rank added to its suit, not multiplied");
        for (rank, value) in RANKS {
            let of_rank = held.iter().filter(|card| card.rank() == value);
            let suits: i128 = of_rank.map(|card| i128::from(card.suit())).sum();
            if suits > 0 && excess % suits == 0 {
                let worth = i128::from(value) + excess / suits;
                with.add(format_args!("rank {rank} taken to be worth {worth}"));
            }
        }
        with.add(format_args!("a card sum that is {}", off_by(excess)));
    }
}
