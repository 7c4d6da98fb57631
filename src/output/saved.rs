//! The folder of failing games, in which no file is ever replaced.

use std::fs;
use std::io::ErrorKind::{AlreadyExists, ResourceBusy};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::staged::StagedFile;
use crate::input::name_of;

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
        if holds(&path, text) {
            return Ok(path);
        }
        let written = StagedFile::hidden(&path)
            .and_then(|mut staged| staged.file.write_all(text).and_then(|()| staged.create()));
        match written {
            Ok(()) => return Ok(path),
            Err(error) if matches!(error.kind(), AlreadyExists | ResourceBusy) => {}
            Err(error) => return Err(CommandError::writing(&name_of(&path), error)),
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
