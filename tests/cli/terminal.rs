//! Running the program on a pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use crate::shell::Shell;

/// Far longer than any screen takes. It only turns a hang into a failure.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// Starts the program on a new pseudo-terminal, and gives the user's side of that.
pub(crate) fn start_in_terminal(shell: &Shell, line: &str) -> (File, Child) {
    let (mut user, mut program) = (0, 0);
    // SAFETY: the two descriptors are valid to write to, and the other arguments may be null.
    assert_eq!(unsafe { libc::openpty(&mut user, &mut program, null_mut(), null(), null()) }, 0);
    let [user, program] = [user, program].map(|descriptor| {
        // SAFETY: the descriptor is new, and nothing else owns it.
        let inheritable = unsafe { File::from_raw_fd(descriptor) };
        // A clone is closed on exec, so other tests' children do not keep the terminal open.
        inheritable.try_clone().unwrap()
    });
    resize(&user, 100);

    let mut command = shell.command(line);
    command.stdin(program.try_clone().unwrap()).stdout(program);
    // SAFETY: `setsid` and `ioctl` are safe between fork and exec. They make the new terminal the
    // child's own, in place of the one that the tests may be running in.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            libc::ioctl(0, libc::TIOCSCTTY, 0);
            Ok(())
        })
    };
    (user, command.spawn().unwrap())
}

fn resize(terminal: &File, columns: u16) {
    let size = libc::winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request reads one `winsize`.
    assert_eq!(unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
}

/// Reads the screen until it shows one of `texts`.
pub(crate) fn wait_for_text(terminal: &mut File, texts: &[&str]) {
    let mut output = String::new();
    let mut columns = 100;
    let started = Instant::now();
    while !texts.iter().any(|text| output.contains(text)) {
        assert!(started.elapsed() < LONGEST_WAIT, "the screen never showed {texts:?}");
        let mut request = libc::pollfd { fd: terminal.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`.
        if unsafe { libc::poll(&mut request, 1, 100) } > 0 {
            let mut bytes = [0; 4096];
            let length = terminal.read(&mut bytes).expect("the viewer has ended");
            output += &String::from_utf8_lossy(&bytes[..length]);
        } else {
            // The viewer writes only the characters that change. After a resize it writes them all.
            columns = if columns == 100 { 101 } else { 100 };
            resize(terminal, columns);
        }
    }
}

/// Reads until the program has ended. It would wait if nobody read its last output.
pub(crate) fn last_output(terminal: &mut File) -> String {
    let mut bytes = Vec::new();
    // Reading fails once the program has closed its side.
    let _ = terminal.read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}
