//! Turning a scene into a drawing: the shades, the glow and the text.

use super::dots::Dots;
use super::drawing::{Drawing, DrawnPanel, Label, Layer, PHRASE_GAP, Phrase};
use super::layout::{CAPTION_HEIGHT, HEADING_HEIGHT, Layout};
use super::palette::{Ink, Palette};
use super::scene::Contents;
use super::{Fit, Renderer, Scene, font};
use crate::digits::grouped;
use crate::geometry::Area;
use crate::quadtree::Tree;
use crate::{Error, ErrorKind, Neighbourhood, Result};

/// Zoomed out, lit pixels glow if fewer than one in this many are lit.
const GLOW_RARITY: usize = 100;
/// The pixels between text and the sides of its bar.
const INDENT: u32 = 10;
/// The pixels from the top of a bar to its lines of text.
const HEADING_LINE: u32 = 8;
const TITLE_LINE: u32 = 10;
const FIGURES_LINE: u32 = 32;

/// Paints scenes in one layout.
#[derive(Clone, Debug)]
pub(super) struct Painter {
    options: Renderer,
    layout: Layout,
    palette: Palette,
    /// The population of the fullest dot so far, which gets the brightest shade. It never falls,
    /// so that an animation does not flicker.
    fullest: f64,
}

impl Painter {
    /// A painter for scenes with as many panels as `first`.
    pub(super) fn new(options: &Renderer, bounds: Option<Area>, first: &Scene) -> Result<Self> {
        let layout = Layout::new(options, bounds, first.panel_count(), is_hexagonal(first))?;
        let palette = Palette::new(options.theme, &first.rule());
        Ok(Self { options: options.clone(), layout, palette, fullest: 0.0 })
    }

    pub(super) fn paint(&mut self, scene: &Scene) -> Result<Drawing> {
        if scene.panel_count() as usize != self.layout.panels.len() {
            let message = "an animation cannot mix comparisons with single patterns";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        if is_hexagonal(scene) != self.layout.view.is_hexagonal
            || Palette::new(self.options.theme, &scene.rule()) != self.palette
        {
            let message =
                "an animation cannot mix rules that have different colours or differently shaped cells";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        self.options.control.check()?;
        let contents = scene.contents(&self.options.budget())?;
        let mut panels = Vec::new();
        for panel in &contents.panels {
            let (cells, fullest) = self.layer(&panel.cells)?;
            self.fullest = self.fullest.max(fullest);
            let mut marks = Vec::new();
            for (marked, ink) in panel.marks.iter().filter(|(marked, _)| marked.population() > 0) {
                let (layer, _) = self.layer(marked)?;
                marks.push((layer, *ink));
            }
            let states = self.states(&cells.dots)?;
            panels.push(DrawnPanel { cells, states, marks });
        }
        Ok(Drawing {
            layout: self.layout.clone(),
            palette: self.palette.clone(),
            rule: scene.rule(),
            panels,
            edge: contents.edge,
            brightest: self.fullest,
            labels: self.labels(&contents),
            title: contents.title,
            control: self.options.control.clone(),
        })
    }

    /// The layer for `cells`; and if the view is zoomed out, the population of its fullest dot.
    fn layer(&self, cells: &Tree) -> Result<(Layer, f64)> {
        let view = self.layout.view;
        if !view.is_zoomed_out() {
            return Ok((Layer { dots: Dots { cells: cells.clone(), view }, glows: false }, 0.0));
        }
        // A dot of several cells can reach past the window, and must not show what is there.
        let cells = match self.options.window {
            Some(window) => cells.cropped_within(window.into(), &self.options.budget())?,
            None => cells.clone(),
        };
        let dots = Dots { cells, view };
        let survey = dots.survey(&self.options.control)?;
        let glows = survey.lit < view.columns as usize * view.rows as usize / GLOW_RARITY;
        Ok((Layer { dots, glows }, survey.fullest))
    }

    /// The part of `all` that is in view, split by state; or nothing, if states have no colours.
    fn states(&self, all: &Dots) -> Result<Vec<(u8, Dots)>> {
        if !self.palette.has_states() {
            return Ok(Vec::new());
        }
        let budget = self.options.budget();
        let parts = all.cells.cropped_within(all.view.area(), &budget)?.by_state(&budget)?;
        Ok(parts.into_iter().map(|(state, cells)| (state, Dots { cells, view: all.view })).collect())
    }

    fn labels(&self, contents: &Contents) -> Vec<Label> {
        let plain = |text: &str| vec![Phrase { text: text.to_owned(), ink: Ink::TEXT }];
        let mut labels = Vec::new();
        if self.layout.has_headings {
            for (panel, frame) in contents.panels.iter().zip(&self.layout.panels) {
                let top = frame.top as u32 - HEADING_HEIGHT;
                let width = (frame.right - frame.left) as u32;
                labels.push(label(frame.left as u32, top + HEADING_LINE, width, plain(panel.heading)));
            }
        }
        if self.options.caption {
            let top = self.layout.height - CAPTION_HEIGHT;
            labels.push(label(0, top + TITLE_LINE, self.layout.width, self.title_line(&contents.title)));
            labels.push(label(0, top + FIGURES_LINE, self.layout.width, contents.figures.clone()));
        }
        labels
    }

    /// The title, and after it what the reader must know about the view. A long title is cut to leave room.
    fn title_line(&self, title: &str) -> Vec<Phrase> {
        let mut notes = Vec::new();
        if self.options.fit == Fit::Main && self.options.window.is_none() {
            notes.push("main part".to_owned());
        }
        if self.layout.view.is_zoomed_out() {
            notes.push(format!("scale 1:{}", grouped(self.layout.view.cells_per_dot)));
        }
        let mut title = title.to_owned();
        if !notes.is_empty() {
            let small_letters = (self.layout.width.saturating_sub(2 * INDENT) / font::ADVANCE) as usize;
            let for_notes: usize = notes.iter().map(|note| note.len() + PHRASE_GAP as usize).sum();
            title = title.chars().take(small_letters.saturating_sub(for_notes)).collect();
        }
        let mut line = vec![Phrase { text: title, ink: Ink::TEXT }];
        line.extend(notes.into_iter().map(|text| Phrase { text, ink: Ink::FAINT_TEXT }));
        line
    }
}

fn is_hexagonal(scene: &Scene) -> bool {
    scene.rule().neighbourhood() == Neighbourhood::Hexagonal
}

/// A line of text for a bar that starts at `left` and is `width` pixels wide. Its letters are of double
/// size if they fit.
fn label(left: u32, y: u32, width: u32, phrases: Vec<Phrase>) -> Label {
    let letters: usize = phrases.iter().map(|phrase| phrase.text.chars().count()).sum();
    let gaps = (phrases.len() - 1) * PHRASE_GAP as usize;
    let room_for_large_letters = width.saturating_sub(2 * INDENT) / (2 * font::ADVANCE);
    let x = left + INDENT;
    if letters + gaps <= room_for_large_letters as usize {
        Label { x, y, scale: 2, phrases }
    } else {
        Label { x, y: y + font::HEIGHT / 2, scale: 1, phrases }
    }
}
