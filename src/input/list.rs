//! A file of paths, such as `find` writes. It is read as the paths are wanted.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use super::encoding::{UTF_8_BOM, ascii_compatible_stream};
use super::{OpenInput, open, path_of};
use crate::fault::{Fault, Place, unreadable};

/// No system takes a longer path.
const LONGEST_PATH: u64 = 1 << 16;

/// More empty entries in a row than this are no list, but something like `/dev/zero`.
const MOST_EMPTY_ENTRIES: u64 = 1 << 16;

/// What ends each path of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    /// The end of a line.
    Line,
    /// A NUL byte, as from `find -print0`.
    Nul,
}

#[derive(Clone)]
pub struct PathList {
    pub path: PathBuf,
    end: PathEnd,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
}

impl PathList {
    pub fn new(path: PathBuf, end: PathEnd) -> Self {
        Self { path, end, folder: std::env::current_dir().unwrap_or_default() }
    }

    /// Each path. If the list cannot be read to its end, the last item says why.
    pub fn paths(&self) -> impl Iterator<Item = Result<PathBuf, Fault>> + Send {
        let opened = open(&self.path).map(|input| ListReader {
            input: BufReader::new(ascii_compatible_stream(input)),
            end: self.end,
            line: 0,
        });
        let mut remaining = Some(opened);
        std::iter::from_fn(move || {
            let mut reader = match remaining.take()? {
                Ok(reader) => reader,
                Err(fault) => return Some(Err(fault)),
            };
            let path = reader.next_path().transpose()?;
            if path.is_ok() {
                remaining = Some(Ok(reader));
            }
            Some(path)
        })
    }
}

struct ListReader {
    input: BufReader<OpenInput>,
    end: PathEnd,
    /// The number of the latest entry.
    line: u64,
}

impl ListReader {
    fn next_path(&mut self) -> Result<Option<PathBuf>, Fault> {
        for _ in 0..MOST_EMPTY_ENTRIES {
            let Some(entry) = self.next_entry()? else { return Ok(None) };
            match entry.as_slice() {
                b"" => {}
                // Only on the command line does this stand for standard input.
                b"-" => return Ok(Some("./-".into())),
                _ => return Ok(Some(path_of(entry))),
            }
        }
        Err(self.fault("this is no list of paths: it has endless empty entries"))
    }

    fn next_entry(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let end = match self.end {
            PathEnd::Line => b'\n',
            PathEnd::Nul => 0,
        };
        self.line += 1;
        let mut entry = Vec::new();
        self.input.by_ref().take(LONGEST_PATH).read_until(end, &mut entry).map_err(unreadable)?;
        if entry.is_empty() {
            return Ok(None);
        }
        let is_ended = entry.pop_if(|byte| *byte == end).is_some();
        match self.end {
            PathEnd::Line if entry.contains(&0) => Err(self.fault(
                "this list has NUL bytes; say that those end its paths or, if it is UTF-16, save it \
                 with a byte-order mark",
            )),
            PathEnd::Nul if !is_ended && entry.contains(&b'\n') => {
                Err(self.fault("this list has lines, and not the NUL bytes that were to end its paths"))
            }
            _ if entry.len() as u64 == LONGEST_PATH => Err(self.fault("this is too long for a path")),
            PathEnd::Line => Ok(Some(path_on_line(&entry).to_vec())),
            PathEnd::Nul => Ok(Some(entry)),
        }
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault::at(Place { line: self.line, column: 1 }, cause)
    }
}

fn path_on_line(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    // Lists that were joined together each have their byte-order mark.
    let line = line.strip_prefix(UTF_8_BOM).unwrap_or(line);
    // Spaces at the ends are a slip, unless a file has them.
    let trimmed = line.trim_ascii();
    if trimmed != line && path_of(line.to_vec()).exists() { line } else { trimmed }
}
