//! The library's camera on a terminal, and the characters that show its cells.
//!
//! A character is twice as high as wide, so it holds square dots either as two half blocks or as the 2×4 of
//! Braille. The camera's pixels are Braille's dots. From where a cell is two of them wide, half blocks are used.

use ratatui::layout::Position;
use sparselife::{Cell, Pattern, Rect, Result, render};

use super::size::Size;
use crate::terminal::power_of_two;

const CLOSEST: i32 = -3;
/// Up to this scale, no character shows more than one cell.
const DRAWING: i32 = -2;

/// The bit of a Braille character for each of its dots, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BRAILLE_BLANK: u32 = 0x2800;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera(render::Camera);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) symbol: char,
    /// Its fullest dot's population, as a share of the fullest dot's on the screen.
    pub(crate) fullness: f64,
    /// If the rule has colours: the state that the symbol shows, and the one behind it.
    pub(crate) states: Option<(u8, u8)>,
}

impl Camera {
    /// The closest view that shows all of `bounds`, with cells at most two characters wide.
    pub(crate) fn fitted(bounds: Rect, size: Size) -> Camera {
        Camera(render::Camera::fitted(bounds, dots(size), DRAWING))
    }

    pub(super) fn centre(self) -> Cell {
        self.0.centre()
    }

    /// Moves closer by `steps` factors of two.
    pub(super) fn zoom(&mut self, steps: i32) {
        self.0.set_scale((self.0.scale() - steps).max(CLOSEST));
    }

    pub(super) fn can_draw(self) -> bool {
        self.0.scale() <= DRAWING
    }

    pub(super) fn zoom_to_draw(&mut self) {
        self.0.set_scale(self.0.scale().min(DRAWING));
    }

    /// The cell that a character shows; or if it shows many, the one in their middle.
    pub(super) fn cell_at(self, character: Position, size: Size) -> Cell {
        self.0.cell_at(self.dot_of(character), dots(size))
    }

    /// Pans so that `cell` is the [cell at](Self::cell_at) `character`.
    pub(super) fn place(&mut self, cell: Cell, character: Position, size: Size) {
        self.0.place(cell, self.dot_of(character), dots(size));
    }

    pub(super) fn centre_on(&mut self, cell: Cell, size: Size) {
        self.place(cell, Position::new(size.width / 2, size.height / 2), size);
    }

    /// The dot that stands for a character: the middle one of Braille, or the first of half blocks.
    fn dot_of(self, character: Position) -> (u32, u32) {
        let (x, y) = (2 * u32::from(character.x), 4 * u32::from(character.y));
        if self.0.scale() < 0 { (x, y) } else { (x + 1, y + 2) }
    }

    pub(super) fn window(self, size: Size) -> Rect {
        self.0.window(dots(size))
    }

    pub(super) fn pan(&mut self, right: i8, down: i8, size: Size) {
        self.0.pan(right, down, dots(size));
    }

    /// The cells along a side of a dot.
    pub(crate) fn side(self) -> u64 {
        self.0.side()
    }

    /// Dots to cells: `2:1` is close, and `1:64` far.
    pub(super) fn scale(self) -> String {
        match self.0.scale() {
            scale @ ..=0 => format!("{}:1", 1 << -scale),
            scale => format!("1:{}", power_of_two(scale.unsigned_abs())),
        }
    }

    /// The characters of the screen, a row at a time.
    pub(crate) fn glyphs(self, pattern: &Pattern, size: Size) -> Result<Vec<Vec<Glyph>>> {
        let (columns, rows) = self.0.squares(dots(size));
        let has_colours = pattern.rule().colour(1).is_some();
        let mut states = Vec::new();
        let populations = if has_colours {
            states = render::states(pattern, self.centre(), self.side(), columns, rows)?;
            states.iter().map(|&state| f64::from(u8::from(state != 0))).collect()
        } else {
            render::populations(pattern, self.centre(), self.side(), columns, rows)?
        };
        let fullest = populations.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let dot = |x: usize, y: usize| populations[y * columns as usize + x] / fullest;
        let state = |x: usize, y: usize| states[y * columns as usize + x];

        let glyph = |x: usize, y: usize| {
            if self.0.scale() >= 0 {
                // A character has one colour. The lowest states are mostly the ones that move, so they get it.
                let lowest = || {
                    (0..8)
                        .map(|dot| state(2 * x + dot % 2, 4 * y + dot / 2))
                        .filter(|&state| state != 0)
                        .min()
                };
                let states = has_colours.then(|| (lowest().unwrap_or(0), 0));
                return Glyph { states, ..braille(|column, row| dot(2 * x + column, 4 * y + row)) };
            }
            // A cell is this many half blocks wide and high.
            let cell_size = 1 << (-1 - self.0.scale());
            let [upper, lower] = [2 * y, 2 * y + 1].map(|half_row| (x / cell_size, half_row / cell_size));
            let glyph = half_blocks(dot(upper.0, upper.1) > 0.0, dot(lower.0, lower.1) > 0.0);
            match has_colours.then(|| (state(upper.0, upper.1), state(lower.0, lower.1))) {
                Some((0, only) | (only, 0)) => Glyph { states: Some((only, 0)), ..glyph },
                Some(both) => Glyph { symbol: '▀', states: Some(both), ..glyph },
                None => glyph,
            }
        };
        let row = |y: usize| (0..size.width.into()).map(|x| glyph(x, y)).collect();
        Ok((0..size.height.into()).map(row).collect())
    }
}

fn dots(size: Size) -> (u32, u32) {
    (2 * u32::from(size.width), 4 * u32::from(size.height))
}

fn half_blocks(upper: bool, lower: bool) -> Glyph {
    let symbol = match (upper, lower) {
        (false, false) => ' ',
        (false, true) => '▄',
        (true, false) => '▀',
        (true, true) => '█',
    };
    Glyph { symbol, fullness: 1.0, states: None }
}

/// The Braille character whose dots, by column and row, have the fullness that `dot` gives.
fn braille(dot: impl Fn(usize, usize) -> f64) -> Glyph {
    let mut bits = 0;
    let mut fullness = 0.0;
    for (row, row_bits) in BRAILLE_BITS.iter().enumerate() {
        for (column, bit) in row_bits.iter().enumerate() {
            if dot(column, row) > 0.0 {
                bits |= bit;
                fullness = dot(column, row).max(fullness);
            }
        }
    }
    let symbol = if bits == 0 { ' ' } else { char::from_u32(BRAILLE_BLANK + bits).unwrap_or(' ') };
    Glyph { symbol, fullness, states: None }
}
