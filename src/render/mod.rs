//! Results in prose, for a person.

pub mod bingo;
pub mod cards;
pub mod comparison;
pub mod setup;
pub mod stress;
pub mod trace;
