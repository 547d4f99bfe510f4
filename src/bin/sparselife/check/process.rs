//! The solution as a child process.
//!
//! Each of its three pipes has a thread. So a solution that never reads, or that fills one pipe while we wait at
//! another, cannot block us.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::output::Output;

/// The longest that one read waits. Between reads the caller looks at the clock and for Ctrl-C.
const POLL: Duration = Duration::from_millis(2);

const PIECE_BYTES: usize = 1 << 14;

/// When this many pieces wait to be read, the solution has to wait too.
const QUEUED_PIECES: usize = 16;

/// Some bytes that the solution has written.
enum Piece {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// A running solution. Call [`kill`](Self::kill) at the end, even if it has exited.
pub(super) struct Process {
    child: Child,
    pieces: Receiver<Piece>,
}

impl Process {
    /// Starts `command`, writes `input` to its standard input, and closes that.
    pub(super) fn start(mut command: Command, input: Vec<u8>) -> io::Result<Self> {
        let (stdin, mut to_stdin) = io::pipe()?;
        let (from_stdout, stdout) = io::pipe()?;
        let (from_stderr, stderr) = io::pipe()?;
        let (stdout_sender, pieces) = mpsc::sync_channel(QUEUED_PIECES);
        let stderr_sender = stdout_sender.clone();
        // The write fails if the solution stops reading. That shows in its answers.
        thread::Builder::new().spawn(move || to_stdin.write_all(&input))?;
        thread::Builder::new().spawn(move || forward(from_stdout, Piece::Stdout, stdout_sender))?;
        thread::Builder::new().spawn(move || forward(from_stderr, Piece::Stderr, stderr_sender))?;

        command.stdin(Stdio::from(stdin)).stdout(Stdio::from(stdout)).stderr(Stdio::from(stderr));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        end_with_this_program(&mut command);
        Ok(Self { child: command.spawn()?, pieces })
    }

    /// Waits a moment for what the solution writes next, and tells whether it can still write more.
    pub(super) fn read_into(&mut self, output: &mut Output) -> bool {
        match self.pieces.recv_timeout(POLL) {
            Ok(Piece::Stdout(bytes)) => output.add_stdout(&bytes),
            Ok(Piece::Stderr(bytes)) => output.add_stderr(&bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(POLL);
                return false;
            }
        }
        true
    }

    /// `None` while it runs.
    pub(super) fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// Kills the process, and on Unix its whole group. What it wrote before can still be read.
    pub(super) fn kill(&mut self) {
        #[cfg(unix)]
        // SAFETY: the call takes no pointer. The group was made for this child, and has its id.
        unsafe {
            libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
        }
        if self.child.kill().is_ok() {
            // The wait only removes the dead process. Its status is known already, or is our own signal.
            let _ = self.child.wait();
        }
    }
}

/// Has the system keep each child's exit status until we ask for it. It discards them while SIGCHLD is ignored, and
/// a program inherits that setting from whatever starts it. So the solution gets the usual setting too.
pub(super) fn keep_exit_statuses() {
    #[cfg(unix)]
    // SAFETY: the call installs no handler, and nothing else in this program uses the signal.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
}

/// Sends on what comes out of `pipe`, until that is closed or nobody listens any more.
fn forward(mut pipe: impl Read, label: fn(Vec<u8>) -> Piece, sender: SyncSender<Piece>) {
    let mut buffer = [0; PIECE_BYTES];
    loop {
        let length = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => length,
        };
        if sender.send(label(buffer[..length].to_vec())).is_err() {
            return;
        }
    }
}

/// Has the system kill the child if this program is ended by a signal that it does not catch.
#[cfg(target_os = "linux")]
fn end_with_this_program(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let ask_for_signal = || {
        // SAFETY: this option of `prctl` takes no pointer.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
        Ok(())
    };
    // SAFETY: the closure makes one system call and allocates nothing, so it may run between `fork` and `exec`.
    unsafe { command.pre_exec(ask_for_signal) };
}
