//! How much memory, and how large a file, the system allows this process.

/// The default budget where the system does not say how much memory it has.
const FALLBACK: u64 = if usize::BITS < 64 { 1 << 30 } else { 4 << 30 };

/// On Linux, half of what the machine, its container and the process's limits allow.
pub(super) fn default_budget() -> u64 {
    if !cfg!(target_os = "linux") {
        return FALLBACK;
    }
    let read = |path: &str| std::fs::read_to_string(path).ok();
    least_limit(read).map_or(FALLBACK, |bytes| bytes / 2)
}

/// The limit that `ulimit -v` or `ulimit -d` sets, if any.
#[cfg(target_os = "linux")]
pub(crate) fn address_space_limit() -> Option<u64> {
    let least = process_limit(libc::RLIMIT_AS as _).min(process_limit(libc::RLIMIT_DATA as _));
    (least != u64::MAX).then_some(least)
}

/// The bytes that `ulimit -f` allows a file.
#[cfg(unix)]
pub(crate) fn largest_file() -> u64 {
    process_limit(libc::RLIMIT_FSIZE as _)
}

#[cfg(unix)]
fn process_limit(resource: i64) -> u64 {
    let mut limits = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the call writes only to `limits`, and leaves it as it is if it fails.
    unsafe { libc::getrlimit(resource as _, &mut limits) };
    if limits.rlim_cur == libc::RLIM_INFINITY { u64::MAX } else { limits.rlim_cur as _ }
}

#[cfg(not(unix))]
pub(crate) fn largest_file() -> u64 {
    u64::MAX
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
}
