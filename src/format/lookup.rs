//! Finding the pattern that some text names: a file, or else a name, a code, a soup or the cells themselves.

use std::io;
use std::path::Path;

use super::built_in::Entry;
use super::sample::is_apgcode;
use crate::error::quoted;
use crate::limits::IS_BARE_WASM;
use crate::{Control, Error, ErrorKind, Pattern, Rect, Result, Rule};

const DEFAULT_DENSITY: f64 = 0.5;

/// The soup for `WIDTHxHEIGHT[:DENSITY[:SEED]]`, and the area that it fills.
pub(super) fn random(text: &str, control: &Control<'_>) -> Result<(Rect, Pattern)> {
    let expected = |what: &str| {
        let message = format!("random:{}: expected {what}, as in random:200x100:0.3:7", text.escape_debug());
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
        Some(density) => fraction(density).ok_or_else(|| expected("a density from 0 to 1 after the size"))?,
    };
    let seed = parts.next().map_or(Ok(0), str::parse).map_err(|_| expected("a whole number as the seed"))?;
    let area = Rect::new(0, 0, width, height);
    Ok((area, Pattern::soup_with(area, density, seed, control.clone())?))
}

/// What a source stands for.
pub(super) enum Named<'a> {
    File(&'a Path),
    /// One of the patterns of a file, counted from 1: `FILE#N`.
    Part(&'a Path, usize),
    /// A text that is read as if it were in a file.
    Text(&'a str),
    Catalog(&'a str),
    /// What follows `random:`.
    Random(&'a str),
    /// What follows `soup:`.
    Soup(&'a str),
}

impl<'a> Named<'a> {
    pub(super) fn of(source: &'a Path) -> Self {
        let Some(text) = source.to_str() else { return Self::File(source) };
        let named = Self::without_files(text);
        let is_free = match source.metadata() {
            // A folder is no pattern, so it gives way to a name that is known.
            Ok(found) => {
                found.is_dir() && !matches!(named, Self::Catalog(name) if Entry::called(name).is_err())
            }
            Err(cause) => cause.kind() != io::ErrorKind::PermissionDenied,
        };
        if is_free { Self::part_of_file(text).unwrap_or(named) } else { Self::File(source) }
    }

    /// Tables have a space before the `#`.
    fn part_of_file(text: &'a str) -> Option<Self> {
        let (file, number) = text.rsplit_once('#')?;
        let file = [file, file.trim_end()].map(Path::new).into_iter().find(|file| file.is_file())?;
        Some(Self::Part(file, number.parse().ok()?))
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
        } else if is_path && IS_BARE_WASM {
            // There are no files here.
            Self::Text(text)
        } else if is_path {
            Self::File(text.as_ref())
        } else {
            Self::Catalog(text)
        }
    }
}

/// Puts the start of `text` where an error has the name of its file.
pub(super) fn explain(text: &str, error: Error) -> Error {
    error.or_in_file(quoted(text).as_ref())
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
pub(super) fn soup(text: &str, rule: Rule) -> Result<Pattern> {
    let (symmetry, seed) = match text.split_once(':') {
        Some((symmetry, seed)) => (symmetry.parse()?, seed),
        None => (crate::pattern::seeded::Symmetry::default(), text),
    };
    crate::pattern::seeded::under_rule(seed, symmetry, rule)
}

#[cfg(not(feature = "search"))]
pub(super) fn soup(_: &str, _: Rule) -> Result<Pattern> {
    Err(Error::new(ErrorKind::Unsupported, "soup:SEED needs the crate's `search` feature"))
}
