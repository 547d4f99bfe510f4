//! Where things go in a picture, and which cells it shows.
//!
//! ```text
//!   +---------+-+---------+
//!   | heading | | heading |    A lone panel has no heading.
//!   +---------+ +---------+    Panels of a wide view lie one above the other.
//!   |  panel  | |  panel  |
//!   +---------+-+---------+
//!   | caption             |
//!   +---------------------+
//! ```
//!
//! A panel shows a grid of *dots*. Either a dot is one cell and several pixels wide, or it is one
//! pixel and several cells wide; both ratios are integers, so nothing is blurred.
//!
//! Under a hexagonal rule each row of dots lies half a dot left of the one above, and the rows are a little closer.

use super::Renderer;
use crate::geometry::Area;
use crate::{Error, ErrorKind, Rect, Result};

const MAX_SIDE: u32 = 16_384;
/// A picture with no size given is at most this large, and its cells at most [`MAX_CELL_SIZE`].
const DEFAULT_SIZE: (u32, u32) = (960, 720);
const MAX_CELL_SIZE: u32 = 32;
/// Above a caption, the panels together are at least this wide, and each is at least this high.
const CAPTIONED_WIDTH: u32 = 480;
const CAPTIONED_HEIGHT: u32 = 96;
pub(super) const CAPTION_HEIGHT: u32 = 56;
pub(super) const HEADING_HEIGHT: u32 = 30;
/// The pixels between two panels.
const GUTTER: u32 = 8;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) height: u32,
    /// The pixels of each panel.
    pub(super) panels: Vec<Area>,
    pub(super) has_headings: bool,
    pub(super) view: View,
}

/// The dots of a panel.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    /// The first cell of the first dot.
    pub(super) left: i128,
    pub(super) top: i128,
    pub(super) columns: u32,
    pub(super) rows: u32,
    pub(super) cells_per_dot: u64,
    pub(super) pixels_per_dot: u32,
    pub(super) is_hexagonal: bool,
}

/// The pixels from one row of hexagons to the next, if they are this wide. The exact ratio would be √3/2.
fn pitch_of_hexagons(width: u32) -> u32 {
    ((7 * u64::from(width) + 4) / 8) as u32
}

impl View {
    /// The pixels from one row of dots to the next.
    pub(super) fn pixels_per_row(self) -> u32 {
        if self.is_hexagonal { pitch_of_hexagons(self.pixels_per_dot) } else { self.pixels_per_dot }
    }

    /// The cells of all the dots.
    pub(super) fn area(self) -> Area {
        let in_cells = |dots: u32| i128::from(dots) * i128::from(self.cells_per_dot);
        Area { left: 0, top: 0, right: in_cells(self.columns), bottom: in_cells(self.rows) }
            .shifted(self.left, self.top)
    }

    pub(super) fn is_zoomed_out(self) -> bool {
        self.cells_per_dot > 1
    }
}

/// At least one of the two is 1.
#[derive(Clone, Copy, Debug)]
struct Scale {
    cells_per_dot: u64,
    pixels_per_dot: u32,
}

/// The measures of a picture in one direction: from left to right, or from top to bottom.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// The cells to be shown: the first, and how many.
    first_cell: i128,
    cells: u128,
    /// How many panels lie along this direction.
    panels: u32,
    /// The pixels that go to gutters, headings and the caption.
    trim: u32,
    /// The pixels of each panel.
    room: u32,
    /// Whether its dots are rows of hexagons.
    is_closer: bool,
}

impl Axis {
    /// Shares `pixels` out among the trim and the panels.
    fn new(cells: std::ops::Range<i128>, panels: u32, trim: u32, pixels: u32) -> Self {
        let room = pixels.saturating_sub(trim) / panels;
        Self {
            first_cell: cells.start,
            cells: cells.end.abs_diff(cells.start),
            panels,
            trim,
            room,
            is_closer: false,
        }
    }

    /// The pixels from one dot to the next.
    fn pitch(self, scale: Scale) -> u32 {
        if self.is_closer { pitch_of_hexagons(scale.pixels_per_dot) } else { scale.pixels_per_dot }
    }

    /// The dots that it takes to show every cell.
    fn dots(self, scale: Scale) -> u128 {
        self.cells.div_ceil(scale.cells_per_dot.into())
    }

    /// The pixels of a panel that shows every cell.
    fn room_needed(self, scale: Scale) -> u128 {
        self.dots(scale) * u128::from(self.pitch(scale))
    }

    /// The pixels of the picture, if each panel has `room`.
    fn total(self, room: u128) -> u128 {
        room * u128::from(self.panels) + u128::from(self.trim)
    }

    /// The first cell in view, and the number of dots.
    fn in_view(self, scale: Scale, is_window: bool) -> (i128, u32) {
        let fitting = self.room / self.pitch(scale);
        if is_window && self.dots(scale) <= fitting.into() {
            // A window is shown from its first cell, and is never widened.
            return (self.first_cell, self.dots(scale) as u32);
        }
        // Otherwise the dots fill the panel, and the cells are centred in it.
        let spare_cells = i128::from(fitting) * i128::from(scale.cells_per_dot) - self.cells as i128;
        (self.first_cell - spare_cells / 2, fitting)
    }
}

