//! Why a cell lives or dies, in words.

use serde::Serialize;
use sparselife::{Cell, Pattern, Rect};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Explanation {
    /// Its live neighbours.
    count: u8,
    /// What it is, and what becomes of it.
    fate: String,
    /// The part of the rule, or the edge, that decides that.
    reason: String,
}

impl Explanation {
    /// For `cell` of a run that has only the cells of `board`.
    pub fn new(run: &Pattern, cell: Cell, board: Rect) -> Self {
        let rule = run.rule();
        let around = run.cropped(Rect::new(cell.x - 1, cell.y - 1, 3, 3));
        let beside = |dx: i64, dy: i64| Cell::new(cell.x + dx, cell.y + dy);
        // Under a B0 rule a pattern holds the cells that differ from the background.
        let is_alive = |cell| around.is_alive(cell) != rule.is_background_alive(0);
        let neighbours: Vec<Cell> = rule.neighbourhood().offsets().map(|(dx, dy)| beside(dx, dy)).collect();
        let count = neighbours.iter().filter(|&&cell| is_alive(cell)).count() as u8;
        let with = format!("{count} live {}", if count == 1 { "neighbour" } else { "neighbours" });
        if !board.contains(cell) {
            let fate = format!("Beyond the edge, with {with}: it stays empty.");
            return Self { count, fate, reason: "The array has no place for this cell.".into() };
        }

        let will_live =
            rule.is_alive_next([-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| is_alive(beside(dx, dy)))));
        let (state, change, letter, counts) = if is_alive(cell) {
            ("Alive", "Survival", 'S', rule.survival())
        } else {
            ("Dead", "Birth", 'B', rule.birth())
        };
        let needed = counts.as_deref().unwrap_or_default();
        let verb = match (is_alive(cell), will_live) {
            (true, true) => "survives",
            (true, false) if needed.first().is_some_and(|&least| count < least) => "dies of underpopulation",
            (true, false) if needed.last().is_some_and(|&most| count > most) => "dies of overpopulation",
            (true, false) => "dies",
            (false, true) => "is born",
            (false, false) => "stays dead",
        };
        let digits: Vec<String> = needed.iter().map(u8::to_string).collect();
        let mut reason = match counts {
            None => format!("Under {rule} it also matters where they are."),
            Some(_) if digits.is_empty() => format!("{change} never happens under {rule}."),
            Some(_) => format!("{change} needs {} ({letter}{}).", digits.join(" or "), digits.concat()),
        };
        let missing = neighbours.iter().filter(|&&cell| !board.contains(cell)).count();
        if missing > 0 {
            reason += &format!(" The edge hides {missing} of its {} neighbours.", neighbours.len());
        }
        if rule.is_background_alive(0) {
            reason += " Under this rule empty space is alive, so the dead cells are the ones drawn.";
        }
        Self { count, fate: format!("{state}, with {with}: it {verb}."), reason }
    }
}
