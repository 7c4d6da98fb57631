//! How an input is named and opened.

use std::io;
use std::path::Path;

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
pub fn open(path: &Path) -> io::Result<Box<dyn io::Read + Send>> {
    if path != Path::new("-") {
        return Ok(Box::new(std::fs::File::open(path)?));
    }
    // A roomy pipe lets its writer run on while a chunk is solved. It fails on what is no pipe.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
    Ok(Box::new(io::stdin()))
}
