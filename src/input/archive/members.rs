//! The entries of an archive as inputs: the files that its unpacked folder would have.

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::Arc;

use super::entry::{Entries, Entry, Kind, bad_archive};
use super::links::Targets;
use super::{Archive, key};
use crate::fault::Fault;
use crate::input::{Input, Location, Origin, broken_link, path_of};
use crate::text::lossless;

pub struct Members {
    archive: Arc<Archive>,
    entries: Entries,
    /// They are looked for when the first link is met.
    targets: Option<Targets>,
    names: HashSet<u64>,
    /// The first name that has come twice, until it has been told of.
    repeated: Option<Vec<u8>>,
}

impl Members {
    pub fn new(archive: Arc<Archive>, entries: Entries) -> Self {
        Self { archive, entries, targets: None, names: HashSet::new(), repeated: None }
    }

    /// The next member, or damage to the archive as a whole.
    pub fn next_member(&mut self) -> Option<Result<Input, Fault>> {
        loop {
            let Entry { name, kind } = match self.entries.next()? {
                Ok(entry) => entry,
                Err(fault) => return Some(Err(fault)),
            };
            let location = match kind {
                Kind::File(location) => Some(location),
                Kind::Folder => None,
                // A tar has this for a file that it was given twice.
                Kind::Link(Some(target)) if target == name && self.names.contains(&key(&name)) => {
                    None
                }
                Kind::Link(target) => self.follow(target),
            };
            let Some(location) = location else { continue };
            let member = self.member(&name, location);
            if !self.names.insert(key(&name)) {
                self.repeated.get_or_insert(name);
            }
            return Some(Ok(member));
        }
    }

    /// `None` for a link to a folder, which a walk passes over.
    fn follow(&mut self, target: Option<Vec<u8>>) -> Option<Location> {
        let Some(target) = target else { return Some(Location::Failed(broken_link())) };
        self.targets.get_or_insert_with(|| Targets::find(&self.archive)).body_of(&target)
    }

    fn member(&self, name: &[u8], location: Location) -> Input {
        Input {
            path: self.path_of(name),
            origin: Origin::Walked,
            root_len: self.archive.root_len,
            location,
            archive: Some(Arc::clone(&self.archive)),
        }
    }

    /// A name is only ever text after the archive's own, whatever it starts with.
    fn path_of(&self, name: &[u8]) -> PathBuf {
        let archive = self.archive.path.as_os_str().as_encoded_bytes();
        let separator = MAIN_SEPARATOR as u8;
        let mut path = Vec::with_capacity(archive.len() + 1 + name.len());
        path.extend(archive);
        path.push(separator);
        path.extend(name.iter().map(|&byte| if byte == b'/' { separator } else { byte }));
        path_of(path)
    }
}

impl Iterator for Members {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let fault = match self.next_member() {
            Some(Ok(member)) => return Some(member),
            Some(Err(fault)) => fault,
            None => bad_archive(format!(
                "it has {} more than once; unpacking would keep only the last row of each name",
                lossless(&self.repeated.take()?)
            )),
        };
        Some(self.archive.damage(fault))
    }
}
