//! The pattern that the page runs and edits.
//!
//! A request only changes the history's goal. The page then calls [`Simulation::work`] until that is reached. Each call
//! is short, so between two of them the worker can hear of a new view, or that it should stop.

mod editing;
mod files;

use std::time::Duration;

use serde::Serialize;
use sparselife::history::{Moment, Snapshot};
use sparselife::render::{Fit, Renderer};
use sparselife::{Cell, ErrorKind, Grid, Pattern, Rect};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::documents::Documents;
use crate::frame::{Frame, View, css_colours, theme};
use crate::reading::Sources;
use crate::{Area, Outcome, Place};

/// How long one call runs the pattern: while the view is still, and while it moves.
const LONG_SLICE: Duration = Duration::from_millis(100);
const SHORT_SLICE: Duration = Duration::from_millis(8);

#[wasm_bindgen]
pub struct Simulation {
    documents: Documents,
    sources: Sources,
    /// What is being pasted, with its middle at (0, 0).
    carried: Option<Pattern>,
    drawn: Option<Drawn>,
    /// The document and the moment of the origin that the page was given last.
    sent_origin: Option<(u32, Moment)>,
}

/// What the page's last frame shows.
struct Drawn {
    document: u32,
    moment: Moment,
    view: View,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct Status {
    /// It changes when another pattern is opened.
    document: u32,
    /// It changes with each edit of the document.
    version: u64,
    /// Whether there are edits that only undo can bring back.
    has_left_edits: bool,
    generation: u64,
    goal: u64,
    is_at_goal: bool,
    #[tsify(type = "bigint")]
    population: u128,
    extent: Option<Rect>,
    engine: String,
    rule: String,
    /// Whether empty space comes alive under it.
    has_b0: bool,
    grid: Option<Rect>,
    /// Those of the states, from the background on.
    colours: Vec<String>,
    /// Why the goal has been given up.
    problem: Option<String>,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Drawing {
    /// `None` if the last ones are still right.
    cells: Option<Frame>,
    carried: Option<Frame>,
}

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: &str) -> Outcome<Simulation> {
        let budget = crate::budget(memory)?;
        let documents = Documents::new(budget.clone())?;
        let sources = Sources::new(budget);
        Ok(Self { documents, sources, carried: None, drawn: None, sent_origin: None })
    }

    /// Works towards the goal for a moment.
    pub fn work(&mut self, view: Ts<View>) -> Outcome<Ts<Status>> {
        let view = view.to_rust()?;
        let is_view_still = self.drawn.as_ref().is_none_or(|drawn| drawn.view == view);
        let control =
            self.sources.budget.clone().time_limit(if is_view_still { LONG_SLICE } else { SHORT_SLICE });
        let Documents { open, replay, .. } = &mut self.documents;
        let outcome = replay.go_to(open.history.goal(), control);
        let problem = outcome.err().filter(|error| error.kind() != ErrorKind::TimeLimit);
        open.note_shown(replay.shown());
        let Snapshot { moment, pattern, engine, .. } = replay.shown();
        if problem.is_some() {
            open.history.give_up_at(moment);
        }
        let rule = pattern.rule();
        let status = Status {
            document: open.number,
            version: moment.version,
            has_left_edits: open.left_behind.is_some(),
            generation: moment.generation,
            goal: open.history.goal().generation,
            is_at_goal: moment.has_same_cells(open.history.goal()),
            population: pattern.population(),
            extent: pattern.extent(),
            engine: engine.to_string(),
            rule: rule.to_string(),
            has_b0: rule.is_background_alive(1),
            grid: (rule.grid() != Grid::Unbounded).then(|| rule.grid().rect()),
            colours: css_colours(theme(view.is_dark).state_colours(&rule)),
            problem: problem.map(|error| error.to_string()),
        };
        Ok(status.into_ts()?)
    }

