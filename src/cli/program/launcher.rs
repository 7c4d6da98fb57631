//! Runs the user's command on a game, by a route, with a slot of its own for each run at a time.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use super::process::Strays;
use super::scratch::Scratch;

use super::command::CommandLine;
use super::copy::{self, PrivateCopy};
use super::pasted::Paste;
use super::peak;
use super::process::{self, Finished};
use super::project::{Project, is_installed};
use crate::cli::output::interrupt::uninterrupted;
use crate::fault::{Fault, FaultKind};
use crate::parallel::lock;
use crate::stress::Patience;

/// A first run may have to build the solver. It gets this long if its command has a build tool.
const BUILD_TIME: Duration = Duration::from_secs(300);

/// Any other gets this, on top of three times the timeout.
const WARM_UP_TIME: Duration = Duration::from_secs(5);

pub struct Launcher {
    pub command: CommandLine,
    pub project: Project,
    timeout: Duration,
    example: &'static str,
    /// Whether the temporary folder's file system notes when a file is read.
    pub sees_reads: bool,
    idle: Mutex<Vec<Slot>>,
    slots_made: AtomicU32,
    /// How long the first run took in place, and the first in a copy, unless they ran out of time.
    first_runs: Mutex<[Option<Option<Duration>>; 2]>,
    scratch: Scratch,
}

/// Where one run at a time has its game, and its copy of the project.
struct Slot {
    game: PathBuf,
    copy: PrivateCopy,
    is_built: bool,
}

impl Launcher {
    pub fn new(
        command: CommandLine,
        mut project: Project,
        timeout: Duration,
        example: &'static str,
    ) -> Result<Self, Fault> {
        let scratch = Scratch::new().map_err(no_scratch)?;
        project.exclude(&scratch.path);
        let probe = scratch.path.join("probe");
        copy::write_new(&probe, b"?", None).and_then(|()| fs::read(&probe)).map_err(no_scratch)?;
        Ok(Self {
            command,
            project,
            timeout,
            example,
            sees_reads: copy::was_read(&probe),
            idle: Mutex::default(),
            slots_made: AtomicU32::new(0),
            first_runs: Mutex::default(),
            scratch,
        })
    }

    /// Decides what copies have. False if the project is too large, so that they have only what
    /// the command names.
    pub fn list_project(&mut self) -> bool {
        let is_whole = self.project.add_root().is_ok();
        self.command.paths().iter().for_each(|path| self.project.add_named(path));
        if self.command.runs_packages() {
            self.project.add_packages();
        }
        is_whole
    }

    pub fn run(&self, route: &Route, game: &[u8], patience: Patience) -> Result<Finished, Fault> {
        self.run_noting_peak(route, game, patience, None)
    }

    /// Also gives its peak memory in KiB. Its time then includes some of dauber's.
    pub fn run_for_peak(
        &self,
        route: &Route,
        game: &[u8],
    ) -> Result<(Finished, Option<u64>), Fault> {
        let file = self.scratch.path.join("peak");
        let _ = fs::remove_file(&file);
        let finished = self.run_noting_peak(route, game, Patience::FULL, Some(&file))?;
        Ok((finished, fs::read_to_string(file).ok().and_then(|peak| peak.parse().ok())))
    }

    fn run_noting_peak(
        &self,
        route: &Route,
        game: &[u8],
        Patience { limit, is_unwanted }: Patience,
        peak_file: Option<&Path>,
    ) -> Result<Finished, Fault> {
        let usual = limit.unwrap_or(self.timeout).min(self.timeout);
        let idle = lock(&self.idle).pop();
        let mut slot = idle.map_or_else(|| self.new_slot(), Ok).map_err(no_scratch)?;
        let limit = self.time_limit(route, &slot, usual);
        let mut finished = self.run_at(&mut slot, route, game, limit, is_unwanted, peak_file)?;
        let is_copied = matches!(route, Route::Copied(_));
        lock(&self.first_runs)[usize::from(is_copied)]
            .get_or_insert(finished.status.map(|_| finished.time));
        slot.is_built |= is_copied && finished.status.is_some();
        // Extra time is for building. The game must still be solved in the usual time.
        if limit > usual && finished.time > usual && finished.status.is_some() {
            finished = self.run_at(&mut slot, route, game, usual, is_unwanted, peak_file)?;
        }
        lock(&self.idle).push(slot);
        Ok(finished)
    }

