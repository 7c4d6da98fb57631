//! Other people's programs: how they are named and started, and the files of their copies.

use std::ffi::OsStr;
use std::fs::{File, Permissions};
use std::io;
use std::path::Path;

pub const SHELL: &[&str] = &["cmd", "/C"];

pub fn is_out_of_files(_: &io::Error) -> bool {
    false
}

pub fn is_executable(_: &Permissions) -> bool {
    false
}

pub fn create_private(path: &Path, _: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Here each user has a temporary folder of their own.
pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Making a link takes a privilege here, and a solver that needs one says what it misses.
pub fn link(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

pub fn quote(word: &OsStr) -> String {
    format!("{word:?}")
}
