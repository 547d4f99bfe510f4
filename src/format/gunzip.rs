//! Undoing gzip. A file may be several gzip streams in a row, and tape or tar may have padded it.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

/// The byte that every gzip stream starts with.
const FIRST_BYTE: u8 = 0x1f;

/// The text of all the streams. Whatever follows the last one is ignored.
pub(super) struct Gunzip<R> {
    /// `None` after the last stream.
    stream: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Gunzip<R> {
    pub(super) fn new(input: R) -> Self {
        Self { stream: Some(GzDecoder::new(BufReader::new(input))) }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.stream {
            let length = stream.read(buffer).map_err(blame_the_data)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_another = skip_padding(stream.get_mut())? == Some(FIRST_BYTE);
            let finished = self.stream.take();
            self.stream = finished.filter(|_| has_another).map(|stream| GzDecoder::new(stream.into_inner()));
        }
        Ok(0)
    }
}

/// Passes zeros, and returns the byte that then comes next. Endless zeros are left unread.
fn skip_padding(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    const LONGEST_PADDING: usize = 1 << 20;
    for _ in 0..LONGEST_PADDING {
        match input.fill_buf()?.first() {
            Some(0) => input.consume(1),
            next => return Ok(next.copied()),
        }
    }
    Ok(None)
}

/// Says in an error that the fault is in the compressed data, if it is.
fn blame_the_data(cause: io::Error) -> io::Error {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    match cause.kind() {
        InvalidData | InvalidInput | UnexpectedEof => {
            io::Error::new(InvalidData, format!("the gzip data is damaged or cut short: {cause}"))
        }
        _ => cause,
    }
}
