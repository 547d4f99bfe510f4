//! From bytes to text: undoing gzip, byte-order marks and UTF-16.

use std::io::{self, BufReader, Bytes, Cursor, Read};

use crate::Result;

/// A stream of UTF-8, or of whatever else extends ASCII.
pub(super) struct Decoded<R> {
    pub(super) text: R,
    pub(super) is_gzipped: bool,
}

pub(super) fn decode<R: Read>(mut input: R) -> Result<Decoded<impl Read + use<R>>> {
    let start = first_bytes(&mut input)?;
    let is_gzipped = start.starts_with(&[0x1f, 0x8b]);
    let input = Cursor::new(start).chain(input);
    let bytes = if is_gzipped { Either::Decoded(gunzip(input)?) } else { Either::Plain(input) };
    Ok(Decoded { text: without_mark(bytes)?, is_gzipped })
}

/// A stream that may have needed a decoder. Unlike a `Box<dyn Read>`, it is `Send` if the stream is.
enum Either<P, D> {
    Plain(P),
    Decoded(D),
}

impl<P: Read, D: Read> Read for Either<P, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Decoded(input) => input.read(buffer),
        }
    }
}

fn first_bytes(input: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(3).read_to_end(&mut start)?;
    Ok(start)
}

/// Passes a byte-order mark, and decodes UTF-16 if the mark says so.
fn without_mark(mut input: impl Read) -> io::Result<impl Read> {
    let start = first_bytes(&mut input)?;
    let (mark, unit): (usize, Option<Unit>) = match start[..] {
        [0xef, 0xbb, 0xbf] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let rest = Cursor::new(start[mark..].to_vec()).chain(input);
    Ok(match unit {
        Some(unit) => Either::Decoded(Utf16::new(rest, unit)),
        None => Either::Plain(rest),
    })
}

#[cfg(feature = "gzip")]
fn gunzip(input: impl Read) -> Result<impl Read> {
    Ok(super::gunzip::Gunzip::new(input))
}

#[cfg(not(feature = "gzip"))]
fn gunzip(_: impl Read) -> Result<io::Empty> {
    Err(gzip_is_missing())
}

#[cfg(not(feature = "gzip"))]
pub(super) fn gzip_is_missing() -> crate::Error {
    crate::Error::new(crate::ErrorKind::Unsupported, "gzipped files need the crate's `gzip` feature")
}

/// Joins two bytes in one of the byte orders.
type Unit = fn([u8; 2]) -> u16;

/// UTF-16, as Windows shells write it, read as UTF-8.
struct Utf16<R> {
    bytes: Bytes<BufReader<R>>,
    unit: Unit,
    decoded: Cursor<String>,
}

impl<R: Read> Utf16<R> {
    fn new(input: R, unit: Unit) -> Self {
        Self { bytes: BufReader::new(input).bytes(), unit, decoded: Cursor::default() }
    }

    /// Some more text, never ending inside a surrogate pair unless the input does.
    fn decode_more(&mut self) -> io::Result<String> {
        const BATCH: usize = 4096;
        let mut units = Vec::new();
        while let Some(first) = self.bytes.next().transpose()? {
            let second = self.bytes.next().transpose()?;
            let unit =
                second.map_or(char::REPLACEMENT_CHARACTER as u16, |second| (self.unit)([first, second]));
            units.push(unit);
            let starts_pair = (0xd800..0xdc00).contains(&unit);
            if units.len() >= BATCH + usize::from(starts_pair) {
                break;
            }
        }
        Ok(String::from_utf16_lossy(&units))
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            self.decoded = Cursor::new(self.decode_more()?);
        }
        self.decoded.read(buffer)
    }
}
