//! What a picture shows, whatever its size and colours.

use super::Renderer;
use super::drawing::Phrase;
use super::palette::Ink;
use crate::digits::grouped;
use crate::geometry::Area;
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::{Grid, Pattern, Rect, Result, Rule, SetOperation};

/// What a picture or a frame shows: one pattern, or a bounded run beside an unbounded one.
///
/// A [`Pattern`] converts into a scene by itself. If its rule has a bounded grid, the grid's edge
/// is drawn where it is in view.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The only pattern, or the unbounded run of a comparison. The caption describes this one.
    pattern: Pattern,
    /// The bounded run of a comparison.
    bounded: Option<Tree>,
    /// The board of a comparison, or the one that is shown alone.
    board: Option<Rect>,
}

/// A scene, worked out for painting.
#[derive(Debug)]
pub(super) struct Contents {
    pub(super) panels: Vec<Panel>,
    pub(super) edge: Option<Rect>,
    pub(super) title: String,
    pub(super) figures: Vec<Phrase>,
}

#[derive(Debug)]
pub(super) struct Panel {
    pub(super) heading: &'static str,
    pub(super) cells: Tree,
    /// Some of the cells, to be picked out in other colours.
    pub(super) marks: Vec<(Tree, Ink)>,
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
    /// None. The differences are found when the scene is drawn, within the renderer's memory budget.
    pub fn comparison(bounded: &Pattern, unbounded: &Pattern, board: Rect) -> Result<Scene> {
        Ok(Scene { pattern: unbounded.clone(), bounded: Some(bounded.tree().clone()), board: Some(board) })
    }

    /// The `cells` of a bounded board, with the edge of that `board` round them.
    pub(super) fn on_board(cells: Pattern, board: Rect) -> Scene {
        Scene { pattern: cells, bounded: None, board: Some(board) }
    }

    /// The least rectangle that holds the cells, and any board.
    pub fn bounds(&self) -> Option<Rect> {
        self.with_board(self.pattern.extent().map(Area::from)).map(Area::to_rect)
    }

    /// The area that a picture with these `options` is fitted to.
    pub(super) fn area(&self, options: &Renderer) -> Result<Option<Area>> {
        if let Some(window) = options.window {
            return Ok(Some(window.into()));
        }
        Ok(self.with_board(options.fit.area(&self.pattern, &options.control)?))
    }

    /// `area`, enlarged to hold the board and the bounded run.
    fn with_board(&self, area: Option<Area>) -> Option<Area> {
        let board = self.board.filter(|board| !board.is_empty()).map(Area::from);
        let bounded = self.bounded.as_ref().and_then(Tree::bounds);
        [board, bounded, area].into_iter().flatten().reduce(Area::union)
    }

    /// A scene that looks the same inside `window`. Cells that are still in an engine are copied only from there.
    pub(super) fn for_window(self, window: Area) -> Scene {
        let cells = self.pattern.lazy_tree();
        if cells.ready().is_some() {
            return self;
        }
        let seen = cells.cropped(window);
        Scene { pattern: self.pattern.with_tree(seen), ..self }
    }

    pub(super) fn rule(&self) -> Rule {
        self.pattern.rule()
    }

    pub(super) fn panel_count(&self) -> u32 {
        if self.bounded.is_some() { 2 } else { 1 }
    }

    pub(super) fn contents(&self, budget: &Budget) -> Result<Contents> {
        let pattern = &self.pattern;
        let title = pattern.name().map_or_else(|| pattern.rule().to_string(), str::to_owned);
        let generation = figure("gen", pattern.generation().into(), Ink::FAINT_TEXT);
        let (Some(bounded), Some(board)) = (&self.bounded, &self.board) else {
            let grid = pattern.rule().grid();
            return Ok(Contents {
                panels: vec![Panel { heading: "", cells: pattern.tree().clone(), marks: Vec::new() }],
                edge: self.board.or((grid != Grid::Unbounded).then(|| grid.rect())),
                title,
                figures: vec![generation, figure("pop", pattern.population(), Ink::FAINT_TEXT)],
            });
        };

        let without = |left: &Tree, right: &Tree| SetOperation::Difference.apply(left, right, budget);
        let unbounded = pattern.tree();
        let on_board = unbounded.cropped_within((*board).into(), budget)?;
        let only_bounded = without(bounded, &on_board)?;
        let only_unbounded = without(&on_board, bounded)?;
        let escaped = without(unbounded, &on_board)?;
        let figures = vec![
            generation,
            figure("differing", only_bounded.population() + only_unbounded.population(), Ink::DIFFERING),
            figure("escaped", escaped.population(), Ink::ESCAPED),
        ];
        let panels = vec![
            Panel { heading: "bounded", cells: bounded.clone(), marks: vec![(only_bounded, Ink::DIFFERING)] },
            Panel {
                heading: "unbounded",
                cells: unbounded.clone(),
                marks: vec![(escaped, Ink::ESCAPED), (only_unbounded, Ink::DIFFERING)],
            },
        ];
        Ok(Contents { panels, edge: Some(*board), title, figures })
    }
}

impl From<Pattern> for Scene {
    fn from(pattern: Pattern) -> Self {
        Scene { pattern, bounded: None, board: None }
    }
}

impl From<&Pattern> for Scene {
    fn from(pattern: &Pattern) -> Self {
        pattern.clone().into()
    }
}

fn figure(name: &str, value: u128, ink: Ink) -> Phrase {
    Phrase { text: format!("{name} {}", grouped(value)), ink }
}
