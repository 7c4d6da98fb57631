//! The inputs of a run: named paths in the order given, and then those of a list. Folders and
//! archives are walked.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf, is_separator};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::archive::{self, Meter};
use super::file_id::OwnFiles;
use super::globs::Globs;
use super::list::PathList;
use super::shard::Shard;
use super::{Body, Input, Origin};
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
        self.files().chain(listed).flat_map(|input| {
            let (plain, members) = match self.may_enter(&input) {
                true => (None, Some(archive::expand(input, self.meter.as_ref()))),
                false => (Some(input), None),
            };
            let is_shown = |member: &Input| {
                let start = member.archive.as_ref().map(|archive| archive.path.as_os_str().len());
                start.is_none_or(|start| {
                    self.shows(&member.path.as_os_str().as_encoded_bytes()[start..])
                })
            };
            plain.into_iter().chain(members.into_iter().flatten().filter(is_shown))
        })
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
        let body = match fs::metadata(path) {
            _ if path == Path::new("-") => Body::Pipe,
            Ok(found) if !found.is_file() => Body::Pipe,
            Ok(_) if self.own_files.has(path) => return None,
            Ok(_) => return Some(input),
            Err(_) => match archive::member_at(path) {
                Some(text) => text.map_or_else(Body::Failed, Body::Held),
                None => return Some(input),
            },
        };
        Some(Input { body, ..input })
    }

    /// A listed path is taken as a walk of the current folder would have found it. Of one that is
    /// elsewhere, only the last name counts as hidden.
    fn listed(&self, list: &PathList, path: Result<PathBuf, Fault>) -> Option<Input> {
        let path = match path {
            Ok(path) => path,
            Err(fault) => {
                return Some(Input {
                    body: Body::Failed(fault),
                    ..Input::named(list.path.clone())
                });
            }
        };
        let here = &list.folder;
        let below =
            if path.is_relative() { Some(path.as_path()) } else { path.strip_prefix(here).ok() };
        let is_shown =
            self.shows(below.or(path.file_name().map(Path::new))?.as_os_str().as_encoded_bytes());
        let is_other = |found: fs::Metadata| !found.is_file() || self.own_files.has(&path);
        let root_len = below.map_or(0, |below| path.as_os_str().len() - below.as_os_str().len());
        (is_shown && !fs::metadata(&path).is_ok_and(is_other)).then(|| Input {
            origin: Origin::Walked,
            root_len,
            ..Input::named(path)
        })
    }
}
