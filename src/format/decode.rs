//! From bytes to text: undoing gzip, byte-order marks and UTF-16.

use std::io::{self, BufReader, Bytes, Cursor, Read};

use crate::Result;

/// A stream of UTF-8, or of whatever else extends ASCII.
pub(super) struct Decoded<'a> {
    pub(super) text: Box<dyn Read + 'a>,
    pub(super) is_gzipped: bool,
}

pub(super) fn decode<'a>(mut input: impl Read + 'a) -> Result<Decoded<'a>> {
    let start = first_bytes(&mut input)?;
    let is_gzipped = start.starts_with(&[0x1f, 0x8b]);
    let input = Cursor::new(start).chain(input);
    let text = if is_gzipped { without_mark(gunzip(input)?)? } else { without_mark(input)? };
    Ok(Decoded { text, is_gzipped })
}

fn first_bytes(input: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(3).read_to_end(&mut start)?;
    Ok(start)
}

/// Passes a byte-order mark, and decodes UTF-16 if the mark says so.
fn without_mark<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let start = first_bytes(&mut input)?;
    let (mark, unit): (usize, Option<Unit>) = match start[..] {
        [0xef, 0xbb, 0xbf] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let rest = Cursor::new(start[mark..].to_vec()).chain(input);
    Ok(match unit {
        Some(unit) => Box::new(Utf16::new(rest, unit)),
        None => Box::new(rest),
    })
}

#[cfg(feature = "gzip")]
fn gunzip(input: impl Read) -> Result<impl Read> {
    /// Says in its errors that the fault is in the compressed data.
    struct Gunzip<R>(flate2::read::MultiGzDecoder<R>);

    impl<R: Read> Read for Gunzip<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
            self.0.read(buffer).map_err(|cause| match cause.kind() {
                InvalidData | InvalidInput | UnexpectedEof => {
                    io::Error::new(InvalidData, format!("the gzip data is damaged or cut short: {cause}"))
                }
                _ => cause,
            })
        }
    }

    Ok(Gunzip(flate2::read::MultiGzDecoder::new(input)))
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
