//! The inputs of a run: paths in the order given, and each directory's files sorted by name.
//!
//! Only the names of the directories being walked are in memory. (walkdir sorts whole paths, which
//! for half a million files in one directory is most of a run's memory.)

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::file_id::OwnFiles;
use super::globs::Globs;
use super::shard::Shard;
use crate::fault::{Fault, unreadable};

pub struct Input {
    pub path: PathBuf,
    pub origin: Origin,
    /// False if the globs or the shard leave it out.
    pub is_wanted: bool,
    /// How many bytes of the path name the directory that was walked.
    root_len: usize,
}

impl Input {
    /// Its path below the directory that was walked, or else as it was named.
    pub fn below_root(&self) -> &[u8] {
        &self.path.as_os_str().as_encoded_bytes()[self.root_len..]
    }
}

pub enum Origin {
    /// A file that was named outright.
    Named,
    /// Standard input, a pipe or a device that was named outright: it can be read only once.
    Stream,
    /// A file in a directory.
    Walked,
    /// A directory that could not be listed.
    Unlisted(Fault),
}

#[derive(Clone)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    pub globs: Globs,
    pub shard: Shard,
    pub own_files: OwnFiles,
}

impl Selection {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, globs: Globs::none(), shard: Shard::WHOLE, own_files: OwnFiles::default() }
    }

    pub fn walk(&self) -> Walk<'_> {
        Walk { selection: self, roots: self.paths.iter(), open: Vec::new(), root_len: 0 }
    }
}

pub struct Walk<'a> {
    selection: &'a Selection,
    roots: std::slice::Iter<'a, PathBuf>,
    /// Each directory on the way down, with its remaining entries, last first.
    open: Vec<(PathBuf, Vec<Entry>)>,
    root_len: usize,
}

struct Entry {
    name: OsString,
    is_dir: bool,
}

impl Iterator for Walk<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let (path, origin) = self.next_path()?;
        let is_walked = matches!(origin, Origin::Walked);
        let root_len = if self.open.is_empty() { 0 } else { self.root_len };
        let mut input = Input { path, origin, is_wanted: false, root_len };
        input.is_wanted = (!is_walked || self.selection.globs.allow(&input.path))
            && self.selection.shard.has_path(input.below_root());
        Some(input)
    }
}

impl Walk<'_> {
    fn next_path(&mut self) -> Option<(PathBuf, Origin)> {
        loop {
            let directory = if let Some((directory, entries)) = self.open.last_mut() {
                let Some(Entry { name, is_dir }) = entries.pop() else {
                    self.open.pop();
                    continue;
                };
                let mut path = PathBuf::with_capacity(directory.as_os_str().len() + 1 + name.len());
                path.extend([directory.as_os_str(), &name]);
                if !is_dir {
                    return Some((path, Origin::Walked));
                }
                path
            } else {
                let root = self.roots.next()?.clone();
                self.root_len = root.as_os_str().len();
                match fs::metadata(&root) {
                    _ if root == Path::new("-") => return Some((root, Origin::Stream)),
                    Ok(metadata) if metadata.is_dir() => root,
                    Ok(metadata) if !metadata.is_file() => return Some((root, Origin::Stream)),
                    _ if self.selection.own_files.has(&root) => continue,
                    _ => return Some((root, Origin::Named)),
                }
            };
            match self.list(&directory) {
                Ok(entries) => self.open.push((directory, entries)),
                Err(error) => {
                    return Some((directory, Origin::Unlisted(unreadable(error))));
                }
            }
        }
    }

    /// Passes over hidden entries, links to directories, pipes, devices and the run's own output.
    fn list(&self, directory: &Path) -> io::Result<Vec<Entry>> {
        let (own, mut entries) = (&self.selection.own_files, Vec::new());
        for entry in fs::read_dir(directory)? {
            let entry = entry?;
            let name = entry.file_name();
            let (is_dir, is_file) = match entry.file_type() {
                _ if name.as_encoded_bytes().starts_with(b".") => continue,
                Ok(kind) if !kind.is_symlink() && !own.may_have(&entry, &name) => {
                    (kind.is_dir(), kind.is_file())
                }
                // A broken link or a vanished file is kept, to be reported when it cannot be opened.
                kind => (
                    kind.is_ok_and(|kind| kind.is_dir()),
                    fs::metadata(entry.path()).ok().is_none_or(|target| target.is_file())
                        && !own.has(&entry.path()),
                ),
            };
            entries.extend((is_dir || is_file).then_some(Entry { name, is_dir }));
        }
        entries.sort_unstable_by(|a, b| b.name.cmp(&a.name));
        Ok(entries)
    }
}
