//! A command that is still running, and signals for it.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use crate::shell::Ran;

/// The program in the background. It is killed if a test fails before it has ended.
pub(crate) struct Running(Option<Child>);

impl Running {
    /// Starts `command` with the `ignored` signals ignored, and the other stop signals at their default.
    pub(crate) fn ignoring(ignored: &'static [i32], mut command: Command) -> Self {
        let set_signals = move || {
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                let action = if ignored.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
                // SAFETY: neither action is a handler.
                unsafe { libc::signal(signal, action) };
            }
            Ok(())
        };
        // SAFETY: the closure only calls `signal`, which is safe between fork and exec.
        unsafe { command.pre_exec(set_signals) };
        Self(Some(command.spawn().unwrap()))
    }

    pub(crate) fn start(command: Command) -> Self {
        Self::ignoring(&[], command)
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// Waits until `condition` holds. The program must not end before that.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, mut condition: impl FnMut() -> bool) {
        while !condition() {
            if self.child().try_wait().unwrap().is_some() {
                panic!("the program has ended: {:?}", self.finish());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Waits until the program catches `signal`, which it does once it has read its input.
    #[cfg(target_os = "linux")]
    pub(crate) fn wait_until_catching(&mut self, signal: i32) {
        let id = self.child().id();
        self.wait_until(|| is_caught(id, signal));
    }

    /// Waits until the program has used a tenth of a second of processor time, and so is past its start.
    #[cfg(target_os = "linux")]
    pub(crate) fn wait_until_busy(&mut self) {
        let path = format!("/proc/{}/stat", self.child().id());
        self.wait_until(|| {
            // The fourteenth field is the time in user mode, in hundredths of a second.
            let stat = std::fs::read_to_string(&path).unwrap();
            stat.split(' ').nth(13).unwrap().parse::<u64>().unwrap() >= 10
        });
    }

    pub(crate) fn send(&mut self, signal: i32) {
        // SAFETY: `kill` takes no pointer. The child has not been waited for, so the id is still its own.
        assert_eq!(unsafe { libc::kill(self.child().id() as libc::pid_t, signal) }, 0);
    }

    pub(crate) fn stop(mut self, signal: i32) -> Ran {
        self.send(signal);
        self.finish()
    }

    fn finish(&mut self) -> Ran {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

/// Whether the process `id` has a handler for `signal`.
#[cfg(target_os = "linux")]
pub(crate) fn is_caught(id: u32, signal: i32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() & 1 << (signal - 1) != 0
}
