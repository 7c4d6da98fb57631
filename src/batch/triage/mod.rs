//! What to say of a file that a solver has refused: an input that went wrong, or something else altogether.
//!
//! `sniff` tells what the file holds, `names` what its name suggests, `calendar` which day its path
//! is for, and `neighbours` what lies beside it.

mod calendar;
pub mod names;
mod neighbours;
mod sniff;

use std::path::{Path, PathBuf};

use calendar::Owner;
pub use neighbours::Neighbours;
pub use sniff::{Content, Lock};

use super::inputs::{Body, Input, Origin};
use crate::cause::Cause;
use crate::fault::{Fault, FaultKind};
use crate::game::Date;

/// So much of a neighbouring file shows whether it is a game.
pub const GLANCE_BYTES: usize = 4096;

/// An input that has given a fault, sniffed.
pub struct Refused<'a> {
    input: &'a Input,
    content: Content,
    is_script: bool,
    /// The date of the puzzle that was asked for.
    date: Date,
}

type Rule = fn(&Refused) -> bool;

/// Why a damaged file that a walk has found may be no concern of this puzzle. The first rule that
/// fits decides, and one with no reason keeps the file an error.
const EXCUSES: [(Rule, Option<&str>); 6] = [
    (|file| file.is_script || names::is_code(&file.input.path), Some("it is source code")),
    (|file| names::is_project_file(&file.input.path), Some("it is a project file")),
    (|file| file.content.is_much_of_a_game(), None),
    (|file| names::is_attachment(&file.input.path), Some("its name is not an input's")),
    (|file| is_another_puzzles(file.input, file.date), Some("its path is another puzzle's")),
    (|file| file.is_a_stand_in(), Some("nothing is in it, and its name is not an input's")),
];

impl<'a> Refused<'a> {
    /// `start` is as much of the input as could be read.
    pub fn new(input: &'a Input, start: &[u8], date: Date) -> Self {
        let content =
            if matches!(input.body, Body::Failed(_)) { Content::Other } else { Content::of(start) };
        Self { input, content, is_script: start.starts_with(b"#!"), date }
    }

    /// The fault of an input that is known to be meant as a game.
    pub fn blame(&self, fault: Fault) -> Fault {
        match self.content {
            Content::Archive if fault.is_not_a_game() && self.input.archive.is_some() => {
                Fault::not_a_game("an archive in an archive, which is not opened")
            }
            content => refine(fault, &self.input.path, content),
        }
    }

    /// An empty `test.txt`, or a broken link `lib64`, but not an empty `ann` or a broken `input`.
    fn is_a_stand_in(&self) -> bool {
        let path = &self.input.path;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_plain_name = path.extension().is_none()
            && !["in", "day", "data"].iter().any(|start| name.starts_with(start))
            && name.starts_with(char::is_alphabetic);
        let is_broken_link = path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists);
        self.content == Content::Blank
            && (names::is_example(path)
                && (is_broken_link || path.exists() || self.input.archive.is_some())
                || is_broken_link && (is_plain_name || !names::may_be_input(path)))
    }

    /// The fault of any other input, which may be that it is not this puzzle's.
    pub fn blame_or_excuse(&self, fault: Fault) -> Fault {
        let fault = self.blame(fault);
        // Damage to any member shows that the archive is not what was packed.
        let is_damage = self.input.archive.is_some() && fault.kind() == FaultKind::Unreadable;
        if fault.is_not_a_game() || self.input.origin == Origin::Named || is_damage {
            return fault;
        }
        let excuse = EXCUSES.iter().find(|(fits, _)| fits(self)).and_then(|(_, reason)| *reason);
        excuse.map_or(fault, |reason| Fault::not_a_game(format!("not a game: {reason}")))
    }
}

/// Says what a file is, where a parser could say only that it is not its game.
pub fn refine(fault: Fault, path: &Path, content: Content) -> Fault {
    match (content, content.game()) {
        _ if !fault.is_not_a_game() => fault,
        (_, Some(game)) => Fault::new(FaultKind::OtherGame(game), format!("a game of {game}")),
        (Content::OnlyBoards, _) => Fault::new(FaultKind::OnlyBoards, "bingo boards with no draws"),
        (Content::OnlyDraws, _) => Fault::new(FaultKind::OnlyDraws, "bingo draws with no boards"),
        (Content::Archive, _) => Fault::new(FaultKind::Archive, "an archive, and not one game"),
        (Content::Blank, _) if names::may_be_input(path) => {
            Fault::invalid("it is empty").with_code(Cause::Empty)
        }
        (Content::Blank, _) => Fault::not_a_game("not a game: it is empty"),
        (Content::Locked(lock), _) => how_to_unlock(lock)
            .map_or(fault, |cause| Fault::invalid(cause).with_code(Cause::Locked)),
        _ => fault,
    }
}

/// `None` if such a file is as likely to stand for something that is no input.
fn how_to_unlock(lock: Lock) -> Option<&'static str> {
    match lock {
        Lock::GitCrypt => Some("it is encrypted with git-crypt; run `git-crypt unlock` first"),
        Lock::NotLoggedIn => Some(
            "it is the site's \"please log in\" reply; download it again with a valid session cookie",
        ),
        Lock::TooEarly => {
            Some("it is the site's reply for a puzzle that was still locked; download it again")
        }
        Lock::GitLfs => None,
    }
}

/// Whether an input's path, below the folder that was walked, is for another day or year.
pub fn is_another_puzzles(input: &Input, date: Date) -> bool {
    let below = String::from_utf8_lossy(input.below_root());
    let (digits, is_weak) = match calendar::owner(&below, date) {
        Owner::MaybeThisPuzzle => return false,
        Owner::AnotherPuzzle => return true,
        Owner::IfNumberIsDay { digits, is_weak } => (digits, is_weak),
    };
    let Some(root) = input.path.to_str().and_then(|path| path.strip_suffix(&*below)) else {
        return !is_weak;
    };
    let with_number = |number: u32| {
        let (before, after) = (&below[..digits.start], &below[digits.end..]);
        [1, 2].map(|width| PathBuf::from(format!("{root}{before}{number:0width$}{after}")))
    };
    // Where `1.txt` or `7.txt` is a game, the numbers count games and not days.
    let mut others = (0..=25).filter(|&number| number != date.day).flat_map(with_number);
    let neighbours = Neighbours::of(input);
    let counts_games = others.any(|other| other != input.path && neighbours.has_game_at(&other));
    !counts_games && (!is_weak || with_number(date.day).iter().any(|own| neighbours.has(own)))
}
