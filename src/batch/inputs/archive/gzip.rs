//! A gzip stream of any number of members, with a limit on how far it inflates.

use std::io::{self, BufRead, BufReader, Read, Take};

use flate2::bufread::GzDecoder;

use super::check_expansion;
use crate::batch::inputs::{OpenInput, peek};

const BUFFER_BYTES: usize = 64 << 10;

pub fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(b"\x1f\x8b")
}

/// A stream, inflated if it is compressed.
pub fn gunzipped(input: OpenInput) -> io::Result<OpenInput> {
    let (start, input) = peek(input, 2)?;
    if !is_gzip(&start) {
        return Ok(input);
    }
    let decoder = GzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, input.take(u64::MAX)));
    Ok(Box::new(Gunzip { decoder: Some(decoder), inflated: 0 }))
}

struct Gunzip {
    /// Its `Take` counts the compressed bytes.
    decoder: Option<GzDecoder<BufReader<Take<OpenInput>>>>,
    inflated: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| !buffer.is_empty()) {
            let len = decoder.read(buffer)?;
            if len > 0 {
                self.inflated += len as u64;
                let compressed = u64::MAX - decoder.get_ref().get_ref().limit();
                return check_expansion(self.inflated, compressed).map(|()| len);
            }
            let has_more = skip_padding(decoder.get_mut())?;
            self.decoder = self
                .decoder
                .take()
                .filter(|_| has_more)
                .map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Passes the zeros that macOS's tar puts after a member. False at the end of the stream.
fn skip_padding(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = input.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
