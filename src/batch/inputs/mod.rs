//! Inputs: how they are found, named, opened and read.

pub mod file_id;
mod globs;
pub mod read;
pub mod shard;
pub mod walk;

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::fault::{Fault, unreadable};
use crate::game::WHOLE_TEXT_BYTES;
use crate::text::{is_formula, lossless};

/// A file that may hold a game.
pub struct Input {
    pub path: PathBuf,
    pub origin: Origin,
    /// How many bytes of the path name the folder that was walked.
    root_len: usize,
    /// Whether a read that comes back short has surely reached the end of the file.
    is_read_at_once: bool,
}

impl Input {
    /// Its path below the folder that was walked, or else as it was named.
    pub fn below_root(&self) -> &[u8] {
        &self.path.as_os_str().as_encoded_bytes()[self.root_len..]
    }
}

pub enum Origin {
    /// A file that was named outright.
    Named,
    /// Standard input, a pipe or a device that was named outright: it can be read only once.
    Stream,
    /// A file in a folder.
    Walked,
    /// A folder that could not be listed.
    Unlisted(Fault),
}

/// A path as reports and messages give it.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    match lossless(path.as_os_str().as_encoded_bytes()) {
        name if name == "-" => "(stdin)".into(),
        name if is_formula(&name) => format!("./{name}").into(),
        name => name,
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

/// Opens an input, and reads as much of it as is ever sniffed.
pub fn open_start(path: &Path) -> Result<(Vec<u8>, Box<dyn Read + Send>), Fault> {
    let (mut start, mut rest) = (Vec::new(), open(path).map_err(unreadable)?);
    rest.by_ref().take(WHOLE_TEXT_BYTES as u64).read_to_end(&mut start).map_err(unreadable)?;
    Ok((start, rest))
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
