//! Someone's program: its process, how it is fed and how it is read.

pub mod answers;
pub mod launcher;
pub mod preflight;
pub mod process;
