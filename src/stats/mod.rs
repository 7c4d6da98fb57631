//! Statistics: counters that merge, tallies of generated games, and summaries of reports.
//!
//! Games, rows and tallies all fold into one `Accumulator`. `tally` fills one by playing games, and
//! `summary` fills one for each group of a report.

mod accumulator;
mod metric;
#[cfg(feature = "cli")]
pub mod summary;
pub mod tally;
#[cfg(feature = "cli")]
pub mod tally_rows;
