//! `dauber completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit};
use crate::output::error::CommandError;
use crate::output::file::{Inputs, Output};

/// Print a script of shell completions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(dauber completions bash)
  dauber completions fish > ~/.config/fish/completions/dauber.fish")]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

impl Args {
    pub fn run(&self) -> Result<Exit, CommandError> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "dauber", &mut script);
        Output::open(None, &Inputs::NONE)?.write(&script)?;
        Ok(Exit::Success)
    }
}
