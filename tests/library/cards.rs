use std::collections::VecDeque;

use dauber::cards::{Deal, PickupTurns, Win};
use proptest::prelude::*;

const EXAMPLE: &str = include_str!("../../data/cards/example.txt");
const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS: [&str; 4] = ["*", "+", "J", "O"];

/// Players A, B, C… clockwise, with the given hands.
fn table(face_up: &str, hands: &[impl AsRef<str>], deck: &str) -> String {
    let name = |seat: usize| char::from(b'A' + seat as u8);
    let reading_order =
        (0..hands.len()).map(|at| if at % 2 == 0 { at / 2 } else { hands.len() - 1 - at / 2 });
    let picture: String = reading_order.map(|seat| format!("{} [] ", name(seat))).collect();
    let hands: String = hands
        .iter()
        .enumerate()
        .map(|(seat, hand)| format!("{}: {}\n", name(seat), hand.as_ref()))
        .collect();
    format!("{picture}[█]{face_up}\n{hands}Deck: {deck}")
}

fn figures(win: Win) -> (String, u32, u32, u64) {
    (win.winner, win.turns, win.pickups, win.card_sum)
}

#[track_caller]
fn wins(
    face_up: &str,
    hands: &[&str],
    deck: &str,
    (winner, turns, pickups, card_sum): (&str, u32, u32, u64),
) {
    let win = Deal::parse(table(face_up, hands, deck)).unwrap().play(PickupTurns::Count);
    assert_eq!(win.map(figures), Some((winner.to_owned(), turns, pickups, card_sum)));
}

#[test]
fn a_card_matches_by_rank_or_by_suit_and_is_worth_rank_times_suit() {
    wins("[5*]", &["[5O]", "[3+]"], "", ("A", 1, 0, 20));
    wins("[5J]", &["[KJ]", "[3+]"], "", ("A", 1, 0, 39));
}

#[test]
fn a_player_who_cannot_play_draws_one_and_may_not_play_it() {
    wins("[5*]", &["[3+]", "[4*]"], "[6*]", ("B", 2, 0, 4));
}

#[test]
fn ranks_are_preferred_from_jack_seven_two_and_then_downwards() {
    let order = ["J", "7", "2", "K", "Q", "10", "9", "8", "6", "5", "4", "3", "A"];
    for pair in order.windows(2) {
        // Everyone else can answer only the better card, so the game ends at once only if that is played.
        let hand = format!("[{}*][{}*]", pair[1], pair[0]);
        let answer = format!("[{}O]", pair[0]);
        let deal =
            Deal::parse(table("[A*]", &[&hand, &answer, &answer], "[5+][5+][5+][5+]")).unwrap();
        assert_eq!(deal.play(PickupTurns::Skip).map(|win| win.turns), Some(2), "{pair:?}");
    }
}

#[test]
fn within_a_rank_suits_are_preferred_in_order() {
    for pair in SUITS.windows(2) {
        let hand = format!("[5{}][5{}]", pair[1], pair[0]);
        let answer = format!("[K{}]", pair[0]);
        let deal = Deal::parse(table("[5O]", &[hand, answer], "[3+]")).unwrap();
        assert_eq!(
            deal.play(PickupTurns::Count).map(|win| (win.winner, win.turns)),
            Some(("B".to_owned(), 2))
        );
    }
}

#[test]
fn a_jack_reverses() {
    wins("[5*]", &["[J*][3O]", "[4*]", "[6*]"], "", ("C", 2, 0, 6));
}

#[test]
fn a_seven_skips_and_that_is_no_turn() {
    wins("[5*]", &["[7*][3O]", "[4*]", "[6*]"], "", ("C", 2, 0, 6));
}

#[test]
fn a_two_makes_the_next_player_draw_two_and_does_not_stack() {
    wins("[5*]", &["[2*][3O]", "[2+]", "[6*]"], "[9O][9O]", ("C", 3, 1, 6));
    let deal = Deal::parse(table("[5*]", &["[2*][3O]", "[2+]", "[6*]"], "[9O][9O]")).unwrap();
    assert_eq!(deal.play(PickupTurns::Skip).unwrap().turns, 2);
}

#[test]
fn the_first_face_up_card_has_no_effect_and_nor_has_a_winning_one() {
    for rank in ["J", "7", "2"] {
        wins(&format!("[{rank}*]"), &["[3*]", "[4*]", "[5*]"], "", ("A", 1, 0, 3));
    }
    wins("[5*]", &["[2*]", "[4*]"], "[9O]", ("A", 1, 0, 2));
}

#[test]
fn the_face_up_card_can_be_drawn_and_an_empty_deck_gives_nothing() {
    // A draws the 5*, B nothing; A plays it, B draws it; A nothing, B plays it; and so on for ever.
    let deal = Deal::parse(table("[5*]", &["[3+]", "[4O]"], "")).unwrap();
    assert_eq!(deal.play(PickupTurns::Count), None);
}

#[test]
fn a_card_that_is_drawn_again_counts_again() {
    // A plays [9+], B plays [9O], A draws [3+], B plays [6O], A draws [9+], B draws [9O], A
    // draws [6O], B plays [9O], A plays [9+], B plays [5+].
    wins("[3+]", &["[9+][4+]", "[9O][5+][6O]"], "", ("B", 10, 0, 36 + 10 + 24 + 36));
}

type Card = (usize, usize);

