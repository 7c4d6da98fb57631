//! The entries of a zip. Each is inflated by the worker that solves it, from a position of its own in the file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use zip::CompressionMethod::{Deflate64, Deflated, Stored};
use zip::ZipArchive;
use zip::read::read_zipfile_from_stream;

use super::entry::{Entries, Entry, Kind, bad_archive, check_expansion, damaged, refused};
use super::format::ZIP_MEMBER;
use super::{Archive, Meter};
use crate::fault::{Fault, unreadable};
use crate::input::{Location, OpenInput, WHOLE_TEXT_BYTES, read_to_hold};

/// No system takes a longer path.
const LONGEST_LINK: u64 = 1 << 16;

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
pub fn entries(
    archive: &Archive,
    start: &[u8],
    stream: OpenInput,
    meter: Option<Meter>,
) -> Result<Entries, Fault> {
    let store = if archive.is_file {
        Store::File(File::open(&archive.path).map_err(unreadable)?)
    } else {
        Store::Memory(read_to_hold(stream).map_err(|fault| fault.within("a zip in a pipe"))?)
    };
    let len = store.len().map_err(unreadable)?;
    let first_member = memchr::memmem::find(start, ZIP_MEMBER).map(|offset| offset as u64);
    let view = View { store: Arc::new(store), position: first_member.unwrap_or(0), len, meter };

    match ZipArchive::new(view.clone()) {
        // In a cut zip, the list that is found may be that of a zip inside it.
        Ok(zip) if first_member.is_none_or(|first| zip.offset() <= first) => Ok(listed(zip, view)),
        _ => Ok(salvaged(view)),
    }
}

fn listed(zip: ZipArchive<View>, view: View) -> Entries {
    let incomplete = check_list(&zip, view.clone()).err();
    let mut list = List { zip, len: view.len, inflated: 0 };
    let entries = (0..list.zip.len()).map(move |index| list.entry(index));
    Box::new(entries.chain(incomplete.map(Err)))
}

/// The crate keeps only the last member of each name, and believes a count of members that has
/// wrapped around at 65,536. So the records of the list are counted here as well.
fn check_list(zip: &ZipArchive<View>, view: View) -> Result<(), Fault> {
    const RECORD: &[u8] = b"PK\x01\x02";
    const RECORD_BYTES: usize = 46;
    /// Where a record has the lengths of the name, the extra field and the comment that follow it.
    const LENGTHS: [usize; 3] = [28, 30, 32];

    let mut list =
        BufReader::new(View { position: zip.central_directory_start(), meter: None, ..view });
    let mut record = [0; RECORD_BYTES];
    let mut count = 0;
    while list.read_exact(&mut record).is_ok() && record.starts_with(RECORD) {
        let length = |at: usize| i64::from(u16::from_le_bytes([record[at], record[at + 1]]));
        list.seek_relative(LENGTHS.into_iter().map(length).sum()).map_err(damaged)?;
        count += 1;
    }
    if count <= zip.len() {
        return Ok(());
    }
    let reason = if zip.has_duplicate_names() {
        "some share a name, and only the last of each name was read"
    } else {
        "it states a wrong count, as a zip without Zip64 does beyond 65,535; unpack it, or pack it again"
    };
    Err(bad_archive(format!(
        "it has {count} members, of which only {} could be read: {reason}",
        zip.len()
    )))
}

struct List {
    zip: ZipArchive<View>,
    /// The length of the zip, and that of its members so far once they are inflated.
    len: u64,
    inflated: u64,
}

impl List {
    fn entry(&mut self, index: usize) -> Result<Entry, Fault> {
        let listed = self.zip.by_index_data(index).map_err(damaged)?;
        let name = name(listed.name_raw(), listed.name().as_deref().unwrap_or_default());
        if name.ends_with(b"/") {
            return Ok(Entry::new(&name, Kind::Folder));
        }
        // Members may overlap, so their sum is held to the limit as well.
        let total = self.inflated.saturating_add(listed.size());
        let expansion = check_expansion(listed.size(), listed.compressed_size())
            .and(check_expansion(total, self.len));
        let mut zipped = Zipped { zip: self.zip.clone(), index, len: listed.size() };

        let location = if listed.encrypted() {
            refused("it is encrypted")
        } else if !matches!(listed.compression(), Stored | Deflated | Deflate64) {
            refused("it is compressed in some other way than by deflate")
        } else if let Err(error) = expansion {
            Location::Failed(damaged(error))
        } else if listed.is_symlink() {
            self.inflated = total;
            let mut target = Vec::new();
            match zipped
                .read_with(|text| text.take(LONGEST_LINK).read_to_end(&mut target).map_err(damaged))
            {
                Ok(_) => return Ok(Entry::symbolic_link(&name, &target)),
                Err(fault) => Location::Failed(fault),
            }
        } else {
            self.inflated = total;
            Location::Zipped(Box::new(zipped))
        };
        Ok(Entry::new(&name, Kind::File(location)))
    }
}

/// The short members that can be read from the start of a zip whose list is lost, and then that fault.
fn salvaged(view: View) -> Entries {
    let mut input = BufReader::new(view);
    let next = move || {
        let mut member = read_zipfile_from_stream(&mut input).ok()??;
        let name = name(member.name_raw(), member.name().as_deref().unwrap_or_default());
        let mut text = Vec::new();
        member.by_ref().take(WHOLE_TEXT_BYTES as u64 + 1).read_to_end(&mut text).ok()?;
        if text.len() > WHOLE_TEXT_BYTES {
            return None;
        }
        let kind = if name.ends_with(b"/") {
            Kind::Folder
        } else {
            Kind::File(Location::Held(text.into()))
        };
        Some(Ok(Entry::new(&name, kind)))
    };
    let lost = bad_archive(
        "the archive has no list of members, so it is cut short, damaged, or one part of a split zip; \
         fetch it again, or unpack it first",
    );
    Box::new(std::iter::from_fn(next).fuse().chain([Err(lost)]))
}

/// Many tools write UTF-8 without saying so, and some of Windows's write `\`.
fn name(raw: &[u8], decoded: &str) -> Vec<u8> {
    str::from_utf8(raw).unwrap_or(decoded).replace('\\', "/").into_bytes()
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
        if let Some(meter) = &self.meter {
            meter(len);
        }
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
