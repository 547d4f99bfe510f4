//! A drawing as SVG. Consecutive blocks of one colour make one path, and labels are real text.

use std::io::{BufWriter, Write};

use super::drawing::{Block, Drawing, Label, PHRASE_GAP};
use super::font;
use super::palette::{Ink, Palette};
use crate::Result;
use crate::chart::escape;

/// XML parsers refuse attributes of many megabytes, so long paths are split.
const BLOCKS_PER_PATH: usize = 2_000;

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> Result<()> {
    let mut svg = Svg { out: BufWriter::new(out), palette: &drawing.palette, open_path: None };
    let width = drawing.layout.width;
    let height = drawing.layout.height;
    write!(svg.out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(svg.out, r#"viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#)?;
    writeln!(svg.out, "<title>{}</title>", escape(&drawing.title))?;
    drawing.for_each_block(0..height, &mut |block| svg.block(block))?;
    svg.close_path()?;
    for label in &drawing.labels {
        svg.label(label)?;
    }
    writeln!(svg.out, "</svg>")?;
    Ok(svg.out.flush()?)
}

struct Svg<'a> {
    out: BufWriter<&'a mut dyn Write>,
    palette: &'a Palette,
    open_path: Option<OpenPath>,
}

/// A `<path>` whose end has not been written.
struct OpenPath {
    ink: Ink,
    blocks: usize,
}

impl Svg<'_> {
    fn colour(&self, ink: Ink) -> String {
        let [red, green, blue] = self.palette.colour(ink);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    fn block(&mut self, Block { x, y, width, height, tip, ink }: Block) -> Result<()> {
        match &mut self.open_path {
            Some(path) if path.ink == ink && path.blocks < BLOCKS_PER_PATH => path.blocks += 1,
            _ => {
                self.close_path()?;
                write!(self.out, r#"<path fill="{}" d=""#, self.colour(ink))?;
                self.open_path = Some(OpenPath { ink, blocks: 1 });
            }
        }
        if tip == 0 {
            return Ok(write!(self.out, "M{x} {y}h{width}v{height}h-{width}z")?);
        }
        let half = f64::from(width) / 2.0;
        let side = height - 2 * tip;
        Ok(write!(
            self.out,
            "M{x} {}l{half} -{tip} {half} {tip}v{side}l-{half} {tip} -{half} -{tip}z",
            y + tip
        )?)
    }

    fn close_path(&mut self) -> Result<()> {
        if self.open_path.take().is_some() {
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }

    fn label(&mut self, Label { x, y, scale, phrases }: &Label) -> Result<()> {
        let baseline = y + font::HEIGHT * scale - 1;
        // At this size a monospace font takes about as much room as the font of dots.
        let size = 4 + 6 * scale;
        write!(self.out, r#"<text x="{x}" y="{baseline}" font-family="monospace" font-size="{size}">"#)?;
        for (index, phrase) in phrases.iter().enumerate() {
            let gap = if index == 0 { 0 } else { PHRASE_GAP * font::ADVANCE * scale };
            let colour = self.colour(phrase.ink);
            write!(self.out, r#"<tspan dx="{gap}" fill="{colour}">{}</tspan>"#, escape(&phrase.text))?;
        }
        Ok(writeln!(self.out, "</text>")?)
    }
}
