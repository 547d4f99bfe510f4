//! Pictures of patterns: PNG, SVG and animated GIF.
//!
//! ```
//! use sparselife::render::{ImageFormat, Renderer};
//!
//! let gun = sparselife::catalog::get("gosper-gun")?;
//! let picture = Renderer::new().draw(&gun)?;
//! let png = picture.to_bytes(ImageFormat::Png)?; // or picture.save("gun.png")?
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), sparselife::Error>(())
//! ```
//!
//! Where a pixel holds many cells it is shaded by their number, and no live cell is ever too faint
//! to see. The cost follows the pixels, not the population. States have [the rule's colours](crate::Rule::colour), and
//! under a hexagonal rule the cells are hexagons.

// A `Scene` says what to show and a `Layout` where. The `Painter` turns the two into a `Drawing`,
// which gives out coloured rectangles and text. Every format is written from those, so all formats
// show the same: SVG directly, and PNG and GIF through `raster`, a few rows of pixels at a time.

mod animation;
mod bitmap;
mod both_runs;
mod camera;
mod dots;
mod drawing;
mod film;
mod fit;
mod font;
mod gallery;
mod gif;
mod layout;
mod painter;
mod palette;
mod picture;
mod png;
mod raster;
mod scene;
mod sheet;
mod states;
mod svg;

pub use animation::Animation;
pub use bitmap::Bitmap;
pub use both_runs::BothRuns;
pub use camera::Camera;
pub use film::{Frames, Run};
pub use fit::Fit;
pub use palette::Theme;
pub use picture::{ImageFormat, Picture};
pub use scene::Scene;
pub use states::states;

use std::time::Duration;

use crate::geometry::Area;
use crate::limits::Budget;
use crate::{Cell, Control, Error, ErrorKind, Pattern, Rect, Result};
use painter::Painter;

/// Draws pictures and animations.
///
/// By default a picture fits the whole pattern into at most 960×720 pixels, above a caption.
///
/// ```
/// use sparselife::render::Renderer;
/// use sparselife::{Pattern, Rect};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let renderer = Renderer::new().window(Rect::new(-1, -1, 5, 5)).cell_size(10).caption(false);
/// let picture = renderer.draw(&glider)?;
/// assert_eq!((picture.width(), picture.height()), (50, 50));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Renderer {
    window: Option<Rect>,
    fit: Fit,
    size: Option<(u32, u32)>,
    cell_size: Option<u32>,
    caption: bool,
    theme: Theme,
    frame_time: Duration,
    control: Control<'static>,
}

impl Renderer {
    /// A renderer with the default options.
    pub fn new() -> Self {
        Self {
            window: None,
            fit: Fit::default(),
            size: None,
            cell_size: None,
            caption: true,
            theme: Theme::default(),
            frame_time: Duration::from_millis(50),
            control: Control::new(),
        }
    }

    /// Shows just these cells, in place of the whole pattern with a margin.
    pub fn window(self, window: Rect) -> Self {
        Self { window: Some(window), ..self }
    }

    /// How much of the pattern to show, if there is no [`window`](Self::window). The default is all of it.
    pub fn fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// Makes the picture exactly this many pixels wide and high, at most 16,384 each.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Makes each cell this many pixels wide. The picture grows to suit; if it has a
    /// [`size`](Self::size), it shows as much of the middle as fits.
    pub fn cell_size(self, pixels: u32) -> Self {
        Self { cell_size: Some(pixels), ..self }
    }

    /// Whether to write the name, generation and population under the cells, and the scale if a pixel
    /// holds several. The default is to.
    pub fn caption(self, caption: bool) -> Self {
        Self { caption, ..self }
    }

    /// The colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// How long an animation shows each frame; 50 ms by default. It is at least 20 ms, since
    /// browsers play anything quicker at a tenth of a second, and at most 655.35 s.
    ///
    /// A GIF counts in hundredths of a second, so a time between two of them is kept on average:
    /// frames of 25 ms last 30 and 20 ms in turn.
    pub fn frame_time(self, frame_time: Duration) -> Self {
        Self { frame_time, ..self }
    }