    /// Whether the latest run read a file of the project, or else the game on its standard input or
    /// in its argument. It means nothing unless runs take turns and [`Self::sees_reads`].
    pub fn was_read(&self, original: Option<&Path>) -> bool {
        lock(&self.idle).last().is_some_and(|slot| match original {
            Some(original) => slot.copy.was_read(original),
            None => copy::was_read(&slot.game),
        })
    }

    /// Whether the latest run's copy has been written to since a time.
    pub fn has_written(&self, since: SystemTime) -> bool {
        lock(&self.idle).last().is_some_and(|slot| slot.copy.has_changed(&self.project, since))
    }

    fn new_slot(&self) -> io::Result<Slot> {
        let folder = self.scratch.path.join(self.slots_made.fetch_add(1, Relaxed).to_string());
        uninterrupted(|| fs::create_dir(&folder))?;
        Ok(Slot {
            game: folder.join("input.txt"),
            copy: PrivateCopy::new(&folder),
            is_built: false,
        })
    }

    fn time_limit(&self, route: &Route, slot: &Slot, usual: Duration) -> Duration {
        let [in_place, copied] = *lock(&self.first_runs);
        let first_run = match self.command.may_build() {
            true => BUILD_TIME.max(self.timeout),
            false => self.timeout.saturating_mul(3).saturating_add(WARM_UP_TIME),
        };
        match (route, in_place, copied) {
            (Route::InPlace, None, _) | (Route::Copied(_), None | Some(Some(_)), None) => first_run,
            // Every copy builds what the first did, and they may all do so at once.
            (Route::Copied(_), _, Some(Some(build))) if !slot.is_built => {
                usual.saturating_add(build * (self.slots_made.load(Relaxed) + 2))
            }
            _ => usual,
        }
    }

    fn run_at(
        &self,
        slot: &mut Slot,
        route: &Route,
        game: &[u8],
        limit: Duration,
        is_unwanted: &dyn Fn() -> bool,
        peak_file: Option<&Path>,
    ) -> Result<Finished, Fault> {
        copy::write_new(&slot.game, game, None).map_err(no_scratch)?;
        let mut command = match route {
            Route::InPlace => self.in_place(&slot.game),
            Route::Copied(feed) => self.prepare_copy(slot, feed, game).map_err(no_scratch)?,
        };
        // A compiler that is ended at a timeout leaves its temporary files behind.
        command.env("TMPDIR", &self.scratch.path);
        if let Some(file) = peak_file {
            command = peak::measured(command, file);
        }
        let takes_path = self.command.takes_path()
            || matches!(route, Route::Copied(feed) if feed.is_last_argument);
        let cannot_start = |error| self.command.cannot_start(error, &self.project.folder);
        // A file, unlike a pipe, never waits for a solver that does not read it.
        command.stdin(if takes_path {
            Stdio::null()
        } else {
            File::open(&slot.game).map_err(cannot_start)?.into()
        });
        let strays = if self.command.may_build() { Strays::Spared } else { Strays::Ended };
        let mut finished =
            process::run(command, limit, is_unwanted, strays).map_err(cannot_start)?;
        // Its messages then name the user's own files, and are the same from every copy.
        for text in [&mut finished.stdout, &mut finished.stderr] {
            *text = text.replace(&*slot.copy.mirror.to_string_lossy(), "");
            *text = text.replace(&*slot.game.to_string_lossy(), "{}");
        }
        Ok(finished)
    }

