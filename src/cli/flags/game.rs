//! The games that there are, and which one a file holds.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource::CommandLine;
use clap::{Arg, ArgMatches, ValueEnum};

use crate::batch::triage::Content;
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
        ["bingo", "cards"][self as usize]
    }

    /// The flags of its shape, which a sweep can vary.
    pub fn settings(self) -> [&'static str; 3] {
        [["boards", "size", "numbers"], ["players", "hand", "decks"]][self as usize]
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

    /// The flags that were given and are for one game only, which are those under its heading in the help.
    pub fn flags_given(command: &clap::Command, matches: &ArgMatches) -> Vec<(Self, String)> {
        let is_given =
            |flag: &&Arg| matches.value_source(flag.get_id().as_str()) == Some(CommandLine);
        let of_a_game = |flag: &Arg| {
            let game = Self::from_str(flag.get_help_heading()?, true).ok()?;
            Some((game, flag.get_long()?.to_owned()))
        };
        command.get_arguments().filter(is_given).filter_map(of_a_game).collect()
    }
}

/// Whether a file is a game, half of one, or an input that has gone wrong, and so must not be replaced.
pub fn is_input(path: &Path) -> bool {
    !matches!(sniff(path), None | Some(Content::Blank | Content::Archive(_) | Content::Other))
}

pub fn sniff(path: &Path) -> Option<Content> {
    Content::of_file(path, WHOLE_TEXT_BYTES)
}
