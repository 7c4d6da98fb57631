//! A buffered stream that gives away pieces of its buffer, so that a tar's files are not copied again.

use std::io::{self, Read};

use bytes::{Buf, Bytes, BytesMut};

use crate::input::OpenInput;

/// How much is read at a time. A piece keeps all that was read with it in memory.
const READ_BYTES: usize = 64 << 10;

pub struct ReadAhead {
    input: OpenInput,
    /// What has been read and not yet taken.
    ahead: BytesMut,
}

impl ReadAhead {
    pub fn new(input: OpenInput) -> Self {
        Self { input, ahead: BytesMut::new() }
    }

    /// The next `len` bytes.
    pub fn take_exactly(&mut self, len: usize) -> io::Result<Bytes> {
        while self.ahead.len() < len {
            if self.read_more(len - self.ahead.len())? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(self.ahead.split_to(len).freeze())
    }

    pub fn skip_exactly(&mut self, mut len: u64) -> io::Result<()> {
        while len > self.ahead.len() as u64 {
            len -= self.ahead.len() as u64;
            self.ahead.clear();
            if self.read_more(1)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        self.ahead.advance(len as usize);
        Ok(())
    }

    /// Reads once, with room for at least `wanted` bytes, and gives how many came.
    fn read_more(&mut self, wanted: usize) -> io::Result<usize> {
        let filled = self.ahead.len();
        if self.ahead.capacity() < filled + wanted {
            self.ahead.reserve(wanted.max(READ_BYTES));
        }
        self.ahead.resize(self.ahead.capacity(), 0);
        loop {
            match self.input.read(&mut self.ahead[filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => {
                    self.ahead.truncate(filled + read.as_ref().unwrap_or(&0));
                    return read;
                }
            }
        }
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ahead.is_empty() {
            if buffer.len() >= READ_BYTES {
                return self.input.read(buffer);
            }
            self.read_more(1)?;
        }
        let len = buffer.len().min(self.ahead.len());
        self.ahead.copy_to_slice(&mut buffer[..len]);
        Ok(len)
    }
}
