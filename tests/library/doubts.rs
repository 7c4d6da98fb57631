//! A slip of one character in a game of the puzzle's size never passes in silence.

use dauber::bingo::{self, Generator, Profile, Shape};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::agreement::agreed;
use crate::oracle::puzzle_game;

fn is_noticed(text: &str) -> bool {
    !bingo::solve(text).is_ok_and(|outcome| outcome.doubt.is_none())
}

/// Forms whose rows are padded into columns.
fn padded_form(text: &str, form: usize) -> String {
    match form {
        0 => text.to_owned(),
        1 => text.trim_end().replace('\n', "\r\n"),
        2 => text.replace("\n\n", "\n").replace('\n', " \n"),
        _ => text.replace('\n', "\n    "),
    }
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn each_lost_comma_and_each_lost_or_added_digit_is_noticed(
        game in puzzle_game(100),
        digit in b'0'..=b'9',
    ) {
        let text = game.text();
        let rows = text.find("\n\n").unwrap() + 2;
        prop_assert!(!is_noticed(&text));
        for (at, byte) in text.bytes().enumerate() {
            if byte == b',' || byte.is_ascii_digit() {
                prop_assert!(is_noticed(&[&text[..at], &text[at + 1..]].concat()), "lost at {at}");
            }
            if (1..rows).contains(&at) && text[at - 1..=at].parse::<u8>().is_ok() {
                prop_assert!(is_noticed(&format!("{},{}", &text[..at], &text[at..])), "comma at {at}");
            }
            if at >= rows {
                let added = format!("{}{}{}", &text[..at], char::from(digit), &text[at..]);
                prop_assert!(is_noticed(&added), "added at {at}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_parser_has_the_same_doubt_in_every_padded_form(
        game in puzzle_game(100),
        (form, at, is_lost) in (0..4_usize, any::<Index>(), any::<bool>()),
        chunk_bytes in 1..9000_usize,
    ) {
        let mut text = padded_form(&game.text(), form).into_bytes();
        let digits: Vec<_> = (300..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        let at = *at.get(&digits);
        if is_lost { text.remove(at); } else { text.insert(at, b'7'); }
        let line = text[..at].iter().filter(|&&byte| byte == b'\n').count() as u64 + 1;
        let fault = agreed(&text, chunk_bytes).0.map_or_else(Some, |outcome| outcome.doubt);
        prop_assert_eq!(fault.and_then(|fault| fault.place()).map(|place| place.line), Some(line));
    }
}

#[test]
fn no_generated_game_is_doubted_even_with_its_padding_trimmed() {
    use Profile::*;
    let shapes = [(100, 100), (3, 30), (1, 100), (20, 1000)];
    for profile in
        [Random, Puzzle, Edges, Lines, Diagonal, Zero, Pileup, Extremes, Ties, Repeats, Short]
    {
        for (boards, numbers) in shapes {
            let Ok(games) = Generator::new(profile, Shape { boards, size: 5, numbers }, 1) else {
                continue;
            };
            for text in (0..30).map(|index| games.game(index).unwrap().to_string()) {
                let trimmed = text.replace("\n  ", "\n").replace("\n ", "\n");
                for text in [&trimmed.replace("   ", " ").replace("  ", " "), &trimmed, &text] {
                    assert_eq!(bingo::solve(text).unwrap().doubt, None, "{text}");
                }
            }
        }
    }
}
