//! Selecting, copying, turning and pasting.
//!
//! What is pasted or inserted is first *carried*: it follows the cursor, and can be turned, until it is put down.

use std::time::Duration;

use sparselife::history::Edit;
use sparselife::{Cell, Orientation, Pattern, Rect, Rule};

use super::dialog::expand_home;
use super::player::Refusal;
use super::state::{Notice, State, Tool};
use crate::terminal::counted;

/// The screen stands still while a pattern is read, so a very large one is given up.
const LONGEST_READ: Duration = Duration::from_secs(10);

impl State {
    /// Starts a selection at the cursor, or ends one.
    pub(super) fn select(&mut self) {
        self.player.pause();
        self.keep_view();
        let corner = self.cursor_or_centre();
        self.tool = if self.selection().is_some() { Tool::Pen } else { Tool::Selection { corner } };
    }

    pub(super) fn select_all(&mut self) -> Result<(), Refusal> {
        self.player.pause();
        let extent = self.player.shown.pattern.extent().ok_or("there is no cell to select")?;
        self.select_rect(extent);
        Ok(())
    }

    fn select_rect(&mut self, Rect { x, y, width, height }: Rect) {
        self.tool = Tool::Selection { corner: Cell::new(x, y) };
        self.cursor =
            Some(Cell::new(x.saturating_add_unsigned(width - 1), y.saturating_add_unsigned(height - 1)));
    }

    /// The rectangle from the selection's first corner to the cursor.
    pub(super) fn selection(&self) -> Option<Rect> {
        let (&Tool::Selection { corner }, Some(cursor)) = (&self.tool, self.cursor) else { return None };
        Some(Rect::new(corner.x, corner.y, 1, 1).union(Rect::new(cursor.x, cursor.y, 1, 1)))
    }

    pub(super) fn copy(&mut self) -> Result<(), Refusal> {
        let cells = self.selected_cells()?;
        self.notice = Some(Notice::News(format!("copied {}; p pastes", counted(cells.population(), "cell"))));
        self.clipboard = Some(cells);
        self.tool = Tool::Pen;
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Result<(), Refusal> {
        let selection = self.selection().unwrap_or_default();
        self.copy()?;
        self.player.edit(Edit::Clear(selection));
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<(), Refusal> {
        let cells = self.clipboard.clone().ok_or("nothing has been copied; v selects, and y copies")?;
        self.carry(cells);
        Ok(())
    }

    /// Carries the pattern that `source` names, as a PATTERN does on the command line.
    pub(super) fn insert(&mut self, source: &str) -> Result<(), Refusal> {
        let reader = self.reader.clone().control(self.budget.clone().time_limit(LONGEST_READ));
        let loaded = reader.load(expand_home(source)).map_err(|error| error.to_string())?;
        let rule = loaded.pattern().rule();
        let mut remarks: Vec<String> = loaded.warnings().iter().map(ToString::to_string).collect();
        if rule != Rule::LIFE && rule != self.player.shown.pattern.rule() {
            remarks.push(format!("its own rule is {rule}; R changes the rule"));
        }
        self.notice = (!remarks.is_empty()).then(|| Notice::Complaint(remarks.join("; ")));
        self.carry(loaded.into_pattern());
        Ok(())
    }

    /// Turns what is carried. A selection is turned about its middle.
    pub(super) fn turn(&mut self, orientation: Orientation) -> Result<(), Refusal> {
        if let Tool::Carrying(cells) = &mut self.tool {
            **cells = cells.oriented(orientation).map_err(|error| error.to_string())?;
            return Ok(());
        }
        let cells = self.selected_cells()?;
        let turned = self.player.turn(&cells, orientation)?;
        self.select_rect(turned);
        Ok(())
    }

    /// What is carried, where it would be put down.
    pub(super) fn carried(&self) -> Option<Result<Pattern, Refusal>> {
        let (Tool::Carrying(cells), Some(cursor)) = (&self.tool, self.cursor) else { return None };
        Some(cells.moved_to(cursor).map_err(|error| error.to_string()))
    }

    pub(super) fn put_down(&mut self) -> Result<(), Refusal> {
        let Some(cells) = self.carried().transpose()? else { return Ok(()) };
        // If it does not fit the grid here, it is still carried.
        cells.wrapped().map_err(|error| error.to_string())?;
        self.player.edit(Edit::Paste(cells.into()));
        self.tool = Tool::Pen;
        Ok(())
    }

    pub(super) fn change_rule(&mut self, text: &str) -> Result<(), Refusal> {
        let reader = self.reader.clone().known_rule(self.player.shown.pattern.rule());
        let rule = reader.find_rule(text, None).map_err(|error| error.to_string())?;
        self.player.pause();
        self.player.edit(Edit::Rule(rule));
        self.tool = Tool::Pen;
        self.paint = 1;
        Ok(())
    }

    fn carry(&mut self, cells: Pattern) {
        self.player.pause();
        self.keep_view();
        self.cursor_or_centre();
        self.tool = Tool::Carrying(cells.with_rule(self.player.shown.pattern.rule()).into());
    }

    /// The cursor, which is first put in the middle of the screen unless it is on the screen.
    fn cursor_or_centre(&mut self) -> Cell {
        let window = self.camera.window(self.terminal.field());
        let cursor = self.cursor.filter(|&cursor| window.contains(cursor)).unwrap_or(self.camera.centre());
        *self.cursor.insert(cursor)
    }

    fn selected_cells(&self) -> Result<Pattern, Refusal> {
        let selection =
            self.selection().ok_or("nothing is selected; v starts a selection, and a selects all")?;
        if !self.player.is_at_goal() {
            return Err("the cells are still changing; try again in a moment".into());
        }
        let cells = self.player.shown.pattern.cropped(selection);
        if cells.extent().is_none() { Err("the selection has no cell".into()) } else { Ok(cells) }
    }
}
