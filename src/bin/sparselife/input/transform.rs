//! Cropping, flipping, rotating and shifting a pattern as it is read.

use clap::ValueEnum;
use sparselife::{Cell, Orientation, Pattern, Rect};

use super::Input;
use crate::failure::{Failure, Outcome};
use crate::numbers;

const HEADING: &str = "Changes to the input, made in this order";

#[derive(Debug, clap::Args)]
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
    pub(super) fn apply(&self, mut input: Input) -> Outcome<Input> {
        if let Some(window) = self.crop {
            input.pattern = input.pattern.cropped(window);
            input.board = Some(window);
            input.is_cropped = true;
        }
        for orientation in self.flip.map(Flip::orientation).into_iter().chain(self.rotate) {
            let Some(frame) = input.board.filter(|board| !board.is_empty()).or(input.pattern.bounds()) else {
                continue;
            };
            let turned = turned_about_origin(frame, orientation)?;
            let grid = input.pattern.rule().grid().rect();
            if frame == grid && turned.width != frame.width {
                let rule = input.pattern.rule();
                return Err(Failure::Message(format!(
                    "the board fills the grid of {rule}, which is not turned with it"
                )));
            }
            let at_origin = input.pattern.shifted(-frame.x, -frame.y)?.oriented(orientation)?;
            input.pattern = at_origin.shifted(frame.x - turned.x, frame.y - turned.y)?;
            input.board = input.board.map(|_| Rect { x: frame.x, y: frame.y, ..turned });
        }
        if let Some(by) = self.shift {
            input.pattern = input.pattern.shifted(by.x, by.y)?;
            let shifted = |board: Rect| Rect {
                x: board.x.saturating_add(by.x),
                y: board.y.saturating_add(by.y),
                ..board
            };
            input.board = input.board.map(shifted);
        }
        Ok(input)
    }
}

/// Where a rectangle as large as `frame` goes, if it starts at (0, 0). Two opposite corners tell.
fn turned_about_origin(frame: Rect, orientation: Orientation) -> Outcome<Rect> {
    let far_corner = Cell::new((frame.width - 1).cast_signed(), (frame.height - 1).cast_signed());
    let corners = Pattern::from_iter([Cell::new(0, 0), far_corner]);
    Ok(corners.oriented(orientation)?.bounds().unwrap_or_default())
}

fn rectangle(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected X,Y,WIDTH,HEIGHT such as -10,0,40,25".into());
    };
    let rect = Rect::new(
        numbers::coordinate(x)?,
        numbers::coordinate(y)?,
        numbers::count(width)?,
        numbers::count(height)?,
    );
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
