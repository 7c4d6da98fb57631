//! Files that are read: which is which, and how to read them soonest.

use std::ffi::OsString;
use std::fs::{self, DirEntry, File, Metadata};
use std::io;
pub use std::os::fd::AsFd as OpenFile;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::io::retry_on_intr;

/// Every Unix takes a path of this length. A longer one is left to the system to refuse.
const SHORT_PATH: usize = 1000;

/// What all the names of one file or folder have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    device: u64,
    inode: u64,
}

impl Identity {
    pub fn of_path(path: &Path) -> Option<(Self, Metadata)> {
        fs::metadata(path).ok().map(Self::with)
    }

    pub fn of_stream(stream: impl OpenFile) -> Option<(Self, Metadata)> {
        File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok().map(Self::with)
    }

    /// A quick test, with no system call, that is false for nearly every other file.
    pub fn may_be(&self, inode: u64, _name: &[u8]) -> bool {
        inode == self.inode
    }

    fn with(metadata: Metadata) -> (Self, Metadata) {
        (Self { device: metadata.dev(), inode: metadata.ino() }, metadata)
    }
}

/// Opens one file after another. From the second file of a folder on, it keeps the folder open, so
/// that the system need not look it up again.
#[derive(Default)]
pub struct Opener {
    /// The path of the latest file, up to its name.
    folder_path: Vec<u8>,
    folder: Option<OwnedFd>,
}

impl Opener {
    pub fn open(&mut self, path: &Path) -> io::Result<File> {
        const READ: OFlags = OFlags::RDONLY.union(OFlags::CLOEXEC);
        let bytes = path.as_os_str().as_bytes();
        let name_start = bytes.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        let (folder_path, name) = bytes.split_at(name_start);
        if folder_path != self.folder_path {
            folder_path.clone_into(&mut self.folder_path);
            self.folder = None;
        } else if self.folder.is_none() && !folder_path.is_empty() {
            self.folder =
                rustix::fs::open(folder_path, READ | OFlags::DIRECTORY, Mode::empty()).ok();
        }
        match &self.folder {
            Some(folder) if bytes.len() <= SHORT_PATH => {
                let file = retry_on_intr(|| rustix::fs::openat(folder, name, READ, Mode::empty()));
                Ok(file?.into())
            }
            _ => File::open(path),
        }
    }
}

pub fn inode_of(entry: &DirEntry) -> u64 {
    entry.ino()
}

pub fn path_of(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    file.read_at(buffer, position)
}

/// Whether a folder's file system is one that never gives a part of a file where it could give all.
pub fn reads_at_once(_folder: &Path) -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(system) = rustix::fs::statfs(_folder) {
        // ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs.
        const LOCAL: [u32; 7] =
            [0xef53, 0x5846_5342, 0x9123_683e, 0xf2f5_2010, 0x2fc1_2fc1, 0x0102_1994, 0x794c_7630];
        return LOCAL.contains(&(system.f_type as u32));
    }
    false
}

/// Starts a file on its way into memory. It is opened again later, so that few are open at a time.
pub fn ask_for(_path: &Path, _bytes: u64) {
    #[cfg(target_os = "linux")]
    if let Ok(file) = File::open(_path) {
        let _ = rustix::fs::fadvise(file, 0, _bytes.try_into().ok(), rustix::fs::Advice::WillNeed);
    }
}

/// A roomy pipe lets its writer run on while a chunk is solved. Nothing happens to what is no pipe.
pub fn widen_standard_input() {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
}
