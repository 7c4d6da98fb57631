//! The games that there are, and which one a file holds.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::batch::triage::Content;
use crate::cli::output::CommandError;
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

    /// The game that some content is, sound or broken.
    pub fn of(content: Content) -> Option<Self> {
        Self::from_str(content.game()?, false).ok()
    }

    /// Cards if only files are named, and all the games among them are that. Otherwise bingo.
    pub fn of_files(paths: &[PathBuf]) -> Self {
        let mut game = Self::Bingo;
        for path in paths {
            match sniff(path).map(Self::of) {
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
    !matches!(sniff(path), None | Some(Content::Blank | Content::Other))
}

pub fn sniff(path: &Path) -> Option<Content> {
    Content::of_file(path, WHOLE_TEXT_BYTES)
}
