//! From text to stacks of boards, checking every byte.
//!
//! `head` reads what is above the boards: `first_board` finds where they start, and `draw_list`
//! reads the title and the draws. `chunks` cuts up what follows, and `boards` reads the boards.
//! `line` defines the grammar, and `simd` has the vector kernels for its common cases. `doubt` and
//! `style` look for slips that the grammar allows.

mod boards;
mod chunks;
mod cursor;
mod doubt;
mod draw_list;
mod first_board;
pub mod given;
pub mod halves;
mod head;
mod line;
mod simd;
mod style;
mod title;

pub use boards::{BoardReader, Buffers, Chunk, Damage};
pub use chunks::{CHUNK_BYTES, Chunks};
pub use head::{Head, HeadReader};
pub use style::Misfits;

use super::stack::Boards;
use crate::fault::Fault;
use crate::simd::Isa;

/// Hands over each stack of a whole text, whose head has been read.
pub fn read_stacks(
    text: &[u8],
    head: &Head,
    isa: Isa,
    buffers: &mut Buffers,
    mut each: impl FnMut(&Boards),
) -> Result<(), Fault> {
    let mut reader = BoardReader::new(
        Chunk { text: &text[head.end..], is_last: true },
        head.style,
        isa,
        buffers,
    );
    while let Some(boards) = reader.next_stack() {
        each(boards);
    }
    reader.finish().map(drop).map_err(|damage| damage.after(head.lines, 0))
}
