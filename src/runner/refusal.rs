//! Why a program cannot be tested. It is not blamed for any of these.

use std::path::PathBuf;

use super::answers::Unclear;
use super::project::Project;
use crate::fault::Fault;
use crate::stress::solver::Run;

#[derive(Debug)]
pub struct Refusal {
    pub reason: Reason,
    /// The run that shows it.
    pub run: Option<Box<Run>>,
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
    BuildFailed,
    /// No feed gets a game to it.
    NoGame(Obstacle),
    /// It insists on the answers to the user's own input.
    AssertsOwnAnswers,
    Unclear(Unclear),
}

/// What seems to keep a game from a program, and so what the user is advised to do.
#[derive(Debug)]
pub enum Obstacle {
    /// It misses a module, or does not compile.
    OwnError,
    /// It misses a file or an argument.
    NoInput,
    SameAnswers,
    AbsolutePath(PathBuf),
    /// It may need files that are not in the copy of the project at this root.
    Copy {
        root: PathBuf,
        is_too_large: bool,
    },
    /// Some of its game is pasted into this source, which the command does not read.
    CompiledIn(PathBuf),
    /// It opens this file, which dauber made up, but is never right with a game there.
    UnsureOfFile(PathBuf),
}

impl Obstacle {
    pub fn in_copy(project: &Project) -> Self {
        Self::Copy { root: project.root.clone(), is_too_large: project.is_too_large }
    }
}

impl Refusal {
    pub fn new(reason: Reason, run: &Run) -> Self {
        let reason = if run.output.is_of_build { Reason::BuildFailed } else { reason };
        Self { reason, run: Some(Box::new(run.clone())), given: Given::default() }
    }

    pub fn no_game(obstacle: Obstacle, run: &Run) -> Self {
        Self::new(Reason::NoGame(obstacle), run)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { reason: Reason::Fault(fault), run: None, given: Given::default() }
    }
}
