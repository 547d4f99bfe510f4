//! The cells of a scene as bare pixels, for a screen that is drawn again for every frame.

use super::palette::{Ink, Palette};
use super::scene::Panel;
use super::{Renderer, Scene};
use crate::geometry::Area;
use crate::quadtree::Living;
use crate::quadtree::fullness::{FULLEST, STEPS_PER_DOUBLING};
use crate::{Error, ErrorKind, Rect, Result, Rule};

/// The part of a window that has cells, with a byte for each pixel. It has no grid lines, edges or caption, and the
/// cells of a hexagonal rule are squares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bitmap {
    /// How many of the window's pixels lie to the left of it.
    pub left: u32,
    /// How many lie above it.
    pub top: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// Places in the palette, in reading order. An empty pixel is 0.
    pub pixels: Vec<u8>,
    /// Red, green and blue.
    pub palette: Vec<[u8; 3]>,
}

impl Renderer {
    /// What `window` shows of a scene, with `side` × `side` cells to a pixel: one bitmap for a pattern, and for a
    /// [comparison](Scene::comparison) one for each run. Of the renderer's options, the theme and the control count.
    ///
    /// This is many times quicker than [`draw`](Self::draw). For that, a cell may be shown up to half a pixel from its place.
    ///
    /// ```
    /// use sparselife::{Rect, catalog, render::Renderer};
    ///
    /// let bitmaps = Renderer::new().bitmaps(catalog::get("glider")?, Rect::new(0, 0, 3, 3), 1)?;
    /// assert_eq!(bitmaps[0].pixels, [0, 1, 0, 0, 0, 1, 1, 1, 1]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `side` is not a power of two, or the pixels do not fit the memory budget.
    pub fn bitmaps(&self, scene: impl Into<Scene>, window: Rect, side: u64) -> Result<Vec<Bitmap>> {
        if !side.is_power_of_two() {
            let message = format!("a bitmap's pixel is a power of two of cells wide, not {side}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let scene: Scene = scene.into();
        let level = side.ilog2();
        let all_pixels = in_pixels(window.into(), window, level);
        // A cell may be shown in the pixel beside its own.
        let with_cells = scene.bounds().map(|bounds| in_pixels(bounds.into(), window, level).grown(1));
        let Some(part) = with_cells.and_then(|part| part.intersection(all_pixels)) else {
            return Ok(vec![Bitmap::default(); scene.panel_count() as usize]);
        };
        let [left, top, right, bottom] = [part.left, part.top, part.right, part.bottom].map(u32::try_from);
        let (Ok(left), Ok(top), Ok(right), Ok(bottom)) = (left, top, right, bottom) else {
            return Err(Error::new(ErrorKind::TooLarge, format!("the window {window} has too many pixels")));
        };
        let (width, height) = (right - left, bottom - top);
        let rule = scene.rule();
        // Each binary digit of the states has a byte for a while, and so have the marks and the result.
        let bytes_per_pixel = u128::from(rule.state_count().ilog2()) + 3;
        self.budget().check(u128::from(width) * u128::from(height) * bytes_per_pixel, "the picture")?;

        let cells = Area {
            left: part.left << level,
            top: part.top << level,
            right: part.right << level,
            bottom: part.bottom << level,
        };
        let cells = cells.shifted(window.x.into(), window.y.into());
        let inks = Palette::new(self.theme, &rule);
        let contents = scene.for_window(cells.grown(side.into())).contents(&self.budget())?;
        let bitmap = |panel| {
            let (pixels, palette) = paint(panel, cells, level, &rule, &inks);
            Bitmap { left, top, width, height, pixels, palette }
        };
        Ok(contents.panels.iter().map(bitmap).collect())
    }
}

/// The pixels that hold `cells`, counted from the corner of `window`.
fn in_pixels(cells: Area, window: Rect, level: u32) -> Area {
    let Area { left, top, right, bottom } = cells.shifted(-i128::from(window.x), -i128::from(window.y));
    let rounded_up = |end: i128| ((end - 1) >> level) + 1;
    Area { left: left >> level, top: top >> level, right: rounded_up(right), bottom: rounded_up(bottom) }
}

/// The pixels of `panel` in `window`, and their palette.
fn paint(panel: &Panel, window: Area, level: u32, rule: &Rule, inks: &Palette) -> (Vec<u8>, Vec<[u8; 3]>) {
    let (mut pixels, mut palette) = if inks.has_states() {
        (states(panel, window, level, rule), inks.state_colours(rule))
    } else {
        let pixels = panel.cells.fullness_by_pixel(window, level);
        let fullest = pixels.iter().copied().fold(0, u8::max);
        let shade = |fullness: u8| {
            let doublings = (f64::from(fullness) - f64::from(fullest)) / f64::from(STEPS_PER_DOUBLING);
            inks.colour(if fullness == 0 { Ink::BACKGROUND } else { Ink::shade(doublings.exp2()) })
        };
        (pixels, (0..=FULLEST).map(shade).collect())
    };
    // Only a comparison has marks. It has two states, so the palette has room for them.
    for (marked, ink) in &panel.marks {
        let place = palette.len() as u8;
        palette.push(inks.colour(*ink));
        for (pixel, fullness) in pixels.iter_mut().zip(marked.fullness_by_pixel(window, level)) {
            *pixel = if fullness == 0 { *pixel } else { place };
        }
    }
    (pixels, palette)
}

/// The state of each pixel. Where one has many cells, each binary digit is that of most of them.
fn states(panel: &Panel, window: Area, level: u32, rule: &Rule) -> Vec<u8> {
    let planes: Vec<Vec<u8>> =
        panel.cells.planes().iter().map(|plane| plane.fullness_by_pixel(window, level)).collect();
    let mut fullest = planes[0].clone();
    for plane in &planes[1..] {
        for (fullest, &fullness) in fullest.iter_mut().zip(plane) {
            *fullest = fullness.max(*fullest);
        }
    }
    let mut states = vec![0; fullest.len()];
    for (digit, plane) in planes.iter().enumerate() {
        let bit = 1 << digit;
        for ((state, &fullness), &fullest) in states.iter_mut().zip(plane).zip(&fullest) {
            let is_over_half = fullness > fullest.saturating_sub(STEPS_PER_DOUBLING);
            *state |= if is_over_half { bit } else { 0 };
        }
    }
    if level > 0 {
        // The digits of several states may make one that the rule lacks. And marks must not hide live cells.
        let last_state = (rule.state_count() - 1) as u8;
        let has_marks = panel.cells.living() == Some(Living::Odd);
        for (state, &odd_cells) in states.iter_mut().zip(&planes[0]) {
            let hides_life = has_marks && odd_cells > 0 && *state % 2 == 0;
            *state = if hides_life { 1 } else { last_state.min(*state) };
        }
    }
    states
}
