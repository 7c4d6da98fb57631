//! A private copy of a project, in which nothing that is written can reach the original.
//!
//! The copy mirrors absolute paths below a folder of its own. So the project keeps its name, `..`
//! stays inside, and a link can lead to the copy of its target wherever that was.

use std::collections::BTreeSet;
use std::fs::{self, File, FileTimes};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use walkdir::WalkDir;

use super::process::while_none_starts;
use super::project::{Item, Project};
use super::scratch;
use crate::system::interrupt::uninterrupted;
use crate::system::programs::{create_private, is_executable, link};

/// Folders above the mirror, for paths with more `..` than the project is deep.
const SPARE_DEPTH: &str = "_/_/_/_/_/_/_/_";

/// When the output of earlier builds seems to have been written: before any source, so that the
/// solver is built again with the copy's paths, while its dependencies are kept.
const LONG_AGO: Duration = Duration::from_secs(1 << 29);

pub struct PrivateCopy {
    /// The folder that stands for `/`.
    pub mirror: PathBuf,
    copied: BTreeSet<PathBuf>,
    /// The originals whose places dauber has written to.
    replaced: BTreeSet<PathBuf>,
    /// Whether it lacks what has never been used in it.
    is_trimmed: bool,
    /// Whether its latest build succeeded, and the originals of what its first one read.
    pub is_built: bool,
    pub built_from: Option<BTreeSet<PathBuf>>,
}

impl Drop for PrivateCopy {
    fn drop(&mut self) {
        scratch::remove(&self.mirror);
    }
}

impl PrivateCopy {
    /// An empty copy in a folder of dauber's own.
    pub fn new(folder: &Path) -> Self {
        Self {
            mirror: folder.join(SPARE_DEPTH),
            copied: BTreeSet::new(),
            replaced: BTreeSet::new(),
            is_trimmed: false,
            is_built: false,
            built_from: None,
        }
    }

    /// Where the copy of an absolute path is.
    pub fn path(&self, original: &Path) -> PathBuf {
        let parts = original.components().filter(|part| matches!(part, Component::Normal(_)));
        self.mirror.components().chain(parts).collect()
    }

    /// Copies whatever the project has gained.
    pub fn update(&mut self, project: &Project) -> io::Result<()> {
        if self.is_trimmed || self.copied.len() == project.entries.len() {
            return Ok(());
        }
        if self.copied.is_empty() && project.root.join(".git").exists() {
            // Some solvers look for the top of their repository, and this much passes for one.
            let git = self.path(&project.root.join(".git"));
            uninterrupted(|| {
                ["objects", "refs"]
                    .iter()
                    .try_for_each(|name| fs::create_dir_all(git.join(name)))?;
                fs::write(git.join("HEAD"), "ref: refs/heads/main\n")
            })?;
        }
        for (original, entry) in &project.entries {
            if !self.copied.contains(original) {
                self.copy(original, entry)?;
                self.copied.insert(original.clone());
            }
        }
        Ok(())
    }

    fn copy(&self, original: &Path, entry: &Item) -> io::Result<()> {
        let path = self.path(original);
        let is_beside_another =
            original.parent().is_some_and(|folder| self.copied.contains(folder));
        let copied = uninterrupted(|| {
            if !is_beside_another {
                self.make_folder_for(&path)?;
            }
            match entry {
                Item::Folder => fs::create_dir(&path),
                Item::File { .. } => copy_file(original, &path, None),
                Item::BuildOutput => copy_file(original, &path, Some(UNIX_EPOCH + LONG_AGO)),
                Item::Link(target) => link(&self.path(target), &path),
                Item::SystemLink(target) => link(target, &path),
            }
        });
        copied.or_else(|error| {
            if error.kind() == io::ErrorKind::AlreadyExists { Ok(()) } else { Err(error) }
        })
    }

