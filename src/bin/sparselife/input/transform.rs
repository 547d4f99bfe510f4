//! Cropping, flipping, rotating and shifting a pattern as it is read.

use clap::ValueEnum;
use sparselife::format::Loaded;
use sparselife::{Cell, Orientation, Rect};

use crate::numbers;

const HEADING: &str = "Changes to the input, made in this order";

#[derive(Debug, Default, clap::Args)]
pub(super) struct TransformArgs {
    /// Keep only this rectangle, which is then the board
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", allow_hyphen_values = true, value_parser = rectangle, help_heading = HEADING)]
    crop: Option<Rect>,

    /// Reflect it left-right, top-bottom or diagonal; the top-left corner stays in its place
    #[arg(long, value_name = "HOW", hide_possible_values = true, help_heading = HEADING)]
    flip: Option<Flip>,

    /// Turn it clockwise by 90, 180 or 270 degrees; the top-left corner stays in its place
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = rotation, help_heading = HEADING)]
    rotate: Option<Orientation>,

    /// Move it DX cells to the right and DY cells down
    #[arg(long, value_name = "DX,DY", allow_hyphen_values = true, value_parser = numbers::cell, help_heading = HEADING)]
    shift: Option<Cell>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Flip {
    LeftRight,
    TopBottom,
    #[value(alias = "transpose")]
    Diagonal,
}

impl Flip {
    fn orientation(self) -> Orientation {
        match self {
            Self::LeftRight => Orientation::FlipLeftRight,
            Self::TopBottom => Orientation::FlipTopBottom,
            Self::Diagonal => Orientation::Transpose,
        }
    }
}

impl TransformArgs {
    pub(super) fn is_given(&self) -> bool {
        self.crop.is_some() || self.flip.is_some() || self.rotate.is_some() || self.shift.is_some()
    }

    /// Changes the cells, and the board with them.
    pub(super) fn apply(&self, mut loaded: Loaded) -> sparselife::Result<Loaded> {
        if let Some(window) = self.crop {
            loaded = loaded.cropped(window);
        }
        for orientation in self.flip.map(Flip::orientation).into_iter().chain(self.rotate) {
            loaded = loaded.oriented(orientation)?;
        }
        match self.shift {
            Some(by) => loaded.shifted(by.x, by.y),
            None => Ok(loaded),
        }
    }
}

fn rectangle(text: &str) -> Result<Rect, String> {
    let rect = numbers::rectangle(text)?;
    if rect.is_empty() || !Rect::PLANE.contains_rect(rect) {
        return Err("expected a rectangle of at least one cell, with -2^62 <= x, y < 2^62".into());
    }
    Ok(rect)
}

fn rotation(text: &str) -> Result<Orientation, String> {
    match text.parse::<i32>().map(|degrees| degrees.rem_euclid(360)) {
        Ok(0) => Ok(Orientation::Identity),
        Ok(90) => Ok(Orientation::Rotate90),
        Ok(180) => Ok(Orientation::Rotate180),
        Ok(270) => Ok(Orientation::Rotate270),
        _ => Err("expected 90, 180 or 270; -90 is a quarter turn anticlockwise".into()),
    }
}
