//! Where results leave the program: rows as CSV, JSON or a table, safe files, progress and signals.

pub mod cell;
pub mod error;
pub mod file;
pub mod games;
pub mod interrupt;
pub mod page;
pub mod progress;
pub mod rows;
pub mod saved;
pub mod sink;
pub mod staged;
pub mod table;
pub mod wrap;
