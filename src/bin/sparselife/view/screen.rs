//! Drawing the viewer.
//!
//! ```text
//!   name  rule  engine            centre or cursor  zoom
//!   the field of cells, or the help
//!   status, or a question
//!   hints, or a notice
//! ```

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Clear;
use sparselife::Rule;

use super::help;
use super::size::Size;
use super::state::{Dialog, Grip, Notice, Question, State, Tool};
use crate::terminal::{grouped, power_of_two, safe, wrapped};

/// A job that has run this long is shown, with its progress.
const NOTICEABLE: Duration = Duration::from_millis(200);
/// From sparse to full, in the 256-colour palette. All read well on dark and on light terminals.
const SHADES: [u8; 5] = [26, 32, 38, 37, 43];
const CURSOR_COLOUR: Color = Color::Indexed(208);
const SELECTION_COLOUR: Color = Color::Indexed(244);
/// The columns of the title that the name and the rule keep in a narrow terminal.
const LEAST_FOR_SUBJECT: usize = 30;

/// Keys, each with what it does. The most needed come first, because a narrow terminal loses the last.
type Hints = &'static [(&'static str, &'static str)];

const WATCHING: Hints = &[
    ("q", "quit"),
    ("?", "help"),
    ("space", "play"),
    ("n/b", "step"),
    ("←↑↓→", "pan"),
    ("i/o", "zoom"),
    ("f", "fit"),
    ("x", "draw"),
    ("+/-", "speed"),
    ("g", "go to"),
    ("u", "undo"),
    ("s", "save"),
];
const DRAWING: Hints = &[
    ("q", "quit"),
    ("?", "help"),
    ("x/click", "flip"),
    ("HJKL", "move"),
    ("d", "pen"),
    ("u", "undo"),
    ("s", "save"),
    ("space", "play"),
];
const SELECTING: Hints = &[
    ("HJKL/drag", "select"),
    ("y", "copy"),
    ("x", "cut"),
    ("t/T", "turn/flip"),
    ("c", "clear"),
    ("esc", "cancel"),
];
const CARRYING: Hints = &[("HJKL", "move"), ("x/click", "put down"), ("t/T", "turn/flip"), ("esc", "cancel")];

pub(super) fn draw(frame: &mut Frame<'_>, state: &State, now: Instant) {
    let row = Constraint::Length(1);
    let [title, field, status, hints] =
        Layout::vertical([row, Constraint::Fill(1), row, row]).areas(frame.area());
    draw_title(frame, title, state);
    match state.dialog {
        Some(Dialog::Help { first_line }) => {
            draw_help(frame, field, first_line.min(help::hidden_lines(state.terminal)))
        }
        _ => draw_field(frame, field, state),
    }
    frame.render_widget(Line::from(status_text(state, now)).reversed(), status);
    match &state.notice {
        Some(notice) => draw_notice(frame, field, hints, notice),
        None => frame.render_widget(hint_line(state), hints),
    }
}

/// A notice of one line takes the place of the hints. A longer one covers the bottom of the field.
fn draw_notice(frame: &mut Frame<'_>, field: Rect, hints: Rect, notice: &Notice) {
    let (text, style) = match notice {
        Notice::News(text) => (text, Style::new().bold()),
        Notice::Complaint(text) => (text, Style::new().red()),
    };
    let lines = wrapped(&safe(text), usize::from(hints.width).saturating_sub(1));
    let rows = lines.len().min(field.height.into()) as u16;
    let area = if rows <= 1 { hints } else { Rect { y: field.bottom() - rows, height: rows, ..field } };
    frame.render_widget(Clear, area);
    frame.render_widget(Text::from_iter(lines.iter().map(|line| format!(" {line}"))).style(style), area);
}

