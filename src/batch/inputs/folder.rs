//! Lists one directory. Where the system allows, it is opened from its parent and not by its whole
//! path, so that a step down costs the same at any depth.

use std::ffi::OsString;
use std::io;
use std::path::Path;

/// An entry of a directory, as far as the listing alone tells.
pub struct Listed {
    pub name: OsString,
    pub sort: Sort,
    /// Its inode, where there is such a thing.
    pub number: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    File,
    Directory,
    /// A link, a pipe or a device, or the file system does not say.
    Other,
}

#[cfg(unix)]
pub struct Folder(rustix::fs::Dir);

#[cfg(unix)]
impl Folder {
    pub fn open(path: &Path, parent: Option<&Self>) -> io::Result<Self> {
        use rustix::fs::{CWD, Dir, Mode, OFlags, openat};
        let (from, name) = match parent.zip(path.file_name()) {
            Some((parent, name)) => (parent.0.fd()?, Path::new(name)),
            None => (CWD, path),
        };
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        Ok(Self(Dir::new(openat(from, name, flags, Mode::empty())?)?))
    }

    /// Whether its file system is one that never gives a part of a file where it could give all.
    #[cfg(target_os = "linux")]
    pub fn reads_at_once(&self) -> bool {
        // ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs.
        const LOCAL: [u32; 7] =
            [0xef53, 0x5846_5342, 0x9123_683e, 0xf2f5_2010, 0x2fc1_2fc1, 0x0102_1994, 0x794c_7630];
        self.0.statfs().is_ok_and(|system| LOCAL.contains(&(system.f_type as u32)))
    }

    pub fn entries(&mut self) -> impl Iterator<Item = io::Result<Listed>> {
        use std::os::unix::ffi::OsStringExt;

        use rustix::fs::FileType;
        self.0.by_ref().map(|entry| {
            let entry = entry?;
            let sort = match entry.file_type() {
                FileType::RegularFile => Sort::File,
                FileType::Directory => Sort::Directory,
                _ => Sort::Other,
            };
            Ok(Listed {
                name: OsString::from_vec(entry.file_name().to_bytes().to_vec()),
                sort,
                number: Some(entry.ino()),
            })
        })
    }
}

#[cfg(not(unix))]
pub struct Folder(std::fs::ReadDir);

#[cfg(not(unix))]
impl Folder {
    pub fn open(path: &Path, _: Option<&Self>) -> io::Result<Self> {
        std::fs::read_dir(path).map(Self)
    }

    pub fn entries(&mut self) -> impl Iterator<Item = io::Result<Listed>> {
        self.0.by_ref().map(|entry| {
            let entry = entry?;
            let sort = match entry.file_type() {
                Ok(kind) if kind.is_file() => Sort::File,
                Ok(kind) if kind.is_dir() => Sort::Directory,
                _ => Sort::Other,
            };
            Ok(Listed { name: entry.file_name(), sort, number: None })
        })
    }
}

#[cfg(not(target_os = "linux"))]
impl Folder {
    pub fn reads_at_once(&self) -> bool {
        false
    }
}
