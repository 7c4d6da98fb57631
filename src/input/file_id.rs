//! Whether two names, or a name and an open stream, are the same file.

use std::fs::Metadata;
use std::path::Path;

use super::listing::Entry;
use crate::system::inputs::{Identity, OpenFile};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId(Identity);

impl FileId {
    /// The regular file that `path` leads to. `-` leads to standard input.
    pub fn of(path: &Path) -> Option<Self> {
        if path == Path::new("-") {
            Self::of_stream(std::io::stdin())
        } else {
            Self::of_regular(Identity::of_path(path)?)
        }
    }

    /// The folder that `path` leads to. An empty path is the current one.
    pub fn of_folder(path: &Path) -> Option<Self> {
        Identity::of_path(&Path::new(".").join(path)).map(|(identity, _)| Self(identity))
    }

    pub fn of_stream(stream: impl OpenFile) -> Option<Self> {
        Self::of_regular(Identity::of_stream(stream)?)
    }

    fn of_regular((identity, metadata): (Identity, Metadata)) -> Option<Self> {
        metadata.is_file().then_some(Self(identity))
    }
}

/// Files that a walk passes over.
#[derive(Clone, Default)]
pub struct OwnFiles {
    pub ids: Vec<FileId>,
    pub names: Vec<std::ffi::OsString>,
}

impl OwnFiles {
    /// A quick test that spares nearly every entry the system call in [`Self::has`].
    pub fn may_have(&self, entry: &Entry) -> bool {
        self.ids.iter().any(|id| id.0.may_be(entry.inode, entry.name()))
            || self.names.iter().any(|name| name.as_encoded_bytes() == entry.name())
    }

    pub fn has(&self, path: &Path) -> bool {
        !self.ids.is_empty() && FileId::of(path).is_some_and(|id| self.ids.contains(&id))
    }
}
