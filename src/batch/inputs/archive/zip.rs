//! The members of a zip. Each is inflated by the worker that solves it, from a position of its own in the file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use zip::CompressionMethod::{Deflate64, Deflated, Stored};
use zip::ZipArchive;
use zip::read::read_zipfile_from_stream;

use super::{Archive, Members, Meter, check_expansion, damaged, link};
use crate::batch::inputs::{Body, Input, OpenInput, read_to_hold};
use crate::fault::{Fault, FaultKind, unreadable};
use crate::game::WHOLE_TEXT_BYTES;

pub fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// A member that is still compressed.
pub struct Zipped {
    zip: ZipArchive<View>,
    index: usize,
    /// Once it is inflated. The crate refuses a member that is longer than it says.
    pub len: u64,
}

impl Zipped {
    /// The member is read to its end afterwards, where its checksum is checked.
    pub fn read_with<T>(
        &mut self,
        read: impl FnOnce(&mut (dyn Read + Send)) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let member = self.zip.by_index(self.index).map_err(damaged)?;
        let mut text = Watched { member, damage: None };
        let result = read(&mut text);
        let _ = io::copy(&mut text, &mut io::sink());
        text.damage.map_or(result, Err)
    }
}

/// A zip has its list of members at its end, so one that comes as a `stream` is held in memory.
pub fn members(
    archive: Arc<Archive>,
    stream: OpenInput,
    meter: Option<Meter>,
) -> Result<Members, Fault> {
    let store = match archive.is_file {
        true => Store::File(File::open(&archive.path).map_err(unreadable)?),
        false => {
            Store::Memory(read_to_hold(stream).map_err(|fault| fault.within("a zip in a pipe"))?)
        }
    };
    let len = store.len().map_err(unreadable)?;
    let view = View { store: Arc::new(store), position: 0, len, meter };
    // In a cut zip, the list that is found may be that of a zip inside it.
    let Some(zip) = ZipArchive::new(view.clone()).ok().filter(|zip| zip.offset() == 0) else {
        return Ok(salvage(archive, view));
    };
    let (count, mut inflated) = (zip.len(), 0_u64);
    let member = move |index| {
        let entry = match zip.by_index_data(index) {
            Ok(entry) => entry,
            Err(error) => return Some(archive.damage(damaged(error))),
        };
        let name = name(entry.name_raw(), entry.name().as_deref().unwrap_or_default())?;
        // Members may overlap, so their sum is held to the limit as well.
        let total = inflated.saturating_add(entry.size());
        let body = match check_expansion(entry.size(), entry.compressed_size())
            .and(check_expansion(total, len))
        {
            _ if entry.is_symlink() => link(),
            _ if entry.encrypted() => refused("it is encrypted"),
            _ if !matches!(entry.compression(), Stored | Deflated | Deflate64) => {
                refused("it is compressed in some other way than by deflate")
            }
            Err(error) => Body::Failed(damaged(error)),
            Ok(()) => {
                inflated = total;
                Body::Zipped(Zipped { zip: zip.clone(), index, len: entry.size() })
            }
        };
        Some(archive.member(&name, body))
    };
    Ok(Box::new((0..count).filter_map(member)))
}

/// The short members that can be read from the start of a zip whose list is lost, and then that fault.
fn salvage(archive: Arc<Archive>, view: View) -> Members {
    let cause =
        "the archive is cut short or damaged, and has lost its list of members; fetch it again";
    let last = archive.damage(Fault::new(FaultKind::Unreadable, cause));
    let mut input = BufReader::new(view);
    let next = move || -> Option<Option<Input>> {
        let mut member = read_zipfile_from_stream(&mut input).ok()??;
        let Some(name) = name(member.name_raw(), member.name().as_deref().unwrap_or_default())
        else {
            return Some(None);
        };
        let (mut text, most) = (Vec::new(), WHOLE_TEXT_BYTES + 1);
        member.by_ref().take(most as u64).read_to_end(&mut text).ok().filter(|&len| len < most)?;
        Some(Some(archive.member(&name, Body::Held(text))))
    };
    Box::new(std::iter::from_fn(next).flatten().chain([last]))
}

/// `None` for a folder. Many tools write UTF-8 without saying so, and some of Windows's write `\`.
fn name(raw: &[u8], decoded: &str) -> Option<Vec<u8>> {
    let name = str::from_utf8(raw).unwrap_or(decoded).replace('\\', "/");
    (!name.ends_with('/')).then(|| name.into_bytes())
}

fn refused(cause: &str) -> Body {
    Body::Failed(Fault::new(FaultKind::Unreadable, format!("{cause}; unpack the archive first")))
}

/// A member that remembers its first error, since a decoder may not give that twice.
struct Watched<R> {
    member: R,
    damage: Option<Fault>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.damage.is_none() {
            match self.member.read(buffer) {
                Ok(len) => return Ok(len),
                Err(error) => self.damage = Some(damaged(error)),
            }
        }
        Err(io::ErrorKind::InvalidData.into())
    }
}

enum Store {
    File(File),
    Memory(Vec<u8>),
}

impl Store {
    fn len(&self) -> io::Result<u64> {
        match self {
            Self::File(file) => Ok(file.metadata()?.len()),
            Self::Memory(bytes) => Ok(bytes.len() as u64),
        }
    }

    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        match self {
            Self::File(file) => crate::system::inputs::read_at(file, buffer, position),
            Self::Memory(bytes) => bytes.get(position as usize..).unwrap_or_default().read(buffer),
        }
    }
}

/// A position in a zip that threads share.
#[derive(Clone)]
struct View {
    store: Arc<Store>,
    position: u64,
    len: u64,
    meter: Option<Meter>,
}

impl Read for View {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.store.read_at(buffer, self.position)?;
        self.position += len as u64;
        self.meter.iter().for_each(|meter| meter(len));
        Ok(len)
    }
}

impl Seek for View {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
