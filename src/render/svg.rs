//! A drawing as SVG: a path for each stretch of one colour, and real text.

use std::fmt;

use super::drawing::{Block, Drawing, Label, PHRASE_GAP};
use super::palette::Ink;
use super::{Theme, font};
use crate::chart::escape;

/// XML parsers refuse attributes of many megabytes, so long paths are split.
const BLOCKS_PER_PATH: usize = 2_000;

pub(super) struct Svg<'a>(pub(super) &'a Drawing, pub(super) Theme);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Drawing { width, height, title, blocks, labels } = self.0;
        let palette = self.1.palette();
        let colour = |ink: Ink| {
            let [red, green, blue] = palette[usize::from(ink.0)];
            format!("#{red:02x}{green:02x}{blue:02x}")
        };
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#)?;
        writeln!(f, "<title>{}</title>", escape(title))?;
        for path in blocks.chunk_by(|a, b| a.ink == b.ink).flat_map(|run| run.chunks(BLOCKS_PER_PATH)) {
            write!(f, r#"<path fill="{}" d=""#, colour(path[0].ink))?;
            for Block { x, y, width, height, .. } in path {
                write!(f, "M{x} {y}h{width}v{height}h-{width}z")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        for Label { x, y, scale, phrases } in labels {
            let (baseline, size) = (y + font::HEIGHT * scale - 1, 4 + 6 * scale);
            write!(f, r#"<text x="{x}" y="{baseline}" font-family="monospace" font-size="{size}">"#)?;
            for (index, (text, ink)) in phrases.iter().enumerate() {
                let gap = if index == 0 { 0 } else { PHRASE_GAP * font::ADVANCE * scale };
                write!(f, r#"<tspan dx="{gap}" fill="{}">{}</tspan>"#, colour(*ink), escape(text))?;
            }
            writeln!(f, "</text>")?;
        }
        writeln!(f, "</svg>")
    }
}
