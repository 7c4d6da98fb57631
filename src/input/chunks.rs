//! A stream cut into chunks that threads can work on side by side. What follows a cut is carried over.

use std::io::{self, Read};

use crate::text::fill;

pub struct Chunker<'a> {
    input: Box<dyn Read + Send + 'a>,
    /// Text that has been read, from `carried_from` on, and belongs to chunks still to come.
    carried: Vec<u8>,
    carried_from: usize,
    usual_bytes: usize,
    /// The most text in which to look for a cut.
    most_bytes: usize,
    is_finished: bool,
}

/// How much of a buffer is a chunk.
#[derive(Clone, Copy)]
pub struct Cut {
    pub len: usize,
    pub is_last: bool,
}

/// Why there is no further chunk.
pub enum Stuck {
    Unreadable(io::Error),
    NowhereToCut,
}

impl<'a> Chunker<'a> {
    /// The first chunk starts with `start`, which has been read from the input already.
    pub fn new(
        start: Vec<u8>,
        input: Box<dyn Read + Send + 'a>,
        usual_bytes: usize,
        most_bytes: usize,
    ) -> Self {
        Self { input, carried: start, carried_from: 0, usual_bytes, most_bytes, is_finished: false }
    }

    /// Reads the next chunk into the start of `buffer`. `cut` gives a late place at which a text may be cut.
    pub fn next(
        &mut self,
        buffer: &mut Vec<u8>,
        cut: impl Fn(&[u8]) -> Option<usize>,
    ) -> Option<Result<Cut, Stuck>> {
        if self.is_finished {
            return None;
        }
        let chunk = self.read(buffer, cut);
        self.is_finished = !matches!(chunk, Ok(Cut { is_last: false, .. }));
        Some(chunk)
    }

    fn read(
        &mut self,
        buffer: &mut Vec<u8>,
        cut: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Cut, Stuck> {
        let mut filled = 0;
        let mut wanted = self.usual_bytes;
        while filled <= self.most_bytes {
            buffer.resize(buffer.len().max(wanted), 0);
            let mut carried = &self.carried[self.carried_from..];
            let read =
                fill(&mut (&mut carried).chain(&mut self.input), &mut buffer[filled..wanted]);
            self.carried_from = self.carried.len() - carried.len();
            filled += read.map_err(Stuck::Unreadable)?;
            if filled < wanted {
                return Ok(Cut { len: filled, is_last: true });
            }
            if let Some(len) = cut(&buffer[..filled]) {
                self.carried.splice(..self.carried_from, buffer[len..filled].iter().copied());
                self.carried_from = 0;
                return Ok(Cut { len, is_last: false });
            }
            wanted *= 2;
        }
        Err(Stuck::NowhereToCut)
    }
}
