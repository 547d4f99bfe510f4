//! The rectangles of one panel.
//!
//! From the bottom up, a panel has its background, the grid lines, the glow around its cells, the
//! outline of a bounded grid, the cells, and the spots on marked cells. Hexagons have no lines: the empty ones
//! are drawn instead, as far as the grid goes.

use std::ops::Range;

use super::drawing::{Block, Drawing, DrawnPanel, Layer};
use super::layout::View;
use super::palette::Ink;
use super::states::Vote;
use crate::geometry::Area;
use crate::{Rect, Result};

/// Cells of at least this many pixels have grid lines between them.
const GRID_FROM: u32 = 5;
/// How many pixels a glow reaches beyond a lit pixel, and beyond a marked one.
const CELL_GLOW: i128 = 1;
const MARK_GLOW: i128 = 2;
/// About this many blocks of cells are sorted by colour at a time.
const BLOCKS_PER_BATCH: usize = 4096;

/// One panel being painted. Places are in pixels from the top-left corner of its first dot, unless
/// they are said to be in the picture.
pub(super) struct Sheet<'a> {
    drawing: &'a Drawing,
    view: View,
    fill: &'a mut dyn FnMut(Block) -> Result<()>,
    /// The part of the panel that is wanted, in the picture. `None` if no part is.
    wanted: Option<Area>,
    /// Where the first dot is in the picture.
    origin_x: i128,
    origin_y: i128,
    /// The whole panel, in the picture.
    frame: Area,
    /// The width of a dot, and the distance from one row of them to the next.
    dot: i128,
    pitch: i128,
    /// The width of a grid line, 0 or 1. It lies inside the dot, along the left and the top.
    line: i128,
}

impl<'a> Sheet<'a> {
    /// A sheet for those pixels of `frame` that are in `rows`. Both are places in the picture.
    pub(super) fn new(
        drawing: &'a Drawing,
        frame: Area,
        rows: Range<u32>,
        fill: &'a mut dyn FnMut(Block) -> Result<()>,
    ) -> Self {
        let view = drawing.layout.view;
        let dot = i128::from(view.pixels_per_dot);
        let pitch = i128::from(view.pixels_per_row());
        // The dots are centred in the frame.
        let spare_width = frame.right - frame.left - i128::from(view.columns) * dot;
        let spare_height = frame.bottom - frame.top - i128::from(view.rows) * pitch;
        Self {
            drawing,
            view,
            fill,
            wanted: frame.intersection(Area { top: rows.start.into(), bottom: rows.end.into(), ..frame }),
            origin_x: frame.left + spare_width / 2,
            origin_y: frame.top + spare_height / 2,
            frame,
            dot,
            pitch,
            line: (view.pixels_per_dot >= GRID_FROM).into(),
        }
    }

    pub(super) fn paint(mut self, panel: &DrawnPanel) -> Result<()> {
        let Some(wanted) = self.wanted else { return Ok(()) };
        self.fill(wanted.shifted(-self.origin_x, -self.origin_y), Ink::BACKGROUND)?;
        if self.line > 0 && !self.view.is_hexagonal {
            self.grid()?;
        }
        self.glow(&panel.cells, CELL_GLOW, Ink::GLOW)?;
        if let Some(edge) = self.drawing.edge.filter(|_| !self.view.is_hexagonal) {
            self.outline(edge.into())?;
        }
        if self.line > 0 && self.view.is_hexagonal { self.hexagons(panel) } else { self.cells(panel) }?;
        for (marked, ink) in &panel.marks {
            self.glow(marked, MARK_GLOW, *ink)?;
        }
        Ok(())
    }

    /// The wanted part of `area`, if it has one, as a block of the picture.
    fn block(&self, area: Area, ink: Ink) -> Option<Block> {
        let Area { left, top, right, bottom } =
            area.shifted(self.origin_x, self.origin_y).intersection(self.wanted?)?;
        let width = (right - left) as u32;
        let height = (bottom - top) as u32;
        Some(Block { x: left as u32, y: top as u32, width, height, tip: 0, ink })
    }

