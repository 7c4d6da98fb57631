//! One file to a command. Each turns its flags into checked options, makes one call, and gives an
//! exit code.

pub mod compare;
pub mod completions;
pub mod explain;
pub mod generate;
pub mod report;
pub mod simulate;
pub mod solve;
pub mod stress;

use std::process::ExitCode;

/// How a command ended.
#[derive(Clone, Copy)]
pub enum Exit {
    /// All is well.
    Success = 0,
    /// It finished, but some input, or the solver under test, failed.
    Failures = 1,
    /// It could not do its job.
    CouldNotRun = 2,
}

impl Exit {
    fn finished(has_failures: bool) -> Self {
        if has_failures { Self::Failures } else { Self::Success }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
