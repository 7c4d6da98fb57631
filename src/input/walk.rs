//! The files below a folder, with each folder's entries by the bytes of their names.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::file_id::FileId;
use super::selection::Selection;
use super::{Input, Location, Origin};
use crate::fault::unreadable;
use crate::parallel::lock;
use crate::system::inputs::reads_at_once;

impl Selection {
    /// Where links are followed, a folder that has been `entered` is not entered again.
    pub(super) fn walk<'a>(
        &'a self,
        root: &'a Path,
        entered: Arc<Mutex<HashSet<FileId>>>,
    ) -> impl Iterator<Item = Input> + Send {
        // Entries of one folder differ only in their names, so whole paths compare as those do.
        let walk = WalkDir::new(root).follow_links(self.follows_links);
        let walk = walk.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        let root_len = root.as_os_str().len();
        let is_taken = move |entry: &DirEntry| {
            let (is_root, is_folder) = (entry.depth() == 0, entry.file_type().is_dir());
            let is_new =
                || FileId::of_folder(entry.path()).is_none_or(|id| lock(&entered).insert(id));
            (is_root
                || !(is_folder && self.globs.exclude(entry.path(), root_len))
                    && self.shows(entry.file_name().as_encoded_bytes()))
                && (!(self.follows_links && is_folder) || is_new())
        };
        // For each folder on the way down, what its file system does.
        let mut levels = Vec::new();
        walk.into_iter().filter_entry(is_taken).filter_map(move |entry| {
            let (path, is_read_at_once) = match entry {
                Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => {
                    levels.truncate(entry.depth());
                    levels.push(reads_at_once(entry.path()));
                    return None;
                }
                Ok(entry) if !self.is_input(&entry) => return None,
                Ok(entry) => {
                    let is_read_at_once = levels[entry.depth() - 1] && !entry.path_is_symlink();
                    (entry.into_path(), is_read_at_once)
                }
                Err(error) => match error.path().unwrap_or(root).to_owned() {
                    _ if error.loop_ancestor().is_some() => return None,
                    link if link.is_symlink() && !link.exists() => {
                        self.shows(link.file_name()?.as_encoded_bytes()).then_some((link, false))?
                    }
                    path => {
                        let error = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                        let location = Location::Failed(unreadable(error));
                        return Some(Input { root_len, location, ..Input::named(path) });
                    }
                },
            };
            Some(Input {
                path,
                origin: Origin::Walked,
                root_len,
                location: Location::File { is_read_at_once },
                archive: None,
            })
        })
    }

    /// False for a link to a folder, a pipe, a device and the run's own output. A broken link is an
    /// input, so that it is reported when it cannot be opened.
    fn is_input(&self, entry: &DirEntry) -> bool {
        if entry.file_type().is_file() && !self.own_files.may_have(entry) {
            return true;
        }
        let Ok(found) = fs::metadata(entry.path()) else { return true };
        self.count(found.is_dir(), &self.passed_over.linked_folders);
        found.is_file() && !self.own_files.has(entry.path())
    }
}
