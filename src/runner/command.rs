//! The user's command: what its words name, and how to write it for a shell.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::project::is_one_of;
use crate::fault::{Fault, FaultKind};
use crate::sort::sort;
use crate::system::programs::{SHELL, is_out_of_files, quote};

const PLACEHOLDER: &str = "{}";

/// The time for a build, and for the first run of a command that has a build tool.
pub const BUILD_TIME: Duration = Duration::from_secs(300);

/// Programs that may compile before they run.
const BUILD_TOOLS: &str = "ant bazel c++ cabal cargo cc clang clang++ cmake crystal dart dotnet dune g++ gcc \
    ghc gleam go gradle gradlew javac just kotlinc lein make mix mvn mvnw nim rebar3 runghc rustc sbt scala scala-cli \
    stack swift tsc zig";

/// Programs that would download what is missing from `node_modules` or `.venv`.
const PACKAGE_RUNNERS: &str = "bun bunx deno npm npx pdm pipenv pnpm poetry rye uv yarn";

#[derive(Clone)]
pub struct CommandLine {
    /// The program and its arguments. There is at least one.
    pub words: Vec<OsString>,
}

impl CommandLine {
    /// A line for the system's shell.
    pub fn in_shell(line: &str) -> Self {
        Self { words: SHELL.iter().chain([&line]).map(Into::into).collect() }
    }

    pub fn takes_path(&self) -> bool {
        self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    /// The words, with a game's path in place of each `{}`.
    pub fn with_path(&self, game: &Path) -> Vec<OsString> {
        let fill_in = |word: &OsString| match word.to_str() {
            Some(text) => {
                text.split(PLACEHOLDER).map(OsStr::new).collect::<Vec<_>>().join(game.as_os_str())
            }
            None => word.clone(),
        };
        self.words.iter().map(fill_in).collect()
    }

    /// All that could be a path: each word, and each piece of a class path, a `--flag=value` or a script.
    pub fn paths(&self) -> Vec<PathBuf> {
        // A bare program name is looked up on the PATH, whatever the folder.
        let is_bare = Path::new(&self.words[0]).components().count() == 1;
        let words = &self.words[usize::from(is_bare)..];
        let pieces = words.iter().filter_map(|word| word.to_str()).flat_map(pieces);
        let mut paths: Vec<PathBuf> =
            words.iter().map(Into::into).chain(pieces.map(Into::into)).collect();
        sort(&mut paths);
        paths.dedup();
        paths
    }

    /// The words that may name a part. The folders above a script do not.
    pub fn names(&self) -> String {
        let name = |word: &OsString| {
            let path = Path::new(word);
            let skipped =
                if path.is_absolute() { path.iter().count().saturating_sub(2) } else { 0 };
            path.iter().skip(skipped).collect::<PathBuf>().to_string_lossy().into_owned()
        };
        // Nor does the text of a script, which may well print a label.
        let names = self.words.iter().map(name).filter(|name| name.split_whitespace().count() <= 2);
        names.collect::<Vec<_>>().join(" ")
    }

    pub fn may_build(&self) -> bool {
        self.build_tool().is_some()
    }

    pub fn build_tool(&self) -> Option<&'static str> {
        let is_source = |path: &PathBuf| path.extension().is_some_and(|end| end == "java");
        let tool = BUILD_TOOLS.split(' ').find(|tool| self.uses_any(tool));
        tool.or_else(|| self.paths().iter().any(is_source).then_some("javac"))
    }

    pub fn runs_packages(&self) -> bool {
        let is_package = |path: &PathBuf| path.iter().any(|folder| folder == "node_modules");
        self.uses_any(PACKAGE_RUNNERS) || self.paths().iter().any(is_package)
    }

    pub fn uses_any(&self, programs: &str) -> bool {
        let mut pieces = self.words.iter().filter_map(|word| word.to_str()).flat_map(pieces);
        pieces.any(|piece| {
            let path = Path::new(piece);
            if is_one_of(path.extension(), "exe cmd bat") {
                is_one_of(path.file_stem(), programs)
            } else {
                programs.split(' ').any(|program| path.ends_with(program))
            }
        })
    }

    /// Why it did not start in `folder`, and what to type instead.
    pub fn cannot_start(&self, error: io::Error, folder: &Path) -> Fault {
        let program = self.words[0].to_string_lossy();
        let is_variable = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let hint = match error.kind() {
            io::ErrorKind::NotFound
                if program.split_once('=').is_some_and(|(name, _)| is_variable(name)) =>
            {
                "no shell is used, so put `env` before it"
            }
            io::ErrorKind::NotFound if program.contains(' ') => {
                "no shell is used, so leave the command unquoted"
            }
            io::ErrorKind::NotFound
                if folder.join(&*program).is_file() && program.contains('/') =>
            {
                "the interpreter on its first line is missing, or that line ends in CRLF"
            }
            io::ErrorKind::NotFound if folder.join(&*program).is_file() => {
                "write it with ./ or after its interpreter"
            }
            io::ErrorKind::NotFound => "check its name, and that it is on the PATH",
            io::ErrorKind::PermissionDenied => "make it executable, or put its interpreter first",
            io::ErrorKind::ExecutableFileBusy => "wait until it has been written",
            _ if is_exhaustion(&error) => "use fewer --jobs, or raise the limit with ulimit",
            _ => "if it is a script, put its interpreter first",
        };
        Fault::new(FaultKind::CannotRun, format!("cannot start `{program}`: {error}; {hint}"))
            .caused_by(error)
    }
}

/// Whether the system has run out of files, processes or memory.
fn is_exhaustion(error: &io::Error) -> bool {
    is_out_of_files(error)
        || matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

fn pieces(word: &str) -> impl Iterator<Item = &str> {
    word.split(is_between_paths).filter(|piece| !piece.is_empty())
}

pub fn is_between_paths(c: char) -> bool {
    c.is_whitespace() || "=:;,&|<>()\"'".contains(c)
}

/// Words as they are typed into the system's shell.
pub fn for_shell(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<String> {
    words.into_iter().map(|word| quote(word.as_ref())).collect()
}

/// A path that no program takes for a flag.
pub fn as_argument(path: &Path) -> PathBuf {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    }
}
