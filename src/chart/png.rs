//! A chart as pixels. The font is built in, so the picture is the same on every machine.

use resvg::{tiny_skia, usvg};

use crate::{Error, ErrorKind, Result};

/// A chart is drawn this many times as large as its SVG says, so that it stays sharp on a fine screen.
const SCALE: f32 = 2.0;
const LONGEST_SIDE: f32 = 16_384.0;

/// The PNG file for one of our SVG documents.
pub(crate) fn from_svg(svg: &str) -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::TooLarge, format!("cannot draw the chart: {cause}"))
    };
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    fonts.set_sans_serif_family("DejaVu Sans");
    let tree = usvg::Tree::from_str(svg, &options).map_err(|cause| failed(&cause))?;

    let (width, height) = (tree.size().width() * SCALE, tree.size().height() * SCALE);
    let fits = width.max(height) <= LONGEST_SIDE;
    let pixels = fits.then(|| tiny_skia::Pixmap::new(width as u32, height as u32)).flatten();
    let mut pixels = pixels.ok_or_else(|| failed(&"it would pass 16,384 pixels a side; save it as SVG"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
    pixels.encode_png().map_err(|cause| failed(&cause))
}