fn draw_title(frame: &mut Frame<'_>, area: Rect, state: &State) {
    let place = match visible_cursor(state) {
        Some(cursor) => format!("cursor {cursor}"),
        None => format!("centre {}", state.camera.centre()),
    };
    let name = state.title.as_ref().map(|name| format!(" {} ", safe(name))).unwrap_or_default();
    let about = format!(" {}  {}", state.player.shown.pattern.rule(), state.player.shown.engine);
    let subject = Line::from_iter([name.bold(), about.into()]);
    // The zoom is always shown, and the place if there is room.
    let zoom = format!(" zoom {} ", state.camera.scale());
    let with_place = format!(" {place} {zoom}");
    let has_room = subject.width().min(LEAST_FOR_SUBJECT) + with_place.len() <= area.width.into();
    let view = Line::from(if has_room { with_place } else { zoom });
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(view.width() as u16)]).areas(area);
    frame.render_widget(subject.reversed(), left);
    frame.render_widget(view.reversed(), right);
}

fn draw_help(frame: &mut Frame<'_>, area: Rect, first_line: usize) {
    let lines = help::lines(area.width).into_iter().skip(first_line);
    let text: Text = lines.map(|line| Line::from_iter([line.keys.bold(), line.action.into()])).collect();
    frame.render_widget(text, area);
}

fn draw_field(frame: &mut Frame<'_>, area: Rect, state: &State) {
    let size = Size { width: area.width, height: area.height };
    let rows = match state.camera.glyphs(&state.player.shown.pattern, size) {
        Ok(rows) => rows,
        Err(error) => return frame.render_widget(error.to_string().red(), area),
    };
    let cursor = visible_cursor(state);
    let selection = state.selection();
    let rule = state.player.shown.pattern.rule();
    for (place, glyph) in area.positions().zip(rows.iter().flatten()) {
        let in_field = Position::new(place.x - area.x, place.y - area.y);
        let character = &mut frame.buffer_mut()[place];
        if cursor.is_some_and(|cursor| cursor == state.camera.cell_at(in_field, size)) {
            character.set_char(if glyph.symbol == ' ' { '░' } else { '▓' }).set_fg(CURSOR_COLOUR);
        } else if let Some((front, back)) = glyph.states {
            character.set_char(glyph.symbol).set_fg(colour_of(front, &rule)).set_bg(colour_of(back, &rule));
        } else if glyph.symbol != ' ' {
            let shade = SHADES[(glyph.fullness.sqrt() * (SHADES.len() - 1) as f64).round() as usize];
            character.set_char(glyph.symbol).set_fg(Color::Indexed(shade));
        }
        if selection.is_some_and(|selection| selection.contains(state.camera.cell_at(in_field, size))) {
            character.set_bg(SELECTION_COLOUR);
        }
    }
    draw_carried(frame, area, state);
}

/// Draws what is carried over the cells, where it would be put down.
fn draw_carried(frame: &mut Frame<'_>, area: Rect, state: &State) {
    let Some(Ok(cells)) = state.carried() else { return };
    let cells = cells.wrapped().unwrap_or(cells);
    let rows =
        state.camera.glyphs(&cells, Size { width: area.width, height: area.height }).unwrap_or_default();
    for (place, glyph) in area.positions().zip(rows.iter().flatten()).filter(|(_, glyph)| glyph.symbol != ' ')
    {
        frame.buffer_mut()[place].set_char(glyph.symbol).set_fg(CURSOR_COLOUR);
    }
}

/// The nearest colour to that of `state` that any terminal has. The colours of rules are made for a dark background.
fn colour_of(state: u8, rule: &Rule) -> Color {
    /// The palette has a cube of 6×6×6 colours from this index on, with these levels for each channel.
    const CUBE: u8 = 16;
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let nearest =
        |channel: u8| (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(channel)).unwrap_or(0);
    let [red, green, blue] = rule.colour(state).unwrap_or_default().map(nearest);
    Color::Indexed(CUBE + 36 * red + 6 * green + blue)
}

fn visible_cursor(state: &State) -> Option<sparselife::Cell> {
    state.cursor_if_seen().filter(|_| !state.player.playing)
}

