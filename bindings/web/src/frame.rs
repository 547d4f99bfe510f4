//! The pixels of a view.

use serde::{Deserialize, Serialize};
use sparselife::render::{Bitmap, Renderer, Scene, Theme};
use sparselife::{Cell, Rect};
use tsify::Tsify;

use crate::Outcome;

/// What a canvas shows.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct View {
    pub window: Rect,
    /// The cells along the side of a pixel; a power of two.
    pub side: u64,
    pub is_dark: bool,
}

/// Pixels, and where on the plane they lie.
#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Frame {
    corner: Cell,
    side: u64,
    width: u32,
    height: u32,
    /// Places in the palette. An empty pixel is 0.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pixels: Vec<u8>,
    /// Red, green and blue for each place.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    palette: Vec<u8>,
}

impl View {
    /// A frame for each panel of `scene`.
    pub fn frames(self, scene: impl Into<Scene>) -> Outcome<Vec<Frame>> {
        let bitmaps = Renderer::new().theme(theme(self.is_dark)).bitmaps(scene, self.window, self.side)?;
        Ok(bitmaps.into_iter().map(|bitmap| self.frame(bitmap)).collect())
    }

    fn frame(self, bitmap: Bitmap) -> Frame {
        let after = |start: i64, pixels: u32| start.saturating_add_unsigned(u64::from(pixels) * self.side);
        Frame {
            corner: Cell::new(after(self.window.x, bitmap.left), after(self.window.y, bitmap.top)),
            side: self.side,
            width: bitmap.width,
            height: bitmap.height,
            pixels: bitmap.pixels,
            palette: bitmap.palette.into_flattened(),
        }
    }
}

pub fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

/// Such as `#0d1424`.
pub fn css_colours(colours: Vec<[u8; 3]>) -> Vec<String> {
    colours.into_iter().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")).collect()
}
