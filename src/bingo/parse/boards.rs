//! The boards of a file, or of a chunk of one, a stack at a time.
//!
//! The kernels read what they can. Whatever they decline is read line by line, and only that
//! general parser reports damage, so an error is the same with or without the vector kernels.

use fearless_simd::{Simd, dispatch};

use super::cursor::Cursor;
use super::line::{SyntaxError, TextLine};
use super::simd::records::Offsets;
use super::simd::squeeze::{self, Squeezed};
use super::simd::template;
use super::style::{Misfits, Padding, RowStyle};
use crate::bingo::stack::{Boards, LANES, boards_per_stack};
use crate::cause::Cause;
use crate::fault::Fault;
use crate::simd::Isa;
use crate::text::{counted, is_fence, place, quoted};

/// Whole boards as text. It starts with the line end of the draws, or of the board before it.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub text: &'a [u8],
    /// Whether the file ends here. Any other chunk is cut just before a line that is not blank.
    pub is_last: bool,
}

/// A fault whose line and board are still counted from the start of a chunk.
#[derive(Debug)]
pub struct Damage {
    pub fault: Fault,
    pub board: Option<u64>,
}

impl Damage {
    /// The fault in a chunk that has so many line ends and boards before it.
    pub fn after(self, lines: u64, boards: u64) -> Fault {
        let fault = self.fault.moved_down(lines);
        match self.board {
            Some(board) => fault.within(format_args!("board {}", boards + board)),
            None => fault,
        }
    }
}

impl From<Fault> for Damage {
    fn from(fault: Fault) -> Self {
        Self { fault, board: None }
    }
}

/// Buffers that serve chunk after chunk.
#[derive(Default)]
pub struct Buffers {
    boards: Boards,
    numbers: Vec<u32>,
    offsets: Offsets,
    squeezed: Squeezed,
}

pub struct BoardReader<'a> {
    cursor: Cursor<'a>,
    style: RowStyle,
    is_last: bool,
    buffers: &'a mut Buffers,
    boards_read: u64,
    /// Whether a kernel has just stopped after a few boards. Trying again at once could cost a
    /// stack's work for every board.
    kernel_stumbled: bool,
    damage: Option<Damage>,
    pub misfits: Misfits,
}

impl<'a> BoardReader<'a> {
    pub fn new(chunk: Chunk<'a>, style: RowStyle, isa: Isa, buffers: &'a mut Buffers) -> Self {
        let cursor = Cursor::new(chunk.text, isa);
        Self {
            cursor,
            style,
            is_last: chunk.is_last,
            buffers,
            boards_read: 0,
            kernel_stumbled: false,
            damage: None,
            misfits: Misfits::default(),
        }
    }

    /// The next few boards. Every whole board before any damage is given.
    pub fn next_stack(&mut self) -> Option<&Boards> {
        let mut ahead = self.cursor;
        if self.damage.is_some() || ahead.advance().is_none() {
            self.cursor.advance();
            return None;
        }
        let start = self.cursor.at;
        let Buffers { boards, offsets, squeezed, .. } = &mut *self.buffers;
        let mut count = 0;
        let mut is_aligned = false;
        if !self.kernel_stumbled && self.style.margin == 0 {
            count = template::read(&mut self.cursor, self.style, offsets, boards);
            is_aligned = count > 0;
            if !is_aligned {
                count = squeeze::read(&mut self.cursor, self.style, squeezed, offsets, boards);
            }
        }
        self.boards_read += count as u64;
        self.kernel_stumbled = (1..LANES).contains(&count);
        if count == 0 && dispatch!(self.cursor.isa.level(), s => self.read_line_by_line(s)) == 0 {
            return None;
        }
        if !is_aligned {
            self.misfits.measure(&self.cursor.text[..self.cursor.at], start, self.style);
        }
        Some(&self.buffers.boards)
    }

    /// The line ends in the chunk, or the damage that stopped the reading.
    pub fn finish(self) -> Result<u64, Damage> {
        self.damage.map_or(Ok(self.cursor.lines), Err)
    }

    /// Reads up to a stackful of boards, and gives how many.
    #[inline(always)]
    fn read_line_by_line(&mut self, simd: impl Simd) -> usize {
        self.buffers.numbers.clear();
        let mut count = 0;
        while count < boards_per_stack(self.style.size) && self.cursor.advance().is_some() {
            match self.read_board(simd) {
                Ok(true) => {
                    count += 1;
                    self.boards_read += 1;
                }
                Ok(false) => break,
                Err(damage) => {
                    self.damage = Some(damage);
                    break;
                }
            }
        }
        if count > 0 {
            let size = self.style.size;
            self.buffers.boards.fill(&self.buffers.numbers[..count * size * size], size);
        }
        count
    }

