//! Summaries of reports, in constant memory: as rows, for a terminal, and as a page of charts.

mod block;
mod chart;
pub mod comparison;
mod group;
mod histogram;
pub mod html;
mod kind;
mod metric;
mod page;
mod scaling;
mod series;
mod summary;
pub mod tables;
pub mod terminal;

pub use kind::Kind;
pub use summary::Summary;
