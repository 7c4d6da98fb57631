//! The most memory that a program takes, which is not measured here.

use std::path::Path;
use std::process::{Command, ExitCode};

pub fn measured(command: Command, _: &Path) -> Command {
    command
}

pub fn serve() -> Option<ExitCode> {
    None
}
