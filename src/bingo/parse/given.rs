//! Draws that are given apart from their boards: a list alone, or the list of a whole game.

use super::halves;
use super::head::HeadReader;
use crate::bingo::draws::Draws;
use crate::fault::Fault;
use crate::simd::Isa;

pub fn read(text: &[u8], isa: Isa) -> Result<Draws, Fault> {
    match HeadReader::new(text, isa).read() {
        Ok(head) if halves::has_whole_board(&text[head.end..]) => Ok(head.draws),
        _ if halves::has_boards_alone(text) => Err(Fault::invalid("it has boards, but no draws")),
        _ => halves::read_draws(text)
            .map(Draws::new)
            .or_else(|fault| as_if_above_a_board(text, isa).ok_or(fault)),
    }
}

/// Only the head of a game may have a title, or a wrap that falls inside a number.
fn as_if_above_a_board(text: &[u8], isa: Isa) -> Option<Draws> {
    let game = [text, b"\n\n0 0\n0 0\n"].concat();
    let head = HeadReader::new(&game, isa).read().ok()?;
    (head.end >= text.trim_ascii_end().len()).then_some(head.draws)
}
