//! Hands a game to the user's command: as a path, on standard input, or under a fixed name.
//!
//! Under a fixed name the command runs in a fresh folder. The files that it names are linked into
//! that folder, so that a script finds the game even if it looks beside itself.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{self, Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::TempDir;

use super::process::{self, Finished};
use crate::batch::input::name_of;
use crate::fault::{Fault, FaultKind};
use crate::output::error::CommandError;
use crate::output::interrupt::{OnInterrupt, uninterrupted};

const PLACEHOLDER: &str = "{}";

pub struct Launcher {
    words: Vec<OsString>,
    input_name: Option<PathBuf>,
    /// The files that go into each fresh folder.
    scripts: Vec<PathBuf>,
    copies_scripts: AtomicBool,
    timeout: Duration,
    folder: TempDir,
    _on_interrupt: OnInterrupt,
}

impl Launcher {
    pub fn new(
        mut words: Vec<OsString>,
        input_name: Option<PathBuf>,
        timeout: Duration,
    ) -> Result<Self, CommandError> {
        let mut scripts = Vec::new();
        if let Some(name) = &input_name {
            let mut below = name
                .components()
                .skip_while(|part| matches!(part, Component::CurDir | Component::ParentDir));
            if name.file_name().is_none() || !below.all(|part| matches!(part, Component::Normal(_)))
            {
                return Err(CommandError::Usage(
                    "--input-name must be a relative path to a file, such as input.txt".to_owned(),
                ));
            }
            // A bare program name is looked up on the PATH, whatever the folder.
            let bare = usize::from(Path::new(&words[0]).components().count() == 1);
            for (index, word) in words.iter_mut().enumerate().skip(bare) {
                scripts.extend(
                    anchor(word, name, index > 0).filter(|script| !scripts.contains(script)),
                );
            }
        }
        let folder = tempfile::Builder::new().prefix("dauber-").tempdir().map_err(no_scratch)?;
        let path = folder.path().to_owned();
        let _on_interrupt = OnInterrupt::new(move || drop(fs::remove_dir_all(path)));
        Ok(Self {
            words,
            input_name,
            scripts,
            copies_scripts: cfg!(not(unix)).into(),
            timeout,
            folder,
            _on_interrupt,
        })
    }

    /// How the game reaches the command, in words.
    pub fn route(&self) -> String {
        match &self.input_name {
            Some(name) => format!("as {} in a fresh folder", name_of(name)),
            None if self.takes_path() => "as a path, in place of {}".to_owned(),
            None => "on standard input".to_owned(),
        }
    }

    /// Copies scripts or links them from now on: some see through a link, and others need to.
    /// False if nothing changes.
    pub fn copy_scripts(&self, copies: bool) -> bool {
        !self.scripts.is_empty() && self.copies_scripts.swap(copies, Ordering::Relaxed) != copies
    }

    pub fn run(&self, game: &[u8], is_unwanted: &dyn Fn() -> bool) -> Result<Finished, Fault> {
        let (_folder, command) = uninterrupted(|| self.prepare(game)).map_err(no_scratch)?;
        process::run(command, self.timeout, is_unwanted).map_err(|error| {
            let program = self.words[0].to_string_lossy();
            let hint = match error.kind() {
                io::ErrorKind::NotFound if program.contains(' ') => {
                    "no shell is used, so leave the command unquoted"
                }
                io::ErrorKind::NotFound if Path::new(&*program).is_file() => {
                    "write it with ./ or after its interpreter"
                }
                io::ErrorKind::NotFound => "check its name, and that it is on the PATH",
                _ => "make it executable, or put its interpreter first",
            };
            Fault::new(FaultKind::CannotRun, format!("cannot start `{program}`: {error}; {hint}"))
                .caused_by(error)
        })
    }

