//! The memory budget: how much a universe, a reader or an operation may take.

use std::sync::OnceLock;

use crate::{Error, ErrorKind, Result};

/// Every machine is taken to have this much to spare, so small jobs never ask the system.
const ALWAYS_AVAILABLE: u64 = 16 << 20;

/// The default where the system does not say how much memory it has.
const FALLBACK: u64 = if usize::BITS < 64 { 1 << 30 } else { 4 << 30 };

/// A limit in bytes. The default is half of what the machine, its container and the process's
/// limits allow; it is looked up when first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget(OnceLock<u64>);

impl Budget {
    pub(crate) fn new(bytes: u64) -> Self {
        Self(OnceLock::from(bytes))
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    pub(crate) fn bytes(&self) -> u64 {
        *self.0.get_or_init(|| system_memory().map_or(FALLBACK, |bytes| (bytes / 2).max(ALWAYS_AVAILABLE)))
    }

    pub(crate) fn allows(&self, bytes: u128) -> bool {
        (self.0.get().is_none() && bytes <= ALWAYS_AVAILABLE.into()) || bytes <= self.bytes().into()
    }

    /// Fails unless `what` (such as "the pattern") may take `bytes`.
    pub(crate) fn check(&self, bytes: u128, what: &str) -> Result<()> {
        if self.allows(bytes) { Ok(()) } else { Err(self.exceeded(what)) }
    }

    pub(crate) fn exceeded(&self, what: &str) -> Error {
        Error::new(
            ErrorKind::MemoryLimit,
            format!("{what} needs more than the memory budget of {}", describe_size(self.bytes())),
        )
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

fn system_memory() -> Option<u64> {
    if cfg!(target_os = "linux") { least_limit(|path| std::fs::read_to_string(path).ok()) } else { None }
}

/// The least of Linux's limits on memory, given a way to `read` its files.
fn least_limit(read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number_after = |path: &str, label: &str| -> Option<u64> {
        read(path)?.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
    };
    let mut limits = vec![
        number_after("/proc/meminfo", "MemTotal:").map(|kib| kib.saturating_mul(1024)),
        number_after("/proc/self/limits", "Max address space"),
        number_after("/proc/self/limits", "Max data size"),
        (usize::BITS < 64).then_some(2 * FALLBACK),
    ];
    // A control group is bound by its ancestors too. Lines read `id:controllers:/path`.
    for line in read("/proc/self/cgroup").unwrap_or_default().lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for ancestor in std::path::Path::new(group).ancestors() {
            let ancestor = ancestor.to_string_lossy();
            limits.push(number_after(&format!("{root}{}/{file}", ancestor.trim_end_matches('/')), ""));
        }
    }
    limits.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_given(files: &[(&str, &str)]) -> Option<u64> {
        least_limit(|path| files.iter().find(|(name, _)| *name == path).map(|(_, text)| text.to_string()))
    }

    #[test]
    fn the_tightest_limit_of_machine_container_and_process_counts() {
        let machine = ("/proc/meminfo", "MemTotal:  1000 kB\nMemFree: 1 kB\n");
        let group = ("/proc/self/cgroup", "0::/pod/job\n");
        let own = ("/sys/fs/cgroup/pod/job/memory.max", "max\n");
        let parent = ("/sys/fs/cgroup/pod/memory.max", "5000\n");
        let process = (
            "/proc/self/limits",
            "Max data size  unlimited unlimited bytes\nMax address space  70 80 bytes\n",
        );
        assert_eq!(limit_given(&[machine, group, own]), Some(1_024_000));
        assert_eq!(limit_given(&[machine, group, own, parent]), Some(5000));
        assert_eq!(limit_given(&[machine, group, own, parent, process]), Some(70));
        let old_group = [
            ("/proc/self/cgroup", "4:memory:/a\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "600\n"),
        ];
        assert_eq!(limit_given(&old_group), Some(600));
    }

    #[test]
    fn sizes_read_naturally() {
        assert_eq!([900, 64 << 20, 3 << 29].map(describe_size), ["900 bytes", "64 MiB", "1.5 GiB"]);
    }
}
