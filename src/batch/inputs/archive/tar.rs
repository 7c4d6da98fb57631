//! The members of a tar, which is one stream. A short member is read as it comes, and a long one is
//! lent the stream, which must wait until that has been solved.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};
use std::sync::{Arc, Mutex};

use tar::EntryType;

use super::{Archive, damaged, link};
use crate::batch::inputs::{Body, Input, OpenInput};
use crate::fault::Fault;
use crate::game::WHOLE_TEXT_BYTES;
use crate::parallel::lock;

const BLOCK: u64 = 512;
const BUFFER_BYTES: usize = 32 << 10;

/// The crate holds a member's long name and its attributes in memory.
const LONGEST_HEAD: u64 = 1 << 20;

/// By its mark or, for the oldest tars and one whose mark is damaged, by its checksum.
pub fn is_tar(start: &[u8]) -> bool {
    start.get(..BLOCK as usize).is_some_and(|block| {
        let (header, mut mended) =
            (tar::Header::from_byte_slice(block), tar::Header::from_byte_slice(block).clone());
        mended.set_cksum();
        let is_marked = header.as_ustar().is_some() || header.as_gnu().is_some();
        is_marked
            || block.contains(&0)
                && header.cksum().is_ok_and(|sum| mended.cksum().ok() == Some(sum))
    })
}

pub struct Members {
    archive: Arc<Archive>,
    /// `None` after its end, or after damage.
    stream: Option<Arc<Mutex<Stream>>>,
}

struct Stream {
    input: BufReader<OpenInput>,
    /// How much of the latest member is unread, and the padding after it.
    left: u64,
    padding: u64,
}

struct MemberHead {
    name: Vec<u8>,
    kind: EntryType,
}

impl Members {
    pub fn new(archive: Arc<Archive>, input: OpenInput) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Self { archive, stream: Some(Arc::new(Mutex::new(Stream { input, left: 0, padding: 0 }))) }
    }

    fn read(&self, shared: &Arc<Mutex<Stream>>) -> io::Result<Option<Input>> {
        let mut stream = lock(shared);
        while let Some(MemberHead { name, kind }) = stream.next_head()? {
            let len = stream.left;
            let body = match kind {
                EntryType::Symlink | EntryType::Link => link(),
                EntryType::GNUSparse => {
                    Body::Failed(Fault::not_a_game("a sparse file, which is not read"))
                }
                EntryType::Regular | EntryType::Continuous if name.ends_with(b"/") => continue,
                EntryType::Regular | EntryType::Continuous => match len > WHOLE_TEXT_BYTES as u64 {
                    true => Body::Stream(Box::new(Lent(Arc::clone(shared)))),
                    false => {
                        let mut text = Vec::with_capacity(len as usize);
                        stream.pass_on(|piece| text.extend_from_slice(piece))?;
                        Body::Held(text)
                    }
                },
                _ => continue,
            };
            return Ok(Some(self.archive.member(&name, body)));
        }
        Ok(None)
    }
}

impl Iterator for Members {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let member = self.read(self.stream.as_ref()?);
        self.stream.take_if(|_| !matches!(member, Ok(Some(_))));
        member.unwrap_or_else(|error| Some(self.archive.damage(damaged(error))))
    }
}

impl Stream {
    /// Hands over what is left of the latest member.
    fn pass_on(&mut self, mut take: impl FnMut(&[u8])) -> io::Result<()> {
        while self.left > 0 {
            let ahead = self.input.fill_buf()?;
            let len = self.left.min(ahead.len() as u64) as usize;
            if len == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            take(&ahead[..len]);
            self.input.consume(len);
            self.left -= len as u64;
        }
        Ok(())
    }

    /// A tar must end with a block of zeros. Reading goes on past that, since tars may have been
    /// joined, and the checksum of a gzip stream comes last.
    fn next_head(&mut self) -> io::Result<Option<MemberHead>> {
        self.left = self.left.saturating_add(self.padding);
        self.pass_on(|_| {})?;
        let mut has_zeros = false;
        loop {
            // The crate's iterator borrows its archive, so each member gets one of its own.
            let mut archive = tar::Archive::new(Forward(self.input.by_ref().take(LONGEST_HEAD)));
            let head = archive.entries_with_seek()?.next().map(|entry| {
                let entry = entry?;
                let kind = entry.header().entry_type();
                let len =
                    if kind.is_gnu_sparse() { entry.header().entry_size()? } else { entry.size() };
                io::Result::Ok((MemberHead { name: entry.path_bytes().into_owned(), kind }, len))
            });
            let taken = LONGEST_HEAD - archive.into_inner().0.limit();
            match head {
                Some(Ok((head, len))) => {
                    (self.left, self.padding) = (len, len.wrapping_neg() % BLOCK);
                    return Ok(Some(head));
                }
                Some(Err(error))
                    if taken.is_multiple_of(BLOCK) || error.kind() != io::ErrorKind::Other =>
                {
                    return Err(error);
                }
                None if taken > 0 => has_zeros = true,
                None if has_zeros => return Ok(None),
                _ => return Err(io::ErrorKind::UnexpectedEof.into()),
            }
        }
    }
}

/// Reads the latest member.
impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.left.min(buffer.len() as u64) as usize;
        let len = if wanted == 0 { 0 } else { self.input.read(&mut buffer[..wanted])? };
        self.left -= len as u64;
        if len == 0 && wanted > 0 {
            Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the archive is cut short"))
        } else {
            Ok(len)
        }
    }
}

/// A member's head, in which the crate may seek ahead. If it cannot seek, it clears 32 KiB for each member.
struct Forward<R>(Take<R>);

impl<R: Read> Read for Forward<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Read> Seek for Forward<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(len @ 0..) = to else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        if len > 0 && io::copy(&mut self.0.by_ref().take(len as u64), &mut io::sink())? < len as u64
        {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(LONGEST_HEAD - self.0.limit())
    }
}

struct Lent(Arc<Mutex<Stream>>);

impl Read for Lent {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(&self.0).read(buffer)
    }
}
