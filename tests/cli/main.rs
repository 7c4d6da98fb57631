//! Every command, through the real binary.

mod cards;
mod expect;
mod explain;
#[cfg(unix)]
mod faults;
mod generate;
mod harness;
mod large;
mod profiles;
mod report;
mod results;
mod simulate;
mod solve;
#[cfg(unix)]
mod stress;
mod usage;
