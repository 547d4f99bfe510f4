//! Opening and saving.

use serde::Serialize;
use sparselife::format::{Format, Loaded, Writer};
use sparselife::history::Snapshot;
use sparselife::render::{ImageFormat, Renderer};
use sparselife::{Control, ErrorKind, Result};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Simulation;
use crate::Outcome;
use crate::documents::Documents;
use crate::frame::{View, theme};
use crate::reading::{LONGEST_FILE_JOB, Sources, is_built_in, warnings};

/// A file is made in memory, beside the budget.
const LARGEST_FILE: u64 = 256 << 20;

/// A longer text is not kept as a document's source.
const LONGEST_SOURCE: usize = 200;

#[derive(Serialize, Tsify)]
pub struct About {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

/// Cells from which the present ones follow by running alone.
#[derive(Serialize, Tsify)]
pub struct Origin {
    /// `None` if it is the same as last time, since it may be long.
    pattern: Option<String>,
    /// `None` if the rule has a file, which is then in the pattern's text.
    rule: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Saved {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Simulation {
    /// Opens a PATTERN or the text of a file, under `rule` if that is given. It returns any warnings.
    pub fn open(&mut self, text: &str, rule: Option<String>) -> Outcome<Vec<String>> {
        let rule = rule.map(|rule| self.sources.rule(&rule)).transpose()?;
        let source = (text.len() <= LONGEST_SOURCE).then(|| text.to_owned());
        Ok(self.open_with(|sources| sources.text(text, rule), source, None)?)
    }

    /// A pattern with no name gets that of its file.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, bytes: &[u8], name: &str) -> Outcome<Vec<String>> {
        Ok(self.open_with(|sources| sources.file(bytes), None, Some(name))?)
    }

    /// Reads a rule file for the patterns that come after it, and returns the rule's name.
    #[wasm_bindgen(js_name = learnRule)]
    pub fn learn_rule(&mut self, file: &[u8]) -> Outcome<String> {
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        Ok(self.sources.rule(&text)?.to_string())
    }

    pub fn about(&self) -> Outcome<Ts<About>> {
        let start = &self.documents.open.start.pattern;
        let name = start.name().map(String::from);
        let author = start.author().map(String::from);
        Ok(About { name, author, comments: start.comments().to_vec() }.into_ts()?)
    }

    pub fn origin(&mut self) -> Outcome<Ts<Origin>> {
        let Documents { open, replay, .. } = &mut self.documents;
        open.note_shown(replay.shown());
        let Snapshot { moment, pattern, .. } = &open.origin;
        let last = self.sent_origin.replace((open.number, moment.clone()));
        let is_new =
            last.is_none_or(|(document, last)| document != open.number || !last.has_same_cells(moment));

        let rule = is_built_in(pattern.rule()).then(|| pattern.rule().to_string());
        let source = open.source.clone().filter(|_| moment.last_edited().is_none() && rule.is_some());
        let pattern = is_new.then(|| source.unwrap_or_else(|| pattern.to_string()));
        Ok(Origin { pattern, rule }.into_ts()?)
    }

    /// The text of the cells that are shown.
    pub fn text(&mut self) -> Outcome<String> {
        self.settle()?;
        Ok(self.shown().to_string())
    }

    /// The cells that are shown, in the format of the file `name`.
    pub fn save(&mut self, name: &str) -> Outcome<Ts<Saved>> {
        self.settle()?;
        let writer = Writer::new().format(Format::from_path(name)?).max_text(LARGEST_FILE);
        let mut bytes = Vec::new();
        let warnings = writer.control(self.for_file()).write(self.shown(), &mut bytes)?;
        Ok(Saved { bytes, warnings: warnings.iter().map(ToString::to_string).collect() }.into_ts()?)
    }

    /// A picture of `view`, in the format of the file `name`.
    pub fn picture(&mut self, name: &str, view: Ts<View>) -> Outcome<Ts<Saved>> {
        self.settle()?;
        let view = view.to_rust()?;
        let renderer =
            Renderer::new().window(view.window).theme(theme(view.is_dark)).control(self.for_file());
        let bytes = renderer.draw(self.shown())?.to_bytes(ImageFormat::from_path(name)?)?;
        Ok(Saved { bytes, warnings: Vec::new() }.into_ts()?)
    }
}

impl Simulation {
    /// If that fails, the pattern that is open stays so.
    fn open_with(
        &mut self,
        read: impl Fn(&Sources) -> Result<Loaded>,
        source: Option<String>,
        file_name: Option<&str>,
    ) -> Result<Vec<String>> {
        let attempt = |simulation: &mut Self| -> Result<Loaded> {
            let loaded = read(&simulation.sources)?;
            let mut pattern = loaded.pattern().clone();
            if let (None, Some(name)) = (pattern.name(), file_name) {
                pattern = pattern.with_name(name);
            }
            simulation.documents.add(pattern, source.clone())?;
            Ok(loaded)
        };
        let loaded = match attempt(self) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit => {
                self.documents.make_room()?;
                attempt(self)?
            }
            outcome => outcome?,
        };
        self.sources.remember(loaded.pattern().rule());
        self.carried = None;
        Ok(warnings(&loaded))
    }

    fn for_file(&self) -> Control<'static> {
        self.sources.budget.clone().time_limit(LONGEST_FILE_JOB)
    }
}