fn status_text(state: &State, now: Instant) -> String {
    let width = usize::from(state.terminal.width);
    match &state.dialog {
        Some(Dialog::Ask { question: Question::Generation, typed }) => {
            prompt("go to generation", typed, width)
        }
        Some(Dialog::Ask { question: Question::Pattern, typed }) => prompt("insert", typed, width),
        Some(Dialog::Ask { question: Question::Rule, typed }) => prompt("rule", typed, width),
        Some(Dialog::SaveAs { typed, .. }) => match &state.last_saved {
            Some(path) if typed.is_empty() => prompt(&format!("save as [{}]", path.display()), typed, width),
            _ => prompt("save as", typed, width),
        },
        Some(Dialog::Replace { path, .. }) => {
            end_of(&format!(" {} exists. Replace it?", path.display()), width)
        }
        Some(Dialog::Quit) => " the drawing is not saved. Quit?".into(),
        Some(Dialog::Help { .. }) | None => run_status(state, now),
    }
}

fn prompt(question: &str, typed: &str, width: usize) -> String {
    end_of(&format!(" {question}: {typed}_"), width)
}

/// As much of the end of `text` as fits `width`.
fn end_of(text: &str, width: usize) -> String {
    let text = safe(text);
    text.chars().skip(text.chars().count().saturating_sub(width)).collect()
}

fn run_status(state: &State, now: Instant) -> String {
    let player = &state.player;
    if let Some(running) = player.running.as_ref().filter(|running| now - running.since >= NOTICEABLE) {
        let work = if player.is_saving() { "saving" } else { "working" };
        let reached = grouped(running.reached);
        let goal = grouped(running.job.goal.generation);
        return format!(" {work} (esc stops)  gen {reached} of {goal}");
    }
    let mode = if player.playing { "playing" } else { "paused " };
    let generation = grouped(player.shown.pattern.generation());
    let population = grouped(player.shown.pattern.population());
    let speed = power_of_two(player.speed);
    let pen = if state.grip == Some(Grip::Pen) { "  pen down" } else { "" };
    let unsaved = if player.has_unsaved_drawing() { "  unsaved" } else { "" };
    let has_states = player.shown.pattern.rule().state_count() > 2;
    let paint = if has_states { format!("  draws state {}", state.paint) } else { String::new() };
    let selected = state.selection().map(|selection| format!("  selected {selection}")).unwrap_or_default();
    format!(" {mode} {speed}/s  gen {generation}  pop {population}{paint}{pen}{selected}{unsaved}")
}

fn hints(state: &State) -> Hints {
    match state.dialog {
        Some(Dialog::Help { .. }) if help::hidden_lines(state.terminal) > 0 => {
            &[("↑↓", "scroll"), ("esc", "close")]
        }
        Some(Dialog::Help { .. }) => &[("esc", "close")],
        Some(Dialog::Ask { question: Question::Pattern, .. }) => {
            &[("enter", "insert"), ("esc", "cancel"), ("glider gun.rle 3o!", "are all patterns")]
        }
        Some(Dialog::Ask { question: Question::Rule, .. }) => {
            &[("enter", "change"), ("esc", "cancel"), ("B36/S23 Seeds Life:T40,30", "are all rules")]
        }
        Some(Dialog::Ask { question: Question::Generation, .. }) => {
            &[("enter", "go"), ("esc", "cancel"), ("1000 1e6 2^20", "are all numbers")]
        }
        Some(Dialog::SaveAs { .. }) => {
            &[("enter", "save"), ("esc", "cancel"), (".rle .mc .cells .lif .json", "choose the format")]
        }
        Some(Dialog::Replace { .. }) => &[("y", "replace"), ("n", "rename"), ("esc", "cancel")],
        Some(Dialog::Quit) => &[("y", "quit"), ("s", "save and quit"), ("n", "stay")],
        None if matches!(state.tool, Tool::Selection { .. }) => SELECTING,
        None if matches!(state.tool, Tool::Carrying(_)) => CARRYING,
        None if visible_cursor(state).is_some() => DRAWING,
        None => WATCHING,
    }
}

/// As many whole hints as fit.
fn hint_line(state: &State) -> Line<'static> {
    let mut line = Line::default();
    for &(key, action) in hints(state) {
        let action = if key == "space" && state.player.playing { "pause" } else { action };
        let key = Span::from(format!(" {key}")).bold();
        let action = Span::from(format!(" {action} "));
        if line.width() + key.width() + action.width() > usize::from(state.terminal.width) + 1 {
            break;
        }
        line.extend([key, action]);
    }
    line
}
