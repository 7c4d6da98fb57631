//! A private copy of a project, in which nothing that is written can reach the original.
//!
//! The copy mirrors absolute paths below a folder of its own. So the project keeps its name, `..`
//! stays inside, and a link can lead to the copy of its target wherever that was.

use std::collections::BTreeSet;
use std::fs::{self, File, FileTimes};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::process::while_none_starts;
use super::project::{Item, Project};
use crate::cli::output::interrupt::uninterrupted;

/// Folders above the mirror, for paths with more `..` than the project is deep.
const SPARE_DEPTH: &str = "_/_/_/_/_/_/_/_";

pub struct PrivateCopy {
    /// The folder that stands for `/`.
    pub mirror: PathBuf,
    copied: BTreeSet<PathBuf>,
    /// The originals whose places dauber has written to.
    replaced: BTreeSet<PathBuf>,
}

impl PrivateCopy {
    /// An empty copy in a folder of dauber's own.
    pub fn new(folder: &Path) -> Self {
        Self {
            mirror: folder.join(SPARE_DEPTH),
            copied: BTreeSet::new(),
            replaced: BTreeSet::new(),
        }
    }

    /// Where the copy of an absolute path is.
    pub fn path(&self, original: &Path) -> PathBuf {
        let parts = original.components().filter(|part| matches!(part, Component::Normal(_)));
        self.mirror.components().chain(parts).collect()
    }

    /// Copies whatever the project has gained.
    pub fn update(&mut self, project: &Project) -> io::Result<()> {
        if self.copied.len() == project.entries.len() {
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
                Item::File { .. } => copy_file(original, &path),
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
        let existing = folder.ancestors().find_map(|above| fs::canonicalize(above).ok());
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

    /// Puts these texts in the places of these originals, and gives other places their originals back.
    pub fn replace(&mut self, texts: &[(&Path, &[u8])]) -> io::Result<()> {
        let wanted: BTreeSet<_> =
            texts.iter().map(|(original, _)| original.to_path_buf()).collect();
        for original in self.replaced.difference(&wanted) {
            let path = self.path(original);
            match self.copied.contains(original) {
                // It is written as new, so that a build sees that it has changed.
                true => self.write(original, &fs::read(original)?)?,
                false => self.make_folder_for(&path).map(|()| _ = fs::remove_file(path))?,
            }
        }
        self.replaced = wanted;
        texts.iter().try_for_each(|(original, text)| self.write(original, text))
    }

    fn write(&self, original: &Path, text: &[u8]) -> io::Result<()> {
        let path = self.path(original);
        uninterrupted(|| self.make_folder_for(&path))?;
        write_new(&path, text, fs::metadata(original).ok().map(|found| found.permissions()))
    }

    /// Whether a run has read the copy of a file, where the file system keeps track.
    pub fn was_read(&self, original: &Path) -> bool {
        was_read(&self.path(original))
    }

    /// Whether a run has written anything in the project since a time.
    pub fn has_changed(&self, project: &Project, since: SystemTime) -> bool {
        let is_newer = |path: PathBuf| {
            fs::metadata(path).and_then(|found| found.modified()).is_ok_and(|time| time > since)
        };
        project.entries.keys().any(|original| is_newer(self.path(original)))
    }
}

/// Writes a file that has not been read yet, in place of whatever has its name, and never through a link.
pub fn write_new(path: &Path, text: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let is_program = permissions.as_ref().is_some_and(is_executable);
    let write = || {
        let _ = fs::remove_file(path);
        let mut file = uninterrupted(|| File::create_new(path))?;
        file.write_all(text)?;
        permissions
            .filter(is_executable)
            .map(|permissions| file.set_permissions(permissions))
            .transpose()?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))
    };
    if is_program { while_none_starts(write) } else { write() }
}

/// Even `relatime` notes a read of a file that was last read before it was written.
pub fn was_read(path: &Path) -> bool {
    let accessed = fs::metadata(path).and_then(|found| found.accessed());
    accessed.is_ok_and(|time| time > UNIX_EPOCH + Duration::from_secs(1 << 20))
}

/// Keeps the time of writing, by which builds know what is up to date.
fn copy_file(original: &Path, path: &Path) -> io::Result<()> {
    // A file that cannot be read here could not be read by the solver either.
    let Ok(mut from) = File::open(original) else { return Ok(()) };
    let metadata = from.metadata()?;
    let mut copy = || {
        let mut to = File::create_new(path)?;
        io::copy(&mut from, &mut to)?;
        if is_executable(&metadata.permissions()) {
            to.set_permissions(metadata.permissions())?;
        }
        to.set_times(FileTimes::new().set_accessed(UNIX_EPOCH).set_modified(metadata.modified()?))
    };
    if is_executable(&metadata.permissions()) { while_none_starts(copy) } else { copy() }
}

#[cfg(unix)]
fn is_executable(permissions: &fs::Permissions) -> bool {
    std::os::unix::fs::PermissionsExt::mode(permissions) & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Permissions) -> bool {
    false
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Making a link takes a privilege here, and a solver that needs one says what it misses.
#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}
