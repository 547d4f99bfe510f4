//! Finding the pattern that some text names: a file, or else a name, a code, a soup or the cells themselves.

use std::io;
use std::path::Path;

use crate::error::quoted;
use crate::format::{Loaded, Reader, is_apgcode};
use crate::{Error, ErrorKind, Pattern, Rect, Result, Rule, catalog};

const DEFAULT_DENSITY: f64 = 0.5;

impl Reader {
    /// Reads the pattern that `source` names, as the command line does with its PATTERN. A file of that
    /// name wins over all the rest.
    ///
    /// | `source` | Pattern |
    /// |---|---|
    /// | `guns/p46.rle` | The file, in any format |
    /// | `gosper-gun` | One of the [`catalog`] |
    /// | `xq4_153` | An apgcode |
    /// | `bo$2bo$3o!`, `[[0,1],[1,1]]` | The text itself, if it has a `$`, a `!`, several lines, or brackets round it |
    /// | `random:200x100`, `random:200x100:0.3:7` | A [`Pattern::soup`] of that width and height. The density is 0.5 and the seed 0 unless they follow. |
    /// | `soup:SEED`, `soup:SYMMETRY:SEED` | A soup of a search, with the feature `search` |
    ///
    /// ```
    /// let reader = sparselife::format::Reader::new();
    /// assert_eq!(reader.load("glider")?.pattern(), reader.load("bo$2bo$3o!")?.pattern());
    /// assert_eq!(reader.load("random:20x10:1")?.pattern().population(), 200);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `source` is none of these, and as for [`open`](Self::open).
    pub fn load(&self, source: impl AsRef<Path>) -> Result<Loaded> {
        match Named::of(source.as_ref()) {
            Named::File(path) => self.open(path),
            Named::Text(text) => self.read(text.as_bytes()).map_err(|error| explain(text, error)),
            Named::Catalog(name) => self.load_from_catalog(name),
            Named::Random(text) => self.load_random(text),
            Named::Soup(text) => self.accept(&soup(text, self.rule.unwrap_or_default())?, None),
        }
    }

    /// Like [`load`](Self::load), but gives every pattern of a file or a text that has many, as
    /// [`read_all`](Self::read_all) does.
    ///
    /// ```
    /// let reader = sparselife::format::Reader::new();
    /// assert_eq!(reader.load_all("3o! 2o$2o!").count(), 2);
    /// assert_eq!(reader.load_all("acorn").count(), 1);
    /// ```
    pub fn load_all<P: AsRef<Path>>(&self, source: P) -> impl Iterator<Item = Result<Loaded>> + use<P> {
        let patterns: Box<dyn Iterator<Item = Result<Loaded>> + Send + Sync> =
            match Named::of(source.as_ref()) {
                Named::File(path) => Box::new(self.open_all(path.to_owned())),
                Named::Text(text) => {
                    let text = text.to_owned();
                    let patterns = self.read_all(io::Cursor::new(text.clone()));
                    Box::new(patterns.map(move |loaded| loaded.map_err(|error| explain(&text, error))))
                }
                _ => Box::new(std::iter::once(self.load(&source))),
            };
        patterns
    }

    fn load_from_catalog(&self, name: &str) -> Result<Loaded> {
        let pattern = catalog::get(name).map_err(|error| {
            Error::new(error.kind(), format!("no such file, and an {error}")).in_file(name.as_ref())
        })?;
        self.read_unplaced(&pattern.to_rle()?)
    }

    /// Makes the soup for `WIDTHxHEIGHT[:DENSITY[:SEED]]`.
    fn load_random(&self, text: &str) -> Result<Loaded> {
        let expected = |what: &str| {
            let message =
                format!("random:{}: expected {what}, as in random:200x100:0.3:7", text.escape_debug());
            Error::new(ErrorKind::InvalidArgument, message)
        };
        let mut parts = text.splitn(3, ':');
        let size = parts.next().unwrap_or_default();
        let (width, height) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
        let (Ok(width), Ok(height)) = (width.parse(), height.parse()) else {
            return Err(expected("a width and a height"));
        };
        let density = match parts.next() {
            None | Some("") => DEFAULT_DENSITY,
            Some(density) => {
                fraction(density).ok_or_else(|| expected("a density from 0 to 1 after the size"))?
            }
        };
        let seed =
            parts.next().map_or(Ok(0), str::parse).map_err(|_| expected("a whole number as the seed"))?;
        let area = Rect::new(0, 0, width, height);
        self.accept(&Pattern::soup_within(area, density, seed, &self.budget())?, Some(area))
    }
}

/// What a source stands for.
enum Named<'a> {
    File(&'a Path),
    /// A text that is read as if it were in a file.
    Text(&'a str),
    Catalog(&'a str),
    /// What follows `random:`.
    Random(&'a str),
    /// What follows `soup:`.
    Soup(&'a str),
}

impl<'a> Named<'a> {
    fn of(source: &'a Path) -> Self {
        let Some(text) = source.to_str() else { return Self::File(source) };
        let named = Self::without_files(text);
        let is_free = match source.metadata() {
            // A folder is no pattern, so it gives way to a name that is known.
            Ok(found) => {
                found.is_dir() && !matches!(named, Self::Catalog(name) if catalog::get(name).is_err())
            }
            Err(cause) => cause.kind() != io::ErrorKind::PermissionDenied,
        };
        if is_free { named } else { Self::File(source) }
    }

    fn without_files(text: &'a str) -> Self {
        let is_path = text.contains(['.', '/', '\\']);
        let is_in_brackets = text.starts_with(['[', '{']) && text.trim_end().ends_with([']', '}']);
        // `$HOME/gun.rle`, which a shell has left as it was, is a missing file and not bad RLE.
        let is_rle = text.trim_end().ends_with('!') || (text.contains(['$', '!']) && !is_path);
        if let Some(rest) = text.strip_prefix("random:") {
            Self::Random(rest)
        } else if let Some(rest) = text.strip_prefix("soup:") {
            Self::Soup(rest)
        } else if is_rle || is_in_brackets || text.contains('\n') || (is_apgcode(text.as_bytes()) && !is_path)
        {
            Self::Text(text)
        } else if is_path {
            Self::File(text.as_ref())
        } else {
            Self::Catalog(text)
        }
    }
}

/// Puts the start of `text` where an error has the name of its file.
fn explain(text: &str, error: Error) -> Error {
    error.in_file(quoted(text).as_ref())
}

/// `0.3` or `30%`.
fn fraction(text: &str) -> Option<f64> {
    let value = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().ok()? / 100.0,
        None => text.parse().ok()?,
    };
    (0.0..=1.0).contains(&value).then_some(value)
}

/// The soup for `SEED` or `SYMMETRY:SEED`, placed as a search under `rule` places it.
#[cfg(feature = "search")]
fn soup(text: &str, rule: Rule) -> Result<Pattern> {
    let (symmetry, seed) = match text.split_once(':') {
        Some((symmetry, seed)) => (symmetry.parse()?, seed),
        None => (crate::search::Symmetry::default(), text),
    };
    crate::search::soup_under_rule(seed, symmetry, rule)
}

#[cfg(not(feature = "search"))]
fn soup(_: &str, _: Rule) -> Result<Pattern> {
    Err(Error::new(ErrorKind::Unsupported, "soup:SEED needs the crate's `search` feature"))
}
