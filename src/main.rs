//! The `dauber` command.

use std::process::ExitCode;

use clap::Parser;
use dauber::cli::Cli;

fn main() -> ExitCode {
    Cli::parse().run().into()
}
