//! Where results leave the program: rows as CSV, JSON or a table, safe files, and progress.

mod cell;
mod counts;
pub mod error;
mod file;
pub mod format;
mod games;
mod json_array;

mod progress;
mod rows;
pub mod saved;
mod sink;
pub mod solving;
mod staged;
pub mod table;
pub mod wrap;

pub use counts::Counts;
pub use error::CommandError;
pub(crate) use error::refuse;
pub use file::{Inputs, Output};
pub use format::Format;
pub use games::GameSink;

pub use progress::{Progress, say, write_error};
pub use rows::Rows;
pub use sink::Sink;
pub use staged::StagedFile;
