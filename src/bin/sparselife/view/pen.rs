//! Drawing with the cursor, and drawing, panning and zooming with the mouse.
//!
//! A terminal tells which character the mouse is on, and no more. So cells are drawn only in a view that
//! is close enough to give each cell characters of its own.

use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use sparselife::Cell;
use sparselife::history::Edit;

use super::player::Refusal;
use super::state::{Grip, State, Tool};

impl State {
    pub(super) fn move_cursor(&mut self, right: i8, down: i8) -> Result<(), Refusal> {
        let Some(from) = self.bring_cursor_into_view() else { return Ok(()) };
        let to = Cell::new(from.x + i64::from(right), from.y + i64::from(down));
        self.check_on_grid(to)?;
        if self.grip == Some(Grip::Pen) {
            self.player.add_to_edit(Edit::Line { from, to });
        }
        self.cursor = Some(to);
        if !self.camera.window(self.terminal.field()).contains(to) {
            self.camera.pan(right, down, self.terminal.field());
        }
        Ok(())
    }

    pub(super) fn flip_at_cursor(&mut self) -> Result<(), Refusal> {
        self.bring_cursor_into_view().map_or(Ok(()), |cell| self.flip(cell))
    }

    pub(super) fn lower_or_lift_pen(&mut self) -> Result<(), Refusal> {
        if self.grip.take() != Some(Grip::Pen)
            && let Some(cell) = self.bring_cursor_into_view()
        {
            self.flip(cell)?;
            self.grip = Some(Grip::Pen);
        }
        Ok(())
    }

    /// Draws the next state from now on, or the one before. They go round, without state 0.
    pub(super) fn change_paint(&mut self, steps: i32) {
        let choices = i32::from(self.player.shown.pattern.rule().state_count()) - 1;
        self.paint = ((i32::from(self.paint) - 1 + steps).rem_euclid(choices) + 1) as u8;
    }

    /// Clears the selection, or else all that is on the screen.
    pub(super) fn clear_view(&mut self) {
        self.keep_view();
        self.player.edit(Edit::Clear(self.selection().unwrap_or(self.camera.window(self.terminal.field()))));
    }

    pub(super) fn cursor_if_seen(&self) -> Option<Cell> {
        self.cursor.filter(|&cell| {
            self.camera.can_draw() && self.camera.window(self.terminal.field()).contains(cell)
        })
    }

    /// The cursor, if it can be seen. If not, it is put in the middle of a close view, and the key that asked
    /// for it does nothing more: the user could not tell which cell it would change.
    fn bring_cursor_into_view(&mut self) -> Option<Cell> {
        self.keep_view();
        let seen = self.cursor_if_seen();
        if seen.is_none() {
            self.grip = None;
            self.camera.zoom_to_draw();
            match self.cursor.filter(|_| !matches!(self.tool, Tool::Pen)) {
                // The cursor holds a corner of something, so the view goes to it.
                Some(corner) => self.camera.centre_on(corner, self.terminal.field()),
                None => self.cursor = Some(self.camera.centre()),
            }
        }
        seen
    }

    fn flip(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.check_on_grid(cell)?;
        self.player.edit(Edit::Paint(cell, self.paint));
        Ok(())
    }

    fn check_on_grid(&self, cell: Cell) -> Result<(), Refusal> {
        let grid = self.player.shown.pattern.rule().grid().rect();
        if grid.contains(cell) { Ok(()) } else { Err(format!("{cell} is outside the grid, which is {grid}")) }
    }

    pub(super) fn use_mouse(&mut self, mouse: MouseEvent) -> Result<(), Refusal> {
        let field = self.terminal.field();
        let on_screen = Position::new(mouse.column, mouse.row);
        let pointer = self.terminal.nearest_in_field(on_screen);
        let cell = self.camera.cell_at(pointer, field);
        match mouse.kind {
            MouseEventKind::Down(button) if self.terminal.is_in_field(on_screen) => {
                self.grab(button, cell)?
            }
            MouseEventKind::Drag(_) => match self.grip {
                Some(Grip::Stroke(from)) => self.extend_stroke(from, cell),
                Some(Grip::Pan(held)) => self.camera.place(held, pointer, field),
                Some(Grip::Cursor) => self.cursor = Some(cell),
                Some(Grip::Pen) | None => {}
            },
            MouseEventKind::Up(_) => {
                let released = self.grip.take();
                if released == Some(Grip::Cursor) {
                    self.put_down()?;
                }
            }
            MouseEventKind::ScrollUp => self.zoom_about(pointer, 1),
            MouseEventKind::ScrollDown => self.zoom_about(pointer, -1),
            _ => {}
        }
        Ok(())
    }

    fn grab(&mut self, button: MouseButton, cell: Cell) -> Result<(), Refusal> {
        self.notice = None;
        self.grip = None;
        self.keep_view();
        if button != MouseButton::Left {
            self.grip = Some(Grip::Pan(cell));
        } else if !matches!(self.tool, Tool::Pen) {
            if let Tool::Selection { corner } = &mut self.tool {
                *corner = cell;
            }
            self.cursor = Some(cell);
            self.grip = Some(Grip::Cursor);
        } else if self.camera.can_draw() {
            self.flip(cell)?;
            self.cursor = None;
            self.grip = Some(Grip::Stroke(cell));
        } else {
            return Err("zoom in to 4:1 to draw: turn the wheel, or press i. The right button pans".into());
        }
        Ok(())
    }

    /// A stroke that leaves a bounded grid runs along its edge.
    fn extend_stroke(&mut self, from: Cell, towards: Cell) {
        let grid = self.player.shown.pattern.rule().grid().rect();
        let within =
            |at: i64, first: i64, length: u64| at.clamp(first, first.saturating_add_unsigned(length - 1));
        let to = Cell::new(within(towards.x, grid.x, grid.width), within(towards.y, grid.y, grid.height));
        if to != from {
            self.player.add_to_edit(Edit::Line { from, to });
            self.grip = Some(Grip::Stroke(to));
        }
    }

    fn zoom_about(&mut self, pointer: Position, steps: i32) {
        let field = self.terminal.field();
        let cell = self.camera.cell_at(pointer, field);
        self.camera.zoom(steps);
        self.camera.place(cell, pointer, field);
        self.notice = None;
        self.grip = None;
        self.keep_view();
    }
}
