//! The patterns that narrow a walk.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use crate::fault::{Fault, FaultKind};

/// Patterns for a file's name, its path, or its path below any of the directories being walked.
#[derive(Clone, Default)]
pub struct Globs {
    taken: Patterns,
    /// These leave out whole folders too.
    excluded: Patterns,
    roots: HashSet<PathBuf>,
    /// How many components the roots have, so that a path is looked up only where one could end.
    root_depths: BTreeSet<usize>,
}

#[derive(Clone, Default)]
struct Patterns {
    all: Vec<Glob>,
    set: GlobSet,
}

impl Globs {
    /// A pattern that starts with `!` excludes.
    pub fn add(
        &mut self,
        patterns: impl IntoIterator<Item = impl AsRef<str>>,
        ignores_case: bool,
        roots: &[PathBuf],
    ) -> Result<(), Fault> {
        let invalid = |error: globset::Error| {
            Fault::new(FaultKind::InvalidGlob, error.to_string()).caused_by(error)
        };
        let before = self.taken.all.len() + self.excluded.all.len();
        for pattern in patterns {
            let (list, pattern) = match pattern.as_ref().strip_prefix('!') {
                Some(pattern) => (&mut self.excluded, pattern.trim_end_matches('/')),
                None => (&mut self.taken, pattern.as_ref()),
            };
            let mut builder = GlobBuilder::new(pattern.trim_start_matches("./"));
            let glob = builder.case_insensitive(ignores_case).empty_alternates(true).build();
            list.all.push(glob.map_err(invalid)?);
        }
        if self.taken.all.len() + self.excluded.all.len() > before {
            for list in [&mut self.taken, &mut self.excluded] {
                list.set = GlobSet::new(&list.all).map_err(invalid)?;
            }
            self.roots = roots.iter().cloned().collect();
            self.root_depths = roots.iter().map(|root| root.iter().count()).collect();
        }
        Ok(())
    }

    /// Whether a file is taken, or none is asked for, and is not excluded.
    pub fn allow(&self, path: &Path, root_len: usize) -> bool {
        (self.taken.all.is_empty() || self.matches(&self.taken.set, path))
            && !self.exclude(path, root_len)
    }

    /// Whether a path is left out, or a folder of it that is longer than its root.
    pub fn exclude(&self, path: &Path, root_len: usize) -> bool {
        if self.excluded.all.is_empty() {
            return false;
        }
        let mut below_root =
            path.ancestors().take_while(|above| above.as_os_str().len() > root_len);
        below_root
            .any(|above| above.file_name().is_some() && self.matches(&self.excluded.set, above))
    }

    fn matches(&self, set: &GlobSet, path: &Path) -> bool {
        set.is_match(path.strip_prefix(".").unwrap_or(path))
            || path.file_name().is_some_and(|name| set.is_match(name))
            || self.matches_below_a_root(set, path)
    }

    fn matches_below_a_root(&self, set: &GlobSet, path: &Path) -> bool {
        self.root_depths.iter().any(|&depth| {
            let mut names = path.iter();
            let has_depth = names.by_ref().take(depth).count() == depth;
            has_depth
                && set.is_match(names.as_path())
                && self.roots.contains(&path.iter().take(depth).collect::<PathBuf>())
        })
    }
}
