//! Words for what experiments on a cards solver show: when it fails, and what it answers then.

use crate::cards::card::{Card, Effect, RANKS, SUITS};
use crate::cards::play::{CardTable, Move, PickupTurns, Win};
use crate::cards::{CardsPuzzle, Deal};
use crate::game::Part;
use crate::stress::mistake::Describe;

/// A game, played and written down.
struct Record {
    win: Win,
    winner: usize,
    moves: Vec<(usize, Move)>,
    /// Every card that the winner was dealt or drew.
    held: Vec<Card>,
}

impl Record {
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
    fn conditions(&self, deal: &Deal, _: Part) -> Vec<String> {
        let Some(record) = Record::new(deal, self.reading) else { return Vec::new() };
        let mut found = Vec::new();
        let mut when =
            |holds: bool, words: &dyn ToString| found.extend(holds.then(|| words.to_string()));
        for (effect, rank) in [(Effect::DrawTwo, "2"), (Effect::Skip, "7"), (Effect::Reverse, "J")]
        {
            when(
                record.played().next_back().is_some_and(|card| card.effect() == effect),
                &format!("the winning card is a {rank}"),
            );
            when(deal.face_up.effect() == effect, &format!("the first face-up card is a {rank}"));
            when(
                record.played().rev().skip(1).any(|card| card.effect() == effect),
                &format!("a {rank} is played before the end"),
            );
        }
        when(deal.face_up.effect() != Effect::None, &"the first face-up card is a 2, a 7 or a J");
        when(record.winner == 0, &"the player who starts wins");
        when(true, &format!("{} wins", record.win.winner));
        when(record.held.len() > deal.seats[record.winner].hand.len(), &"the winner draws a card");
        let must_draw = |&(seat, event): &(usize, Move)| {
            seat == record.winner && matches!(event, Move::DrawsTwo(_))
        };
        when(record.moves.iter().any(must_draw), &"the winner is made to draw two");
        let held = &record.held;
        when(
            (1..held.len()).any(|later| held[..later].contains(&held[later])),
            &"the winner holds two copies of a card",
        );
        for (rank, value) in RANKS {
            when(
                held.iter().any(|card| card.rank() == value),
                &format!("the winner holds a card of rank {rank}"),
            );
        }
        for (value, suit) in (1..).zip(SUITS) {
            when(
                held.iter().any(|card| card.suit() == value),
                &format!("the winner holds a card of suit {suit}"),
            );
        }
        let drawn = record.moves.iter().flat_map(|(_, event)| event.drawn()).count();
        when(drawn > deal.deck.len(), &"played cards come round in the deck again");
        for limit in [50, 100, 128, 256] {
            when(record.win.turns >= limit, &format!("the game takes {limit} turns or more"));
        }
        when(record.win.score() >= 1 << 15, &"the right answer is 32768 or more");
        found
    }

    fn descriptions(&self, deal: &Deal, _: Part, answer: i128) -> Vec<String> {
        let Some(record) = Record::new(deal, self.reading) else { return Vec::new() };
        let (turns, sum) = (i128::from(record.win.turns), i128::from(record.win.card_sum));
        let off_by = |excess: i128| {
            format!("too {} by {}", if excess > 0 { "high" } else { "low" }, excess.abs())
        };
        let mut found = Vec::new();
        let mut note = |holds: bool, words: String| found.extend(holds.then_some(words));
        note(answer == sum, "the right card sum, not multiplied by the turns".into());
        note(answer == turns, "the right number of turns alone".into());
        note(answer == sum + turns, "the right card sum plus the turns, not times them".into());
        if answer != 0 && answer % sum == 0 {
            let excess = answer / sum - turns;
            for (count, moves) in [
                (record.count(|event| event == Move::IsSkipped), "skip"),
                (record.count(|event| matches!(event, Move::DrawsTwo(_))), "forced draw of two"),
                (record.count(|event| matches!(event, Move::Draws(_))), "draw of one card"),
            ] {
                let change = if excess > 0 { "more" } else { "fewer" };
                note(
                    excess.abs() == count,
                    format!("the right card sum, with one turn {change} for each {moves}"),
                );
            }
            note(
                true,
                format!("the right card sum, with a count of turns that is {}", off_by(excess)),
            );
        }
        if answer != 0 && answer % turns == 0 {
            let sum_of = |cards: &[Card], value: fn(Card) -> u64| {
                cards.iter().map(|&card| i128::from(value(card))).sum::<i128>()
            };
            let dealt = deal.seats[record.winner].hand.len();
            let last = record.played().next_back().map_or(0, Card::value);
            for (other, words) in [
                (
                    sum_of(&record.held[..dealt], Card::value),
                    "only the cards that the winner was dealt",
                ),
                (sum_of(&record.held[dealt..], Card::value), "only the cards that the winner drew"),
                (sum - i128::from(last), "the winning card left out of the sum"),
                (
                    sum_of(&record.held, |card| card.rank().into()),
                    "ranks summed without their suits",
                ),
                (
                    sum_of(&record.held, |card| (card.rank() + card.suit()).into()),
                    "each rank added to its suit, not multiplied",
                ),
            ] {
                note(answer / turns == other, format!("the right turns, with {words}"));
            }
            for (rank, value) in RANKS {
                let suits: i128 = record
                    .held
                    .iter()
                    .filter(|card| card.rank() == value)
                    .map(|card| i128::from(card.suit()))
                    .sum();
                if suits > 0 && (answer / turns - sum) % suits == 0 {
                    let worth = i128::from(value) + (answer / turns - sum) / suits;
                    note(
                        true,
                        format!("the right turns, with rank {rank} taken to be worth {worth}"),
                    );
                }
            }
            note(
                true,
                format!(
                    "the right turns, with a card sum that is {}",
                    off_by(answer / turns - sum)
                ),
            );
        }
        note(
            answer != 0 && answer % sum == 0,
            "the right card sum, times a wrong count of turns".into(),
        );
        note(answer != 0 && answer % turns == 0, "the right turns, times a wrong card sum".into());
        found
    }
}
