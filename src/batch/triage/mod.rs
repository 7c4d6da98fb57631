//! Which files are errors. A file that a solver has refused is put in a class by what it holds
//! (`content`). If that leaves its status open, the files around it in the run decide (`peers`).

mod content;
mod peers;

use std::path::Path;

pub use content::{Content, GLANCE_BYTES};
pub use peers::{Peer, Peers};

use super::inputs::Input;
use super::inputs::archive::{self, Format};
use super::inputs::names::{has_input_extension, may_be_input};
use crate::bingo::halves;
use crate::cause::Cause;
use crate::encoding::ascii_compatible;
use crate::fault::{Fault, FaultKind};
use crate::game::WHOLE_TEXT_BYTES;
use crate::text::{HAS_NUL_BYTES, place};

/// What a file is, going by its content and its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A game, sound or damaged.
    Game,
    /// It may have been meant as a game, or as anything else. An empty file is one.
    Unclear { has_input_extension: bool },
    /// Source code, prose, or another puzzle.
    SomethingElse,
    /// Its bytes could not be had.
    Unreadable,
}

impl Class {
    /// Whether a refused file of this class is an error, whatever files are around it.
    pub fn is_surely_an_error(self) -> bool {
        matches!(self, Self::Game | Self::Unreadable)
    }
}

/// Puts a file that the solver of `game` has refused in its class, and says more exactly what is
/// wrong with it. `start` is its first MiB.
pub fn classify(input: &Input, start: &[u8], fault: Fault, game: &str) -> (Class, Fault) {
    let path = &input.path;
    let unclear = Class::Unclear { has_input_extension: has_input_extension(path) };
    if fault.kind() == FaultKind::Unreadable {
        let class = if fault.code() == Cause::BrokenLink { unclear } else { Class::Unreadable };
        return (class, fault);
    }
    let damaged_game = if may_be_input(without_gz(path)) { Class::Game } else { unclear };
    if !fault.is_not_a_game() {
        let is_much_of_a_game = game != "bingo"
            || halves::has_whole_board(&ascii_compatible(start))
            || lies_beyond(start, &fault);
        return (if is_much_of_a_game { damaged_game } else { unclear }, fault);
    }

    let content = Content::of(start);
    let class = match content {
        Content::Bingo | Content::Cards if content.game() == Some(game) => damaged_game,
        Content::Utf16WithoutBom(own) if own == game => damaged_game,
        Content::OnlyDraws | Content::OnlyBoards if game == "bingo" => unclear,
        Content::Blank | Content::Locked(_) | Content::Archive(_) => unclear,
        _ => Class::SomethingElse,
    };
    if matches!(content, Content::Archive(_)) && input.archive.is_some() {
        let cause = "an archive in an archive, which is not opened; unpack the outer one first";
        return (class, Fault::not_a_game(cause).with_code(Cause::Archive));
    }
    (class, refine(fault, content, game))
}

/// Says what a file is, where the parser of `game` could say only that it is not that.
pub fn refine(fault: Fault, content: Content, game: &str) -> Fault {
    if !fault.is_not_a_game() {
        return fault;
    }
    match content {
        Content::Bingo if game == "bingo" => {
            let cause = "it has boards, but what is above them is no list of draws; put the draws on \
                         the first line, with commas";
            Fault::invalid(cause).with_code(Cause::BadDraws)
        }
        Content::Bingo => Fault::new(FaultKind::OtherGame("bingo"), "a game of bingo"),
        Content::Cards => Fault::new(FaultKind::OtherGame("cards"), "a game of cards"),
        Content::Utf16WithoutBom(own) if own == game => {
            Fault::invalid(HAS_NUL_BYTES).with_code(Cause::BadEncoding)
        }
        Content::OnlyBoards if game == "bingo" => {
            Fault::new(FaultKind::OnlyBoards, "bingo boards with no draws at the top")
        }
        Content::OnlyDraws if game == "bingo" => {
            Fault::new(FaultKind::OnlyDraws, "bingo draws with no boards")
        }
        Content::Archive(Format::Unread(format)) => archive::unread(format),
        Content::Archive(_) => Fault::new(FaultKind::Archive, "an archive, and not one game"),
        Content::Blank => Fault::invalid("it is empty").with_code(Cause::Empty),
        Content::Locked(lock) => Fault::invalid(lock.advice()).with_code(Cause::Locked),
        _ => fault,
    }
}

/// Whether the parser took all of a long file's start for a game, as it does a very long list of draws.
fn lies_beyond(start: &[u8], fault: &Fault) -> bool {
    let last_line = || place(start, start.len()).line;
    start.len() > WHOLE_TEXT_BYTES && fault.place().is_some_and(|place| place.line >= last_line())
}

/// The name that a compressed file has once it is unpacked.
fn without_gz(path: &Path) -> &Path {
    match path.file_stem() {
        Some(stem) if path.extension().is_some_and(|extension| extension == "gz") => {
            Path::new(stem)
        }
        _ => path,
    }
}
