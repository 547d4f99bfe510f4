//! Many patterns side by side, each above its label.

use super::drawing::{Label, Phrase};
use super::painter::Painter;
use super::palette::Ink;
use super::{Picture, Renderer, Scene, font};
use crate::geometry::Area;
use crate::{Cell, Error, ErrorKind, Pattern, Rect, Result};

/// The least width of a pattern's place, in pixels.
const LEAST_WIDTH: u64 = 200;
/// The pixels from one line of a label to the next, and the lines that its name may take.
const LINE: u32 = 12;
const NAME_LINES: usize = 2;
/// The pixels between a label and the sides of its place.
const INDENT: u32 = 10;
const LARGEST_CELL: u64 = 6;
const MARGIN: u64 = 2;

impl Renderer {
    /// Draws the `patterns` in rows, each above its number, its name and its first comment. The cells are squares of one
    /// colour, whatever the rule. Of the options, the theme and the cell size apply.
    ///
    /// ```
    /// use sparselife::{catalog, render::Renderer};
    ///
    /// let picture = Renderer::new().gallery(&[catalog::get("glider")?, catalog::get("lwss")?])?;
    /// assert!(picture.width() > picture.height());
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`draw`](Self::draw).
    pub fn gallery(&self, patterns: &[Pattern]) -> Result<Picture> {
        let all_bounds = || patterns.iter().filter_map(Pattern::bounds);
        let widest = all_bounds().map(|bounds| bounds.width).max().unwrap_or(1);
        let highest = all_bounds().map(|bounds| bounds.height).max().unwrap_or(1);
        if widest.max(highest) > u64::from(u16::MAX) {
            return Err(Error::new(ErrorKind::TooLarge, "a pattern is too large for a picture of many"));
        }
        let fitting = (LEAST_WIDTH / (widest + 2 * MARGIN)).clamp(2, LARGEST_CELL);
        let cell = self.cell_size.map_or(fitting, |pixels| pixels.max(1).into());

        // The size of one place, in cells.
        let width = (widest + 2 * MARGIN).max(LEAST_WIDTH.div_ceil(cell));
        let height = highest + 2 * MARGIN + (u64::from(LINE) * (NAME_LINES as u64 + 2)).div_ceil(cell);
        let count = patterns.len().max(1) as u64;
        let columns = ((3 * count * height / (2 * width)).isqrt() + 1).min(count);
        let corner_of = |index: u64| (index % columns * width, index / columns * height);

        let mut cells = Pattern::new();
        for (index, pattern) in (0..).zip(patterns) {
            let (left, top) = corner_of(index);
            let bounds = pattern.bounds().unwrap_or_default();
            let x = left + u64::from(INDENT).div_ceil(cell);
            let y = top + MARGIN + highest - bounds.height;
            cells |= Pattern::new()
                .with_tree(pattern.tree().without_states())
                .moved_to(Cell::new(x as i64, y as i64))?;
        }
        let window = Rect::new(0, 0, columns * width, count.div_ceil(columns) * height);
        let options = Renderer::new().theme(self.theme).control(self.control.clone());
        let options = options.window(window).cell_size(cell as u32).caption(false);
        let scene = Scene::from(cells);
        let mut drawing = Painter::new(&options, Some(Area::from(window)), &scene)?.paint(&scene)?;

        let letters = ((width * cell) as u32 - 2 * INDENT) / font::ADVANCE;
        for (index, pattern) in (0..).zip(patterns) {
            let (left, top) = corner_of(index);
            let x = (left * cell) as u32 + INDENT;
            let first_y = ((top + MARGIN + highest + 1) * cell) as u32 + 2;
            for (line, phrase) in (0..).zip(label(index + 1, pattern, letters as usize)) {
                drawing.labels.push(Label { x, y: first_y + line * LINE, scale: 1, phrases: vec![phrase] });
            }
        }
        Ok(Picture::new(drawing))
    }
}

/// The lines under a pattern, each of at most so many `letters`.
fn label(number: u64, pattern: &Pattern, letters: usize) -> Vec<Phrase> {
    let name = format!("#{number}: {}", pattern.name().unwrap_or_default());
    let mut lines = vec![String::new()];
    for word in name.split_inclusive(' ') {
        let has_room_below = lines.len() < NAME_LINES;
        match lines.last_mut() {
            Some(line) if !has_room_below || line.chars().count() + word.chars().count() <= letters => {
                *line += word
            }
            _ => lines.push(word.to_owned()),
        }
    }
    let cut = |text: &str| match text.chars().count() > letters {
        true => text.chars().take(letters - 3).chain("...".chars()).collect(),
        false => text.to_owned(),
    };
    let mut phrases: Vec<Phrase> =
        lines.iter().map(|line| Phrase { text: cut(line), ink: Ink::TEXT }).collect();
    phrases.extend(
        pattern.comments().first().map(|comment| Phrase { text: cut(comment), ink: Ink::FAINT_TEXT }),
    );
    phrases
}
