//! The one way in which a file is written: under another name, and then renamed.
//!
//! The partial file is always a new one, so nothing is written through a link or into a pipe. Its
//! writer holds a lock on it, which tells a run that is under way from one that was killed.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::input::file_id::FileId;
use crate::system::interrupt::{OnInterrupt, uninterrupted};

/// A file in the making. If it is dropped unfinished, it is removed.
pub struct StagedFile {
    pub file: File,
    pub partial: PathBuf,
    pub path: PathBuf,
    /// Where the partial file of an earlier run has been moved, if it had anything in it.
    pub set_aside: Option<PathBuf>,
    is_finished: bool,
    _on_interrupt: Option<OnInterrupt>,
}

impl StagedFile {
    /// Starts `path` as `PATH.partial`, which an interruption leaves for the user.
    /// The error is [`io::ErrorKind::ResourceBusy`] if another run is writing it.
    pub fn visible(path: &Path) -> io::Result<Self> {
        uninterrupted(|| Self::new(path, partial_name(path), Abandoned::SetAside))
    }

    /// Starts a file of which a part could pass for the whole. A walk does not see it, and an
    /// interruption removes it.
    pub fn hidden(path: &Path) -> io::Result<Self> {
        let mut name = std::ffi::OsString::from(".");
        name.push(path.file_name().unwrap_or_default());
        let partial = partial_name(&path.with_file_name(name));
        uninterrupted(|| {
            let mut staged = Self::new(path, partial.clone(), Abandoned::Remove)?;
            staged._on_interrupt = Some(OnInterrupt::new(move || drop(fs::remove_file(partial))));
            Ok(staged)
        })
    }

    fn new(path: &Path, partial: PathBuf, abandoned: Abandoned) -> io::Result<Self> {
        /// Each further try means that another run got in between.
        const TRIES: u32 = 100;
        let mut set_aside = None;
        for _ in 0..TRIES {
            match File::create_new(&partial) {
                // Only the holder of a file's lock may rename or remove it.
                Ok(file) if lock(&file) && is_at(&file, &partial) => {
                    let path = path.to_owned();
                    return Ok(Self {
                        file,
                        partial,
                        path,
                        set_aside,
                        is_finished: false,
                        _on_interrupt: None,
                    });
                }
                Ok(_) => {}
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    match clear_away(&partial, abandoned) {
                        Ok(moved) => set_aside = moved.or(set_aside),
                        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                        Err(error) => return Err(error),
                    }
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }

    /// Waits until the disk has it, since some file systems tell of a full disk only then.
    pub fn sync(&self) -> io::Result<()> {
        crate::system::outputs::sync(&self.file)
    }

    /// Takes the place of whatever has its name, be that a file or a link.
    pub fn replace(&mut self) -> io::Result<()> {
        self.finish(|partial, path| fs::rename(partial, path))
    }

    /// Takes its name only if that is free, and otherwise gives [`io::ErrorKind::AlreadyExists`].
    pub fn create(&mut self) -> io::Result<()> {
        self.finish(|partial, path| {
            // The lock on the partial file keeps other runs from coming between these two steps.
            match fs::symlink_metadata(path) {
                Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
                Err(_) => fs::rename(partial, path),
            }
        })
    }

    /// Leaves the partial file where it is, and gives its path unless it has gone.
    pub fn keep(mut self) -> Option<PathBuf> {
        self.is_finished = true;
        is_at(&self.file, &self.partial).then(|| self.partial.clone())
    }

    fn finish(&mut self, rename: impl FnOnce(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
        if !is_at(&self.file, &self.partial) {
            return Err(io::Error::other("its partial file was moved or removed during the run"));
        }
        uninterrupted(|| {
            rename(&self.partial, &self.path)?;
            self.is_finished = true;
            self._on_interrupt = None;
            Ok(())
        })
    }
}

impl Drop for StagedFile {
    /// After a failure the partial file may end inside a row, and it takes up a full disk.
    fn drop(&mut self) {
        if !self.is_finished && is_at(&self.file, &self.partial) {
            let _ = fs::remove_file(&self.partial);
        }
    }
}

pub fn partial_name(path: &Path) -> PathBuf {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    partial.into()
}

/// What becomes of a partial file that an earlier run has left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Abandoned {
    /// It may hold that run's work.
    SetAside,
    Remove,
}

/// Frees the name of a partial file, unless a run is writing it. Gives its new name, if it is kept.
fn clear_away(partial: &Path, abandoned: Abandoned) -> io::Result<Option<PathBuf>> {
    if !fs::symlink_metadata(partial)?.is_file() {
        return fs::remove_file(partial).map(|()| None);
    }
    // NFS locks only a file that is open for writing.
    let file = File::options().write(true).open(partial).or_else(|_| File::open(partial))?;
    if !lock(&file) {
        return Err(io::ErrorKind::ResourceBusy.into());
    }
    if !is_at(&file, partial) {
        return Ok(None);
    }
    if abandoned == Abandoned::Remove || file.metadata()?.len() == 0 {
        return fs::remove_file(partial).map(|()| None);
    }
    let mut names = (1_u64..).map(|number| partial.with_extension(format!("partial-{number}")));
    let free = names.find(|name| fs::symlink_metadata(name).is_err()).expect("some name is free");
    fs::rename(partial, &free)?;
    Ok(Some(free))
}

/// False if another run holds the lock. A file system without locks must still be written to.
fn lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Whether a name still leads to an open file, as far as the system can tell.
fn is_at(file: &File, path: &Path) -> bool {
    FileId::of_stream(file).is_none_or(|id| FileId::of(path) == Some(id))
}
