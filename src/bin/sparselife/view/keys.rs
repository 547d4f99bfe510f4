//! What each key does.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use sparselife::Orientation;
use sparselife::render::Fit;

use super::player::Refusal;
use super::state::{Dialog, Notice, Question, State, Tool};

/// Whether `key` is Esc or Ctrl-C.
pub(super) fn interrupts(key: KeyEvent) -> bool {
    key.code == KeyCode::Esc || is_control_c(key)
}

fn is_control_c(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

/// The steps to the right and down for an arrow, or for `h`, `j`, `k` or `l` in either case.
fn direction(code: KeyCode) -> Option<(i8, i8)> {
    match code {
        KeyCode::Left | KeyCode::Char('h' | 'H') => Some((-1, 0)),
        KeyCode::Right | KeyCode::Char('l' | 'L') => Some((1, 0)),
        KeyCode::Up | KeyCode::Char('k' | 'K') => Some((0, -1)),
        KeyCode::Down | KeyCode::Char('j' | 'J') => Some((0, 1)),
        _ => None,
    }
}

fn is_shifted(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::SHIFT) || matches!(key.code, KeyCode::Char('A'..='Z'))
}

impl State {
    pub(super) fn press(&mut self, key: KeyEvent) -> Result<(), Refusal> {
        self.notice = None;
        if is_control_c(key) {
            self.quit();
            return Ok(());
        }
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        if self.dialog.is_some() {
            return if has_control { Ok(()) } else { self.answer(key.code) };
        }
        if let Some((right, down)) = direction(key.code).filter(|_| is_shifted(key)) {
            return self.move_cursor(right, down);
        }
        if key.code == KeyCode::Char('d') && !has_control {
            self.tool = Tool::Pen;
            return self.lower_or_lift_pen();
        }
        // Any other key ends a stroke, because it may move the view or change the generation.
        self.grip = None;
        if has_control { self.press_with_control(key.code) } else { self.press_alone(key.code) }
    }

    fn press_with_control(&mut self, code: KeyCode) -> Result<(), Refusal> {
        match code {
            KeyCode::Char('z') => self.press_alone(KeyCode::Char('u')),
            KeyCode::Char('y' | 'r') => self.press_alone(KeyCode::Char('U')),
            KeyCode::Char('s') => self.press_alone(KeyCode::Char('s')),
            _ => Ok(()),
        }
    }

    fn press_alone(&mut self, code: KeyCode) -> Result<(), Refusal> {
        match code {
            KeyCode::Char('q') => self.quit(),
            KeyCode::Char('?') | KeyCode::F(1) => self.dialog = Some(Dialog::Help { first_line: 0 }),
            KeyCode::Char('s') => self.ask_for_name(false),

            KeyCode::Char(' ') => self.player.play_or_stop(),
            KeyCode::Esc => {
                self.tool = Tool::Pen;
                self.player.stop();
            }
            KeyCode::Char('n' | '.') => self.player.step(1)?,
            KeyCode::Char('b' | ',') => {
                self.player.pause();
                self.go_to(
                    self.player.goal().generation.saturating_sub(1).max(self.player.first_generation()),
                )?;
            }
            KeyCode::Char('r') => {
                self.go_to(self.player.first_generation())?;
                self.fit_at_goal();
            }
            KeyCode::Char('g') => self.ask(Question::Generation),
            KeyCode::Char('+' | '=') => self.player.speed_up(),
            KeyCode::Char('-' | '_') => self.player.slow_down(),

            KeyCode::Char('v') => self.select(),
            KeyCode::Char('a') => self.select_all()?,
            KeyCode::Char('y') => self.copy()?,
            KeyCode::Char('p') => self.paste()?,
            KeyCode::Char('t') => self.turn(Orientation::Rotate90)?,
            KeyCode::Char('T') => self.turn(Orientation::FlipLeftRight)?,
            KeyCode::Char('e') => self.ask(Question::Pattern),
            KeyCode::Char('R') => self.ask(Question::Rule),

            KeyCode::Char('x') | KeyCode::Enter => match self.tool {
                Tool::Pen => self.flip_at_cursor()?,
                Tool::Selection { .. } if code == KeyCode::Enter => self.copy()?,
                Tool::Selection { .. } => self.cut()?,
                Tool::Carrying(_) => self.put_down()?,
            },
            KeyCode::Char('>') => self.change_paint(1),
            KeyCode::Char('<') => self.change_paint(-1),
            KeyCode::Char('c') => self.clear_view(),
            KeyCode::Char('u') => self.player.undo()?,
            KeyCode::Char('U') => self.player.redo()?,

            KeyCode::Char('f') => self.choose_fit(Fit::All),
            KeyCode::Char('m') => self.choose_fit(Fit::Main),
            code => self.move_camera(code),
        }
        Ok(())
    }

    /// Goes to `generation`, and says so if that is before an edit.
    pub(super) fn go_to(&mut self, generation: u64) -> Result<(), Refusal> {
        let before = self.player.goal().clone();
        self.player.go_to(generation)?;
        if !self.player.goal().has_same_edits(&before) {
            self.notice =
                Some(Notice::News("what you drew in later generations is gone; u brings it back".into()));
        }
        Ok(())
    }

    fn choose_fit(&mut self, fit: Fit) {
        self.fit = fit;
        if !self.player.is_at_goal() {
            self.fit_now();
        }
        self.fit_at_goal();
    }

    fn move_camera(&mut self, code: KeyCode) {
        match (code, direction(code)) {
            (_, Some((right, down))) => self.camera.pan(right, down, self.terminal.field()),
            (KeyCode::Char('i' | ']'), _) => self.camera.zoom(1),
            (KeyCode::Char('o' | '['), _) => self.camera.zoom(-1),
            _ => return,
        }
        self.keep_view();
    }
}
