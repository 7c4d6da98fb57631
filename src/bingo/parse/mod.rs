//! From text to stacks of boards, checking every byte.
//!
//! `head` reads the title and the draws, `chunks` cuts up what follows, and `body` reads the boards.
//! `line` defines the grammar; `scan` and `template` are vector kernels for its common cases.

mod body;
mod chunks;
mod cursor;
mod head;
mod line;
mod scan;
mod template;
mod wrap;

pub use body::{Body, Buffers, Chunk, Damage};
pub use chunks::{CHUNK_BYTES, Chunks};
pub use head::{Head, HeadReader};
