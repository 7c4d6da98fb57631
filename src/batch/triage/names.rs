//! What the name of a file suggests that it is.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{is_among, regex};

/// The extensions, besides none and a number, that people give to inputs.
const INPUTS: &str = "csv dat data in inp input text tsv txt";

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

/// False if the extension shows that a file is something else.
pub fn may_be_input(path: &Path) -> bool {
    path.extension().is_none_or(|extension| {
        extension.as_encoded_bytes().iter().all(u8::is_ascii_digit) || is_among(INPUTS, extension)
    })
}

pub fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_among(CODE, extension))
}

pub fn is_project_file(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| is_among(PROJECT_FILES, stem))
}

/// Whether it is something that people keep beside an input, such as notes or a picture.
pub fn is_attachment(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_among(ATTACHMENTS, extension))
        || path.file_stem().is_some_and(|stem| is_among(NOTES, stem))
}

/// Whether the last name of a path is one that people give to the puzzle's example.
pub fn is_example(path: &Path) -> bool {
    static EXAMPLE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)test|[sx]ample|demo|small|^(?:input)?ex$"));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        EXAMPLE.is_match(word) && !is_among("contest fastest greatest latest shortest", word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_known_by_a_word_of_its_name() {
        let examples =
            |names: &str| names.split(' ').filter(|name| is_example(name.as_ref())).count();
        assert_eq!(examples("test.txt day4_ex.txt ex1 inputSample.in 04.small mytest a/demo"), 7);
        assert_eq!(examples("input.txt latest.txt index.txt hex4 tests/day4.txt"), 0);
    }
}
