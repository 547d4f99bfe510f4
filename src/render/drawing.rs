//! A picture as coloured rectangles and lines of text, before it has a file format.
//!
//! Invariant: every block lies inside the picture. Text may run over its right edge.

use super::palette::Ink;

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) title: String,
    /// Later ones cover earlier ones.
    pub(super) blocks: Vec<Block>,
    pub(super) labels: Vec<Label>,
}

/// A filled rectangle of pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) ink: Ink,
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
pub(super) type Phrase = (String, Ink);

/// The number of characters' widths between two phrases.
pub(super) const PHRASE_GAP: u32 = 2;
