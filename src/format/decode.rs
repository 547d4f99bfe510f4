//! From bytes to text: undoing gzip, and decoding to UTF-8.

use std::io::{Cursor, Read};

use either::Either;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Result;

const GZIP_START: [u8; 2] = [0x1f, 0x8b];

/// A stream of valid UTF-8.
pub(super) struct Decoded<R> {
    pub(super) text: R,
    pub(super) is_gzipped: bool,
}

pub(super) fn decode<R: Read>(mut input: R) -> Result<Decoded<impl Read + use<R>>> {
    let mut start = Vec::new();
    input.by_ref().take(GZIP_START.len() as u64).read_to_end(&mut start)?;
    let is_gzipped = start == GZIP_START;
    let input = Cursor::new(start).chain(input);
    // Unlike a `Box<dyn Read>`, this is `Send` if the input is.
    let bytes = if is_gzipped { Either::Left(gunzip(input)?) } else { Either::Right(input) };
    let text =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
    Ok(Decoded { text, is_gzipped })
}

#[cfg(feature = "gzip")]
fn gunzip(input: impl Read) -> Result<impl Read> {
    Ok(super::gunzip::Gunzip::new(input))
}

#[cfg(not(feature = "gzip"))]
fn gunzip(_: impl Read) -> Result<std::io::Empty> {
    Err(gzip_is_missing())
}

#[cfg(not(feature = "gzip"))]
pub(super) fn gzip_is_missing() -> crate::Error {
    crate::Error::new(crate::ErrorKind::Unsupported, "gzipped files need the crate's `gzip` feature")
}
