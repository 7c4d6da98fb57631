//! The inputs of a run: paths in the order given, and each folder's entries by the bytes of their names.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::file_id::OwnFiles;
use super::globs::Globs;
use super::read::reads_at_once;
use super::shard::Shard;
use super::{Input, Origin};
use crate::fault::unreadable;

/// The paths of a run, and what narrows them.
#[derive(Clone)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    pub globs: Globs,
    pub shard: Shard,
    pub own_files: OwnFiles,
}

impl Selection {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, globs: Globs::default(), shard: Shard::WHOLE, own_files: OwnFiles::default() }
    }

    /// Every input, with those that [`Self::wants`] leaves out.
    pub fn walk(&self) -> impl Iterator<Item = Input> + Send {
        self.paths.iter().flat_map(|path| {
            let is_folder = path != Path::new("-") && path.is_dir();
            let named = (!is_folder).then(|| self.named(path)).flatten();
            named.into_iter().chain(is_folder.then(|| self.below(path)).into_iter().flatten())
        })
    }

    /// Whether an input passes the globs and falls to the shard.
    pub fn wants(&self, input: &Input) -> bool {
        (!matches!(input.origin, Origin::Walked) || self.globs.allow(&input.path))
            && self.shard.has_path(input.below_root())
    }

    fn named(&self, path: &Path) -> Option<Input> {
        let is_stream =
            path == Path::new("-") || fs::metadata(path).is_ok_and(|found| !found.is_file());
        let origin = if is_stream { Origin::Stream } else { Origin::Named };
        let input = Input { path: path.to_owned(), origin, root_len: 0, is_read_at_once: false };
        (is_stream || !self.own_files.has(path)).then_some(input)
    }

    fn below<'a>(&'a self, root: &'a Path) -> impl Iterator<Item = Input> + Send {
        // Entries of one folder differ only in their names, so whole paths compare as those do.
        let walk =
            WalkDir::new(root).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        // For each folder on the way down, what its file system does.
        let mut levels = Vec::new();
        walk.into_iter().filter_entry(is_shown).filter_map(move |entry| {
            let (is_read_at_once, path, origin) = match entry {
                Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => {
                    levels.truncate(entry.depth());
                    levels.push(reads_at_once(entry.path()));
                    return None;
                }
                Ok(entry) if !self.is_input(&entry) => return None,
                Ok(entry) => {
                    let is_read_at_once = levels[entry.depth() - 1] && entry.file_type().is_file();
                    (is_read_at_once, entry.into_path(), Origin::Walked)
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let error = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    (false, path, Origin::Unlisted(unreadable(error)))
                }
            };
            Some(Input { path, origin, root_len: root.as_os_str().len(), is_read_at_once })
        })
    }

    /// False for a link to a folder, a pipe, a device and the run's own output. A broken link is an
    /// input, so that it is reported when it cannot be opened.
    fn is_input(&self, entry: &DirEntry) -> bool {
        let is_plain = entry.file_type().is_file() && !self.own_files.may_have(entry);
        let is_other = |found: fs::Metadata| !found.is_file() || self.own_files.has(entry.path());
        is_plain || !fs::metadata(entry.path()).is_ok_and(is_other)
    }
}