    fn in_place(&self, game: &Path) -> Command {
        let (mut words, folder) = (self.command.with_path(game), &self.project.folder);
        if std::env::current_dir().is_ok_and(|current| current == *folder) {
            return command_of(words);
        }
        // Systems differ on which folder a relative program is looked for in.
        if Path::new(&words[0]).components().count() > 1 {
            words[0] = folder.join(&words[0]).into();
        }
        let mut command = command_of(words);
        command.current_dir(folder).env("PWD", folder);
        command
    }

    fn prepare_copy(&self, slot: &mut Slot, feed: &Feed, game: &[u8]) -> io::Result<Command> {
        let pasted: Vec<_> =
            feed.pastes.iter().map(|paste| (paste.file.as_path(), paste.with_game(game))).collect();
        let games = feed.games.iter().map(|file| (file.as_path(), game));
        let examples = feed.examples.iter().map(|file| (file.as_path(), self.example.as_bytes()));
        let pasted = pasted.iter().map(|(file, text)| (*file, text.as_bytes()));
        slot.copy.update(&self.project)?;
        slot.copy.replace(&games.chain(examples).chain(pasted).collect::<Vec<_>>())?;

        let words = self.command.words.iter().enumerate();
        let words =
            words.map(|(index, word)| self.word_in_copy(word, index == 0, &slot.copy)).collect();
        let named = feed.games.first().map(|file| slot.copy.path(file));
        let mut words = CommandLine { words }.with_path(named.as_ref().unwrap_or(&slot.game));
        words.extend(feed.is_last_argument.then(|| slot.game.clone().into()));
        let mut command = command_of(words);
        let folder = slot.copy.path(&self.project.folder);
        command.current_dir(&folder).env("PWD", &folder);
        // These would send a build or a cache back to the user's own folders.
        command.env_remove("CARGO_TARGET_DIR").env("PYTHONDONTWRITEBYTECODE", "1");
        Ok(command)
    }

    /// A word of the command, with any path into the project leading into the copy.
    fn word_in_copy(&self, word: &OsString, is_program: bool, copy: &PrivateCopy) -> OsString {
        let Project { root, folder, .. } = &self.project;
        let path = Path::new(word);
        let whole = folder.join(path);
        let above = whole.parent().and_then(|above| fs::canonicalize(above).ok());
        let real = above.zip(whole.file_name()).map(|(above, name)| above.join(name));
        match real {
            _ if is_program && path.components().count() == 1 => word.clone(),
            _ if is_installed(&whole) => whole.into(),
            Some(real) if path.is_absolute() && real.starts_with(root) => copy.path(&real).into(),
            _ if is_program && path.is_relative() => copy.path(folder).join(path).into(),
            _ => match (word.to_str(), root.to_str().filter(|_| root.parent().is_some())) {
                (Some(word), Some(text)) if !is_program => word
                    .replace(&format!("{text}/"), &format!("{}/", copy.path(root).display()))
                    .into(),
                _ => word.clone(),
            },
        }
    }
}

fn command_of(words: Vec<OsString>) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

fn no_scratch(error: io::Error) -> Fault {
    Fault::new(FaultKind::Unwritable, format!("cannot write to the temporary folder: {error}"))
        .caused_by(error)
}

#[derive(Clone, Debug)]
pub enum Route {
    /// The command runs where it is. It gets the game as `{}`, or else on standard input.
    InPlace,
    /// The command runs in a private copy of its project, and gets the game in these ways as well.
    Copied(Feed),
}

#[derive(Clone, Debug, Default)]
pub struct Feed {
    /// The files that hold the game, by the absolute paths of their originals.
    pub games: Vec<PathBuf>,
    /// Missing files that are named like the example, and get that.
    pub examples: Vec<PathBuf>,
    pub pastes: Vec<Paste>,
    pub is_last_argument: bool,
}

impl Feed {
    pub fn at(games: Vec<PathBuf>) -> Self {
        Self { games, ..Self::default() }
    }
}
