//! The games that there are, and which one a file holds.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::batch::triage;
use crate::cli::output::error::CommandError;
use crate::fault::{Fault, FaultKind};
use crate::game::{Layout, WHOLE_TEXT_BYTES};
use crate::{bingo, cards};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum GameName {
    #[default]
    Bingo,
    Cards,
}

impl GameName {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bingo => "bingo",
            Self::Cards => "cards",
        }
    }

    pub fn layouts(self) -> &'static [&'static Layout] {
        match self {
            Self::Bingo => &[&bingo::rows::PER_GAME, &bingo::rows::PER_BOARD],
            Self::Cards => &[&cards::solver::LAYOUT],
        }
    }

    /// The game that these bytes start, sound or broken.
    pub fn of_bytes(bytes: &[u8]) -> Option<Self> {
        Self::from_str(triage::recognise(bytes)?, false).ok()
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::of_bytes(&start_of(path)?)
    }

    /// Cards if only files are named, and all the games among them are that. Otherwise bingo.
    pub fn of_files(paths: &[PathBuf]) -> Self {
        let mut game = Self::Bingo;
        for path in paths {
            match start_of(path).map(|start| Self::of_bytes(&start)) {
                Some(Some(Self::Cards)) => game = Self::Cards,
                Some(Some(Self::Bingo)) => return Self::Bingo,
                None if path.is_dir() => return Self::Bingo,
                _ => {}
            }
        }
        game
    }

    /// Refuses any of this game's flags that is given while another game is `chosen`.
    pub fn owns(self, chosen: Self, flags: &[(&str, bool)]) -> Result<(), CommandError> {
        match flags.iter().find(|&&(_, is_given)| is_given && chosen != self) {
            Some((flag, _)) => {
                let (own, chosen) = (self.name(), chosen.name());
                Err(CommandError::Usage(format!(
                    "{flag} is for {own}, but the game is {chosen}; drop it, or use --game {own}"
                )))
            }
            None => Ok(()),
        }
    }
}

/// Whether a file is a game, half of one, or an input that has gone wrong, and so must not be replaced.
pub fn is_input(path: &Path) -> bool {
    start_of(path).filter(|start| !start.trim_ascii().is_empty()).is_some_and(|start| {
        let otherwise = triage::refine(Fault::not_a_game(""), path, &start);
        otherwise.kind() != FaultKind::NotAGame
    })
}

/// The start of a regular file. Anything else could not be read twice.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    fs::metadata(path).ok().filter(|metadata| metadata.is_file() && path != Path::new("-"))?;
    File::open(path).ok()?.take(WHOLE_TEXT_BYTES as u64).read_to_end(&mut start).ok()?;
    Some(start)
}
