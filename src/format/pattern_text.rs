//! A pattern as text of a safe length: for `Display`, and for serde.
//!
//! RLE is the format that people read, but its length follows the population, which may be 10^20. So a
//! pattern whose RLE would be far larger than its tree is written as macrocell, whose length follows the tree.

use std::fmt;

use crate::format::{Format, Writer};
use crate::{ErrorKind, Pattern, Result};

/// RLE may always be this long.
const SHORT_TEXT: u64 = 64 << 10;

/// It may be longer by this much for each stored square, which is more than any one leaf needs.
const TEXT_PER_SQUARE: u64 = 512;

/// The pattern as RLE or macrocell, without the last line break.
fn compact_text(pattern: &Pattern) -> Result<String> {
    let longest_rle = SHORT_TEXT + TEXT_PER_SQUARE * pattern.tree().distinct_squares() as u64;
    match write(pattern, Format::Rle, longest_rle) {
        Err(error) if error.kind() == ErrorKind::TooLarge => write(pattern, Format::Macrocell, u64::MAX),
        outcome => outcome,
    }
}

fn write(pattern: &Pattern, format: Format, max_text: u64) -> Result<String> {
    let mut text = Vec::new();
    Writer::new().format(format).max_text(max_text).write(pattern, &mut text)?;
    Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
}

/// Writes text that `parse` reads back, with the position and the labels. It is RLE, or macrocell if the
/// pattern is so large and repetitive that RLE would be far longer.
///
/// ```
/// use sparselife::Pattern;
///
/// let glider: Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(glider.to_string(), "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
/// assert_eq!(glider.to_string().parse::<Pattern>()?, glider);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// No format holds cells outside [the plane](crate::Rect::PLANE). For such a pattern the text is a sentence
/// that says so.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An error from here would make `to_string` and `println!` panic.
        f.write_str(&compact_text(self).unwrap_or_else(|error| error.to_string()))
    }
}

#[cfg(feature = "serde")]
mod serialized {
    use std::borrow::Cow;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    use super::compact_text;
    use crate::format::Reader;
    use crate::{Grid, Pattern, Result, Rule};

    /// The labels are fields of their own, because a file keeps each on one line and trims it.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Pattern")]
    struct Fields<'a> {
        rule: Rule,
        #[serde(default)]
        generation: u64,
        name: Option<Cow<'a, str>>,
        author: Option<Cow<'a, str>>,
        #[serde(default)]
        comments: Cow<'a, [String]>,
        cells: String,
    }

    /// The rule under which the cells are written and read. A pattern may have cells outside its grid, and a file
    /// may not.
    fn without_grid(rule: Rule) -> Result<Rule> {
        rule.with_grid(Grid::Unbounded)
    }

    impl<'a> Fields<'a> {
        fn of(pattern: &'a Pattern) -> Result<Self> {
            let cells = Pattern::new().with_tree(pattern.tree().clone());
            Ok(Self {
                rule: pattern.rule(),
                generation: pattern.generation(),
                name: pattern.name().map(Cow::from),
                author: pattern.author().map(Cow::from),
                comments: pattern.comments().into(),
                cells: compact_text(&cells.with_rule(without_grid(pattern.rule())?))?,
            })
        }

        fn into_pattern(self) -> Result<Pattern> {
            let reader = Reader::new().max_text(u64::MAX).rule(without_grid(self.rule)?);
            let cells = reader.read(self.cells.as_bytes())?.into_pattern();
            Ok(cells
                .with_rule(self.rule)
                .with_generation(self.generation)
                .with_name(self.name.unwrap_or_default())
                .with_author(self.author.unwrap_or_default())
                .with_comments(self.comments.into_owned()))
        }
    }

    /// A pattern is stored as the fields `rule`, `generation`, `name`, `author`, `comments` and `cells`. The
    /// last is RLE with the position, or macrocell for a huge pattern. A cell outside
    /// [the plane](crate::Rect::PLANE) is an error.
    impl Serialize for Pattern {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Fields::of(self).map_err(ser::Error::custom)?.serialize(serializer)
        }
    }

    /// Only `rule` and `cells` must be present, and `cells` may be in any [format](crate::format::Format).
    impl<'de> Deserialize<'de> for Pattern {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let pattern = Fields::deserialize(deserializer)?.into_pattern();
            pattern.map_err(|error| de::Error::custom(format_args!("in the pattern's cells: {error}")))
        }
    }
}
