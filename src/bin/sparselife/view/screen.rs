//! Drawing the viewer.
//!
//! ```text
//!   name  rule  engine            centre  zoom
//!   the field of cells
//!   status
//!   help
//! ```

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::size::Size;
use super::state::State;
use crate::terminal::{grouped, power_of_two};

/// A job that has run this long is shown, with its progress.
const NOTICEABLE: Duration = Duration::from_millis(200);
/// From sparse to full, in the 256-colour palette. All read well on dark and on light terminals.
const SHADES: [u8; 5] = [26, 32, 38, 37, 43];

const KEYS: [(&str, &str); 8] = [
    ("q", "quit"),
    ("space", "play"),
    ("n/b", "step"),
    ("+/-", "speed"),
    ("←↑↓→", "pan"),
    ("i/o", "zoom"),
    ("f", "fit"),
    ("g", "go to"),
];
const PROMPT_KEYS: [(&str, &str); 3] =
    [("enter", "go"), ("esc", "cancel"), ("1000 1e6 2^20", "are all numbers")];

pub(super) fn draw(frame: &mut Frame<'_>, state: &State, now: Instant) {
    let row = Constraint::Length(1);
    let [title, field, status, help] =
        Layout::vertical([row, Constraint::Fill(1), row, row]).areas(frame.area());
    draw_title(frame, title, state);
    draw_field(frame, field, state);
    frame.render_widget(status_line(state, now).reversed(), status);
    match &state.complaint {
        Some(complaint) => draw_complaint(frame, field, help, complaint),
        None => frame.render_widget(help_line(state), help),
    }
}

/// A complaint of one line takes the help's place. A longer one covers the bottom of the field.
fn draw_complaint(frame: &mut Frame<'_>, field: Rect, help: Rect, complaint: &str) {
    let full_lines = complaint.chars().count() / usize::from(help.width.max(1));
    let rows = full_lines.min(field.height.into()) as u16 + 1;
    let area =
        if rows == 1 { help } else { Rect { y: field.bottom().saturating_sub(rows), height: rows, ..field } };
    frame.render_widget(ratatui::widgets::Clear, area);
    frame.render_widget(Paragraph::new(complaint).red().wrap(Wrap { trim: true }), area);
}

fn draw_title(frame: &mut Frame<'_>, area: Rect, state: &State) {
    let place = Line::from(format!(" centre {}  zoom {} ", state.camera.centre, state.camera.scale()));
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(place.width() as u16)]).areas(area);
    let name = state.pattern.name().map(|name| format!(" {name} ")).unwrap_or_default();
    let about = format!(" {}  {}", state.pattern.rule(), state.engine);
    frame.render_widget(Line::from_iter([name.bold(), about.into()]).reversed(), left);
    frame.render_widget(place.reversed(), right);
}

fn draw_field(frame: &mut Frame<'_>, area: Rect, state: &State) {
    let rows = match state.camera.glyphs(&state.pattern, Size { width: area.width, height: area.height }) {
        Ok(rows) => rows,
        Err(error) => return frame.render_widget(error.to_string().red(), area),
    };
    for (place, glyph) in area.positions().zip(rows.iter().flatten()).filter(|(_, glyph)| glyph.symbol != ' ')
    {
        let shade = SHADES[(glyph.fullness.sqrt() * (SHADES.len() - 1) as f64).round() as usize];
        frame.buffer_mut()[place].set_char(glyph.symbol).set_style(Style::new().fg(Color::Indexed(shade)));
    }
}

fn status_line(state: &State, now: Instant) -> Line<'static> {
    if let Some(typed) = &state.prompt {
        return format!(" go to generation: {typed}_").into();
    } else if let Some(running) = state.running.as_ref().filter(|running| now - running.since >= NOTICEABLE) {
        let reached = grouped(running.reached);
        let goal = grouped(running.job.generation);
        return format!(" working (esc stops)  gen {reached} of {goal}").into();
    }
    let mode = if state.playing { "playing" } else { "paused " };
    let generation = grouped(state.pattern.generation());
    let population = grouped(state.pattern.population());
    let speed = power_of_two(state.speed);
    format!(" {mode} {speed}/s  gen {generation}  pop {population}").into()
}

fn help_line(state: &State) -> Line<'static> {
    let keys: &[_] = if state.prompt.is_some() { &PROMPT_KEYS } else { &KEYS };
    let spans = keys.iter().flat_map(|&(key, action)| {
        let action = if key == "space" && state.playing { "pause" } else { action };
        [Span::from(format!(" {key}")).bold(), format!(" {action} ").into()]
    });
    spans.collect()
}
