//! Files, pipes and terminals that are written to.

use std::fs::File;
use std::io;
use std::path::{self, Path};

use console::Term;

use super::inputs::{Identity, OpenFile};

/// Nothing is promised of a write to a pipe, but a short one is seldom left waiting half done.
pub fn most_bytes(stream: impl OpenFile) -> usize {
    if Identity::of_stream(stream).is_some() { usize::MAX } else { 4096 }
}

/// `NUL`, `CON` and named pipes.
pub fn names_a_stream(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|full| full.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

/// Asking turns escape codes on, in a console that has them off.
pub fn has_colours() -> bool {
    [Term::stdout(), Term::stderr()].iter().any(|stream| stream.features().colors_supported())
}

pub fn sync(file: &File) -> io::Result<()> {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    match file.sync_data() {
        Err(error) if matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED)) => {
            Ok(())
        }
        synced => synced,
    }
}
