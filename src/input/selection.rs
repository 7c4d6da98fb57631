//! The inputs of a run: named paths in the order given, and then those of a list. Folders and
//! archives are walked.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use super::archive::{self, Meter};
use super::file_id::OwnFiles;
use super::globs::Globs;
use super::list::PathList;
use super::shard::Shard;
use super::{Input, Location, Origin};
use crate::fault::Fault;

/// The paths of a run, and what narrows them.
#[derive(Clone, Default)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    pub list: Option<PathList>,
    pub globs: Globs,
    pub shard: Option<Shard>,
    pub enters_hidden: bool,
    pub follows_links: bool,
    /// Whether archives that are found are walked too, as those that are named always are.
    pub enters_archives: bool,
    pub own_files: OwnFiles,
    pub meter: Option<Meter>,
    pub passed_over: Arc<PassedOver>,
}

/// How many things have had no row.
#[derive(Default)]
pub struct PassedOver {
    pub hidden: AtomicU64,
    pub linked_folders: AtomicU64,
    pub by_shard: AtomicU64,
}

impl Selection {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, ..Self::default() }
    }

    /// Every input, with those that [`Self::wants`] leaves out.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + Send {
        let listed = self
            .list
            .iter()
            .flat_map(|list| list.paths().filter_map(|path| self.listed(list, path)));
        archive::with_members_read(self.files().chain(listed)).flat_map(|input| {
            let (plain, members) = if self.may_enter(&input) && input.archive.is_none() {
                (None, Some(archive::expand(input, self.meter.as_ref())))
            } else {
                (Some(input), None)
            };
            let members = members.into_iter().flatten().filter(|member| self.shows_member(member));
            plain.into_iter().chain(members)
        })
    }

    fn shows_member(&self, member: &Input) -> bool {
        let Some(archive) = &member.archive else { return true };
        self.shows(&member.path.as_os_str().as_encoded_bytes()[archive.path.as_os_str().len()..])
    }

    /// What the named paths come to, with nothing opened.
    pub fn files(&self) -> impl Iterator<Item = Input> + Send {
        let entered = Arc::new(Mutex::new(HashSet::new()));
        self.paths.iter().flat_map(move |path| {
            let is_folder = path != Path::new("-") && path.is_dir();
            let named = (!is_folder).then(|| self.named(path)).flatten();
            let below = is_folder.then(|| self.walk(path, Arc::clone(&entered)));
            named.into_iter().chain(below.into_iter().flatten())
        })
    }

    /// Whether an input is walked if it is an archive.
    pub fn may_enter(&self, input: &Input) -> bool {
        input.origin == Origin::Named
            || self.enters_archives && !self.globs.exclude(&input.path, input.root_len)
    }

    /// Whether an input passes the globs and falls to the shard.
    pub fn wants(&self, input: &Input) -> bool {
        if input.origin == Origin::Walked && !self.globs.allow(&input.path, input.root_len) {
            return false;
        }
        let is_own = self.shard.is_none_or(|shard| shard.has_path(input.below_root()));
        self.count(!is_own, &self.passed_over.by_shard);
        is_own
    }

    /// Whether a path has no hidden name in it, or those are wanted.
    pub(super) fn shows(&self, path: &[u8]) -> bool {
        let mut names = path.split(|&byte| is_separator(byte.into()));
        let is_hidden = !self.enters_hidden
            && names.any(|name| name.starts_with(b".") && !matches!(name, b"." | b".."));
        self.count(is_hidden, &self.passed_over.hidden);
        !is_hidden
    }

    pub(super) fn count(&self, holds: bool, counter: &AtomicU64) {
        if holds {
            counter.fetch_add(1, Relaxed);
        }
    }

    fn named(&self, path: &Path) -> Option<Input> {
        let input = Input::named(path.to_owned());
        let location = match fs::metadata(path) {
            _ if path == Path::new("-") => Location::Pipe,
            Ok(found) if !found.is_file() => Location::Pipe,
            Ok(_) if self.own_files.has(path) => return None,
            Ok(_) => return Some(input),
            Err(error) => location_of_missing(&error),
        };
        Some(Input { location, ..input })
    }

    /// A listed path is taken as a walk of the current folder would have found it. Of one that is
    /// elsewhere, only the last name counts as hidden.
    fn listed(&self, list: &PathList, path: Result<PathBuf, Fault>) -> Option<Input> {
        let path = match path {
            Ok(path) => path,
            Err(fault) => {
                return Some(Input::failed(list.path.clone(), fault));
            }
        };
        let here = &list.folder;
        let below =
            if path.is_relative() { Some(path.as_path()) } else { path.strip_prefix(here).ok() };
        let is_shown =
            self.shows(below.or(path.file_name().map(Path::new))?.as_os_str().as_encoded_bytes());
        if !is_shown {
            return None;
        }
        let location = match fs::metadata(&path) {
            Ok(found) if !found.is_file() || self.own_files.has(&path) => return None,
            Ok(_) => Location::File { is_read_at_once: false },
            Err(error) => location_of_missing(&error),
        };
        let root_len = below.map_or(0, |below| path.as_os_str().len() - below.as_os_str().len());
        Some(Input { path, origin: Origin::Walked, root_len, location, archive: None })
    }
}

/// A path that leads to no file may name a member of an archive. Otherwise opening it gives the error.
fn location_of_missing(error: &io::Error) -> Location {
    // Windows does not say that a path goes on below a file.
    if error.kind() == io::ErrorKind::NotADirectory || cfg!(windows) {
        Location::BelowAFile
    } else {
        Location::File { is_read_at_once: false }
    }
}