    /// The time limit, cancel token and memory budget for drawing. The pictures and animations that
    /// this renderer makes keep them, so they hold for encoding and saving too.
    ///
    /// The budget covers whatever grows with the picture or the pattern: the copies of cells for a
    /// comparison or a window, a file that is made in memory, and an animation's last frame. Beside
    /// that, drawing takes about a megabyte at any size. Without a budget here, the
    /// [default](crate::UniverseBuilder::max_memory) holds.
    pub fn control(self, control: Control<'static>) -> Self {
        Self { control, ..self }
    }

    /// Draws a pattern, or any other [`Scene`].
    ///
    /// # Errors
    ///
    /// If the window is empty, or the picture would be too large or have no room for cells; or if
    /// the [control](Self::control) stops the work.
    pub fn draw(&self, scene: impl Into<Scene>) -> Result<Picture> {
        let scene = scene.into();
        let drawing = Painter::new(self, scene.area(self)?, &scene)?.paint(&scene)?;
        Ok(Picture::new(drawing))
    }

    /// The cells that a picture of `scene` is sure to show: the [`window`](Self::window), or as much as
    /// the [`fit`](Self::fit) says, which is `None` if there are no cells. The union of several frames'
    /// bounds suits an [`animation`](Self::animation). [`Fit`] has an example.
    ///
    /// # Errors
    ///
    /// If the [control](Self::control) stops the work.
    pub fn bounds(&self, scene: impl Into<Scene>) -> Result<Option<Rect>> {
        Ok(scene.into().area(self)?.map(Area::to_rect))
    }

    /// Starts an animation that keeps `bounds` in view, unless there is a [`window`](Self::window).
    /// With `None` it is fitted to its first frame.
    pub fn animation(&self, bounds: Option<Rect>) -> Animation {
        Animation::new(self.clone(), bounds.filter(|bounds| !bounds.is_empty()).map(Area::from))
    }

    fn budget(&self) -> Budget {
        self.control.budget()
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

/// The population of each of `columns` × `rows` squares of `side` × `side` cells, in reading order:
/// the raw material of a picture, for drawing on a screen of your own.
///
/// `centre` is the top-left cell of the square in column `columns / 2` and row `rows / 2`. The counts are
/// those of [`Pattern::read_populations`], which needs no feature and fills a buffer of your own.
///
/// ```
/// use sparselife::{Cell, Pattern, render};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(render::populations(&glider, Cell::new(2, 2), 2, 2, 2)?, [1.0, 1.0, 2.0, 1.0]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If `side` is 0, or the result would not fit the default memory budget.
pub fn populations(pattern: &Pattern, centre: Cell, side: u64, columns: u32, rows: u32) -> Result<Vec<f64>> {
    let window = squares_around(centre, side, columns, rows)?;
    Ok(populations_of(pattern, window, side))
}

/// The cells of the squares of [`populations`], unless that fails.
fn squares_around(centre: Cell, side: u64, columns: u32, rows: u32) -> Result<Area> {
    if side == 0 {
        return Err(Error::new(ErrorKind::InvalidArgument, "a square is at least 1 cell wide, not 0"));
    }
    let bytes = u128::from(columns) * u128::from(rows) * size_of::<f64>() as u128;
    Budget::default().check(bytes, "the picture")?;
    let in_cells = |squares: u32| i128::from(squares) * i128::from(side);
    let left = i128::from(centre.x) - in_cells(columns / 2);
    let top = i128::from(centre.y) - in_cells(rows / 2);
    Ok(Area { left, top, right: left + in_cells(columns), bottom: top + in_cells(rows) })
}

fn populations_of(cells: &Pattern, squares: Area, side: u64) -> Vec<f64> {
    let count = |cells: i128| (cells / i128::from(side)) as usize;
    let (columns, rows) = (count(squares.right - squares.left), count(squares.bottom - squares.top));
    let mut populations = vec![0.0; columns * rows];
    cells.count_in(squares, side, &mut populations);
    populations
}
