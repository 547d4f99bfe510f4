//! What a picture shows, whatever its size and colours.

use super::drawing::Phrase;
use super::palette::Ink;
use crate::geometry::Area;
use crate::{Grid, Pattern, Rect, Result, SetOperation};

/// What a picture or a frame shows: one pattern, or a bounded run beside an unbounded one.
///
/// A [`Pattern`] converts into a scene by itself. If its rule has a bounded grid, the grid's edge
/// is drawn where it is in view.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) panels: Vec<Panel>,
    pub(super) edge: Option<Rect>,
    pub(super) title: String,
    pub(super) figures: Vec<Phrase>,
    area: Option<Area>,
}

#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) heading: &'static str,
    pub(super) cells: Pattern,
    /// Some of the cells, to be picked out in other colours.
    pub(super) marks: Vec<(Pattern, Ink)>,
}

impl Scene {
    /// One generation of a run on `board`, beside the same generation on the unbounded plane.
    ///
    /// Both show the board's edge. Cells on the board that are alive in only one of the runs are
    /// red, and cells that have left the board are amber. The caption takes the name and the
    /// generation from `unbounded`.
    ///
    /// ```
    /// use sparselife::render::{Renderer, Scene};
    /// use sparselife::{Pattern, Rect, Universe};
    ///
    /// // A blinker on a board one row high loses both ends, and cannot grow new ones.
    /// let mut unbounded = Universe::new(&"3o!".parse()?);
    /// unbounded.advance(1)?;
    /// let bounded: Pattern = "bo!".parse()?;
    /// let scene = Scene::comparison(&bounded, &unbounded.pattern(), Rect::new(0, 0, 3, 1))?;
    /// assert_eq!(scene.bounds(), Some(Rect::new(0, -1, 3, 3)));
    /// let picture = Renderer::new().draw(scene)?;
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If finding the differences needs more than the default memory budget.
    pub fn comparison(bounded: &Pattern, unbounded: &Pattern, board: Rect) -> Result<Scene> {
        let without = |left: &Pattern, right| left.combined(SetOperation::Difference, right, None);
        let inside = unbounded.cropped(board);
        let (extra, missing) = (without(bounded, &inside)?, without(&inside, bounded)?);
        let escaped = without(unbounded, &inside)?;
        let board_area = (!board.is_empty()).then(|| board.into());
        Ok(Scene {
            area: [board_area, bounded.tree().bounds(), unbounded.tree().bounds()]
                .into_iter()
                .flatten()
                .reduce(Area::union),
            edge: Some(board),
            title: title(unbounded),
            figures: vec![
                figure("gen", unbounded.generation().into(), Ink::FAINT_TEXT),
                figure("differing", extra.population() + missing.population(), Ink::DIFFERING),
                figure("escaped", escaped.population(), Ink::ESCAPED),
            ],
            panels: vec![
                Panel { heading: "bounded", cells: bounded.clone(), marks: vec![(extra, Ink::DIFFERING)] },
                Panel {
                    heading: "unbounded",
                    cells: unbounded.clone(),
                    marks: vec![(escaped, Ink::ESCAPED), (missing, Ink::DIFFERING)],
                },
            ],
        })
    }

    /// The least rectangle that holds the live cells, and the board of a comparison.
    pub fn bounds(&self) -> Option<Rect> {
        self.area.map(Area::to_rect)
    }

    pub(super) fn area(&self) -> Option<Area> {
        self.area
    }
}

impl From<Pattern> for Scene {
    fn from(pattern: Pattern) -> Self {
        let grid = pattern.rule().grid();
        Scene {
            area: pattern.tree().bounds(),
            edge: (grid != Grid::Unbounded).then(|| grid.rect()),
            title: title(&pattern),
            figures: vec![
                figure("gen", pattern.generation().into(), Ink::FAINT_TEXT),
                figure("pop", pattern.population(), Ink::FAINT_TEXT),
            ],
            panels: vec![Panel { heading: "", cells: pattern, marks: Vec::new() }],
        }
    }
}

impl From<&Pattern> for Scene {
    fn from(pattern: &Pattern) -> Self {
        pattern.clone().into()
    }
}

fn title(pattern: &Pattern) -> String {
    pattern.name().map_or_else(|| pattern.rule().to_string(), str::to_owned)
}

fn figure(name: &str, value: u128, ink: Ink) -> Phrase {
    (format!("{name} {}", grouped(value)), ink)
}

/// `1234567` as `1,234,567`.
fn grouped(value: u128) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", grouped(value / 1000), value % 1000) }
}