    fn fill(&mut self, area: Area, ink: Ink) -> Result<()> {
        match self.block(area, ink) {
            Some(block) => (self.fill)(block),
            None => Ok(()),
        }
    }

    /// The rows of dots that come within `margin` pixels of the wanted part.
    fn wanted_rows(&self, margin: i128) -> Range<u32> {
        let Some(wanted) = self.wanted else { return 0..0 };
        let first = (wanted.top - margin - self.origin_y).div_euclid(self.pitch);
        let last = (wanted.bottom - 1 + margin - self.origin_y).div_euclid(self.pitch);
        let in_view = |row: i128| row.clamp(0, self.view.rows.into()) as u32;
        in_view(first)..in_view(last + 1)
    }

    /// Where the first dot of `row` starts.
    fn indent(&self, row: u32) -> i128 {
        let half_rows_above_middle = i128::from(self.view.rows) - 1 - 2 * i128::from(row);
        if self.view.is_hexagonal { (half_rows_above_middle * self.dot).div_euclid(4) } else { 0 }
    }

    fn grid(&mut self) -> Result<()> {
        let columns = i128::from(self.view.columns);
        let rows = i128::from(self.view.rows);
        let all = Area { left: 0, top: 0, right: columns * self.dot + 1, bottom: rows * self.dot + 1 };
        for column in 0..=columns {
            let left = column * self.dot;
            self.fill(Area { left, right: left + self.line, ..all }, Ink::GRID)?;
        }
        for row in 0..=rows {
            let top = row * self.dot;
            self.fill(Area { top, bottom: top + self.line, ..all }, Ink::GRID)?;
        }
        Ok(())
    }

    /// If `layer` glows, spreads `ink` around each of its lit dots, which are then single pixels.
    fn glow(&mut self, layer: &Layer, radius: i128, ink: Ink) -> Result<()> {
        if !layer.glows {
            return Ok(());
        }
        for row in self.wanted_rows(radius) {
            for (column, population) in layer.dots.row(row, &self.drawing.control)?.into_iter().enumerate() {
                if population > 0.0 {
                    let left = self.indent(row) + column as i128 - radius;
                    let top = i128::from(row) - radius;
                    self.fill(Area::square(left, top, 2 * radius + 1), ink)?;
                }
            }
        }
        Ok(())
    }

    /// Draws a line just outside the dots that hold `cells`.
    fn outline(&mut self, cells: Area) -> Result<()> {
        let cells = cells.shifted(-self.view.left, -self.view.top);
        let per_dot = i128::from(self.view.cells_per_dot);
        let round_down = |cell: i128| cell.div_euclid(per_dot) * self.dot + self.line;
        let round_up = |cell: i128| (cell + per_dot - 1).div_euclid(per_dot) * self.dot;
        let inner = Area {
            left: round_down(cells.left),
            top: round_down(cells.top),
            right: round_up(cells.right),
            bottom: round_up(cells.bottom),
        };
        let outer = inner.grown(1 + self.line);
        self.fill(Area { right: inner.left, ..outer }, Ink::EDGE)?;
        self.fill(Area { left: inner.right, ..outer }, Ink::EDGE)?;
        self.fill(Area { bottom: inner.top, ..outer }, Ink::EDGE)?;
        self.fill(Area { top: inner.bottom, ..outer }, Ink::EDGE)
    }

    /// Draws the lit dots. Neighbours of one colour make one block, unless a grid line parts them.
    fn cells(&mut self, panel: &DrawnPanel) -> Result<()> {
        let mut batch = Vec::new();
        for row in self.wanted_rows(0) {
            let top = i128::from(row) * self.pitch;
            let bottom = top + self.pitch;
            let mut left = self.indent(row);
            for alike in self.inks(panel, row)?.chunk_by(|a, b| a == b && self.line == 0) {
                let right = left + alike.len() as i128 * self.dot;
                if alike[0] != Ink::BACKGROUND {
                    let inside_grid = Area { left: left + self.line, top: top + self.line, right, bottom };
                    batch.extend(self.block(inside_grid, alike[0]));
                }
                left = right;
            }
            if batch.len() >= BLOCKS_PER_BATCH {
                self.fill_by_colour(&mut batch)?;
            }
        }
        self.fill_by_colour(&mut batch)
    }

