//! The size of the terminal, and of the part of it that shows cells.

use ratatui::layout::Position;

/// The title, the status and the hints.
const TEXT_ROWS: u16 = 3;
/// Only the title is above the field.
const ROWS_ABOVE_FIELD: u16 = 1;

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

    pub(super) fn is_in_field(self, on_screen: Position) -> bool {
        (ROWS_ABOVE_FIELD..ROWS_ABOVE_FIELD + self.field().height).contains(&on_screen.y)
    }

    /// The character of the field that is nearest to `on_screen`, counted from the field's corner.
    pub(super) fn nearest_in_field(self, on_screen: Position) -> Position {
        let x = on_screen.x.min(self.width.saturating_sub(1));
        let y = on_screen.y.saturating_sub(ROWS_ABOVE_FIELD).min(self.field().height.saturating_sub(1));
        Position::new(x, y)
    }
}
