//! Files, pipes and terminals that are written to.

use std::fs::File;
use std::io;
use std::path::Path;

use super::inputs::Stream;

/// How much to write at a time. A write that waits for a reader may be given up at Ctrl-C, and
/// only a short one then arrives whole or not at all. What can seek has no reader to wait for.
pub fn most_bytes(stream: impl Stream) -> usize {
    const ATOMIC_BYTES: usize = 4096;
    if rustix::fs::tell(stream).is_ok() { usize::MAX } else { ATOMIC_BYTES }
}

/// Whether a name stands for a stream that is open already, whatever kind of file that is.
pub fn names_a_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|&at| path.starts_with(at))
}

/// Waits until the disk has a file, unless it is on a share that cannot tell.
pub fn sync(file: &File) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    match file.sync_data() {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        synced => synced,
    }
}
