//! Every command, through the real binary.

mod archives;
mod cards;
#[cfg(unix)]
mod compare;
#[cfg(unix)]
mod copies;
mod expect;
mod experiments;
mod explain;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod first_try;
mod formats;
mod generate;
mod harness;
#[cfg(unix)]
mod interpreted;
mod large;
#[cfg(unix)]
mod processes;
mod profiles;
#[path = "../released/mod.rs"]
mod released;
mod report;
mod results;
#[cfg(unix)]
mod selection;
#[cfg(unix)]
mod signals;
mod simulate;
mod solve;
#[cfg(unix)]
mod stress;
mod triage;
mod usage;
#[cfg(windows)]
mod windows;
