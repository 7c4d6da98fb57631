//! The temporary folder of one program. Only its owner can read it, and it never outlives dauber.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use walkdir::WalkDir;

use crate::system::family;
use crate::system::interrupt::{OnInterrupt, uninterrupted};
use crate::system::programs::{TEMPORARY, make_private};

pub struct TempFolder {
    pub path: PathBuf,
    _on_interrupt: OnInterrupt,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let temporary = dunce::canonicalize(std::env::temp_dir())?;
        uninterrupted(|| {
            let path = tempfile::Builder::new().prefix("dauber-").tempdir_in(temporary)?.keep();
            let doomed = path.clone();
            let scratch = Self { path, _on_interrupt: OnInterrupt::new(move || clear(&doomed)) };
            make_private(&scratch.path).map(|()| scratch)
        })
    }

    /// The variables that bring a solver's temporary files here, and keep Python from writing caches.
    /// Moving those here instead would make it compile its own library again.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        let temporary = TEMPORARY.iter().map(|&name| (name, self.path.as_os_str()));
        temporary.chain([("PYTHONDONTWRITEBYTECODE", OsStr::new("1"))])
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        clear(&self.path);
    }
}

/// A process that is left could still be writing there.
fn clear(scratch: &Path) {
    family::end_orphans();
    remove(scratch);
}

/// Removes a folder, even if a solver has made some of it read-only.
pub fn remove(folder: &Path) {
    // A folder that cannot be listed shows its own folders only on the next round. And on Windows,
    // a process that is being ended holds on to its folder for a moment.
    const ROUNDS: u32 = 8;
    for round in 0..ROUNDS {
        thread::sleep(Duration::from_millis(10) * round);
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        let entries = WalkDir::new(folder).into_iter().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_dir()) {
            let _ = make_private(entry.path());
        }
    }
}
