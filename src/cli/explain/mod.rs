//! Results in prose, for a person.

pub mod bingo;
pub mod cards;
pub mod failure;
pub mod setup;
pub mod trace;
pub mod verdicts;
