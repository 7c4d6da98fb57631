//! Files in a repository that fail as games only because they were never meant as one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::calendar::{self, Owner};
use crate::batch::inputs::{Input, Origin};
use crate::batch::triage;
use crate::bingo::halves;
use crate::encoding::ascii_compatible;
use crate::fault::Fault;
use crate::game::Date;
use crate::text::is_among;

/// The extensions of source code, and of what is built from it.
const CODE: &str = "adb ads apl asm awk bas bash bat bqn c cbl cc cfg class clj cljc cljs cmake cmd cob coffee cpp cr cs \
    csproj csx cxx d dart dll el elm erl ex exe exs f f90 factor fish fnl fs fsproj fsx gd gleam go gradle groovy h ha \
    hh hpp hrl hs hx ijs ini ipynb janet jar java jl js json jsx kt kts lean lhs lisp livemd lock lua m mjs cjs mk ml \
    mli mod mojo nb nim nix node o odin pas php pl pm pony pp ps1 purs py pyc pyi qmd r raku rb re res rkt rmd roc rs s \
    sbt sc scala scm sh sln sml so sql ss st swift tcl toml ts tsx ua v vb vim vue wat wl xml yaml yml zig zsh";

/// Pictures, keys and scratch files, and the reports that other shards are writing.
const ATTACHMENTS: &str = "css gif ico jpeg jpg key log mp4 partial pdf pem png svg webp zip";

/// The names, with any extension, of the files that every project has.
const PROJECT_FILES: &str = "authors brewfile build changelog cmakelists codeowners contributing copying dockerfile \
    dune dune-project gemfile gnumakefile justfile licence license makefile notice pipfile procfile rakefile readme \
    requirements todo unlicense workspace";

/// And the names of what people write beside an input.
const NOTES: &str =
    "answer answers description expected instructions notes output results solution solutions";

pub fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_among(CODE, extension))
}

/// If a walk found a file that is no sound game, and it is not the puzzle's of this date, what to
/// say of it instead of the `fault`. `start` is as much of it as could be read.
pub fn excuse(fault: &Fault, input: &Input, start: &[u8], date: Date) -> Option<Fault> {
    if fault.is_not_a_game() || !matches!(input.origin, Origin::Walked) {
        return None;
    }
    let path = &input.path;
    let is_named = |list| path.file_stem().is_some_and(|stem| is_among(list, stem));
    let is_attachment = path.extension().is_some_and(|extension| is_among(ATTACHMENTS, extension));
    let reason = if is_code(path) || start.starts_with(b"#!") {
        "it is source code"
    } else if is_named(PROJECT_FILES) {
        "it is a project file"
    } else if is_much_of_a_game(start) {
        return None;
    } else if is_attachment || is_named(NOTES) {
        "its name is not an input's"
    } else if is_another_puzzles(input, date) {
        "its path is another puzzle's"
    } else {
        return None;
    };
    Some(Fault::not_a_game(format!("not a game: {reason}")))
}

/// Whether a text has a seating picture, or draws and a whole board, as no other puzzle's has.
fn is_much_of_a_game(start: &[u8]) -> bool {
    triage::recognise(start)
        .is_some_and(|game| game != "bingo" || halves::has_whole_board(&ascii_compatible(start)))
}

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
        [1, 2].map(|width| format!("{root}{before}{number:0width$}{after}"))
    };
    // Where `1.txt` or `7.txt` is a game, the numbers count games and not days.
    let others = (0..=25).filter(|&number| number != date.day).flat_map(with_number);
    let counts_games = others
        .filter(|other| Path::new(other) != input.path)
        .any(|other| holds_a_game(other.as_ref()));
    !counts_games && (!is_weak || with_number(date.day).iter().any(|own| Path::new(own).exists()))
}

pub fn holds_a_game(path: &Path) -> bool {
    const ENOUGH: u64 = 4096;
    let mut start = Vec::new();
    !is_code(path)
        && path.is_file()
        && File::open(path).and_then(|file| file.take(ENOUGH).read_to_end(&mut start)).is_ok()
        && is_much_of_a_game(&start)
}
