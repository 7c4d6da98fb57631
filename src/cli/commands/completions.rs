//! `dauber completions`.

use clap_complete::Shell;

use super::Exit;
use crate::output::{CommandError, Inputs, Output};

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
    pub fn run(&self, mut dauber: clap::Command) -> Result<Exit, CommandError> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut dauber, "dauber", &mut script);
        Output::open(None, &Inputs::NONE)?.write(&script)?;
        Ok(Exit::Success)
    }
}
