//! The folder of failing games, in which no file is ever replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::interrupt::uninterrupted;
use crate::batch::input::name_of;

/// Saves a game as `STEM.EXTENSION`, or as `STEM-2.EXTENSION` and so on if another file has that name.
pub fn save(
    folder: &Path,
    stem: &str,
    extension: &str,
    text: &[u8],
) -> Result<PathBuf, CommandError> {
    fs::create_dir_all(folder).map_err(|error| CommandError::writing(&name_of(folder), error))?;
    for number in 1_u64.. {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{stem}{suffix}.{extension}"));
        let written = uninterrupted(|| {
            let mut file = File::create_new(&path)?;
            file.write_all(text).inspect_err(|_| _ = fs::remove_file(&path))
        });
        match written {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(CommandError::writing(&name_of(&path), error));
            }
            Err(_) if !holds(&path, text) => {}
            _ => return Ok(path),
        }
    }
    unreachable!("no folder holds 2^64 files")
}

fn holds(path: &Path, text: &[u8]) -> bool {
    let is_alike = fs::symlink_metadata(path)
        .is_ok_and(|found| found.is_file() && found.len() == text.len() as u64);
    is_alike && fs::read(path).is_ok_and(|held| held == text)
}

/// The name of an input, without its folders and the extensions that [`save`] adds.
pub fn stem(input: &str) -> &str {
    let name = input.rsplit(std::path::is_separator).next().unwrap_or(input);
    name.strip_suffix(".min.txt").or(name.strip_suffix(".txt")).unwrap_or(name)
}
