//! Which cells a terminal shows, and the characters that show them.
//!
//! A character is twice as high as wide, so it holds square dots either as two half blocks or as
//! the 2×4 of Braille. Close views use half blocks, and far ones Braille.

use ratatui::layout::Position;
use sparselife::{Cell, Pattern, Rect, Result, render};

use super::size::Size;
use crate::terminal::power_of_two;

/// At level k a character is 2^k cells wide and twice that high.
const CLOSEST: i32 = -2;
const FARTHEST: i32 = 62;
/// From this level on, no character shows more than one cell.
const DRAWING: i32 = -1;

/// The bit of a Braille character for each of its dots, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BRAILLE_BLANK: u32 = 0x2800;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// Always on the plane.
    pub(crate) centre: Cell,
    level: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) symbol: char,
    /// Its fullest dot's population, as a share of the fullest dot's on the screen.
    pub(crate) fullness: f64,
}

impl Camera {
    /// The closest view that shows all of `bounds`, with cells at most two characters wide.
    pub(crate) fn fitted(bounds: Rect, size: Size) -> Camera {
        let middle = |start: i64, length: u64| on_plane(i128::from(start) + i128::from(length / 2));
        let centre = Cell::new(middle(bounds.x, bounds.width), middle(bounds.y, bounds.height));
        let wanted = bounds.intersection(Rect::PLANE).unwrap_or_default();
        let mut closest_first = (DRAWING..FARTHEST).map(|level| Camera { centre, level });
        closest_first
            .find(|camera| camera.window(size).contains_rect(wanted))
            .unwrap_or(Camera { centre, level: FARTHEST })
    }

    /// Moves closer by `steps` factors of two.
    pub(crate) fn zoom(&mut self, steps: i32) {
        self.level = (self.level - steps).clamp(CLOSEST, FARTHEST);
    }

    pub(super) fn can_draw(self) -> bool {
        self.level <= DRAWING
    }

    pub(super) fn zoom_to_draw(&mut self) {
        self.level = self.level.min(DRAWING);
    }

    /// The cell that a character shows; or if it shows many, the one in their middle.
    pub(super) fn cell_at(self, character: Position, size: Size) -> Cell {
        let (right, down) = self.offset_of(character, size);
        Cell::new(on_plane(i128::from(self.centre.x) + right), on_plane(i128::from(self.centre.y) + down))
    }

    /// Pans so that `cell` is the [cell at](Self::cell_at) `character`.
    pub(super) fn place(&mut self, cell: Cell, character: Position, size: Size) {
        let (right, down) = self.offset_of(character, size);
        self.centre = Cell::new(on_plane(i128::from(cell.x) - right), on_plane(i128::from(cell.y) - down));
    }

    /// How many cells to the right of the centre, and below it, the cell at `character` is.
    fn offset_of(self, character: Position, size: Size) -> (i128, i128) {
        let x = i128::from(character.x);
        let y = i128::from(character.y);
        let (dot_x, dot_y) = match self.level {
            ..=0 => (x >> -self.level, (2 * y) >> -self.level),
            _ => (2 * x + 1, 4 * y + 2),
        };
        let (columns, rows) = self.dots(size);
        let side = i128::from(self.side());
        ((dot_x - i128::from(columns / 2)) * side, (dot_y - i128::from(rows / 2)) * side)
    }

    /// The cells of the plane that are on the screen.
    pub(super) fn window(self, size: Size) -> Rect {
        let (columns, rows) = self.dots(size);
        let side = i128::from(self.side());
        let span = |centre: i64, dots: u32| {
            let start = i128::from(centre) - i128::from(dots / 2) * side;
            let first = on_plane(start);
            let last = on_plane(start + i128::from(dots) * side - 1);
            (first, if dots == 0 { 0 } else { last.abs_diff(first) + 1 })
        };
        let (x, width) = span(self.centre.x, columns);
        let (y, height) = span(self.centre.y, rows);
        Rect::new(x, y, width, height)
    }

    pub(super) fn shows_cell(self, cell: Cell, size: Size) -> bool {
        self.window(size).contains(cell)
    }

    /// Moves by eighths of the screen.
    pub(crate) fn pan(&mut self, right: i8, down: i8, size: Size) {
        let (columns, rows) = self.dots(size);
        let moved = |from: i64, eighths: i8, dots: u32| {
            let cells_in_an_eighth = i128::from(dots / 8).max(1) * i128::from(self.side());
            on_plane(i128::from(from) + i128::from(eighths) * cells_in_an_eighth)
        };
        self.centre = Cell::new(moved(self.centre.x, right, columns), moved(self.centre.y, down, rows));
    }

    /// The cells along a side of a dot.
    pub(crate) fn side(self) -> u64 {
        1 << (self.level - 1).max(0)
    }

    /// Half blocks or dots to cells: `2:1` is close, and `1:64` far.
    pub(crate) fn scale(self) -> String {
        match self.level {
            ..=1 => format!("{}:1", 1 << (1 - self.level)),
            level => format!("1:{}", power_of_two(level as u32 - 1)),
        }
    }

    /// The characters of the screen, a row at a time.
    pub(crate) fn glyphs(self, pattern: &Pattern, size: Size) -> Result<Vec<Vec<Glyph>>> {
        let (columns, rows) = self.dots(size);
        let populations = render::populations(pattern, self.centre, self.side(), columns, rows)?;
        let fullest = populations.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let dot = |x: usize, y: usize| populations[y * columns as usize + x] / fullest;

        let glyph = |x: usize, y: usize| {
            if self.level > 0 {
                return braille(|column, row| dot(2 * x + column, 4 * y + row));
            }
            // A cell is this many half blocks wide and high.
            let cell_size = 1 << -self.level;
            let is_alive = |half_row: usize| dot(x / cell_size, half_row / cell_size) > 0.0;
            half_blocks(is_alive(2 * y), is_alive(2 * y + 1))
        };
        let row = |y: usize| (0..size.width.into()).map(|x| glyph(x, y)).collect();
        Ok((0..size.height.into()).map(row).collect())
    }

    /// The columns and rows of dots on the screen. In a close view a dot is a cell.
    fn dots(self, size: Size) -> (u32, u32) {
        let (width, height) = (u32::from(size.width), u32::from(size.height));
        match self.level {
            ..=0 => (width.div_ceil(1 << -self.level), (2 * height).div_ceil(1 << -self.level)),
            _ => (2 * width, 4 * height),
        }
    }
}

fn half_blocks(upper: bool, lower: bool) -> Glyph {
    let symbol = match (upper, lower) {
        (false, false) => ' ',
        (false, true) => '▄',
        (true, false) => '▀',
        (true, true) => '█',
    };
    Glyph { symbol, fullness: 1.0 }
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
    Glyph { symbol, fullness }
}

fn on_plane(coordinate: i128) -> i64 {
    coordinate.clamp(Rect::PLANE.x.into(), (-1 - Rect::PLANE.x).into()) as i64
}
