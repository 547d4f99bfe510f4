//! The questions that the viewer asks, and the help screen. While one is open it takes all the keys.

use std::path::PathBuf;

use ratatui::crossterm::event::{Event, KeyCode};
use sparselife::format::Format;

use super::help;
use super::player::Refusal;
use super::state::{Dialog, Question, State};
use crate::numbers;

impl State {
    /// Closes the viewer, but asks once if that would lose a drawing.
    pub(super) fn quit(&mut self) {
        if self.player.has_unsaved_drawing() && !matches!(self.dialog, Some(Dialog::Quit)) {
            self.player.pause();
            self.dialog = Some(Dialog::Quit);
        } else {
            self.closed = true;
        }
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::Ask { question, typed: String::new() });
    }

    pub(super) fn ask_for_name(&mut self, then_quit: bool) {
        self.player.pause();
        self.dialog = Some(Dialog::SaveAs { typed: String::new(), then_quit });
    }

    /// Gives a key to the open dialog, which closes unless it needs another.
    pub(super) fn answer(&mut self, code: KeyCode) -> Result<(), Refusal> {
        let Some(dialog) = self.dialog.take().filter(|_| code != KeyCode::Esc) else { return Ok(()) };
        match (dialog, code) {
            (Dialog::Help { first_line }, _) => self.scroll_help(first_line, code),

            (Dialog::Ask { typed, .. }, KeyCode::Enter) if typed.is_empty() => {}
            (Dialog::Ask { question, typed }, KeyCode::Enter) => match question {
                Question::Generation => {
                    self.go_to(numbers::count(typed.trim()).map_err(|reason| format!("{typed}: {reason}"))?)?;
                }
                Question::Pattern => self.insert(typed.trim())?,
                Question::Rule => self.change_rule(typed.trim())?,
            },
            (Dialog::Ask { question, typed }, _) => {
                self.dialog = Some(Dialog::Ask { question, typed: with_key(typed, code) });
            }

            (Dialog::SaveAs { typed, then_quit }, KeyCode::Enter) => self.save_as(typed.trim(), then_quit)?,
            (Dialog::SaveAs { typed, then_quit }, _) => {
                self.dialog = Some(Dialog::SaveAs { typed: with_key(typed, code), then_quit });
            }

            (Dialog::Replace { path, then_quit }, KeyCode::Char('y')) => self.save(path, then_quit),
            (Dialog::Replace { then_quit, .. }, KeyCode::Char('n')) => self.ask_for_name(then_quit),

            (Dialog::Quit, KeyCode::Char('y')) => self.closed = true,
            (Dialog::Quit, KeyCode::Char('s')) => self.ask_for_name(true),
            (Dialog::Quit, KeyCode::Char('n')) => {}

            (unanswered, _) => self.dialog = Some(unanswered),
        }
        Ok(())
    }

    fn scroll_help(&mut self, first_line: usize, code: KeyCode) {
        let first_line = match code {
            KeyCode::Up | KeyCode::Char('k') => first_line.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => first_line + 1,
            _ => return,
        };
        self.dialog = Some(Dialog::Help { first_line: first_line.min(help::hidden_lines(self.terminal)) });
    }

    /// With no name, this saves to the file of the last save.
    fn save_as(&mut self, name: &str, then_quit: bool) -> Result<(), Refusal> {
        if name.is_empty() {
            let path = self.last_saved.clone().ok_or("not saved: type a name, such as drawing.rle")?;
            self.save(path, then_quit);
            return Ok(());
        }
        let path = path_named(name);
        Format::from_path(&path).map_err(|error| format!("not saved: {error}"))?;
        if path.symlink_metadata().is_ok() {
            self.dialog = Some(Dialog::Replace { path, then_quit });
        } else {
            self.save(path, then_quit);
        }
        Ok(())
    }

    fn save(&mut self, path: PathBuf, then_quit: bool) {
        self.player.save(path);
        if then_quit {
            // Like any key, this one is acted on only after a save without errors or warnings.
            self.held.push(Event::Key(KeyCode::Char('q').into()));
        }
    }
}

fn with_key(mut typed: String, code: KeyCode) -> String {
    match code {
        KeyCode::Backspace => drop(typed.pop()),
        KeyCode::Char(character) => typed.push(character),
        _ => {}
    }
    typed
}

/// No shell has seen the name, so `~/` is expanded here.
pub(super) fn expand_home(name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(name),
    }
}

/// A name with no ending is for an RLE file.
fn path_named(name: &str) -> PathBuf {
    let mut path = expand_home(name);
    if path.extension().is_none() && !path.is_dir() {
        path.set_extension("rle");
    }
    path
}
