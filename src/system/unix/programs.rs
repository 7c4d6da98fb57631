//! Other people's programs: how they are named and started, and the files of their copies.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::io::Errno;

/// The words before a line for the shell.
pub const SHELL: &[&str] = &["sh", "-c"];

/// What may stand between the words of a command that is too long for a line.
pub const LINE_BREAK: Option<&str> = Some(" \\\n    ");

/// The variables that tell a program where to keep its temporary files.
pub const TEMPORARY: &[&str] = &["TMPDIR"];

/// The paths that arguments stand for. The shell has expanded their wildcards already.
pub fn expand_wildcards(_: &mut Vec<PathBuf>) {}

/// The name by which a program is started from a folder.
pub fn full_name(program: &OsStr, _folder: &Path) -> OsString {
    program.to_owned()
}

pub fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

pub fn is_out_of_files(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE))
}

pub fn is_executable(permissions: &Permissions) -> bool {
    permissions.mode() & 0o111 != 0
}

/// A new file that only its owner can read.
pub fn create_private(path: &Path, is_program: bool) -> io::Result<File> {
    let mode = if is_program { 0o700 } else { 0o600 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

pub fn make_private(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// A word as a POSIX shell needs it, with nothing in it that could act on a terminal.
pub fn quote(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    match word.to_str().filter(|text| crate::text::printable(text) == **text) {
        Some(text)
            if !text.is_empty()
                && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./=:,+@".contains(c)) =>
        {
            text.to_owned()
        }
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => {
            let escape = |&byte: &u8| match byte {
                b'\n' => r"\n".to_owned(),
                b' '..=b'~' if !br"'\%-".contains(&byte) => char::from(byte).to_string(),
                _ => format!("\\{byte:03o}"),
            };
            // A substitution drops the line ends that it ends in, so those are written out.
            let len = bytes.iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1);
            let escaped: String = bytes[..len].iter().map(escape).collect();
            format!("\"$(printf '{escaped}'){}\"", "\n".repeat(bytes.len() - len))
        }
    }
}
