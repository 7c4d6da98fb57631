//! Draws that are given apart from their boards: a list alone, or the list of a whole game.

use super::cursor::Cursor;
use super::draw_list::{DrawList, ListedDraws};
use super::halves;
use super::head::HeadReader;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text::is_fence;

pub fn read(text: &[u8], isa: Isa) -> Result<ListedDraws, Fault> {
    if let Ok(head) = HeadReader::new(text, isa).read()
        && halves::has_whole_board(&text[head.end..])
    {
        return Ok(ListedDraws { draws: head.draws, doubt: head.doubt });
    }
    if halves::has_boards_alone(text) {
        return Err(Fault::invalid("it has boards, but no draws"));
    }

    let text = without_closing_fence(text);
    let mut cursor = Cursor::new(text, isa);
    let list = DrawList::after_title(&mut cursor).or_else(|| {
        // The draws are one to a line, or there are none.
        cursor = Cursor::new(text, isa);
        DrawList::without_title(&mut cursor)
    });
    let mut list = list.ok_or_else(|| Fault::invalid("it has no draws"))?;
    list.finish(&mut cursor, text.len(), None)
}

fn without_closing_fence(text: &[u8]) -> &[u8] {
    match memchr::memrchr2(b'\n', b'\r', text.trim_ascii_end()) {
        Some(end) if is_fence(&text[end..]) => &text[..end],
        _ => text,
    }
}
