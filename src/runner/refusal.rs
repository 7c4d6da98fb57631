//! Why a program cannot be tested. It is not blamed for any of these.

use std::path::PathBuf;

use super::answers::Unclear;
use super::process::Finished;
use crate::fault::Fault;

#[derive(Debug)]
pub struct Refusal {
    pub reason: Reason,
    /// The run that shows it.
    pub run: Option<Box<Finished>>,
    pub given: Given,
}

/// What the user has said already, and so is never advised to say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    pub input_name: bool,
    pub path: bool,
    pub in_place: bool,
}

#[derive(Debug)]
pub enum Reason {
    Fault(Fault),
    /// It misses a file, a module or an argument, or does not compile.
    NeverStarted,
    BuildFailed,
    SameAnswers,
    /// Its source names a file, and it fails without having opened any game.
    NeverOpened,
    /// Some of its game is pasted into this source, which the command does not read.
    CompiledIn(PathBuf),
    AbsolutePath(PathBuf),
    /// It does not start in the few files that are copied of the huge project at this root.
    TooLarge(PathBuf),
    /// It does not start in a copy of the project at this root, and may need files from outside it.
    FailsInCopy(PathBuf),
    /// It opens this file, which dauber made up, but is never right with a game there.
    UnsureOfFile(PathBuf),
    /// It insists on the answers to the user's own input.
    AssertsOwnAnswers,
    Unclear(Unclear),
}

impl Reason {
    /// Whether the program stopped, or printed its usual numbers, without having read a game.
    pub fn is_a_failure_to_start(&self) -> bool {
        matches!(self, Self::NeverStarted | Self::NeverOpened | Self::SameAnswers)
    }
}

impl Refusal {
    pub fn new(reason: Reason, run: &Finished) -> Self {
        let reason = if run.is_of_build { Reason::BuildFailed } else { reason };
        Self { reason, run: Some(Box::new(run.clone())), given: Given::default() }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { reason: Reason::Fault(fault), run: None, given: Given::default() }
    }
}
