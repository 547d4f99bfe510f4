//! Turning a scene into rectangles and text.

use super::drawing::{Block, Drawing, Label, PHRASE_GAP, Phrase};
use super::layout::{CAPTION_HEIGHT, HEADING_HEIGHT, Layout, View};
use super::palette::Ink;
use super::{Renderer, Scene, font};
use crate::geometry::Area;
use crate::{Error, ErrorKind, Pattern, Rect, Result};

/// Cells of at least this many pixels have grid lines between them.
const GRID_FROM: u32 = 5;
/// Zoomed out, lit pixels glow if fewer than one in this many are lit.
const LONELY: usize = 100;
/// The pixels between text and the sides of its bar.
const INDENT: u32 = 10;

/// Paints scenes in one layout.
#[derive(Clone, Debug)]
pub(super) struct Painter {
    layout: Layout,
    window: Option<Rect>,
    caption: bool,
    /// The population of the fullest dot so far, which gets the brightest shade. It never falls,
    /// so that an animation does not flicker.
    fullest: f64,
}

impl Painter {
    /// A painter for scenes of the same kind as `first`.
    pub(super) fn new(options: &Renderer, bounds: Option<Area>, first: &Scene) -> Result<Self> {
        let layout = Layout::new(options, bounds, first.panels.len() as u32)?;
        Ok(Self { layout, window: options.window, caption: options.caption, fullest: 0.0 })
    }

    pub(super) fn paint(&mut self, scene: &Scene) -> Result<Drawing> {
        if scene.panels.len() != self.layout.panels.len() {
            let message = "an animation cannot mix comparisons with single patterns";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let populations: Vec<_> = scene.panels.iter().map(|panel| self.populations(&panel.cells)).collect();
        self.fullest = populations.iter().flatten().copied().fold(self.fullest, f64::max);

        let Layout { width, height, panel_size, view, .. } = self.layout;
        let mut blocks = vec![Block { x: 0, y: 0, width, height, ink: Ink::BAR }];
        let mut labels = Vec::new();
        for ((panel, populations), &(x, y)) in scene.panels.iter().zip(populations).zip(&self.layout.panels) {
            let mut sheet = Sheet::new(&mut blocks, (x, y), panel_size, view);
            sheet.grid();
            sheet.glow(&populations, 1, Ink::GLOW);
            if let Some(edge) = scene.edge {
                sheet.outline(edge.into());
            }
            let marks = panel.marks.iter().filter(|(cells, _)| !cells.is_empty());
            let marks: Vec<_> = marks.map(|(cells, ink)| (self.populations(cells), *ink)).collect();
            sheet.dots(&self.inks(&populations, &marks));
            marks.iter().for_each(|(marked, ink)| sheet.glow(marked, 2, *ink));
            if self.layout.has_headings {
                let heading = vec![(panel.heading.to_owned(), Ink::TEXT)];
                labels.push(label(x, y - HEADING_HEIGHT + 8, panel_size.0, heading));
            }
        }
        if self.caption {
            let top = height - CAPTION_HEIGHT;
            labels.push(label(0, top + 10, width, vec![(scene.title.clone(), Ink::TEXT)]));
            labels.push(label(0, top + 32, width, scene.figures.clone()));
        }
        Ok(Drawing { width, height, title: scene.title.clone(), blocks, labels })
    }

    fn populations(&self, pattern: &Pattern) -> Vec<f64> {
        let View { left, top, columns, rows, cells_per_dot, .. } = self.layout.view;
        // Dots of several cells can reach past the window.
        let cropped = self.window.filter(|_| cells_per_dot > 1).map(|window| pattern.cropped(window));
        let tree = cropped.as_ref().unwrap_or(pattern).tree();
        tree.density(left, top, cells_per_dot, columns as usize, rows as usize)
    }

    fn inks(&self, populations: &[f64], marks: &[(Vec<f64>, Ink)]) -> Vec<Ink> {
        let ink = |&population: &f64| match self.layout.view.cells_per_dot {
            _ if population == 0.0 => Ink::BACKGROUND,
            1 => Ink::LIVE,
            _ => Ink::shade(population / self.fullest),
        };
        let mut inks: Vec<Ink> = populations.iter().map(ink).collect();
        for (marked, mark) in marks {
            let marked = inks.iter_mut().zip(marked);
            marked.filter(|&(_, &population)| population > 0.0).for_each(|(ink, _)| *ink = *mark);
        }
        inks
    }
}

/// A line for a bar of `room` pixels, in large letters if they fit.
fn label(x: u32, y: u32, room: u32, phrases: Vec<Phrase>) -> Label {
    let gap = PHRASE_GAP as usize;
    let characters = phrases.iter().map(|(text, _)| text.chars().count() + gap).sum::<usize>() - gap;
    let fits = characters <= (room.saturating_sub(2 * INDENT) / (2 * font::ADVANCE)) as usize;
    let (scale, drop) = if fits { (2, 0) } else { (1, font::HEIGHT / 2) };
    Label { x: x + INDENT, y: y + drop, scale, phrases }
}

/// One panel being painted. Places are in pixels from the corner of its first dot.
struct Sheet<'a> {
    blocks: &'a mut Vec<Block>,
    view: View,
    /// The panel and the first dot's corner, in pixels of the picture.
    frame: Area,
    origin: (i128, i128),
    /// The width of a dot, and of the grid line within its left and top sides.
    dot: i128,
    line: i128,
}