/// The rules as they are written, with lists of (rank, suit).
fn naive(
    mut face_up: Card,
    mut hands: Vec<Vec<Card>>,
    deck: Vec<Card>,
    pickup_is_turn: bool,
) -> Option<(String, u32, u32, u64)> {
    let mut deck = deck.into_iter().chain([face_up]).collect::<VecDeque<_>>();
    let mut held = hands.clone();
    let mut player = 0_usize;
    let mut direction = 1;
    let mut turns = 0;
    let mut pickups = 0;
    let mut pending = 0;
    while turns < 100_000 {
        let playable = hands[player]
            .iter()
            .enumerate()
            .filter(|(_, card)| card.0 == face_up.0 || card.1 == face_up.1);
        let best = playable
            .min_by_key(|(_, card)| (card.0 != 11, card.0 != 7, card.0 != 2, 13 - card.0, card.1))
            .map(|(at, _)| at);
        let draws = match (std::mem::take(&mut pending), best) {
            (7, _) => 0,
            (2, _) => 2,
            (_, None) => 1,
            (_, Some(at)) => {
                face_up = hands[player].remove(at);
                deck.push_back(face_up);
                turns += 1;
                pending = face_up.0;
                direction *= if face_up.0 == 11 { -1 } else { 1 };
                0
            }
        };
        turns += u32::from(draws == 1 || draws == 2 && pickup_is_turn);
        pickups += u32::from(draws == 2);
        for card in deck.drain(..deck.len().min(draws)) {
            hands[player].push(card);
            held[player].push(card);
        }
        if hands[player].is_empty() {
            let sum = held[player].iter().map(|card| (card.0 * card.1) as u64).sum();
            return Some((char::from(b'A' + player as u8).to_string(), turns, pickups, sum));
        }
        player = (player + hands.len()).wrapping_add_signed(direction) % hands.len();
    }
    None
}

fn written(cards: &[Card]) -> String {
    cards.iter().map(|card| format!("[{}{}]", RANKS[card.0 - 1], SUITS[card.1 - 1])).collect()
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn the_fast_game_is_the_naive_one_and_a_written_deal_reads_back(
        face_up in (1..=13_usize, 1..=4_usize),
        hands in prop::collection::vec(prop::collection::vec((1..=13_usize, 1..=4_usize), 1..9), 2..12),
        deck in prop::collection::vec((1..=13_usize, 1..=4_usize), 0..50),
    ) {
        let deal = Deal::parse(table(&written(&[face_up]), &hands.iter().map(|hand| written(hand)).collect::<Vec<_>>(), &written(&deck))).unwrap();
        for reading in [PickupTurns::Count, PickupTurns::Skip] {
            prop_assert_eq!(deal.play(reading).map(figures), naive(face_up, hands.clone(), deck.clone(), reading == PickupTurns::Count));
        }
        prop_assert_eq!(Deal::parse(deal.to_string()), Ok(deal));
    }
}

#[test]
fn every_saved_form_is_the_same_deal() {
    let texts = [
        EXAMPLE.replace('\n', "\r"),
        EXAMPLE.replace('\n', " \r\n\r\n"),
        EXAMPLE.replace(' ', "\u{a0}"),
        EXAMPLE.replace("][", "], ["),
        EXAMPLE.replace("O]", "0]").replace("[Q", "[q").replace("J]", "j]"),
        EXAMPLE.split_whitespace().collect::<Vec<_>>().join(" "),
        format!("\u{feff}{EXAMPLE}"),
        format!("Input:\n{}", EXAMPLE.replace('\n', " ")),
        format!("Day 21: reindeer\n\n```\n{EXAMPLE}\n```\n"),
    ];
    let garbled = ["â–ˆ", "?", "\u{fffd}", "Γûê", ""].map(|block| EXAMPLE.replace('█', block));
    let mut files: Vec<Vec<u8>> =
        texts.into_iter().chain(garbled).map(String::into_bytes).collect();
    files.push(format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push(EXAMPLE.chars().map(|c| if c == '█' { 0xdb } else { c as u8 }).collect());
    for file in files {
        let deal = Deal::parse(&file).unwrap();
        assert_eq!(
            deal.to_string(),
            Deal::parse(EXAMPLE).unwrap().to_string(),
            "{}",
            String::from_utf8_lossy(&file)
        );
        assert_eq!(deal.players().collect::<Vec<_>>(), ["Blitzen", "Prancer", "Dasher", "Donner"]);
    }
}

#[test]
fn damage_is_an_error_with_its_place() {
    for (from, to, line, cause) in [
        ("Donner []", "Dasher []", 7, "two seats"),
        ("Donner:", "Dasher:", 11, "two hands"),
        ("[3J][K+][9O]", "", 11, "has no cards"),
        ("[3J]", "3J", 11, "not a card in brackets"),
        ("[3J]", "[3J", 11, "never closed"),
        ("[3J]", "[10]", 11, "not a card"),
        ("[3J]", "[]", 11, "not a card"),
        ("Dasher:", "", 9, "second face-up card"),
        ("[8*]", "[8*] Deck: [8*]", 17, "a second deck"),
    ] {
        let fault = Deal::parse(EXAMPLE.replace(from, to)).unwrap_err();
        assert!(
            fault.cause().contains(cause) && fault.place().unwrap().line == line,
            "{from} to {to}: {fault}"
        );
    }
    assert!(Deal::parse(table("[5*]", &["[3+]"], "")).unwrap_err().cause().contains("two players"));
    assert!(
        Deal::parse(EXAMPLE.to_owned() + &"[8*]".repeat(300_000))
            .unwrap_err()
            .cause()
            .contains("1 MiB")
    );
}
