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
//! pixel and several cells wide; both ratios are whole, so nothing is blurred.

use super::Renderer;
use super::drawing::Block;
use crate::geometry::Area;
use crate::limits::Budget;
use crate::{Error, ErrorKind, Result};

const MAX_SIDE: u32 = 16_384;
/// A picture with no size given is at most this large, and its cells at most [`MAX_CELL_SIZE`].
const DEFAULT_SIZE: (u32, u32) = (960, 720);
const MAX_CELL_SIZE: u32 = 32;
/// The least room that the cells get above a caption.
const CAPTIONED_SIZE: (u32, u32) = (480, 96);
pub(super) const CAPTION_HEIGHT: u32 = 56;
pub(super) const HEADING_HEIGHT: u32 = 30;
const GUTTER: u32 = 8;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) height: u32,
    /// The top-left pixel of each panel.
    pub(super) panels: Vec<(u32, u32)>,
    pub(super) panel_size: (u32, u32),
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
}

impl Layout {
    /// Lays out one or two panels that show the window of `options`, or else `bounds`.
    pub(super) fn new(options: &Renderer, bounds: Option<Area>, panels: u32) -> Result<Layout> {
        check(options)?;
        let shown = options.window.map_or_else(|| with_margin(bounds), Area::from);
        let cells = [shown.right - shown.left, shown.bottom - shown.top].map(|side| side as u128);
        let (across, down) = if cells[0] > 2 * cells[1] { (1, panels) } else { (panels, 1) };
        let has_headings = options.caption && panels > 1;
        let heading = if has_headings { HEADING_HEIGHT } else { 0 };
        let caption = if options.caption { CAPTION_HEIGHT } else { 0 };
        let trim = (GUTTER * (across - 1), GUTTER * (down - 1) + heading * down + caption);

        let (width, height) = options.size.unwrap_or(DEFAULT_SIZE);
        let mut room = [width.saturating_sub(trim.0) / across, height.saturating_sub(trim.1) / down];
        if room.contains(&0) {
            let hint = if options.caption { "; make it larger, or leave out the caption" } else { "" };
            return Err(invalid(format!("a picture of {width}×{height} pixels has no room for cells{hint}")));
        }
        let (cells_per_dot, pixels_per_dot) = scale(options, cells, room)?;
        let dots = cells.map(|side| side.div_ceil(cells_per_dot.into()));
        if options.size.is_none() {
            let least = if options.caption { CAPTIONED_SIZE } else { (0, 0) };
            let pixels = dots.map(|dots| dots * u128::from(pixels_per_dot));
            let whole =
                (pixels[0] * across as u128 + trim.0 as u128, pixels[1] * down as u128 + trim.1 as u128);
            check_size(whole.0, whole.1)?;
            room = [(pixels[0] as u32).max(least.0 / across), (pixels[1] as u32).max(least.1)];
        }
        let (width, height) = options.size.unwrap_or((room[0] * across + trim.0, room[1] * down + trim.1));

        // A fitted view fills its panel. A window is never widened, and starts on a dot's corner.
        let [(left, columns), (top, rows)] = [(0, shown.left), (1, shown.top)].map(|(axis, start)| {
            let fitting = room[axis] / pixels_per_dot;
            if options.window.is_some() && dots[axis] <= fitting.into() {
                return (start, dots[axis] as u32);
            }
            (start - (i128::from(fitting) * i128::from(cells_per_dot) - cells[axis] as i128) / 2, fitting)
        });
        let bytes_per_dot = size_of::<f64>() + 2 * size_of::<Block>();
        let bytes =
            u128::from(columns * rows * panels) * bytes_per_dot as u128 + u128::from(width * height) * 3;
        Budget::default().check(bytes, "the picture")?;

        let corner = |panel: u32| {
            (panel % across * (room[0] + GUTTER), panel / across * (room[1] + heading + GUTTER) + heading)
        };
        Ok(Layout {
            width,
            height,
            panels: (0..panels).map(corner).collect(),
            panel_size: room.into(),
            has_headings,
            view: View { left, top, columns, rows, cells_per_dot, pixels_per_dot },
        })
    }
}

fn check(options: &Renderer) -> Result<()> {
    if let Some(window) = options.window.filter(|window| window.is_empty()) {
        return Err(invalid(format!("the window {window} has no cells")));
    } else if options.cell_size == Some(0) {
        return Err(invalid("a cell is at least 1 pixel wide, not 0".into()));
    }
    options.size.map_or(Ok(()), |(width, height)| check_size(width.into(), height.into()))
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
    let Area { left, top, right, bottom } = bounds.unwrap_or(Area::square(0, 0, 1));
    let margin = 2 + (right - left).max(bottom - top) / 40;
    Area { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin }
}

/// Cells per dot and pixels per dot: the closest view of `cells` that fits `room`.
fn scale(options: &Renderer, cells: [u128; 2], room: [u32; 2]) -> Result<(u64, u32)> {
    if let Some(pixels) = options.cell_size {
        if options.size.is_some() && pixels > room[0].min(room[1]) {
            let [width, height] = room;
            return Err(invalid(format!("a cell of {pixels} pixels does not fit into {width}×{height}")));
        }
        return Ok((1, pixels));
    }
    let room = room.map(u128::from);
    let cells_per_dot = cells[0].div_ceil(room[0]).max(cells[1].div_ceil(room[1]));
    let largest = if options.size.is_some() { MAX_SIDE } else { MAX_CELL_SIZE };
    let pixels_per_dot = (room[0] / cells[0]).min(room[1] / cells[1]).clamp(1, largest.into());
    Ok((u64::try_from(cells_per_dot).unwrap_or(u64::MAX), pixels_per_dot as u32))
}