    /// Reads a board, or else the fence that closes a code block.
    #[inline(always)]
    fn read_board(&mut self, simd: impl Simd) -> Result<bool, Damage> {
        let RowStyle { size, spacing, .. } = self.style;
        let top = self.cursor.read_with(simd, &mut self.buffers.numbers);
        if self.is_fence(&top) {
            if self.cursor.advance().is_none() && self.is_last {
                return Ok(false);
            }
            let cause = "more text follows the end of this code block";
            return Err(self.between_boards(top.start, cause));
        }
        self.check_row(&top, 0)?;

        let mut above = top;
        for index in 1..size {
            let Some(gap) = self.cursor.advance() else {
                return Err(self.short_board(above.end, index, Cause::Cut));
            };
            let row = self.cursor.read_with(simd, &mut self.buffers.numbers);
            if gap > spacing || self.is_fence(&row) {
                return Err(self.short_board(above.end, index, Cause::BadBoard));
            }
            self.check_row(&row, index)?;
            if gap < spacing {
                let cause =
                    "no blank line above this row, though one parts the first two rows of the file";
                return Err(self.on_board(row.start, Cause::BadBoard, cause));
            }
            above = row;
        }
        if self.cursor.is_at_end() && self.is_last && self.style.padding == Padding::Present {
            self.check_last_number(top.start, above.start)?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn is_fence(&self, line: &TextLine) -> bool {
        line.error.is_some() && is_fence(&self.cursor.text[line.start..line.end])
    }

    #[inline(always)]
    fn check_row(&self, row: &TextLine, index: usize) -> Result<(), Damage> {
        let style = self.style;
        let commas_fit =
            row.margin == style.margin && (row.trailing == 0 || row.delimited || style.has_commas);
        if row.count == style.size && row.error.is_none() && commas_fit {
            Ok(())
        } else {
            Err(self.bad_row(row, index))
        }
    }

    /// A board that has only so many `rows`. `if_last` is its code if nothing follows in the file.
    #[cold]
    fn short_board(&self, at: usize, rows: usize, if_last: Cause) -> Damage {
        let code = if self.is_last { if_last } else { Cause::BadBoard };
        self.on_board(at, code, &format!("it ends after {rows} of its {} rows", self.style.size))
    }

    #[cold]
    fn bad_row(&self, row: &TextLine, index: usize) -> Damage {
        let RowStyle { size, margin, .. } = self.style;
        let text = self.cursor.text;
        let syntax_fault = |at: usize, error: SyntaxError| {
            self.on_board(at, error.code(), &error.cause(&text[at..row.end]))
        };
        let is_top_row = index == 0;

        // If the first game has no final newline, the second starts on its last row.
        let longest_row = if is_top_row { size + 1 } else { 2 * size };
        if row.delimited && row.count > longest_row && row.is_numbers() {
            return self
                .between_boards(row.start, "a second list of draws; keep one game to a file");
        }
        let is_cut =
            self.is_last && row.end == text.len() && row.error.is_none() && row.count < size;
        if is_top_row && !is_cut && row.count != size && (row.count == 1 || !row.is_numbers()) {
            let found = quoted(text[row.start..row.end].trim_ascii());
            let cause =
                format!("{found} is not a row of {size} numbers; only boards may follow the draws");
            return self.between_boards(row.start, &cause);
        }
        if let Some((at, error)) = row.error {
            return syntax_fault(at, error);
        }
        if row.count != size {
            let at = if row.count < size { row.end } else { row.start };
            let code = if is_cut { Cause::Cut } else { Cause::BadBoard };
            let numbers = counted(row.count, "number");
            let cause = format!("row {} has {numbers}, but should have {size}", index + 1);
            return self.on_board(at, code, &cause);
        }
        if row.margin != margin {
            let cause = "this row starts in another column than the rest";
            return self.on_board(row.start, Cause::BadBoard, cause);
        }
        syntax_fault(row.end - 1, SyntaxError::StrayComma)
    }

    /// A file cut inside its final number still has whole rows, but its last column no longer lines up.
    fn check_last_number(&self, top: usize, bottom: usize) -> Result<(), Damage> {
        let text = self.cursor.text;
        let number_ends = |row: &[u8]| -> Vec<usize> {
            let is_digit = |at: usize| row.get(at).is_some_and(u8::is_ascii_digit);
            (0..row.len()).filter(|&at| is_digit(at) && !is_digit(at + 1)).collect()
        };
        let mut rows = text[top..bottom].split(|byte| b"\r\n".contains(byte)).map(number_ends);
        let columns = rows.next().unwrap_or_default();
        let last = number_ends(&text[bottom..]);
        let final_column = self.style.size - 1;
        let is_cut = text[text.len() - 1].is_ascii_digit()
            && last[..final_column] == columns[..final_column]
            && last[final_column] < columns[final_column]
            && rows.all(|row| row.is_empty() || row == columns);
        let cause =
            "the file seems cut off inside its last number; if it is whole, end it with a new line";
        if is_cut { Err(self.on_board(text.len(), Cause::Cut, cause)) } else { Ok(()) }
    }

    fn on_board(&self, at: usize, code: Cause, cause: &str) -> Damage {
        Damage {
            fault: Fault::at(place(self.cursor.text, at), cause).with_code(code),
            board: Some(self.boards_read + 1),
        }
    }

    fn between_boards(&self, at: usize, cause: &str) -> Damage {
        Damage { board: None, ..self.on_board(at, Cause::ExtraText, cause) }
    }
}
