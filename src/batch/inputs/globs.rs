//! The patterns that narrow a walk.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use crate::fault::{Fault, FaultKind};

/// Patterns for a file's name, its path, or its path below any of the directories being walked.
#[derive(Clone, Default)]
pub struct Globs {
    patterns: Vec<Glob>,
    set: GlobSet,
    roots: HashSet<PathBuf>,
    /// How many components the roots have, so that a path is looked up only where one could end.
    root_depths: BTreeSet<usize>,
}

impl Globs {
    pub fn add(
        &mut self,
        patterns: impl IntoIterator<Item = impl AsRef<str>>,
        ignores_case: bool,
        roots: &[PathBuf],
    ) -> Result<(), Fault> {
        let invalid = |error: globset::Error| {
            Fault::new(FaultKind::InvalidGlob, error.to_string()).caused_by(error)
        };
        for pattern in patterns {
            let mut builder = GlobBuilder::new(pattern.as_ref().trim_start_matches("./"));
            let glob = builder.case_insensitive(ignores_case).empty_alternates(true).build();
            self.patterns.push(glob.map_err(invalid)?);
        }
        if !self.patterns.is_empty() {
            self.set = GlobSet::new(&self.patterns).map_err(invalid)?;
            self.roots = roots.iter().cloned().collect();
            self.root_depths = roots.iter().map(|root| root.iter().count()).collect();
        }
        Ok(())
    }

    /// Whether a path matches some pattern, or there is none.
    pub fn allow(&self, path: &Path) -> bool {
        let matches_below_a_root = || {
            let (mut below, mut root, mut depth) = (path.iter(), PathBuf::new(), 0);
            self.root_depths.iter().any(|&root_depth| {
                root.extend(below.by_ref().take(root_depth - depth));
                depth = root_depth;
                self.roots.contains(&root) && self.set.is_match(below.as_path())
            })
        };
        self.patterns.is_empty()
            || self.set.is_match(path.strip_prefix(".").unwrap_or(path))
            || path.file_name().is_some_and(|name| self.set.is_match(name))
            || matches_below_a_root()
    }
}
