//! Drawing, selecting and pasting. An edit stops a run where it has got to.

use sparselife::history::Edit;
use sparselife::{Cell, Orientation, Pattern, Rect, Rule};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Simulation;
use crate::reading::warnings;
use crate::{Area, Outcome, Place};

#[wasm_bindgen]
impl Simulation {
    /// Starts a stroke: the cell gets `state`, or if it has that already, state 0.
    pub fn paint(&mut self, cell: Ts<Place>, state: u8) -> Outcome {
        self.edit(Edit::Paint(cell.to_rust()?.0, state));
        Ok(())
    }

    /// Carries the stroke on.
    pub fn line(&mut self, from: Ts<Place>, to: Ts<Place>) -> Outcome {
        self.documents.open.history.edit(Edit::Line { from: from.to_rust()?.0, to: to.to_rust()?.0 });
        Ok(())
    }

    pub fn state(&self, cell: Ts<Place>) -> Outcome<u8> {
        let Cell { x, y } = cell.to_rust()?.0;
        Ok(self.shown().cropped(Rect::new(x, y, 1, 1)).state(Cell::new(x, y)))
    }

    /// Clearing every cell starts a new pattern, without the old one's name and generation.
    pub fn clear(&mut self, selection: Ts<Area>) -> Outcome {
        let selection = selection.to_rust()?.0;
        self.settle()?;
        if self.shown().extent().is_some_and(|extent| selection.contains_rect(extent)) {
            return Ok(self.documents.add(Pattern::new().with_rule(self.shown().rule()), None)?);
        }
        self.edit(Edit::Clear(selection));
        Ok(())
    }

    pub fn cut(&mut self, selection: Ts<Area>) -> Outcome {
        self.edit(Edit::Clear(selection.to_rust()?.0));
        Ok(())
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, text: &str) -> Outcome {
        let rule = self.sources.rule(text)?;
        self.edit(Edit::Rule(rule));
        Ok(())
    }

    /// The text of the selected cells, with `comment` as their only label.
    pub fn copy(&mut self, selection: Ts<Area>, comment: &str) -> Outcome<String> {
        let cells = self.selected(selection.to_rust()?.0)?;
        Ok(cells.with_name("").with_author("").with_comments([comment]).with_generation(0).to_string())
    }

    /// Turns or flips the selected cells about their middle, and returns their new bounds.
    pub fn turn(&mut self, selection: Ts<Area>, orientation: &str) -> Outcome<Ts<Area>> {
        let cells = self.selected(selection.to_rust()?.0)?;
        self.documents.record();
        let turned = self.documents.open.history.turn(&cells, orientation.parse()?)?;
        Ok(Area(turned).into_ts()?)
    }

    /// Picks up the pattern of `text`, to be put down later. It returns any warnings.
    pub fn carry(&mut self, text: &str) -> Outcome<Vec<String>> {
        let loaded = self.sources.text(text, None)?;
        let mut warnings = warnings(&loaded);
        let own_rule = loaded.pattern().rule();
        let rule = self.shown().rule();
        if own_rule != rule && own_rule != Rule::LIFE {
            warnings.push(format!("its own rule is {own_rule}, and here it follows {rule}"));
        }
        self.carried = Some(centred(&loaded.into_pattern().with_rule(rule))?);
        Ok(warnings)
    }

    #[wasm_bindgen(js_name = turnCarried)]
    pub fn turn_carried(&mut self, orientation: &str) -> Outcome {
        let orientation: Orientation = orientation.parse()?;
        if let Some(cells) = &mut self.carried {
            *cells = centred(&cells.oriented(orientation)?)?;
        }
        Ok(())
    }

    /// If the cells do not fit the grid there, they are still carried.
    #[wasm_bindgen(js_name = putDown)]
    pub fn put_down(&mut self, cursor: Ts<Place>) -> Outcome {
        let Cell { x, y } = cursor.to_rust()?.0;
        if let Some(cells) = &self.carried {
            self.edit(Edit::Paste(cells.shifted(x, y)?.wrapped()?.into()));
        }
        self.drop_carried();
        Ok(())
    }

    #[wasm_bindgen(js_name = dropCarried)]
    pub fn drop_carried(&mut self) {
        self.carried = None;
    }
}

impl Simulation {
    /// Makes an edit that undo takes back by itself.
    fn edit(&mut self, edit: Edit) {
        self.documents.stop();
        self.documents.record();
        self.documents.open.history.edit(edit);
    }

    fn selected(&mut self, selection: Rect) -> Outcome<Pattern> {
        self.settle()?;
        let cells = self.shown().cropped(selection);
        if cells.extent().is_none() { Err(JsError::new("the selection has no cell")) } else { Ok(cells) }
    }
}

/// `cells`, with their middle at (0, 0).
fn centred(cells: &Pattern) -> Outcome<Pattern> {
    let Rect { x, y, width, height } = cells.extent().unwrap_or_default();
    let middle = Cell::new(x.saturating_add_unsigned(width / 2), y.saturating_add_unsigned(height / 2));
    Ok(cells.shifted(-middle.x, -middle.y)?)
}
