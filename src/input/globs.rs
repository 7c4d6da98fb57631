//! The patterns that narrow a walk.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf, is_separator};

use globset::{Candidate, Glob, GlobBuilder, GlobSet};

use crate::fault::{Fault, FaultKind};

/// Patterns for a file's name, its path, or its path below any of the directories being walked.
#[derive(Clone, Default)]
pub struct Globs {
    taken: Patterns,
    /// These leave out whole folders too.
    excluded: Patterns,
    /// As they were named, but with no separator after them.
    roots: HashSet<Vec<u8>>,
    /// Their lengths, so that a path is looked up only where one could end.
    root_lens: BTreeSet<usize>,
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
            self.roots =
                roots.iter().map(|root| bytes_of(root.components().as_path()).to_vec()).collect();
            self.root_lens = self.roots.iter().map(Vec::len).collect();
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
        let is_match = |text: &[u8]| set.is_match_candidate(&Candidate::from_bytes(text));
        let path = bytes_of(path);
        let name = path.rsplit(|&byte| is_separator(byte.into())).next().unwrap_or(path);
        let matches_below_root = |&len: &usize| {
            let Some((root, rest)) = path.split_at_checked(len) else { return false };
            let below = after_separators(rest);
            let is_whole_name = below.len() < rest.len()
                || root.last().is_some_and(|&byte| is_separator(byte.into()));
            is_whole_name && is_match(bare(below)) && self.roots.contains(root)
        };
        is_match(name) || is_match(bare(path)) || self.root_lens.iter().any(matches_below_root)
    }
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// A path with no `./` at its start.
fn bare(path: &[u8]) -> &[u8] {
    match path {
        [b'.', separator, rest @ ..] if is_separator((*separator).into()) => after_separators(rest),
        bytes => bytes,
    }
}

fn after_separators(text: &[u8]) -> &[u8] {
    let separators = text.iter().take_while(|&&byte| is_separator(byte.into())).count();
    &text[separators..]
}
