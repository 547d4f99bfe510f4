//! Making the C library's allocator give memory back.
//!
//! Once glibc has seen a large block freed, it keeps blocks of up to that size for reuse. The engines map their
//! memory themselves and never reuse those blocks. So what a reader or a board had freed would stay in the
//! process, beside a full memory budget.

/// Call it at the start, before there are threads.
pub(crate) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these calls only set two of the allocator's options.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}
