//! The keys that end a run: Ctrl-C and Ctrl-Break.

use std::{io, process};

pub fn listen(clear_up: fn()) -> io::Result<()> {
    /// As on Unix, since that is the code that programs are promised.
    const INTERRUPTED: i32 = 130;
    let end = move || {
        clear_up();
        process::exit(INTERRUPTED)
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
