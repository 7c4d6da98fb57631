//! Summaries of reports, in bounded memory, and the pages for those and for a comparison of solvers.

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
