//! Bytes in memory that count against a memory budget.

use std::io::{self, Write};

use crate::limits::{Budget, Claim};
use crate::{Error, ErrorKind, Result};

/// A list of bytes that claims its room before it grows.
#[derive(Debug)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    claim: Claim,
    /// The subject of the error when there is no room, such as "the picture".
    what: &'static str,
}

impl Buffer {
    pub(super) fn new(budget: &Budget, what: &'static str) -> Self {
        Self { bytes: Vec::new(), claim: Claim::new(budget), what }
    }

    pub(super) fn budget(&self) -> &Budget {
        self.claim.budget()
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes, which from now on are not counted.
    pub(super) fn into_vec(self) -> Vec<u8> {
        self.bytes
    }

    /// Makes room for `more` bytes. A failure leaves the contents as they are.
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let length = self.bytes.len();
        if more <= self.bytes.capacity() - length {
            return Ok(());
        }
        // Growing by an eighth, not by doubling, wastes little of the budget.
        let more = more.max(length / 8);
        self.claim.resize(length as u128 + more as u128, self.what)?;
        self.bytes.try_reserve_exact(more).map_err(|_| refused_by_system(self.what))
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.reserve(bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The error for memory that the budget allows but the system does not give.
pub(super) fn refused_by_system(what: &str) -> Error {
    Error::new(ErrorKind::MemoryLimit, format!("{what} needs more memory than the system gives"))
}
