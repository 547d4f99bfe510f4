//! Reading decimal numbers.

use super::source::Source;
use crate::{ErrorKind, Result};

impl Source<'_> {
    /// Reads a decimal integer with an optional sign. Its magnitude stops at 2^100, which is beyond
    /// every range that matters.
    pub(super) fn integer(&mut self, expected: &str) -> Result<i128> {
        let sign = self.take(|byte| matches!(byte, b'-' | b'+').then_some(byte))?;
        let mut magnitude = None;
        while let Some(digit) = self.take(|byte| char::from(byte).to_digit(10))? {
            magnitude = Some((magnitude.unwrap_or(0) * 10 + i128::from(digit)).min(1 << 100));
        }
        let magnitude = magnitude.ok_or_else(|| self.unexpected(expected))?;
        Ok(if sign == Some(b'-') { -magnitude } else { magnitude })
    }

    /// Reads an integer that must fit `T`; `what` is a noun with its article.
    pub(super) fn number<T: TryFrom<i128>>(&mut self, what: &str) -> Result<T> {
        let place = self.place();
        let number = self.integer(what)?;
        let is_unsigned = T::try_from(-1).is_err();
        if is_unsigned && number < 0 {
            return Err(place.error(ErrorKind::Syntax, format!("{what} cannot be negative")));
        }
        T::try_from(number).map_err(|_| place.error(ErrorKind::TooLarge, format!("{what} must fit 64 bits")))
    }
}
