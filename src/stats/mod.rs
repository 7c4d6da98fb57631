//! Statistics: counters that merge, tallies of generated games, and summaries of reports.

mod metric;
#[cfg(feature = "cli")]
pub mod summary;
pub mod tally;
#[cfg(feature = "cli")]
pub mod tally_rows;