impl Layout {
    /// Lays out one or two panels that show the window of `options`, or else `bounds`.
    pub(super) fn new(
        options: &Renderer,
        bounds: Option<Area>,
        panels: u32,
        is_hexagonal: bool,
    ) -> Result<Layout> {
        check(options)?;
        let cells = options.window.map_or_else(|| with_margin(bounds), Area::from);
        let shown = if is_hexagonal { with_room_to_slant(cells) } else { cells };
        let is_wide = shown.right - shown.left > 2 * (shown.bottom - shown.top);
        let across = if is_wide { 1 } else { panels };
        let down = panels / across;
        let has_headings = options.caption && panels > 1;
        let heading = if has_headings { HEADING_HEIGHT } else { 0 };
        let caption = if options.caption { CAPTION_HEIGHT } else { 0 };

        // Choose the scale that suits the size asked for, or the largest default size.
        let (width, height) = options.size.unwrap_or(DEFAULT_SIZE);
        let vertical_trim = GUTTER * (down - 1) + heading * down + caption;
        let mut x = Axis::new(shown.left..shown.right, across, GUTTER * (across - 1), width);
        let mut y = Axis::new(shown.top..shown.bottom, down, vertical_trim, height);
        y.is_closer = is_hexagonal;
        if x.room == 0 || y.room == 0 {
            let hint = if options.caption { "; make it larger, or leave out the caption" } else { "" };
            return Err(invalid(format!("a picture of {width}×{height} pixels has no room for cells{hint}")));
        }
        let scale = scale(options, x, y)?;

        // With no size asked for, the picture is as large as the cells and the caption need.
        if options.size.is_none() {
            check_size(x.total(x.room_needed(scale)), y.total(y.room_needed(scale)))?;
            x.room = x.room_needed(scale) as u32;
            y.room = y.room_needed(scale) as u32;
            if options.caption {
                x.room = x.room.max(CAPTIONED_WIDTH / across);
                y.room = y.room.max(CAPTIONED_HEIGHT);
            }
        }
        let needed_size = (x.total(x.room.into()) as u32, y.total(y.room.into()) as u32);
        let (width, height) = options.size.unwrap_or(needed_size);

        let frame = |panel: u32| {
            let left = panel % across * (x.room + GUTTER);
            let top = panel / across * (heading + y.room + GUTTER) + heading;
            Area::from(Rect::new(left.into(), top.into(), x.room.into(), y.room.into()))
        };
        let (left, columns) = x.in_view(scale, options.window.is_some());
        let (top, rows) = y.in_view(scale, options.window.is_some());
        let Scale { cells_per_dot, pixels_per_dot } = scale;
        let mut view = View { left, top, columns, rows, cells_per_dot, pixels_per_dot, is_hexagonal };
        if is_hexagonal {
            view = slanted(view, options.window.map(Area::from));
        }
        Ok(Layout { width, height, panels: (0..panels).map(frame).collect(), has_headings, view })
    }
}

fn check(options: &Renderer) -> Result<()> {
    if let Some(window) = options.window.filter(|window| window.is_empty()) {
        return Err(invalid(format!("the window {window} has no cells")));
    }
    if options.cell_size == Some(0) {
        return Err(invalid("a cell is at least 1 pixel wide, not 0".into()));
    }
    if let Some((width, height)) = options.size {
        check_size(width.into(), height.into())?;
    }
    Ok(())
}

fn check_size(width: u128, height: u128) -> Result<()> {
    if width.max(height) <= MAX_SIDE.into() {
        return Ok(());
    }
    let message =
        format!("a picture of {width}×{height} pixels is too large; the limit is {MAX_SIDE} a side");
    Err(Error::new(ErrorKind::TooLarge, message))
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

fn with_margin(bounds: Option<Area>) -> Area {
    let bounds = bounds.unwrap_or(Area::square(0, 0, 1));
    bounds.grown(2 + bounds.longer_side() / 40)
}

/// An area as large as `cells` are when their rows are slanted, with room for the points of the hexagons.
fn with_room_to_slant(cells: Area) -> Area {
    let overhang = (cells.bottom - cells.top) / 4;
    Area { left: cells.left - overhang, right: cells.right + overhang, ..cells }.grown(1)
}

/// The dots that a panel shows when the rows of `view` are slanted: those of the `window` if it fits, or else enough to
/// fill the corners.
fn slanted(view: View, window: Option<Area>) -> View {
    let per_dot = i128::from(view.cells_per_dot);
    let overhang = view.rows / 4 + 1;
    let filled = View {
        left: view.left - i128::from(overhang) * per_dot,
        columns: view.columns + 2 * overhang,
        ..view
    };
    let Some(seen) = window.and_then(|window| window.intersection(filled.area())) else { return filled };
    let in_dots = |cells: i128| ((cells + per_dot - 1) / per_dot) as u32;
    View {
        left: seen.left,
        top: seen.top,
        columns: in_dots(seen.right - seen.left),
        rows: in_dots(seen.bottom - seen.top),
        ..view
    }
}

/// The scale that was asked for, or else the largest at which all the cells fit a panel.
fn scale(options: &Renderer, x: Axis, y: Axis) -> Result<Scale> {
    if let Some(pixels) = options.cell_size {
        if options.size.is_some() && pixels > x.room.min(y.room) {
            let message = format!("a cell of {pixels} pixels does not fit into {}×{}", x.room, y.room);
            return Err(invalid(message));
        }
        return Ok(Scale { cells_per_dot: 1, pixels_per_dot: pixels });
    }
    let cells_per_pixel = |axis: Axis| axis.cells.div_ceil(axis.room.into());
    let pixels_per_cell = |axis: Axis| {
        let pitch = (u128::from(axis.room) / axis.cells) as u32;
        if axis.is_closer { pitch * 8 / 7 } else { pitch }
    };
    let largest_cell = if options.size.is_some() { MAX_SIDE } else { MAX_CELL_SIZE };
    Ok(Scale {
        cells_per_dot: u64::try_from(cells_per_pixel(x).max(cells_per_pixel(y))).unwrap_or(u64::MAX),
        pixels_per_dot: pixels_per_cell(x).min(pixels_per_cell(y)).clamp(1, largest_cell),
    })
}
