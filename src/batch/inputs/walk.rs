//! The inputs of a run: paths in the order given, and each directory's files sorted by name.
//!
//! Only the names of the directories being walked are in memory. (walkdir sorts whole paths, which
//! for half a million files in one directory is most of a run's memory.)

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::file_id::OwnFiles;
use super::folder::{Folder, Sort};
use super::globs::Globs;
use super::shard::Shard;
use crate::fault::{Fault, unreadable};

/// How many of the directories on the way down are held open.
const MOST_HELD: usize = 8;

pub struct Input {
    pub path: PathBuf,
    pub origin: Origin,
    /// False if the globs or the shard leave it out.
    pub is_wanted: bool,
    /// Whether a read that comes back short has surely reached the end of the file.
    pub is_read_at_once: bool,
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
    /// Each directory on the way down.
    open: Vec<Level>,
    root_len: usize,
}

struct Level {
    path: PathBuf,
    folder: Option<Folder>,
    /// Those that remain, last first.
    entries: Vec<Entry>,
}

struct Entry {
    name: OsString,
    is_dir: bool,
    is_read_at_once: bool,
}

impl Iterator for Walk<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let mut input = self.next_input()?;
        let is_walked = matches!(input.origin, Origin::Walked);
        input.is_wanted = (!is_walked || self.selection.globs.allow(&input.path))
            && self.selection.shard.has_path(input.below_root());
        Some(input)
    }
}

impl Walk<'_> {
    fn next_input(&mut self) -> Option<Input> {
        let input = |path, origin, root_len| Input {
            path,
            origin,
            root_len,
            is_wanted: true,
            is_read_at_once: false,
        };
        loop {
            let directory = if let Some(Level { path: directory, entries, .. }) =
                self.open.last_mut()
            {
                let Some(Entry { name, is_dir, is_read_at_once }) = entries.pop() else {
                    self.open.pop();
                    continue;
                };
                let mut path = PathBuf::with_capacity(directory.as_os_str().len() + 1 + name.len());
                path.extend([directory.as_os_str(), &name]);
                if !is_dir {
                    return Some(Input {
                        is_read_at_once,
                        ..input(path, Origin::Walked, self.root_len)
                    });
                }
                path
            } else {
                let root = self.roots.next()?.clone();
                self.root_len = root.as_os_str().len();
                match fs::metadata(&root) {
                    _ if root == Path::new("-") => return Some(input(root, Origin::Stream, 0)),
                    Ok(metadata) if metadata.is_dir() => root,
                    Ok(metadata) if !metadata.is_file() => {
                        return Some(input(root, Origin::Stream, 0));
                    }
                    _ if self.selection.own_files.has(&root) => continue,
                    _ => return Some(input(root, Origin::Named, 0)),
                }
            };
            match self.list(&directory) {
                Ok((folder, entries)) => {
                    self.open.push(Level { path: directory, folder: Some(folder), entries });
                    self.open
                        .iter_mut()
                        .rev()
                        .skip(MOST_HELD)
                        .take(1)
                        .for_each(|far| far.folder = None);
                }
                Err(error) => {
                    return Some(input(
                        directory,
                        Origin::Unlisted(unreadable(error)),
                        self.root_len,
                    ));
                }
            }
        }
    }

    /// Passes over hidden entries, links to directories, pipes, devices and the run's own output.
    fn list(&self, directory: &Path) -> io::Result<(Folder, Vec<Entry>)> {
        let mut folder =
            Folder::open(directory, self.open.last().and_then(|parent| parent.folder.as_ref()))?;
        let (own, mut entries) = (&self.selection.own_files, Vec::new());
        let reads_at_once = folder.reads_at_once();
        for entry in folder.entries() {
            let entry = entry?;
            let sort = match entry.sort {
                _ if entry.name.as_encoded_bytes().starts_with(b".") => continue,
                Sort::File | Sort::Directory if !own.may_have(&entry) => entry.sort,
                _ => self.look_closer(&directory.join(&entry.name)),
            };
            entries.extend((sort != Sort::Other).then_some(Entry {
                name: entry.name,
                is_dir: sort == Sort::Directory,
                is_read_at_once: reads_at_once && entry.sort == Sort::File,
            }));
        }
        entries.sort_unstable_by(|a, b| b.name.cmp(&a.name));
        Ok((folder, entries))
    }

    fn look_closer(&self, path: &Path) -> Sort {
        match fs::metadata(path) {
            Ok(target) if target.is_dir() && !path.is_symlink() => Sort::Directory,
            Ok(target) if !target.is_file() || self.selection.own_files.has(path) => Sort::Other,
            // A broken link or a vanished file is kept, to be reported when it cannot be opened.
            _ => Sort::File,
        }
    }
}
