//! Files, pipes and terminals that are written to.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::io::Errno;

use super::inputs::OpenFile;

/// How much to write at a time. A write that waits for a reader may be given up at Ctrl-C, and
/// only a short one then arrives whole or not at all. What can seek has no reader to wait for.
pub fn most_bytes(stream: impl OpenFile) -> usize {
    if rustix::fs::tell(stream).is_ok() { usize::MAX } else { rustix::pipe::PIPE_BUF }
}

/// Whether a name stands for a stream that is open already, whatever kind of file that is.
pub fn names_a_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|&at| path.starts_with(at))
}

/// Whether the terminal obeys escape codes.
pub fn has_colours() -> bool {
    true
}

/// Waits until the disk has a file, unless it is on a share that cannot tell.
pub fn sync(file: &File) -> io::Result<()> {
    // The last two are one number on Linux, and two on macOS.
    let refusals = [Errno::INVAL, Errno::NOSYS, Errno::NOTTY, Errno::NOTSUP, Errno::OPNOTSUPP];
    let is_refusal = |error: &io::Error| {
        Errno::from_io_error(error).is_some_and(|error| refusals.contains(&error))
    };
    let mut synced = file.sync_data();
    // On macOS that asks for a full flush, which a share may refuse though it can do a plain one.
    if synced.as_ref().is_err_and(is_refusal) {
        synced = rustix::fs::fsync(file).map_err(Into::into);
    }
    synced.or_else(|error| if is_refusal(&error) { Ok(()) } else { Err(error) })
}
