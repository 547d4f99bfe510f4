//! Ending the processes that a solution leaves behind.
//!
//! Killing its process group misses any process that has moved to a group of its own. Linux can make such a
//! process our child when its parent dies, and then we can find it. On other systems nothing is done here.

use system::{adopt_orphans, children, kill_child};

pub(super) struct Orphans {
    /// Children to leave alone: those that we may not kill, and those that we had from the start. A shell that
    /// replaces itself with this program hands its own children on.
    spared: Vec<i32>,
}

impl Orphans {
    /// From now on, a descendant whose parent dies becomes a child of this program.
    pub(super) fn adopt() -> Self {
        adopt_orphans();
        Self { spared: children() }
    }

    /// Kills all children that are not spared, then the children that those leave to us, and so on.
    pub(super) fn kill_all(&mut self) {
        loop {
            let mut orphans = children();
            orphans.retain(|id| !self.spared.contains(id));
            if orphans.is_empty() {
                return;
            }
            for id in orphans {
                if !kill_child(id) {
                    self.spared.push(id);
                }
            }
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    pub(super) fn adopt_orphans() {
        // SAFETY: this option of `prctl` takes no pointer.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
    }

    /// The ids of our children, running or dead.
    pub(super) fn children() -> Vec<i32> {
        let Ok(entries) = std::fs::read_dir("/proc") else { return Vec::new() };
        let all_ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        all_ids.filter(|&id| is_child(id)).collect()
    }

    /// Only a child can be waited for. With these flags the call neither blocks nor changes anything.
    fn is_child(id: i32) -> bool {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        let mut unused = std::mem::MaybeUninit::<libc::siginfo_t>::uninit();
        // SAFETY: `unused` is valid to write to, and is never read.
        unsafe { libc::waitid(libc::P_PID, id as libc::id_t, unused.as_mut_ptr(), flags) == 0 }
    }

    /// Kills a child and waits for its end, and tells whether that worked.
    pub(super) fn kill_child(id: i32) -> bool {
        // SAFETY: `waitpid` allows a null pointer. A child keeps its id until it has been waited for.
        unsafe { libc::kill(id, libc::SIGKILL) == 0 && libc::waitpid(id, std::ptr::null_mut(), 0) == id }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) fn adopt_orphans() {}

    pub(super) fn children() -> Vec<i32> {
        Vec::new()
    }

    pub(super) fn kill_child(_: i32) -> bool {
        false
    }
}