impl<'a> Sheet<'a> {
    fn new(blocks: &'a mut Vec<Block>, (x, y): (u32, u32), (width, height): (u32, u32), view: View) -> Self {
        blocks.push(Block { x, y, width, height, ink: Ink::BACKGROUND });
        let centred =
            |start: u32, room: u32, dots: u32| (start + (room - dots * view.pixels_per_dot) / 2).into();
        Self {
            blocks,
            view,
            frame: Rect::new(x.into(), y.into(), width.into(), height.into()).into(),
            origin: (centred(x, width, view.columns), centred(y, height, view.rows)),
            dot: view.pixels_per_dot.into(),
            line: (view.pixels_per_dot >= GRID_FROM).into(),
        }
    }

    fn fill(&mut self, area: Area, ink: Ink) {
        if let Some(seen) = area.shifted(self.origin.0, self.origin.1).intersection(self.frame) {
            let Rect { x, y, width, height } = seen.to_rect();
            self.blocks.push(Block {
                x: x as u32,
                y: y as u32,
                width: width as u32,
                height: height as u32,
                ink,
            });
        }
    }

    fn grid(&mut self) {
        let (columns, rows) = (i128::from(self.view.columns), i128::from(self.view.rows));
        let all = Area { left: 0, top: 0, right: columns * self.dot + 1, bottom: rows * self.dot + 1 };
        for column in 0..=columns {
            self.fill(
                Area { left: column * self.dot, right: column * self.dot + self.line, ..all },
                Ink::GRID,
            );
        }
        for row in 0..=rows {
            self.fill(Area { top: row * self.dot, bottom: row * self.dot + self.line, ..all }, Ink::GRID);
        }
    }

    /// Zoomed out, spreads `ink` around the lit pixels if they are so few that they would be overlooked.
    fn glow(&mut self, populations: &[f64], radius: i128, ink: Ink) {
        let lit = (0..populations.len()).filter(|&index| populations[index] > 0.0);
        if self.view.cells_per_dot > 1 && lit.clone().count() < populations.len() / LONELY {
            let columns = self.view.columns as usize;
            for (x, y) in lit.map(|index| ((index % columns) as i128, (index / columns) as i128)) {
                self.fill(Area::square(x - radius, y - radius, 2 * radius + 1), ink);
            }
        }
    }

    /// Draws a line just outside `cells`.
    fn outline(&mut self, cells: Area) {
        let (View { left, top, .. }, per_dot) = (self.view, i128::from(self.view.cells_per_dot));
        let before = |cell: i128| cell.div_euclid(per_dot) * self.dot + self.line;
        let after = |cell: i128| (cell + per_dot - 1).div_euclid(per_dot) * self.dot;
        let (left, right) = (before(cells.left - left), after(cells.right - left));
        let (top, bottom) = (before(cells.top - top), after(cells.bottom - top));
        let pen = 1 + self.line;
        let outer = Area { left: left - pen, top: top - pen, right: right + pen, bottom: bottom + pen };
        for side in [
            Area { right: left, ..outer },
            Area { left: right, ..outer },
            Area { bottom: top, ..outer },
            Area { top: bottom, ..outer },
        ] {
            self.fill(side, Ink::EDGE);
        }
    }

    /// Draws the dots, a run at a time unless grid lines part them.
    fn dots(&mut self, inks: &[Ink]) {
        let (dot, line, first) = (self.dot, self.line, self.blocks.len());
        for (row, inks) in inks.chunks(self.view.columns as usize).enumerate() {
            let (mut left, top) = (0, row as i128 * dot);
            for run in inks.chunk_by(|a, b| a == b && line == 0) {
                let right = left + run.len() as i128 * dot;
                if run[0] != Ink::BACKGROUND {
                    self.fill(Area { left: left + line, top: top + line, right, bottom: top + dot }, run[0]);
                }
                left = right;
            }
        }
        // Dots never overlap, and a vector format is shorter with each colour in one stretch.
        self.blocks[first..].sort_by_key(|block| block.ink);
    }
}
