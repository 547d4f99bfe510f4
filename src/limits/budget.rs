//! The memory budget: a limit, and an account of the bytes that are in use under it.
//!
//! Whatever holds much memory (an engine, a tree, a picture, a table in a writer) also holds a
//! [`Claim`] for it. It enlarges the claim before it allocates, and the claim ends when it is dropped.
//! So everything that shares a budget is counted together, for just as long as it lives.
//!
//! Buffers of a fixed size, up to some tens of kilobytes, are not claimed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::system;
use crate::{Error, ErrorKind, Result};

/// The default limit is never lower than this, so small jobs need not ask the system for it.
const LEAST_DEFAULT: u64 = 16 << 20;

/// A limit in bytes, with the claims against it. Clones share both.
///
/// The default limit depends on the machine, and is looked up when it is first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget(Arc<Account>);

#[derive(Debug, Default)]
struct Account {
    limit: OnceLock<u64>,
    claimed: AtomicU64,
}

impl Budget {
    pub(crate) fn new(limit: u64) -> Self {
        Self(Arc::new(Account { limit: OnceLock::from(limit), claimed: AtomicU64::new(0) }))
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// A budget with the same limit, and no claims.
    pub(crate) fn of_same_size(&self) -> Self {
        self.0.limit.get().copied().map_or_else(Self::default, Self::new)
    }

    pub(crate) fn is_same_as(&self, other: &Budget) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn limit(&self) -> u64 {
        *self.0.limit.get_or_init(|| system::default_budget().max(LEAST_DEFAULT))
    }

    fn claimed(&self) -> u64 {
        self.0.claimed.load(Ordering::Relaxed)
    }

    /// The bytes that nothing has claimed.
    pub(crate) fn free(&self) -> u64 {
        self.limit().saturating_sub(self.claimed())
    }

    /// Whether `bytes` more fit beside the present claims.
    pub(crate) fn allows(&self, bytes: u128) -> bool {
        self.holds(bytes.saturating_add(self.claimed().into()))
    }

    /// Whether `total` is within the limit.
    pub(crate) fn holds(&self, total: u128) -> bool {
        let is_surely_within = self.0.limit.get().is_none() && total <= LEAST_DEFAULT.into();
        is_surely_within || total <= self.limit().into()
    }

    /// Fails unless `bytes` more would fit. `what` is the subject of the error, such as "the pattern".
    pub(crate) fn check(&self, bytes: u128, what: &str) -> Result<()> {
        if self.allows(bytes) { Ok(()) } else { Err(self.exceeded(what)) }
    }

    /// Claims `bytes` for `what`, or fails if they do not fit.
    pub(crate) fn claim(&self, bytes: u128, what: &str) -> Result<Claim> {
        let mut claim = Claim::new(self);
        claim.resize(bytes, what)?;
        Ok(claim)
    }

    pub(crate) fn exceeded(&self, what: &str) -> Error {
        let limit = describe_size(self.limit());
        Error::new(ErrorKind::MemoryLimit, format!("{what} needs more than the memory budget of {limit}"))
    }
}

/// A number of bytes that count against a [`Budget`] until this is dropped.
#[derive(Debug)]
pub(crate) struct Claim {
    budget: Budget,
    bytes: u64,
}

impl Claim {
    /// A claim to no bytes yet.
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Makes this a claim to `bytes` in all. Shrinking never fails, and a failure changes nothing.
    pub(crate) fn resize(&mut self, bytes: u128, what: &str) -> Result<()> {
        let Ok(bytes) = u64::try_from(bytes) else { return Err(self.budget.exceeded(what)) };
        if bytes <= self.bytes {
            self.insist(bytes);
            return Ok(());
        }
        // One atomic update, so that two threads cannot both take the last free bytes.
        let add_if_fits = |claimed: u64| {
            let total = claimed.checked_add(bytes - self.bytes)?;
            self.budget.holds(total.into()).then_some(total)
        };
        let updated = self.budget.0.claimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add_if_fits);
        updated.map_err(|_| self.budget.exceeded(what))?;
        self.bytes = bytes;
        Ok(())
    }

    /// Makes this a claim to `bytes` even if they do not fit: for memory that is already in use, or
    /// without which a result would be lost.
    pub(crate) fn insist(&mut self, bytes: u64) {
        // The addition wraps, so it also serves when the claim shrinks.
        self.budget.0.claimed.fetch_add(bytes.wrapping_sub(self.bytes), Ordering::Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.insist(0);
    }
}

/// Unwraps the result of work under [`Budget::unlimited`], which fails only when indices run out
/// after tens of gigabytes. That ends as running out of memory does in the standard collections.
pub(crate) fn unbudgeted<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>()))
}

/// A size for people: `900 bytes`, `64 MiB`, `1.5 GiB`.
pub(crate) fn describe_size(bytes: u64) -> String {
    match [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => {
            format!("{} {unit}", (bytes as f64 / (1u64 << shift) as f64 * 10.0).round() / 10.0)
        }
        None => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_count_together_for_as_long_as_they_live() {
        let budget = Budget::new(100);
        let first = budget.claim(60, "the first").unwrap();
        let mut second = budget.claim(30, "the second").unwrap();
        let error = second.resize(41, "the second").unwrap_err();
        assert_eq!(error.to_string(), "the second needs more than the memory budget of 100 bytes");
        assert_eq!((second.bytes(), budget.free()), (30, 10));
        drop(first);
        second.resize(100, "the second").unwrap();
        second.insist(150);
        assert!(budget.claim(1, "a byte").is_err());
        drop(second);
        assert_eq!(budget.free(), 100);
    }

    #[test]
    fn sizes_read_naturally() {
        assert_eq!([900, 64 << 20, 3 << 29].map(describe_size), ["900 bytes", "64 MiB", "1.5 GiB"]);
    }
}
