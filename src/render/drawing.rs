//! A picture as coloured rectangles and lines of text, before it has a file format.
//!
//! A large picture has hundreds of millions of rectangles, so they are not stored. A [`Drawing`] keeps
//! the patterns, and works the rectangles out again whenever an encoder asks for them.
//!
//! Invariant: every block lies inside the picture. Text may run over its right edge.

use std::ops::Range;

use super::dots::Dots;
use super::layout::Layout;
use super::palette::{Ink, Palette};
use super::sheet::Sheet;
use crate::{Control, Rect, Result, Rule};

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub(super) layout: Layout,
    pub(super) palette: Palette,
    pub(super) rule: Rule,
    pub(super) title: String,
    /// One for each panel of the layout.
    pub(super) panels: Vec<DrawnPanel>,
    /// The cells of a bounded grid or board, which get an outline.
    pub(super) edge: Option<Rect>,
    /// Zoomed out, the population of a dot that has the brightest shade.
    pub(super) brightest: f64,
    pub(super) labels: Vec<Label>,
    pub(super) control: Control<'static>,
}

#[derive(Clone, Debug)]
pub(super) struct DrawnPanel {
    pub(super) cells: Layer,
    /// The cells of each state, if the palette has colours for them.
    pub(super) states: Vec<(u8, Dots)>,
    /// Some of the cells again, in the colours that pick them out. Later ones cover earlier ones.
    pub(super) marks: Vec<(Layer, Ink)>,
}

/// A set of cells in a panel.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) dots: Dots,
    /// Whether its pixels are so few that they are enlarged, to be seen.
    pub(super) glows: bool,
}

impl Drawing {
    /// Calls `fill` with the blocks that touch the pixel rows `rows`, and perhaps a few more. Later
    /// blocks cover earlier ones.
    pub(super) fn for_each_block(
        &self,
        rows: Range<u32>,
        fill: &mut dyn FnMut(Block) -> Result<()>,
    ) -> Result<()> {
        self.control.check()?;
        fill(Block {
            x: 0,
            y: 0,
            width: self.layout.width,
            height: self.layout.height,
            tip: 0,
            ink: Ink::BAR,
        })?;
        for (panel, &frame) in self.panels.iter().zip(&self.layout.panels) {
            Sheet::new(self, frame, rows.clone(), fill).paint(panel)?;
        }
        Ok(())
    }
}

/// A filled rectangle of pixels, or a hexagon within one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    /// The height of a hexagon's points, at its top and its bottom. It is 0 for a rectangle.
    pub(super) tip: u32,
    pub(super) ink: Ink,
}

impl Block {
    /// How many pixels are left out at each end of its `row`.
    pub(super) fn inset_at(self, row: u32) -> u32 {
        let from_point = row.min(self.height - 1 - row);
        if from_point >= self.tip {
            return 0;
        }
        // The slope is measured in the middle of the row.
        let missing = u64::from(2 * (self.tip - from_point) - 1) * u64::from(self.width);
        (((missing + 2 * u64::from(self.tip)) / (4 * u64::from(self.tip))) as u32).min(self.width / 2)
    }
}

/// A line of text whose top-left corner is (`x`, `y`).
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) x: u32,
    pub(super) y: u32,
    /// The width in pixels of one dot of the font.
    pub(super) scale: u32,
    pub(super) phrases: Vec<Phrase>,
}

/// Words of one colour.
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub(super) text: String,
    pub(super) ink: Ink,
}

/// The number of characters' widths between two phrases.
pub(super) const PHRASE_GAP: u32 = 2;
