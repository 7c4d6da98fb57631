//! The summary of `report`, as rows, for a terminal, and as a page with charts.

mod chart;
pub mod html;
mod sweep;
pub mod tables;
pub mod terminal;
