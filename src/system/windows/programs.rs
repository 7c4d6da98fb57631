//! Other people's programs: how they are named and started, and the files of their copies.

use std::ffi::{OsStr, OsString};
use std::fs::{File, Permissions};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use glob::MatchOptions;

use crate::text::printable;

pub const SHELL: &[&str] = &["cmd", "/S", "/C"];

/// `cmd` and PowerShell have none in common.
pub const LINE_BREAK: Option<&str> = None;

pub const TEMPORARY: &[&str] = &["TMPDIR", "TMP", "TEMP"];

/// No shell does this here. No file's name can have a `*` or a `?`, but it can have brackets.
pub fn expand_wildcards(paths: &mut Vec<PathBuf>) {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = |path: &Path| {
        let pattern = path.to_str().filter(|text| text.contains(['*', '?']))?.replace('[', "[[]");
        // A folder that cannot be read stays, so that it is reported.
        let found = glob::glob_with(&pattern, options).ok()?;
        let found = found.map(|path| path.unwrap_or_else(|error| error.path().to_owned()));
        Some(Vec::from_iter(found)).filter(|found| !found.is_empty())
    };
    *paths = paths.drain(..).flat_map(|path| matches(&path).unwrap_or(vec![path])).collect();
}

/// With the ending that a shell would add, as `npm` is `npm.cmd`.
pub fn full_name(program: &OsStr, folder: &Path) -> OsString {
    let found = which::which_in(program, std::env::var_os("PATH"), folder).ok();
    let name = found.as_deref().and_then(Path::file_name);
    name.map_or(program.to_owned(), |name| Path::new(program).with_file_name(name).into())
}

/// `cmd` does not read quotation marks as other programs do, so its line is handed over as it was typed.
pub fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    match words.split_last() {
        Some((line, shell)) if shell == SHELL => {
            command.args(&shell[1..]).raw_arg(format!("\"{}\"", line.display()))
        }
        _ => command.args(&words[1..]),
    };
    command
}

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

/// A word as both `cmd` and PowerShell take it, with nothing in it that could act on a terminal.
pub fn quote(word: &OsStr) -> String {
    let text = printable(&word.to_string_lossy()).into_owned();
    let is_plain = |c: char| c.is_alphanumeric() || r"_-./\:+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text;
    }
    format!("\"{}\"", text.replace('"', "\"\""))
}
