//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};

/// Whether the terminal is in raw mode and must be restored. The panic hook needs it to be global.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on its alternate screen, reporting the mouse, until this is dropped or any thread panics.
pub(super) struct FullScreen {
    /// Its own `Drop` only shows the cursor, and panics if the terminal has hung up.
    pub(super) terminal: ManuallyDrop<DefaultTerminal>,
}

impl FullScreen {
    pub(super) fn enter() -> io::Result<Self> {
        let terminal = DefaultTerminal::new(CrosstermBackend::new(stdout()))?;
        let screen = Self { terminal: ManuallyDrop::new(terminal) };
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }

    /// False once another thread has panicked.
    pub(super) fn is_ours(&self) -> bool {
        TAKEN.load(Ordering::SeqCst)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Failures are ignored: they mean that there is no terminal left to restore, or to complain to.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // The mouse comes first: outside raw mode the terminal would echo its reports.
        let _ = execute!(stdout(), DisableMouseCapture);
        let _ = disable_raw_mode();
        let _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
    }
}
