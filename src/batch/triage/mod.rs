//! What to make of a file that is not a game: an input that went wrong, or something else altogether.

mod calendar;
pub mod foreign;

use std::path::Path;

use crate::encoding::ascii_compatible;
use crate::fault::{Fault, FaultKind};
use crate::game::WHOLE_TEXT_BYTES;
use crate::{bingo, cards};

/// Names the game that some bytes start, sound or broken.
pub fn recognise(bytes: &[u8]) -> Option<&'static str> {
    let bingo = bingo::is_game(bytes).then_some("bingo");
    bingo.or_else(|| cards::is_game(bytes).then_some("cards"))
}

/// The extensions, besides none and a number, that people give to inputs.
const INPUT_EXTENSIONS: [&str; 9] =
    ["txt", "text", "in", "inp", "input", "dat", "data", "csv", "tsv"];

/// A server's refusal is a sentence or two.
const LONGEST_REFUSAL: usize = 300;

/// A better account of a fault in the file that starts with `bytes`, if there is one.
pub fn refine(fault: Fault, path: &Path, bytes: &[u8]) -> Fault {
    if !fault.is_not_a_game() {
        return fault;
    }
    let decoded = ascii_compatible(&bytes[..bytes.len().min(4 * LONGEST_REFUSAL)]);
    let start = String::from_utf8_lossy(&decoded).trim().to_lowercase();
    let is_sentence = bytes.len() < LONGEST_REFUSAL
        && !start.contains('\n')
        && start.starts_with(char::is_alphabetic);
    let is_refusal =
        |words: &str| is_sentence && start.contains(words) && !start.contains(['"', '=', '(']);
    if bytes.starts_with(b"\0GITCRYPT") {
        Fault::invalid("it is encrypted with git-crypt; run `git-crypt unlock` first")
    } else if is_refusal("please log in") {
        Fault::invalid(
            "it is the site's \"please log in\" reply; download it again with a valid session cookie",
        )
    } else if is_refusal("before it unlocks") {
        Fault::invalid(
            "it is the site's reply for a puzzle that was still locked; download it again",
        )
    } else if start.is_empty()
        && bytes.len() <= WHOLE_TEXT_BYTES
        && ascii_compatible(bytes).trim_ascii().is_empty()
    {
        if may_be_input(path) {
            Fault::invalid("it is empty")
        } else {
            Fault::not_a_game("not a game: it is empty")
        }
    } else if let Some(game) = recognise(bytes) {
        Fault::new(FaultKind::OtherGame(game), format!("a game of {game}"))
    } else if bingo::halves::is_only_boards(&decoded) {
        Fault::new(FaultKind::OnlyBoards, "bingo boards with no draws")
    } else if bingo::halves::is_only_draws(&ascii_compatible(bytes)) {
        Fault::new(FaultKind::OnlyDraws, "bingo draws with no boards")
    } else {
        fault
    }
}

/// False if the extension shows that a file is something else.
pub fn may_be_input(path: &Path) -> bool {
    path.extension().is_none_or(|extension| {
        let is_number = extension.as_encoded_bytes().iter().all(u8::is_ascii_digit);
        is_number || INPUT_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}
