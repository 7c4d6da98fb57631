//! Which of the paths that a run comes to are taken, and how many were not.

use std::path::is_separator;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::file_id::OwnFiles;
use super::globs::Globs;
use super::shard::Shard;
use super::{Input, Origin};

#[derive(Clone, Default)]
pub struct Filter {
    pub globs: Globs,
    pub shard: Option<Shard>,
    pub enters_hidden: bool,
    pub follows_links: bool,
    /// Whether archives that are found are walked too, as those that are named always are.
    pub enters_archives: bool,
    pub own_files: OwnFiles,
    pub passed_over: Arc<PassedOver>,
}

/// How many things have had no row.
#[derive(Default)]
pub struct PassedOver {
    pub hidden: AtomicU64,
    pub linked_folders: AtomicU64,
    pub by_shard: AtomicU64,
}

impl Filter {
    /// Whether an input is walked if it is an archive.
    pub fn may_enter(&self, input: &Input) -> bool {
        input.origin == Origin::Named
            || (self.enters_archives && !self.globs.exclude(&input.path, input.root_len))
    }

    /// Whether an input passes the globs and falls to the shard.
    pub fn wants(&self, input: &Input) -> bool {
        if input.origin == Origin::Walked && !self.globs.allow(&input.path, input.root_len) {
            return false;
        }
        if self.shard.is_some_and(|shard| !shard.has_path(input.below_root())) {
            self.passed_over.by_shard.fetch_add(1, Relaxed);
            return false;
        }
        true
    }

    /// Whether a path has no hidden name in it, or those are wanted.
    pub fn shows(&self, path: &[u8]) -> bool {
        path.split(|&byte| is_separator(byte.into())).all(|name| self.shows_name(name))
    }

    /// [`Self::shows`] for one name.
    pub fn shows_name(&self, name: &[u8]) -> bool {
        let is_hidden = name.starts_with(b".") && !matches!(name, b"." | b"..");
        if is_hidden && !self.enters_hidden {
            self.passed_over.hidden.fetch_add(1, Relaxed);
            return false;
        }
        true
    }
}
