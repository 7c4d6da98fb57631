//! A file of paths, such as `find` writes. It is read as the paths are wanted.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use super::{Body, Input, open, path_of};
use crate::encoding::{UTF_8_BOM, ascii_compatible_stream};
use crate::fault::{Fault, Place, unreadable};

/// No system takes a longer path.
const LONGEST_PATH: u64 = 1 << 16;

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

    /// Each path. If the list cannot be read to its end, the last item is the list, as an input that has failed.
    pub fn paths(&self) -> impl Iterator<Item = Result<PathBuf, Input>> + Send {
        // Short names with NULs between them would be taken for UTF-16.
        let opened = open(&self.path).and_then(|input| match self.end {
            PathEnd::Line => ascii_compatible_stream(input).map_err(unreadable),
            PathEnd::Nul => Ok(input),
        });
        let (mut state, mut line) = (Some(opened.map(BufReader::new)), 0);
        std::iter::from_fn(move || {
            let next = state.as_mut()?.as_mut().map_err(|fault| fault.clone());
            let next = next.and_then(|input| self.read(input, &mut line)).transpose();
            state.take_if(|_| !matches!(next, Some(Ok(_))));
            let failed =
                |fault| Input { body: Body::Failed(fault), ..Input::named(self.path.clone()) };
            Some(next?.map_err(failed))
        })
    }

    fn read(&self, input: &mut impl BufRead, line: &mut u64) -> Result<Option<PathBuf>, Fault> {
        let (end, mut bytes) = (if self.end == PathEnd::Nul { 0 } else { b'\n' }, Vec::new());
        while bytes.is_empty() {
            *line += 1;
            if input.by_ref().take(LONGEST_PATH).read_until(end, &mut bytes).map_err(unreadable)?
                == 0
            {
                return Ok(None);
            }
            let is_ended = bytes.pop_if(|byte| *byte == end).is_some();
            let (has_lines, place) =
                (!is_ended && bytes.contains(&b'\n'), Place { line: *line, column: 1 });
            match self.end {
                PathEnd::Line if bytes.contains(&0) => {
                    return Err(Fault::at(
                        place,
                        "this list has NUL bytes; say that those end its paths",
                    ));
                }
                PathEnd::Nul if has_lines => {
                    return Err(Fault::at(
                        place,
                        "this list has lines, and not the NUL bytes that were to end its paths",
                    ));
                }
                _ if bytes.len() as u64 == LONGEST_PATH => {
                    return Err(Fault::at(place, "this is too long for a path"));
                }
                PathEnd::Line => {
                    bytes.pop_if(|byte| *byte == b'\r');
                    // Lists that were joined together each have their byte-order mark.
                    bytes.drain(..if bytes.starts_with(UTF_8_BOM) { UTF_8_BOM.len() } else { 0 });
                    // Spaces at the ends are a slip, unless a file has them.
                    if bytes.trim_ascii() != bytes && !path_of(bytes.clone()).exists() {
                        bytes = bytes.trim_ascii().into();
                    }
                }
                PathEnd::Nul => {}
            }
        }
        Ok(Some(path_of(if bytes == b"-" { b"./-".into() } else { bytes })))
    }
}
