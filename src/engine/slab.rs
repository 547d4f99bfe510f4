//! Zeroed memory for the engines' large arrays.
//!
//! On Linux a large slab is a mapping of its own. It then grows without being copied, and gives memory
//! straight back when it shrinks. From 2 MiB on it sits on huge pages, which spares a page fault for every
//! 4 KiB and a TLB miss on most random reads.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::{Error, Result};

pub(super) struct Slab<T> {
    heap: Vec<T>,
    /// Takes the place of `heap` once the slab has been large.
    #[cfg(target_os = "linux")]
    mapped: Option<Mapping>,
}

impl<T: Pod> Slab<T> {
    pub(super) fn new() -> Self {
        Self {
            heap: Vec::new(),
            #[cfg(target_os = "linux")]
            mapped: None,
        }
    }

    /// Keeps the items that still fit; any more are zero. On failure nothing changes.
    ///
    /// Write a new item before reading it. For a read, the system lends a page of zeros. It must replace that at the
    /// first write, and interrupt every other thread of the process to do so.
    pub(super) fn resize(&mut self, len: usize) -> Result<()> {
        let more_items = len.saturating_sub(self.len());
        if more_items > 0 && !system_has_room(more_items as u128 * size_of::<T>() as u128) {
            return Err(Error::refused_by_system());
        }
        #[cfg(target_os = "linux")]
        if self.mapped.is_some() || len >= MAPPED_FROM / size_of::<T>() {
            return self.map(len.saturating_mul(size_of::<T>())).map_err(|_| Error::refused_by_system());
        }
        self.heap.try_reserve_exact(more_items).map_err(|_| Error::refused_by_system())?;
        self.heap.resize(len, T::zeroed());
        self.heap.shrink_to_fit();
        Ok(())
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new();
        copy.resize(self.len())?;
        copy.copy_from_slice(self);
        Ok(copy)
    }
}

/// Whether the process can take `bytes` more and still have some address space left.
///
/// Under `ulimit -v`, the engines could take the last of it. The next small allocation, ours or the
/// caller's, would then fail, and that aborts the process.
#[cfg(target_os = "linux")]
pub(crate) fn system_has_room(bytes: u128) -> bool {
    /// The allocator asks the system for this much at a time on any thread but the first.
    const HEADROOM: usize = 128 << 20;
    let Some(limit) = crate::limits::address_space_limit() else { return true };
    let headroom = HEADROOM.min(usize::try_from(limit / 8).unwrap_or(usize::MAX));
    let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
    // The pages of this mapping are never touched, so it costs only the two calls.
    memmap2::MmapMut::map_anon(bytes.saturating_add(headroom)).is_ok()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn system_has_room(_bytes: u128) -> bool {
    true
}

/// From this size on, a mapping saves more than it costs: pages that are never used are never made.
#[cfg(target_os = "linux")]
const MAPPED_FROM: usize = 128 << 10;

#[cfg(target_os = "linux")]
struct Mapping {
    /// Zero beyond `used`.
    pages: memmap2::MmapMut,
    /// The bytes that hold the slab's items.
    used: usize,
}

#[cfg(target_os = "linux")]
impl<T: Pod> Slab<T> {
    fn map(&mut self, used: usize) -> std::io::Result<()> {
        const LARGEST_PLAIN_PAGE: usize = 64 << 10;
        const HUGE_PAGE: usize = 2 << 20;
        let is_huge = used >= HUGE_PAGE;
        let unit = if is_huge { HUGE_PAGE } else { LARGEST_PLAIN_PAGE };
        let size = used.max(1).checked_next_multiple_of(unit).ok_or(std::io::ErrorKind::OutOfMemory)?;
        let mapping = match &mut self.mapped {
            Some(mapping) => {
                // SAFETY: the mapping is anonymous, so all of it is valid at any size, and `&mut self`
                // shows that nothing points into it.
                unsafe { mapping.pages.remap(size, memmap2::RemapOptions::new().may_move(true)) }?;
                let dropped = used..mapping.used.clamp(used, size);
                mapping.pages[dropped].fill(0);
                mapping.used = used;
                mapping
            }
            None => {
                let mut pages = memmap2::MmapMut::map_anon(size)?;
                let heap = std::mem::take(&mut self.heap);
                pages[..size_of_val(&*heap)].copy_from_slice(bytemuck::cast_slice(&heap));
                self.mapped.insert(Mapping { pages, used })
            }
        };
        if is_huge {
            // This is only advice: a kernel without huge pages declines it.
            let _ = mapping.pages.advise(memmap2::Advice::HugePage);
        }
        Ok(())
    }
}

impl<T: Pod> Deref for Slab<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        #[cfg(target_os = "linux")]
        if let Some(Mapping { pages, used }) = &self.mapped {
            return bytemuck::cast_slice(&pages[..*used]);
        }
        &self.heap
    }
}

impl<T: Pod> DerefMut for Slab<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        #[cfg(target_os = "linux")]
        if let Some(Mapping { pages, used }) = &mut self.mapped {
            return bytemuck::cast_slice_mut(&mut pages[..*used]);
        }
        &mut self.heap
    }
}

impl<T: Pod> fmt::Debug for Slab<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Slab({})", self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resizing_keeps_what_fits_and_zeroes_the_rest() {
        let (mut slab, mut model) = (Slab::<u64>::new(), Vec::new());
        for (round, len) in [10, 3, 100, 600_000, 300_000, 50, 900_000, 0, 7].into_iter().enumerate() {
            slab.resize(len).unwrap();
            model.resize(len, 0);
            assert!(*slab.try_clone().unwrap() == *model, "at length {len}");
            slab.fill(round as u64 + 1);
            model.fill(round as u64 + 1);
        }
    }
}
