//! The size of the terminal, and of the part of it that shows cells.

/// The title, the status and the help.
const TEXT_ROWS: u16 = 3;

/// A number of characters across and down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Size {
    /// The part that shows cells, in a terminal of this size.
    pub(super) fn field(self) -> Size {
        Size { height: self.height.saturating_sub(TEXT_ROWS), ..self }
    }
}
