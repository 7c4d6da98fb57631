//! The start of a file: whether it is a game at all, its title, its draws, and how its rows look.

use super::cursor::Cursor;
use super::draw_list::{DrawList, ListedDraws};
use super::first_board::{FirstBoard, Search};
use super::line::TextLine;
use super::style::{Padding, RowStyle};
use super::{halves, title};
use crate::bingo::draws::{Draws, MAX_DRAWS};
use crate::bingo::stack::SIZES;
use crate::cause::Cause;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text::place;

pub struct Head {
    pub draws: Draws,
    pub style: RowStyle,
    pub title_lines: usize,
    /// The offset at which the last line of draws ends.
    pub end: usize,
    /// The line ends before `end`.
    pub lines: u64,
    /// Why the draws may not be what was meant.
    pub doubt: Option<Fault>,
}

impl Head {
    /// The first rows of the text that this is the head of.
    pub fn sample<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        sample(text, self.end)
    }
}

/// Reads a head, and remembers whether it needed all of the text, which may be only a file's start.
pub struct HeadReader<'a> {
    text: &'a [u8],
    isa: Isa,
    /// The offset up to which the text has been looked at.
    furthest: usize,
    draws_seen: usize,
}

impl<'a> HeadReader<'a> {
    pub fn new(text: &'a [u8], isa: Isa) -> Self {
        Self { text, isa, furthest: 0, draws_seen: 0 }
    }

    /// Whether more text could change what [`Self::read`] gave.
    pub fn wants_more(&self) -> bool {
        self.furthest >= self.text.len() && self.draws_seen <= MAX_DRAWS
    }

    pub fn draws_seen(&self) -> usize {
        self.draws_seen
    }

    /// Finds the first board, and reads what is above it as title and draws.
    pub fn read(&mut self) -> Result<Head, Fault> {
        let mut cursor = Cursor::new(self.text, self.isa);
        let Some(list) = &mut DrawList::after_title(&mut cursor) else {
            self.furthest = cursor.at;
            let cause = "not a bingo game: it does not start with a list of numbers";
            return Err(Fault::not_a_game(cause));
        };

        let mut search = Search::after(cursor);
        let board = search.below_draws(list.first);
        self.furthest = search.furthest;
        self.draws_seen = search.draws_seen;
        let Some(board) = board? else {
            let cause = "not a bingo game: no board follows its list of numbers";
            return Err(Fault::not_a_game(cause));
        };

        let style = self.style(&board);
        let title_lines = list.title.lines;
        let ListedDraws { draws, doubt } = list.finish(&mut cursor, board.start, Some(style))?;
        check_size(self.text, &board.model)?;
        Ok(Head { draws, style, title_lines, end: board.start, lines: cursor.lines, doubt })
    }

    /// [`Self::read`] for a game whose draws may come from elsewhere.
    pub fn read_with(&mut self, given: Option<&Draws>) -> Result<Head, Fault> {
        let Some(draws) = given else { return self.read() };
        match self.read() {
            Ok(head) if head.draws.numbers() == draws.numbers() => Ok(head),
            Ok(head) => {
                let doubt = Fault::invalid("it has draws of its own, which were not used");
                Ok(Head { draws: draws.clone(), doubt: Some(doubt), ..head })
            }
            Err(fault) if fault.is_not_a_game() => self.read_boards_alone(draws),
            Err(fault) => Err(fault),
        }
    }

    fn read_boards_alone(&mut self, draws: &Draws) -> Result<Head, Fault> {
        let no_board = || Fault::not_a_game("not bingo boards: it does not start with a board");
        let mut cursor = Cursor::new(self.text, self.isa);
        let (title, top) = title::read(&mut cursor, &mut Vec::new()).ok_or_else(no_board)?;

        let mut search = Search::after(cursor);
        let board = search.without_draws(top);
        self.furthest = self.furthest.max(search.furthest);
        let board = board.ok_or_else(no_board)?;

        // Other puzzles have rows of numbers too, but no squares of them.
        if !halves::has_whole_board(self.text) {
            self.furthest = self.text.len();
            return Err(no_board());
        }
        let style = self.style(&board);
        check_size(self.text, &board.model)?;
        Ok(Head {
            draws: draws.clone(),
            style,
            title_lines: title.lines,
            end: board.start,
            lines: cursor.lines,
            doubt: None,
        })
    }

    fn style(&mut self, board: &FirstBoard) -> RowStyle {
        self.furthest = self.furthest.max(board.start + Padding::SAMPLE_BYTES);
        RowStyle {
            size: board.model.count,
            row_len: board.row_len,
            spacing: board.spacing,
            margin: board.model.margin,
            has_commas: board.model.delimited || board.model.trailing > 0,
            padding: Padding::of(sample(self.text, board.start)),
        }
    }
}

fn check_size(text: &[u8], row: &TextLine) -> Result<(), Fault> {
    if SIZES.contains(&row.count) {
        return Ok(());
    }
    let cause = format!("a row of {} numbers; the limit for a board's size is 1,000", row.count);
    Err(Fault::at(place(text, row.start), cause).with_code(Cause::TooLarge))
}

fn sample(text: &[u8], start: usize) -> &[u8] {
    &text[start..text.len().min(start + Padding::SAMPLE_BYTES)]
}
