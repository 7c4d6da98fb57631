//! From bytes to text: UTF-8, UTF-16, or the Western code page in which Excel saves plain CSV.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";

/// So many bytes show whether a text is UTF-16.
const START: usize = 4;

/// Every encoding that is read. UTF-16 without its mark is known by the zero halves of ASCII characters.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_with_bom_removal(without_bom(bytes)).0
}

/// [`decode`] for a parser of ASCII, which needs only UTF-16 converted. That spares it a pass over the text.
pub fn ascii_compatible(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_of(&bytes[..bytes.len().min(START)]).is_ascii_compatible() {
        true => without_bom(bytes).into(),
        false => decode(bytes).into_owned().into_bytes().into(),
    }
}

/// [`ascii_compatible`] for a stream.
pub fn ascii_compatible_stream<'a>(
    mut input: impl Read + Send + 'a,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(START as u64).read_to_end(&mut start)?;
    let encoding = encoding_of(&start);
    let input = io::Cursor::new(without_bom(&start).to_vec()).chain(input);
    Ok(match encoding.is_ascii_compatible() {
        true => Box::new(input),
        false => Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input)),
    })
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes)
}
