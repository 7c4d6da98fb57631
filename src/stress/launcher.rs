//! Hands a game to the user's command: as a path, on standard input, or under a fixed name.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{self, Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::process::{self, Run};
use crate::batch::interrupt::{OnInterrupt, uninterrupted};
use crate::batch::{Stop, name_of};

const PLACEHOLDER: &str = "{}";

pub struct Launcher {
    words: Vec<OsString>,
    input_name: Option<PathBuf>,
    pub timeout: Duration,
    folder: TempDir,
    _on_interrupt: OnInterrupt,
}

impl Launcher {
    pub fn new(
        words: Vec<OsString>,
        input_name: Option<PathBuf>,
        timeout: Duration,
    ) -> Result<Self, Stop> {
        if let Some(name) = &input_name {
            let mut below = name
                .components()
                .skip_while(|part| matches!(part, Component::CurDir | Component::ParentDir));
            if name.file_name().is_none() || !below.all(|part| matches!(part, Component::Normal(_)))
            {
                return Err(Stop::Failed(
                    "--input-name must be a relative path to a file, such as input.txt".to_owned(),
                ));
            }
        }
        let folder = tempfile::Builder::new().prefix("dauber-").tempdir().map_err(no_scratch)?;
        let path = folder.path().to_owned();
        let _on_interrupt = OnInterrupt::new(move || drop(fs::remove_dir_all(path)));
        Ok(Self { words, input_name, timeout, folder, _on_interrupt })
    }

    /// How the game reaches the command, in words.
    pub fn route(&self) -> String {
        match &self.input_name {
            Some(name) => format!("as {} in a fresh folder", name_of(name)),
            None if self.takes_path() => "as a path, in place of {}".to_owned(),
            None => "on standard input".to_owned(),
        }
    }

    pub fn run(&self, game: &[u8], is_unwanted: &dyn Fn() -> bool) -> Result<Run, Stop> {
        let (_folder, command) = uninterrupted(|| self.prepare(game)).map_err(no_scratch)?;
        process::run(command, self.timeout, is_unwanted).map_err(|error| {
            let program = self.words[0].to_string_lossy();
            let hint = match error.kind() {
                io::ErrorKind::NotFound if program.contains(' ') => {
                    "; no shell is used, so leave the command unquoted"
                }
                io::ErrorKind::NotFound if Path::new(&*program).is_file() => {
                    "; write it with ./ or after its interpreter"
                }
                io::ErrorKind::NotFound => "; check its name, and that it is on the PATH",
                _ => "; make it executable, or put its interpreter first",
            };
            Stop::Failed(format!("cannot start `{program}`: {error}{hint}"))
        })
    }

    /// A shell command that runs the solver on a saved game.
    pub fn recipe(&self, game: &Path) -> String {
        let line = |words: Vec<OsString>| {
            words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
        };
        let Some(name) = &self.input_name else {
            let input = if self.takes_path() {
                String::new()
            } else {
                format!(" < {}", quote(game.as_os_str()))
            };
            return line(self.words.iter().map(|word| fill_in(word, game)).collect()) + &input;
        };
        let words =
            self.words.iter().map(|word| fill_in(&self.anchored(word, |_| true), name)).collect();
        let (game, inside) = (
            quote(absolute(game).as_os_str()),
            quote(start_folder(Path::new("."), name).as_os_str()),
        );
        let (parent, name) = (
            quote(Path::new(".").join(name).with_file_name("").as_os_str()),
            quote(name.as_os_str()),
        );
        let nest = if parent == "./" {
            String::new()
        } else {
            format!("mkdir -p {inside} && cd {inside} && mkdir -p {parent} && ")
        };
        format!("(cd \"$(mktemp -d)\" && {nest}cp {game} {name} && {})", line(words))
    }

    fn takes_path(&self) -> bool {
        self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    fn prepare(&self, game: &[u8]) -> io::Result<(TempDir, Command)> {
        let folder = tempfile::tempdir_in(&self.folder)?;
        let name = self.input_name.as_deref().unwrap_or(Path::new("input.txt"));
        let inside = start_folder(folder.path(), name);
        let path = inside.join(name);
        fs::create_dir_all(&inside)?;
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(&path, game)?;

        let mut words = self.words.clone();
        if self.input_name.is_some() {
            // A script that is linked into the folder finds the game even if it looks beside itself.
            words[1..]
                .iter_mut()
                .for_each(|word| *word = self.anchored(word, |path| !link(path, &inside)));
            words[0] = self.anchored(&words[0], |path| path.components().count() > 1);
        }
        let mut command = Command::new(&words[0]);
        command.args(words[1..].iter().map(|word| fill_in(word, &path)));
        // A file, unlike a pipe, never waits for a solver that does not read it.
        command.stdin(if self.takes_path() { Stdio::null() } else { File::open(&path)?.into() });
        if self.input_name.is_some() {
            command.current_dir(inside);
        }
        Ok((folder, command))
    }

    /// A word that still works from another folder: the path that it is, or ends in after `=`,
    /// is made absolute if it exists, is not the game, and `must_change`.
    fn anchored(&self, word: &OsStr, must_change: impl Fn(&Path) -> bool) -> OsString {
        let (flag, path) = match word.to_str().and_then(|word| word.split_once('=')) {
            Some((flag, value)) if flag.starts_with('-') => (format!("{flag}="), Path::new(value)),
            _ => (String::new(), Path::new(word)),
        };
        let is_game = self.input_name.as_ref().is_some_and(|name| absolute(name) == absolute(path));
        if path.is_absolute() || !path.exists() || is_game || !must_change(path) {
            return word.to_owned();
        }
        [OsStr::new(&flag), absolute(path).as_os_str()].into_iter().collect()
    }
}

fn no_scratch(error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write to the temporary folder: {error}"))
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// A folder deep enough in `root` that a name like `../input.txt` stays within it.
fn start_folder(root: &Path, name: &Path) -> PathBuf {
    name.components()
        .filter(|part| *part == Component::ParentDir)
        .fold(root.to_owned(), |folder, _| folder.join("solver"))
}

/// Makes a file appear at the same relative path in `folder`, and says whether that worked.
#[cfg(unix)]
fn link(file: &Path, folder: &Path) -> bool {
    let (is_below, link) =
        (!file.components().any(|part| part == Component::ParentDir), folder.join(file));
    let make = || {
        fs::create_dir_all(link.with_file_name(""))
            .and_then(|()| std::os::unix::fs::symlink(absolute(file), &link))
    };
    is_below && file.is_file() && make().is_ok()
}

#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> bool {
    false
}

fn fill_in(word: &OsStr, game: &Path) -> OsString {
    let Some(text) = word.to_str() else { return word.to_owned() };
    text.split(PLACEHOLDER).map(OsStr::new).collect::<Vec<_>>().join(game.as_os_str())
}

/// A word as a POSIX shell needs it.
fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./=:,+@".contains(c));
    if is_plain { word.into_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
