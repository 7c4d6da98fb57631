//! The files below a folder, with each folder's entries by the bytes of their names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::file_id::FileId;
use super::filter::Filter;
use super::{Input, Location, Origin};
use crate::fault::unreadable;
use crate::parallel::lock;
use crate::system::inputs::reads_at_once;

/// The folders that a run has entered. Where links are followed, none is entered again.
pub type Entered = Arc<Mutex<HashSet<FileId>>>;

pub struct Walk<'a> {
    root: &'a Path,
    filter: &'a Filter,
    entered: Entered,
    entries: walkdir::IntoIter,
    /// For each folder on the way down, whether its file system reads a file at once.
    levels: Vec<bool>,
}

impl<'a> Walk<'a> {
    pub fn new(root: &'a Path, filter: &'a Filter, entered: Entered) -> Self {
        // Entries of one folder differ only in their names, so whole paths compare as those do.
        let entries = WalkDir::new(root)
            .follow_links(filter.follows_links)
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
            .into_iter();
        Self { root, filter, entered, entries, levels: Vec::new() }
    }

    fn visit(&mut self, entry: DirEntry) -> Option<Input> {
        if entry.depth() == 0 || entry.file_type().is_dir() {
            if self.enters(&entry) {
                self.levels.truncate(entry.depth());
                self.levels.push(reads_at_once(entry.path()));
            } else {
                self.entries.skip_current_dir();
            }
            return None;
        }
        if !self.filter.shows(entry.file_name().as_encoded_bytes()) || !self.is_input(&entry) {
            return None;
        }
        let is_read_at_once = self.levels[entry.depth() - 1] && !entry.path_is_symlink();
        Some(self.found(entry.into_path(), is_read_at_once))
    }

    fn enters(&self, folder: &DirEntry) -> bool {
        if folder.depth() > 0 {
            let is_excluded = self.filter.globs.exclude(folder.path(), self.root_len());
            if is_excluded || !self.filter.shows(folder.file_name().as_encoded_bytes()) {
                return false;
            }
        }
        !self.filter.follows_links
            || FileId::of_folder(folder.path()).is_none_or(|id| lock(&self.entered).insert(id))
    }

    /// False for a link to a folder, a pipe, a device and the run's own output. A broken link is an
    /// input, so that it is reported when it cannot be opened.
    fn is_input(&self, entry: &DirEntry) -> bool {
        if entry.file_type().is_file() && !self.filter.own_files.may_have(entry) {
            return true;
        }
        let Ok(found) = fs::metadata(entry.path()) else { return true };
        if found.is_dir() {
            self.filter.passed_over.linked_folders.fetch_add(1, Relaxed);
        }
        found.is_file() && !self.filter.own_files.has(entry.path())
    }

    /// A link that leads back up is passed over. Anything else that fails gets a row.
    fn visit_failure(&self, error: walkdir::Error) -> Option<Input> {
        if error.loop_ancestor().is_some() {
            return None;
        }
        let path = error.path().unwrap_or(self.root).to_owned();
        if path.is_symlink() && !path.exists() {
            let is_shown = self.filter.shows(path.file_name()?.as_encoded_bytes());
            return is_shown.then(|| self.found(path, false));
        }
        let error = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
        Some(Input { root_len: self.root_len(), ..Input::failed(path, unreadable(error)) })
    }

    fn found(&self, path: PathBuf, is_read_at_once: bool) -> Input {
        Input {
            path,
            origin: Origin::Walked,
            root_len: self.root_len(),
            location: Location::File { is_read_at_once },
            archive: None,
        }
    }

    fn root_len(&self) -> usize {
        self.root.as_os_str().len()
    }
}

impl Iterator for Walk<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        loop {
            let input = match self.entries.next()? {
                Ok(entry) => self.visit(entry),
                Err(error) => self.visit_failure(error),
            };
            if input.is_some() {
                return input;
            }
        }
    }
}
