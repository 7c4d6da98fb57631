//! Files, pipes and terminals that are written to.

use std::fs::File;
use std::io;
use std::path::Path;

use super::inputs::Stream;

pub fn most_bytes(_: impl Stream) -> usize {
    usize::MAX
}

pub fn names_a_stream(_: &Path) -> bool {
    false
}

pub fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
}
