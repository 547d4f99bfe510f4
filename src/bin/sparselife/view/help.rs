//! The list of keys, for the help screen and for `--help`.

use super::size::Size;
use crate::terminal::wrapped;

/// The width of the column of keys.
const KEYS_WIDTH: usize = 19;

const KEYS: [(&str, &str); 21] = [
    ("space, esc", "play or pause; stop a long run"),
    ("n, b", "step forward, back"),
    ("+, -", "double, halve the speed"),
    ("g, r", "go to a generation; go back to the start, and fit it"),
    ("arrows, h j k l", "pan; or drag with the right or the middle button"),
    ("i, o", "zoom in, out; or turn the wheel"),
    ("f, m", "fit the whole pattern, or its main part"),
    ("left button", "drag to draw, or from a live cell to erase"),
    ("H J K L", "move the cursor; so does shift with an arrow"),
    ("x, enter", "flip the cell under the cursor"),
    ("d", "pen down or up: the cursor draws or erases like a drag"),
    (">, <", "draw the next, the previous state"),
    ("v, a", "select with the cursor or a drag; select all"),
    ("y, x", "copy, cut the selection"),
    ("p, e", "paste; insert any pattern. x or a click puts it down"),
    ("t, T", "turn, flip the selection or what is being pasted"),
    ("c", "clear the selection, or the cells on the screen"),
    ("R", "change the rule"),
    ("u, U", "undo, redo an edit or a run; also Ctrl-Z, Ctrl-Y"),
    ("s", "save this generation"),
    ("q, Ctrl-C", "quit"),
];

/// One line of the list. Where an action needs several, only the first has the keys.
pub(super) struct Line {
    /// Padded to the width of their column.
    pub(super) keys: String,
    pub(super) action: String,
}

/// The list, with the actions broken to fit `width` columns.
pub(super) fn lines(width: u16) -> Vec<Line> {
    let mut lines = Vec::new();
    for (mut keys, action) in KEYS {
        for action in wrapped(action, usize::from(width).saturating_sub(KEYS_WIDTH)) {
            lines.push(Line { keys: format!("  {keys:0$}", KEYS_WIDTH - 2), action });
            keys = "";
        }
    }
    lines
}

/// How many lines of the list do not fit a terminal of this size.
pub(super) fn hidden_lines(terminal: Size) -> usize {
    lines(terminal.width).len().saturating_sub(terminal.field().height.into())
}

pub(super) fn for_command_line() -> String {
    let lines = lines(u16::MAX).into_iter().map(|line| format!("\n{}{}", line.keys, line.action));
    format!("Keys and mouse:{}", lines.collect::<String>())
}
