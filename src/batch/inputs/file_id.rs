//! Whether two names, or a name and an open stream, are the same file.

use std::fs;
use std::path::Path;

use walkdir::DirEntry;

#[cfg(unix)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    device: u64,
    inode: u64,
}

#[cfg(unix)]
impl FileId {
    /// The regular file that `path` leads to. `-` leads to standard input.
    pub fn of(path: &Path) -> Option<Self> {
        if path == Path::new("-") {
            Self::of_stream(std::io::stdin())
        } else {
            Self::new(&fs::metadata(path).ok()?)
        }
    }

    /// The folder that `path` leads to. An empty path is the current one.
    pub fn of_folder(path: &Path) -> Option<Self> {
        fs::metadata(Path::new(".").join(path)).ok().map(|folder| Self::of_any(&folder))
    }

    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        Self::new(&fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?)
    }

    /// A quick test, with no system call, that is false for nearly every other file.
    pub fn may_be(&self, entry: &DirEntry) -> bool {
        walkdir::DirEntryExt::ino(entry) == self.inode
    }

    fn new(metadata: &fs::Metadata) -> Option<Self> {
        metadata.is_file().then(|| Self::of_any(metadata))
    }

    fn of_any(metadata: &fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self { device: metadata.dev(), inode: metadata.ino() }
    }
}

#[cfg(not(unix))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId(std::path::PathBuf);

#[cfg(not(unix))]
impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        fs::canonicalize(path).ok().filter(|path| path.is_file()).map(Self)
    }

    pub fn of_folder(path: &Path) -> Option<Self> {
        fs::canonicalize(Path::new(".").join(path)).ok().map(Self)
    }

    pub fn of_stream<S>(_: S) -> Option<Self> {
        None
    }

    pub fn may_be(&self, entry: &DirEntry) -> bool {
        self.0.file_name() == Some(entry.file_name())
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
    pub fn may_have(&self, entry: &DirEntry) -> bool {
        self.ids.iter().any(|id| id.may_be(entry))
            || self.names.iter().any(|name| name == entry.file_name())
    }

    pub fn has(&self, path: &Path) -> bool {
        !self.ids.is_empty() && FileId::of(path).is_some_and(|id| self.ids.contains(&id))
    }
}
