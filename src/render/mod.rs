//! Results for a person: prose and tables for a terminal, and pages of HTML.

pub mod bingo;
pub mod cards;
pub mod failure;
pub mod leaderboard;
pub mod leaderboard_page;
mod page;
pub mod setup;
pub mod summary;
pub mod trace;
pub mod verdicts;