    /// Draws the dots as hexagons, with a gap between them. Those that the frame would cut are left out.
    fn hexagons(&mut self, panel: &DrawnPanel) -> Result<()> {
        let tip = (self.pitch + 1) / 3;
        let gap = self.line + self.dot / 24;
        let mut batch = Vec::new();
        for row in self.wanted_rows(tip) {
            let top = self.origin_y + i128::from(row) * self.pitch - tip / 2;
            for (column, ink) in (0..).zip(self.inks(panel, row)?) {
                let left = self.origin_x + self.indent(row) + column * self.dot;
                let area =
                    Area { left, top, right: left + self.dot - gap, bottom: top + self.pitch + tip - gap };
                if ink != Ink::BACKGROUND && self.frame.covers(area) {
                    let Rect { x, y, width, height } = area.to_rect();
                    let [x, y, width, height, tip] =
                        [x as u32, y as u32, width as u32, height as u32, tip as u32];
                    batch.push(Block { x, y, width, height, tip, ink });
                }
            }
            if batch.len() >= BLOCKS_PER_BATCH {
                self.fill_by_colour(&mut batch)?;
            }
        }
        self.fill_by_colour(&mut batch)
    }

    /// On a hexagonal grid, the colour of an empty dot. Large ones show where the grid is, and small ones its edge.
    fn empty_hexagon(&self, column: u32, row: u32) -> Ink {
        let per_dot = i128::from(self.view.cells_per_dot);
        let dot = Area::square(i128::from(column) * per_dot, i128::from(row) * per_dot, per_dot);
        let dot = dot.shifted(self.view.left, self.view.top);
        let is_within = |margin| {
            self.drawing.edge.is_none_or(|edge| Area::from(edge).grown(margin).intersection(dot).is_some())
        };
        match (self.line > 0, is_within(0)) {
            (true, true) => Ink::GRID,
            (false, false) if is_within(per_dot) => Ink::EDGE,
            _ => Ink::BACKGROUND,
        }
    }

    /// Empties `batch`. Its blocks do not overlap, so their order is free, and an SVG file is shorter
    /// if those of one colour come together.
    fn fill_by_colour(&mut self, batch: &mut Vec<Block>) -> Result<()> {
        batch.sort_by_key(|block| block.ink);
        batch.drain(..).try_for_each(&mut self.fill)
    }

    /// The colour of each dot in `row`.
    fn inks(&self, panel: &DrawnPanel, row: u32) -> Result<Vec<Ink>> {
        let control = &self.drawing.control;
        let ink_for = |population: f64| {
            if population == 0.0 {
                Ink::BACKGROUND
            } else if self.view.is_zoomed_out() {
                Ink::shade(population / self.drawing.brightest)
            } else {
                Ink::LIVE
            }
        };
        let mut inks: Vec<Ink> = if self.drawing.palette.has_states() {
            let mut vote = Vote::new(self.view.columns as usize);
            for (state, dots) in &panel.states {
                vote.count(*state, dots.row(row, control)?, &self.drawing.rule);
            }
            vote.states.into_iter().map(|state| self.drawing.palette.ink_of(state)).collect()
        } else {
            panel.cells.dots.row(row, control)?.into_iter().map(ink_for).collect()
        };
        if self.view.is_hexagonal {
            for (column, ink) in (0..).zip(&mut inks).filter(|(_, ink)| **ink == Ink::BACKGROUND) {
                *ink = self.empty_hexagon(column, row);
            }
        }
        for (marked, mark) in &panel.marks {
            for (ink, population) in inks.iter_mut().zip(marked.dots.row(row, control)?) {
                if population > 0.0 {
                    *ink = *mark;
                }
            }
        }
        Ok(inks)
    }
}
