//! The games that there are, and which one a file holds.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource::CommandLine;
use clap::{Arg, ArgMatches, ValueEnum};

use crate::batch::triage::Content;
use crate::game::Layout;
use crate::input::archive::Format;
use crate::input::{WHOLE_TEXT_BYTES, open_start};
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

/// Whether a file must not be replaced by an output: it is a game, half of one, an input that has
/// gone wrong, or an archive. A compressed file is judged by what is in it.
pub fn is_input(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    match open_start(path) {
        Ok((start, _)) => match Content::of(&start) {
            Content::Blank => false,
            // The last part of a split zip has no mark at its start, but neither is it text.
            Content::Other => Format::of_file(path, &start).is_some() && start.contains(&0),
            _ => true,
        },
        // It is a damaged archive, or nobody knows what.
        Err(_) => true,
    }
}

pub fn sniff(path: &Path) -> Option<Content> {
    Content::of_file(path, WHOLE_TEXT_BYTES)
}