    /// A shell command that runs the solver on a saved game.
    pub fn recipe(&self, game: &Path) -> String {
        let given = self.input_name.as_deref().unwrap_or(game);
        let words: Vec<_> = self.words.iter().map(|word| quote(fill_in(word, given))).collect();
        let Some(name) = &self.input_name else {
            return words.join(" ")
                + &if self.takes_path() { String::new() } else { format!(" < {}", quote(game)) };
        };
        let (mut steps, inside) =
            (vec!["cd \"$(mktemp -d)\"".to_owned()], start_folder(Path::new(""), name));
        let make = |folder: &Path| {
            (folder != Path::new("")).then(|| format!("mkdir -p {}", quote(folder)))
        };
        steps.extend(make(&inside).map(|step| format!("{step} && cd {}", quote(&inside))));
        let verb = if self.copies_scripts.load(Ordering::Relaxed) { "cp" } else { "ln -s" };
        for (verb, from, to) in
            self.scripts.iter().map(|script| (verb, &**script, script)).chain([("cp", game, name)])
        {
            steps.extend(make(to.parent().unwrap_or(to)).into_iter().chain([format!(
                "{verb} {} {}",
                quote(absolute(from)),
                quote(to)
            )]));
        }
        format!("({} && {})", steps.join(" && "), words.join(" "))
    }

    fn takes_path(&self) -> bool {
        self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    fn prepare(&self, game: &[u8]) -> io::Result<(TempDir, Command)> {
        let folder = tempfile::tempdir_in(&self.folder)?;
        let name = self.input_name.as_deref().unwrap_or(Path::new("input.txt"));
        let inside = start_folder(folder.path(), name);
        let make_room = |file: &Path| {
            fs::create_dir_all(inside.join(file).with_file_name("")).map(|()| inside.join(file))
        };
        fs::create_dir_all(&inside)?;
        let path = make_room(name)?;
        fs::write(&path, game)?;
        for script in &self.scripts {
            match self.copies_scripts.load(Ordering::Relaxed) {
                #[cfg(unix)]
                false => std::os::unix::fs::symlink(absolute(script), make_room(script)?)?,
                _ => drop(fs::copy(script, make_room(script)?)?),
            }
        }

        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| fill_in(word, &path)));
        // A file, unlike a pipe, never waits for a solver that does not read it.
        command.stdin(if self.takes_path() { Stdio::null() } else { File::open(&path)?.into() });
        if self.input_name.is_some() {
            command.current_dir(inside);
        }
        Ok((folder, command))
    }
}

/// Makes a word that is a relative path, or ends in one after `=`, work from a fresh folder. Gives
/// the file to put in that folder if it `may_move` there, and otherwise makes the path absolute.
fn anchor(word: &mut OsString, input_name: &Path, may_move: bool) -> Option<PathBuf> {
    let (flag, path) = match word.to_str().and_then(|word| word.split_once('=')) {
        Some((flag, value)) if flag.starts_with('-') => (format!("{flag}="), Path::new(value)),
        _ => (String::new(), Path::new(word)),
    };
    if path.is_absolute() || !path.exists() || absolute(path) == absolute(input_name) {
        return None;
    }
    if may_move && path.is_file() && !path.components().any(|part| part == Component::ParentDir) {
        return Some(path.strip_prefix(".").unwrap_or(path).to_owned());
    }
    *word = [OsStr::new(&flag), absolute(path).as_os_str()].into_iter().collect();
    None
}

fn no_scratch(error: io::Error) -> Fault {
    Fault::new(FaultKind::Unwritable, format!("cannot write to the temporary folder: {error}"))
        .caused_by(error)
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

fn fill_in(word: &OsStr, game: &Path) -> OsString {
    let Some(text) = word.to_str() else { return word.to_owned() };
    text.split(PLACEHOLDER).map(OsStr::new).collect::<Vec<_>>().join(game.as_os_str())
}

/// A word as a POSIX shell needs it.
fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./=:,+@".contains(c));
    if is_plain { word.into_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
