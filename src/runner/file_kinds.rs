//! The files of a project that cannot be a solver's input, going by their names.

use std::path::Path;

use crate::text::is_among;

/// The extensions of source code, and of what is built from it.
const CODE: &str = "adb ads apl asm awk bas bash bat bqn c cbl cc cfg class clj cljc cljs cmake cmd cob coffee cpp cr cs \
    csproj csx cxx d dart dll el elm erl ex exe exs f f90 factor fish fnl fs fsproj fsx gd gleam go gradle groovy h ha \
    hh hpp hrl hs hx ijs ini ipynb janet jar java jl js json jsx kt kts lean lhs lisp livemd lock lua m mjs cjs mk ml \
    mli mod mojo nb nim nix node o odin pas php pl pm pony pp ps1 purs py pyc pyi qmd r raku rb re res rkt rmd roc rs s \
    sbt sc scala scm sh sln sml so sql ss st swift tcl toml ts tsx ua v vb vim vue wat wl xml yaml yml zig zsh";

/// Pictures, keys and scratch files.
const ATTACHMENTS: &str = "css gif ico jpeg jpg key log mp4 partial pdf pem png svg webp zip";

/// The names of what people write beside an input.
const NOTES: &str =
    "answer answers description expected instructions notes output results solution solutions";

pub fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_among(CODE, extension))
}

/// Whether it is something that people keep beside an input, such as notes or a picture.
pub fn is_attachment(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_among(ATTACHMENTS, extension))
        || path.file_stem().is_some_and(|stem| is_among(NOTES, stem))
}
