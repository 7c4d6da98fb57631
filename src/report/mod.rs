//! Summaries of reports, in constant memory: as CSV, for a terminal, and as a page of charts.

mod chart;
mod histogram;
pub mod html;
mod metric;
mod summary;
pub mod tables;
pub mod terminal;

pub use summary::Summary;
