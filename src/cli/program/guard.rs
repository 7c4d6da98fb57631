//! Watches the user's own games, and puts back any that a run changes.
//!
//! A solver can reach them if it runs in place, and even from a copy by a path that was stored
//! somewhere, such as that of an editable install.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::project::Project;
use crate::batch::inputs::name_of;
use crate::cli::output::interrupt::OnInterrupt;
use crate::fault::{Fault, FaultKind};

/// So many of the likeliest games are looked at after every run, and the others only now and then.
const AFTER_EVERY_RUN: usize = 8;

pub struct Guard {
    /// The likeliest first.
    games: Arc<[Kept]>,
    _on_interrupt: OnInterrupt,
}

/// A game as it was before the first run.
struct Kept {
    path: PathBuf,
    name: String,
    text: Vec<u8>,
    metadata: Metadata,
}

impl Guard {
    pub fn new(project: &Project) -> Self {
        let mut project = project.clone();
        if project.is_too_large {
            project.add_nearest();
        }
        let keep = |(path, text): (PathBuf, _)| {
            let name = name_of(&project.relative(&path)).into_owned();
            Some(Kept { metadata: fs::metadata(&path).ok()?, path, name, text })
        };
        let games: Arc<[_]> = project.games().filter_map(keep).collect();
        let shared = Arc::clone(&games);
        Self { games, _on_interrupt: OnInterrupt::new(move || _ = restore(&shared)) }
    }

    /// If a game has changed, all are put back, and that is an error.
    pub fn check_all(&self) -> Result<(), Fault> {
        restore(&self.games)
    }

    /// As [`Self::check_all`], but quick enough to follow every run.
    pub fn check_likeliest(&self) -> Result<(), Fault> {
        match self.games.iter().take(AFTER_EVERY_RUN).all(Kept::is_intact) {
            true => Ok(()),
            false => self.check_all(),
        }
    }
}

impl Drop for Guard {
    /// A run that was under way beside the guilty one may have written again.
    fn drop(&mut self) {
        let _ = restore(&self.games);
    }
}

fn restore(games: &[Kept]) -> Result<(), Fault> {
    let changed = games.iter().filter(|game| !game.is_intact());
    let results: Vec<_> = changed.map(|game| (&game.name, game.put_back())).collect();
    let cause = match results.iter().min_by_key(|(_, result)| result.is_ok()) {
        None => return Ok(()),
        Some((name, Err(error))) => format!("{name}, and that could not be put back: {error}"),
        Some((name, Ok(()))) => format!(
            "{name}, which has been put back. It can reach your files if it runs in place, or by \
             an absolute path that is stored in its code, its installation or its build. Keep it \
             from writing there"
        ),
    };
    Err(Fault::new(FaultKind::CannotRun, format!("the solver changed your {cause}")))
}

impl Kept {
    fn is_intact(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|now| {
            let is_untouched = now.modified().ok() == self.metadata.modified().ok();
            now.len() == self.metadata.len()
                && (is_untouched || fs::read(&self.path).is_ok_and(|text| text == self.text))
        })
    }

    fn put_back(&self) -> io::Result<()> {
        let path = &self.path;
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        // The same file is written if it is still there, since other names may be hard links to it.
        if fs::symlink_metadata(path)
            .is_ok_and(|now| !now.is_file() || now.permissions().readonly())
        {
            fs::remove_file(path)?;
        }
        let mut file = File::create(path)?;
        file.write_all(&self.text)?;
        // Only a file's owner may do these.
        let _ = file.set_permissions(self.metadata.permissions());
        let _ = self.metadata.modified().and_then(|time| file.set_modified(time));
        Ok(())
    }
}
