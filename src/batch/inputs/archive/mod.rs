//! Zip, tar and gzip files, known by their content and walked like folders. Nothing is unpacked to disk.
//!
//! Damage becomes an input of its own, after the members before it, so that a cut archive never
//! looks complete.

mod gzip;
mod tar;
mod zip;

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::iter::once;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use gzip::{gunzipped, is_gzip};
pub use zip::Zipped;

use super::{Body, Input, OpenInput, Origin, open_raw, path_of, peek, read_to_hold};
use crate::fault::{Fault, FaultKind, unreadable};
use crate::game::WHOLE_TEXT_BYTES;

/// So many bytes show whether a file is an archive.
const START: usize = 512;

/// Beyond its first 64 MiB, compressed data may be only this many times as long once it is inflated.
/// Games come to about 3, the same game again and again to 300, and a bomb to 1,000.
const MOST_EXPANSION: u64 = 500;
const FREE_BYTES: u64 = 64 << 20;

/// Is told of each count of bytes that is read from an archive.
pub type Meter = Arc<dyn Fn(usize) + Send + Sync>;

type Members = Box<dyn Iterator<Item = Input> + Send>;

pub struct Archive {
    pub path: PathBuf,
    /// Whether it is a file, and so can be read again.
    pub is_file: bool,
    root_len: usize,
    pub companions: OnceLock<Companions>,
}

/// What lies beside the games of an archive, by [`key`]. It is looked for only once some game needs it.
#[derive(Default)]
pub struct Companions {
    pub answers: HashMap<u64, Result<Box<[u8]>, Fault>>,
    pub folders_with_real_games: HashSet<u64>,
}

/// A short stand-in for a path, since an archive may have millions.
pub fn key(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    path.hash(&mut hasher);
    hasher.finish()
}

pub fn is_archive(start: &[u8]) -> bool {
    zip::is_zip(start) || is_gzip(start) || tar::is_tar(start)
}

/// Whether a regular file is an archive.
pub fn is_at(path: &Path) -> bool {
    File::open(path).and_then(|file| peek(file, START)).is_ok_and(|(start, _)| is_archive(&start))
}

/// The members of an input, or else the input itself. A stream is given what was read of it.
pub fn expand(mut input: Input, meter: Option<&Meter>) -> Members {
    let is_file = matches!(input.body, Body::File { .. });
    if !(is_file && is_at(&input.path) || matches!(input.body, Body::Pipe)) {
        return Box::new(once(input));
    }
    // The members of a named archive are shared out among shards as its unpacked folder would be.
    let root_len =
        if input.origin == Origin::Named { input.path.as_os_str().len() } else { input.root_len };
    let archive = Arc::new(Archive {
        path: input.path.clone(),
        is_file,
        root_len,
        companions: OnceLock::new(),
    });
    match archive.open(meter.cloned()) {
        Ok(Opened::Members(members)) => return members,
        Ok(Opened::Single(body)) => input.body = body,
        Err(fault) => return Box::new(once(archive.damage(fault))),
    }
    Box::new(once(input))
}

/// The text of the member that a row's name stands for, as in `class.zip/ann/day4.txt`.
pub fn member_at(path: &Path) -> Option<Result<Vec<u8>, Fault>> {
    let whole =
        path.ancestors().skip(1).find(|above| above.is_file()).filter(|file| is_at(file))?;
    let mut members = expand(Input::named(whole.to_owned()), None);
    let mut found = members.find(|member| member.path == path || member.origin == Origin::Named)?;
    Some(found.read_with(|text| read_to_hold(text)))
}

enum Opened {
    Members(Members),
    /// A compressed file, or a stream that is no archive.
    Single(Body),
}

impl Archive {
    fn open(self: &Arc<Self>, meter: Option<Meter>) -> Result<Opened, Fault> {
        let raw = open_raw(&self.path).map_err(unreadable)?;
        let (start, input) = peek(raw, START).map_err(unreadable)?;
        if zip::is_zip(&start) {
            return zip::members(Arc::clone(self), input, meter).map(Opened::Members);
        }
        if !is_archive(&start) {
            return Ok(Opened::Single(Body::Stream(input)));
        }
        let input = gunzipped(Box::new(Metered { input, meter })).map_err(damaged)?;
        let (start, input) = peek(input, START).map_err(damaged)?;
        if tar::is_tar(&start) {
            return Ok(Opened::Members(Box::new(tar::Members::new(Arc::clone(self), input))));
        }
        let (start, input) = peek(input, WHOLE_TEXT_BYTES + 1).map_err(damaged)?;
        Ok(Opened::Single(if start.len() > WHOLE_TEXT_BYTES {
            Body::Stream(input)
        } else {
            Body::Held(start)
        }))
    }

    /// Its members once more. A stream has none.
    pub fn read_again(&self) -> Members {
        if !self.is_file {
            return Box::new(std::iter::empty());
        }
        expand(Input::named(self.path.clone()), None)
    }

    /// A name is only ever text after the archive's own, whatever it starts with.
    fn member(self: &Arc<Self>, name: &[u8], body: Body) -> Input {
        let mut path = Vec::with_capacity(self.path.as_os_str().len() + name.len() + 1);
        path.extend(self.path.as_os_str().as_encoded_bytes());
        for step in name.split(|&byte| byte == b'/').filter(|step| !matches!(step, [] | [b'.'])) {
            path.extend(MAIN_SEPARATOR_STR.as_bytes());
            path.extend(step);
        }
        let (root_len, archive) = (self.root_len, Some(Arc::clone(self)));
        Input { path: path_of(path), origin: Origin::Walked, root_len, body, archive }
    }

    fn damage(&self, fault: Fault) -> Input {
        Input { body: Body::Failed(fault), ..Input::named(self.path.clone()) }
    }
}

fn link() -> Body {
    Body::Failed(Fault::not_a_game("a link in an archive, which is not followed"))
}

fn damaged(error: impl Into<io::Error>) -> Fault {
    let error = error.into();
    let cause = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the archive is cut short; fetch it again".to_owned(),
        io::ErrorKind::FileTooLarge => error.to_string(),
        _ => format!("the archive is damaged: {error}"),
    };
    Fault::new(FaultKind::Unreadable, cause).caused_by(error)
}

fn check_expansion(inflated: u64, compressed: u64) -> io::Result<()> {
    if inflated <= compressed.saturating_mul(MOST_EXPANSION).saturating_add(FREE_BYTES) {
        return Ok(());
    }
    let cause = format!(
        "it inflates to over {MOST_EXPANSION} times its size, which is the limit; unpack it if you trust it"
    );
    Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
}

struct Metered {
    input: OpenInput,
    meter: Option<Meter>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&len| self.meter.iter().for_each(|meter| meter(len)))
    }
}
