//! Zeroed memory for the engines' large arrays.
//!
//! On Linux a large slab is a mapping of its own. It then grows without being copied, gives memory
//! straight back when it shrinks, and sits on huge pages, which spares a page fault for every 4 KiB
//! and a TLB miss on most random reads.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::{Error, ErrorKind, Result};

pub(super) struct Slab<T> {
    heap: Vec<T>,
    #[cfg(target_os = "linux")]
    mapped: Option<(memmap2::MmapMut, usize)>,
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
    pub(super) fn resize(&mut self, len: usize) -> Result<()> {
        let refused = || Error::new(ErrorKind::MemoryLimit, "the system has no more memory to give");
        #[cfg(target_os = "linux")]
        if self.mapped.is_some() || len.saturating_mul(size_of::<T>()) >= MAPPED_FROM {
            return self.map(len).ok_or_else(refused);
        }
        self.heap.try_reserve_exact(len.saturating_sub(self.heap.len())).map_err(|_| refused())?;
        self.heap.resize(len, T::zeroed());
        self.heap.shrink_to_fit();
        Ok(())
    }
}

/// From this size on, a mapping saves more than it costs: pages that are never used are never made.
#[cfg(target_os = "linux")]
const MAPPED_FROM: usize = 128 << 10;

#[cfg(target_os = "linux")]
impl<T: Pod> Slab<T> {
    fn map(&mut self, len: usize) -> Option<()> {
        const HUGE_PAGE: usize = 2 << 20;
        let used = len.checked_mul(size_of::<T>())?;
        let size = used.max(1).checked_next_multiple_of(HUGE_PAGE)?;
        if let Some((map, old_used)) = &mut self.mapped {
            // SAFETY: the mapping is anonymous, so all of it is valid at any size, and `&mut self`
            // shows that nothing points into it.
            unsafe { map.remap(size, memmap2::RemapOptions::new().may_move(true)) }.ok()?;
            map[used..(*old_used).clamp(used, size)].fill(0);
            *old_used = used;
        } else {
            let mut map = memmap2::MmapMut::map_anon(size).ok()?;
            let heap = std::mem::take(&mut self.heap);
            map[..size_of_val(&*heap)].copy_from_slice(bytemuck::cast_slice(&heap));
            self.mapped = Some((map, used));
        }
        if used >= HUGE_PAGE {
            // Only advice: a kernel without huge pages declines it.
            let _ = self.mapped.as_ref()?.0.advise(memmap2::Advice::HugePage);
        }
        Some(())
    }
}

impl<T: Pod> Deref for Slab<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        #[cfg(target_os = "linux")]
        if let Some((map, used)) = &self.mapped {
            return bytemuck::cast_slice(&map[..*used]);
        }
        &self.heap
    }
}

impl<T: Pod> DerefMut for Slab<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        #[cfg(target_os = "linux")]
        if let Some((map, used)) = &mut self.mapped {
            return bytemuck::cast_slice_mut(&mut map[..*used]);
        }
        &mut self.heap
    }
}

impl<T: Pod> Clone for Slab<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        crate::limits::unbudgeted(copy.resize(self.len()));
        copy.copy_from_slice(self);
        copy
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
            assert!(*slab.clone() == *model, "at length {len}");
            slab.fill(round as u64 + 1);
            model.fill(round as u64 + 1);
        }
    }
}