    /// Makes the folders above a path, unless a link would lead out of the copy.
    fn make_folder_for(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.mirror)?;
        let folder = path.parent().unwrap_or(path);
        let existing = folder.ancestors().find_map(|above| dunce::canonicalize(above).ok());
        if !existing.is_some_and(|existing| existing.starts_with(&self.mirror))
            && path != self.mirror
        {
            return Err(io::Error::other(format!(
                "{} is a link out of the copy",
                folder.display()
            )));
        }
        fs::create_dir_all(folder)
    }

    /// Puts these texts in the places of these originals, and gives other places their originals
    /// back. Gives the places that have changed.
    pub fn replace(&mut self, texts: &[(&Path, &[u8])]) -> io::Result<Vec<PathBuf>> {
        let wanted = texts.iter().map(|(original, _)| original.to_path_buf()).collect();
        let mut changed: Vec<_> = self.replaced.difference(&wanted).cloned().collect();
        for original in &changed {
            let path = self.path(original);
            if self.copied.contains(original) {
                // It is written as new, so that a build sees that it has changed.
                self.write(original, &fs::read(original)?)?;
            } else {
                self.make_folder_for(&path)?;
                let _ = fs::remove_file(path);
            }
        }
        for &(original, text) in texts {
            // The same game again is left alone, so that it is not compiled in again.
            if !self.replaced.contains(original) || !holds(&self.path(original), text) {
                self.write(original, text)?;
                changed.push(original.to_owned());
            }
        }
        self.replaced = wanted;
        Ok(changed)
    }

    fn write(&self, original: &Path, text: &[u8]) -> io::Result<()> {
        let path = self.path(original);
        uninterrupted(|| self.make_folder_for(&path))?;
        write_new(&path, text, fs::metadata(original).ok().map(|found| found.permissions()))
    }

    /// Takes out each file that has been neither read nor written, and the folders that this empties.
    pub fn trim(&mut self, project: &Project) {
        let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
        for (original, entry) in project.entries.iter().rev() {
            let path = self.path(original);
            let is_gone = match entry {
                Item::File { .. } if !was_read(&path) && modified(&path) == modified(original) => {
                    fs::remove_file(path).is_ok()
                }
                Item::Folder if *original != project.folder => fs::remove_dir(path).is_ok(),
                _ => false,
            };
            self.is_trimmed |= is_gone && self.copied.remove(original);
        }
    }

    /// Lets the next update make the copy whole. False if it is whole already.
    pub fn untrim(&mut self) -> bool {
        std::mem::take(&mut self.is_trimmed)
    }

    /// The originals of the files that have been read.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        self.copied
            .union(&self.replaced)
            .filter(|original| self.was_read(original))
            .cloned()
            .collect()
    }

    /// Whether a run has read the copy of a file, where the file system keeps track.
    pub fn was_read(&self, original: &Path) -> bool {
        was_read(&self.path(original))
    }

    /// When each thing in it was last written. These are compared only with each other, as a file
    /// system's clock lags behind the true one.
    pub fn stamps(&self) -> Vec<SystemTime> {
        let entries = WalkDir::new(&self.mirror).into_iter().flatten();
        entries.filter_map(|entry| entry.metadata().ok()?.modified().ok()).collect()
    }
}

/// Writes a file that has not been read yet, in place of whatever has its name, and never through a link.
pub fn write_new(path: &Path, text: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let is_program = permissions.as_ref().is_some_and(is_executable);
    let write = || {
        let _ = fs::remove_file(path);
        let mut file = uninterrupted(|| create_private(path, is_program))?;
        file.write_all(text)?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))
    };
    if is_program { while_none_starts(write) } else { write() }
}

/// Whether a file has a text. Looking does not count as reading it.
fn holds(path: &Path, text: &[u8]) -> bool {
    let look = || {
        let found = fs::symlink_metadata(path).ok()?;
        if !found.is_file() || found.len() != text.len() as u64 {
            return None;
        }
        let mut file = File::open(path).ok()?;
        let mut held = Vec::new();
        file.read_to_end(&mut held).ok()?;
        let _ = file.set_times(FileTimes::new().set_accessed(found.accessed().ok()?));
        Some(held == text)
    };
    look().unwrap_or(false)
}

/// Even `relatime` notes a read of a file that was last read before it was written.
pub fn was_read(path: &Path) -> bool {
    let accessed = fs::metadata(path).and_then(|found| found.accessed());
    accessed.is_ok_and(|time| time > UNIX_EPOCH + Duration::from_secs(1 << 20))
}

/// Keeps the time of writing, by which builds know what is up to date, unless another is given.
fn copy_file(original: &Path, path: &Path, written: Option<SystemTime>) -> io::Result<()> {
    // A file that cannot be read here could not be read by the solver either.
    let Ok(mut from) = File::open(original) else { return Ok(()) };
    let metadata = from.metadata()?;
    let is_program = is_executable(&metadata.permissions());
    let mut copy = || {
        let mut to = create_private(path, is_program)?;
        io::copy(&mut from, &mut to)?;
        let written = written.map_or_else(|| metadata.modified(), Ok)?;
        to.set_times(FileTimes::new().set_accessed(UNIX_EPOCH).set_modified(written))
    };
    if is_program { while_none_starts(copy) } else { copy() }
}
