//! Which cells a screen shows, for a viewer that pans and zooms.

use crate::{Cell, Rect};

/// A view of the plane on a screen of square pixels. A screen is given as its width and its height.
///
/// At scale k a pixel is 2^k cells wide. So below 0 a cell is several pixels wide.
///
/// ```
/// use sparselife::{Cell, Rect, render::Camera};
///
/// let screen = (100, 50);
/// let mut camera = Camera::fitted(Rect::new(0, 0, 36, 9), screen, -4);
/// assert_eq!((camera.scale(), camera.window(screen)), (-1, Rect::new(-7, -8, 50, 25)));
///
/// // Zooming in round a pixel keeps its cell there.
/// let cell = camera.cell_at((10, 10), screen);
/// camera.set_scale(-3);
/// camera.place(cell, (10, 10), screen);
/// assert_eq!(camera.cell_at((10, 10), screen), Cell::new(-2, -3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Always on the plane.
    centre: Cell,
    scale: i32,
}

const CLOSEST: i32 = -16;
/// Four pixels then span the plane.
const FARTHEST: i32 = 61;

impl Camera {
    /// The closest view that shows all of `bounds`, at the scale `closest` or above.
    pub fn fitted(bounds: Rect, screen: (u32, u32), closest: i32) -> Camera {
        let middle = |start: i64, length: u64| on_plane(i128::from(start) + i128::from(length / 2));
        let centre = Cell::new(middle(bounds.x, bounds.width), middle(bounds.y, bounds.height));
        let wanted = bounds.intersection(Rect::PLANE).unwrap_or_default();
        let mut closest_first = (closest.max(CLOSEST)..FARTHEST).map(|scale| Camera { centre, scale });
        let fitting = closest_first.find(|camera| camera.window(screen).contains_rect(wanted));
        fitting.unwrap_or(Camera { centre, scale: FARTHEST })
    }

    /// The cell in the middle of the screen.
    pub fn centre(self) -> Cell {
        self.centre
    }

    /// A pixel is 2 to this power cells wide.
    pub fn scale(self) -> i32 {
        self.scale
    }

    /// Zooms round the centre. The scale stays between −16 and 61.
    pub fn set_scale(&mut self, scale: i32) {
        self.scale = scale.clamp(CLOSEST, FARTHEST);
    }

    /// The columns and rows of *squares* on the screen. A square is a cell or a pixel, whichever is larger.
    pub fn squares(self, (width, height): (u32, u32)) -> (u32, u32) {
        (width.div_ceil(self.pixels_per_square()), height.div_ceil(self.pixels_per_square()))
    }

    /// The cells along a side of a [square](Self::squares). These two are what [`populations`](super::populations) takes.
    pub fn side(self) -> u64 {
        1 << self.scale.max(0)
    }

    fn pixels_per_square(self) -> u32 {
        1 << (-self.scale).max(0)
    }

    /// The cell that `pixel` shows; or if it shows many, the top-left one.
    pub fn cell_at(self, pixel: (u32, u32), screen: (u32, u32)) -> Cell {
        let (right, down) = self.offset_of(pixel, screen);
        moved(self.centre, right, down)
    }

    /// Pans so that `cell` is the [cell at](Self::cell_at) `pixel`.
    pub fn place(&mut self, cell: Cell, pixel: (u32, u32), screen: (u32, u32)) {
        let (right, down) = self.offset_of(pixel, screen);
        self.centre = moved(cell, -right, -down);
    }

    /// How many cells to the right of the centre, and below it, the cell at `pixel` is.
    fn offset_of(self, (x, y): (u32, u32), screen: (u32, u32)) -> (i128, i128) {
        let (columns, rows) = self.squares(screen);
        let along = |pixel: u32, squares: u32| {
            (i128::from(pixel / self.pixels_per_square()) - i128::from(squares / 2)) * i128::from(self.side())
        };
        (along(x, columns), along(y, rows))
    }

    /// The cells of the plane that are on the screen.
    pub fn window(self, screen: (u32, u32)) -> Rect {
        let (columns, rows) = self.squares(screen);
        let side = i128::from(self.side());
        let span = |centre: i64, squares: u32| {
            let start = i128::from(centre) - i128::from(squares / 2) * side;
            let first = on_plane(start);
            let last = on_plane(start + i128::from(squares) * side - 1);
            (first, if squares == 0 { 0 } else { last.abs_diff(first) + 1 })
        };
        let (x, width) = span(self.centre.x, columns);
        let (y, height) = span(self.centre.y, rows);
        Rect::new(x, y, width, height)
    }

    /// Moves by eighths of the screen.
    pub fn pan(&mut self, right: i8, down: i8, screen: (u32, u32)) {
        let (columns, rows) = self.squares(screen);
        let cells_in_an_eighth = |squares: u32| i128::from(squares / 8).max(1) * i128::from(self.side());
        let right = i128::from(right) * cells_in_an_eighth(columns);
        let down = i128::from(down) * cells_in_an_eighth(rows);
        self.centre = moved(self.centre, right, down);
    }
}

fn moved(cell: Cell, right: i128, down: i128) -> Cell {
    Cell::new(on_plane(i128::from(cell.x) + right), on_plane(i128::from(cell.y) + down))
}

fn on_plane(coordinate: i128) -> i64 {
    coordinate.clamp(Rect::PLANE.x.into(), (-1 - Rect::PLANE.x).into()) as i64
}