    /// The cells in `view`; and what is being pasted, as it would be if it were put down at `cursor`.
    pub fn draw(&mut self, view: Ts<View>, cursor: Ts<Place>) -> Outcome<Ts<Drawing>> {
        let view = view.to_rust()?;
        let document = self.documents.open.number;
        let Snapshot { moment, pattern, .. } = self.documents.replay.shown();
        let is_drawn = |drawn: &Drawn| {
            drawn.document == document && drawn.moment.has_same_cells(moment) && drawn.view == view
        };
        let cells =
            if self.drawn.as_ref().is_some_and(is_drawn) { None } else { view.frames(pattern)?.pop() };
        self.drawn = Some(Drawn { document, moment: moment.clone(), view });

        let Cell { x, y } = cursor.to_rust()?.0;
        let carried = match self.carried.as_ref().and_then(|cells| cells.shifted(x, y).ok()) {
            Some(cells) => view.frames(cells.wrapped().unwrap_or(cells))?.pop(),
            None => None,
        };
        Ok(Drawing { cells, carried }.into_ts()?)
    }

    /// Makes undo come back to the present.
    pub fn record(&mut self) {
        self.documents.record();
    }

    pub fn advance(&mut self, generations: u64) -> Outcome {
        Ok(self.documents.open.history.advance(generations)?)
    }

    // These three tell whether they have gone back to before an edit, and so left it out.

    /// Goes back so many `generations`, or to the start.
    pub fn retreat(&mut self, generations: u64) -> Outcome<bool> {
        let history = &self.documents.open.history;
        self.head_for(history.goal().generation.saturating_sub(generations).max(history.first_generation()))
    }

    /// Goes back to where the run from the last edit began; and from there, to the start.
    pub fn restart(&mut self) -> Outcome<bool> {
        let history = &self.documents.open.history;
        let goal = history.goal();
        let last_edited = goal.last_edited().filter(|&generation| generation < goal.generation);
        self.head_for(last_edited.unwrap_or(history.first_generation()))
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, generation: &str) -> Outcome<bool> {
        self.head_for(crate::generations(generation)?)
    }

    /// The cells are made again within the new budget.
    #[wasm_bindgen(js_name = setBudget)]
    pub fn set_budget(&mut self, memory: &str) -> Outcome {
        let budget = crate::budget(memory)?;
        self.documents.set_budget(budget.clone())?;
        self.sources.budget = budget;
        Ok(())
    }

    pub fn stop(&mut self) {
        self.documents.stop();
    }

    pub fn undo(&mut self) -> Outcome<bool> {
        Ok(self.documents.undo()?)
    }

    pub fn redo(&mut self) -> Outcome<bool> {
        Ok(self.documents.redo()?)
    }

    /// The bounds of the pattern without the ships that have left it.
    #[wasm_bindgen(js_name = mainPart)]
    pub fn main_part(&self) -> Outcome<Option<Ts<Area>>> {
        let renderer = Renderer::new().fit(Fit::Main).control(self.sources.budget.clone());
        Ok(renderer.bounds(self.shown())?.map(|bounds| Area(bounds).into_ts()).transpose()?)
    }
}

impl Simulation {
    fn shown(&self) -> &Pattern {
        &self.documents.replay.shown().pattern
    }

    /// Stops any run, and makes the edits that are still waiting. So all that has been drawn is then shown.
    fn settle(&mut self) -> Outcome {
        self.documents.stop();
        let Documents { open, replay, .. } = &mut self.documents;
        Ok(replay.go_to(open.history.goal(), self.sources.budget.clone())?)
    }

    fn head_for(&mut self, generation: u64) -> Outcome<bool> {
        self.documents.stop();
        let before = self.documents.open.history.goal().clone();
        if generation != before.generation {
            self.documents.record();
        }
        let open = &mut self.documents.open;
        open.history.go_to(generation)?;
        let has_left_edits = !open.history.goal().has_same_edits(&before);
        if has_left_edits {
            open.left_behind.get_or_insert(before);
        }
        Ok(has_left_edits)
    }
}
