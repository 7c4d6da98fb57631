//! The flags that say which games a solver is tested on, and how it is run.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use super::series::SeriesFlags;
use crate::batch::input::{name_of, open, read_to_hold};
use crate::batch::walk::{Input, Origin, Selection};
use crate::batch::{foreign, triage};
use crate::fault::{Fault, unreadable};
use crate::game::{Puzzle, WHOLE_TEXT_BYTES};
use crate::output::error::{self, CommandError};
use crate::program::project::Project;
use crate::stress::Form;

#[derive(clap::Args)]
pub struct TrialFlags {
    /// Test on these files or folders, in place of generated games, or before them if --games is given
    #[arg(long, value_name = "PATH")]
    pub inputs: Vec<PathBuf>,
    /// Write generated games this way; may be repeated
    #[arg(long, value_name = "FORM")]
    form: Vec<FormName>,
    /// The project to copy [default: the enclosing git repository, else the current folder]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// The time for one game, such as 10s or 500ms
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    pub timeout: Duration,
    /// Judge the answers whatever the exit code
    #[arg(long)]
    pub ignore_exit: bool,
    #[command(flatten)]
    pub series: SeriesFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormName {
    /// With the line ends of Windows
    Crlf,
    /// With a byte-order mark
    Bom,
    /// With no line end after the last row
    NoFinalNewline,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let seconds = [("ms", 0.001), ("s", 1.0), ("", 1.0), ("m", 60.0)]
        .into_iter()
        .find(|&(name, _)| name == unit);
    let time = seconds.and_then(|(_, seconds)| {
        Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * seconds).ok()
    });
    time.filter(|time| !time.is_zero()).ok_or("give a time above zero, such as 10s or 500ms")
}

impl TrialFlags {
    pub fn form(&self) -> Form {
        Form {
            has_crlf: self.form.contains(&FormName::Crlf),
            has_bom: self.form.contains(&FormName::Bom),
            lacks_final_newline: self.form.contains(&FormName::NoFinalNewline),
        }
    }

    /// How many games to generate, out of the `usual` number.
    pub fn generated(&self, usual: u64) -> u64 {
        if self.inputs.is_empty() || self.series.games.is_some() { usual } else { 0 }
    }

    /// The project of a command that runs in `folder`.
    pub fn project(&self, folder: &Path) -> Result<Project, CommandError> {
        let real = |folder: &Path| match fs::canonicalize(folder) {
            Ok(real) if real.is_dir() => Ok(real),
            Ok(_) => Err(CommandError::Usage(format!("{} is not a folder", name_of(folder)))),
            Err(error) => Err(unreadable(error).within(name_of(folder)).into()),
        };
        Ok(Project::new(real(folder)?, self.root.as_deref().map(real).transpose()?))
    }

    /// The name and the text of each game that `--inputs` finds.
    pub fn read_inputs<P: Puzzle>(&self) -> Result<Vec<(String, Vec<u8>)>, CommandError> {
        let mut games = Vec::new();
        for input in Selection::new(self.inputs.clone()).walk() {
            match (read_game::<P>(&input), input.origin) {
                (Ok(text), _) => games.push((name_of(&input.path), text)),
                (Err(fault), Origin::Walked) if fault.is_not_a_game() => {}
                (_, Origin::Unlisted(fault)) | (Err(fault), _) => {
                    return Err(CommandError::Usage(error::in_file(&fault, &name_of(&input.path))));
                }
            }
        }
        if games.is_empty() && self.generated(1) == 0 {
            return Err(CommandError::Usage(
                "--inputs finds no game; check the paths and --game".to_owned(),
            ));
        }
        Ok(games)
    }
}

fn read_game<P: Puzzle>(input: &Input) -> Result<Vec<u8>, Fault> {
    let mut start = Vec::new();
    let rest = open(&input.path).and_then(|mut rest| {
        rest.by_ref().take(WHOLE_TEXT_BYTES as u64).read_to_end(&mut start).map(|_| rest)
    });
    let text = rest.map_err(unreadable).and_then(|rest| {
        // A long file that is no game at all is not blamed for its length.
        read_to_hold(start.chain(rest))
            .map_err(|fault| P::parse(&start).err().filter(Fault::is_not_a_game).unwrap_or(fault))
    });
    text.and_then(|text| P::parse(&text).map(|_| text)).map_err(|fault| {
        let fault = triage::refine(fault, &input.path, &start);
        foreign::excuse(&fault, input, &start, P::DATE).unwrap_or(fault)
    })
}
