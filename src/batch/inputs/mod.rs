//! How an input is named and opened.

pub mod file_id;
mod folder;
mod globs;
pub mod read;
pub mod shard;
pub mod walk;

use std::io::{self, Read};
use std::path::Path;

use crate::fault::{Fault, unreadable};
use crate::text::{is_formula, lossless};

/// A path as reports and messages give it.
pub fn name_of(path: &Path) -> String {
    match lossless(path.as_os_str().as_encoded_bytes()) {
        name if name == "-" => "(stdin)".to_owned(),
        name if is_formula(&name) => format!("./{name}"),
        name => name.into_owned(),
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path != Path::new("-") {
        return Ok(Box::new(std::fs::File::open(path)?));
    }
    // A roomy pipe lets its writer run on while a chunk is solved. It fails on what is no pipe.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
    Ok(Box::new(io::stdin()))
}

/// All of an input that has to be held in memory.
pub fn read_to_hold(input: impl Read) -> Result<Vec<u8>, Fault> {
    const LONGEST: u64 = 64 << 20;
    let mut text = Vec::new();
    input.take(LONGEST + 1).read_to_end(&mut text).map_err(unreadable)?;
    match text.len() as u64 {
        ..=LONGEST => Ok(text),
        _ => Err(Fault::invalid("too long to be held in memory; the limit is 64 MiB")),
    }
}
