//! One pattern after another, from one text.

use std::io::Read;

use super::detect::{Form, detect};
use super::parser::Parser;
use super::source::{Source, Window};
use super::{Format, Loaded, rle};
use crate::{Error, ErrorKind, Result};

/// The iterator of [`Reader::read_all`](super::Reader::read_all).
pub(super) struct Stream<R> {
    parser: Parser,
    /// The text, or why it could not be opened; `None` at the end.
    source: Option<Result<Box<Window<R>>>>,
    position: Position,
}

/// Where in the text the last item has left off.
#[derive(Clone, Copy)]
enum Position {
    Start,
    AfterPattern,
    InBadRle,
    InBadApgcode,
    /// After an error from which there is no way on.
    End,
}

impl<R: Read> Stream<R> {
    pub(super) fn new(parser: Parser, source: Result<Window<R>>) -> Self {
        Self { parser, source: Some(source.map(Box::new)), position: Position::Start }
    }

    fn read_next(&mut self, source: &mut Source<'_>) -> Result<Option<Loaded>> {
        let position = std::mem::replace(&mut self.position, Position::End);
        source.start_pattern();
        match position {
            Position::Start | Position::AfterPattern => {}
            Position::InBadRle => rle::skip_rest(source)?,
            Position::InBadApgcode => source.skip_line()?,
            Position::End => return Ok(None),
        }
        let is_first = matches!(position, Position::Start);
        if !is_first && source.skip_whitespace()?.is_none() {
            return Ok(None);
        }
        self.parser.control.check()?;
        let form = detect(source)?;
        let outcome = self.parser.read_one(form, source);
        self.position = match (&outcome, form) {
            (Ok(Err(error)), _) if !is_about_one_pattern(error) => Position::End,
            (Ok(_), _) => Position::AfterPattern,
            (Err(error), Form::Known(Format::Rle)) if is_about_one_pattern(error) => Position::InBadRle,
            (Err(error), Form::Known(Format::Apgcode)) if is_about_one_pattern(error) => {
                Position::InBadApgcode
            }
            (Err(_), _) => Position::End,
        };
        outcome?.map(Some)
    }
}

/// Whether the patterns after this error may still be good.
fn is_about_one_pattern(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Syntax | ErrorKind::InvalidRule | ErrorKind::OutsidePlane)
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Result<Loaded>;

    fn next(&mut self) -> Option<Result<Loaded>> {
        let mut window = match self.source.take()? {
            Ok(window) => window,
            Err(error) => return Some(Err(error)),
        };
        let source: &mut Source<'_> = &mut *window;
        let item = self.read_next(source).map_err(|error| source.locate(error)).transpose()?;
        self.source = Some(Ok(window));
        Some(item)
    }
}
