//! The methods of a pattern that read and write it with the default limits, and its text for `Display` and serde.
//!
//! RLE is the format that people read, but its length follows the population, which may be 10^20. So a
//! pattern whose RLE would be far larger than its tree is written as macrocell, whose length follows the tree.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{Format, Loaded, Reader, Warning, Writer};
use crate::quadtree::Tree;
use crate::{Error, ErrorKind, Pattern, Result};

impl Pattern {
    /// Reads a file in any [format](Format), gzipped or not. A [`Reader`] also gives the warnings.
    ///
    /// ```no_run
    /// let gun = sparselife::Pattern::open("gun.rle")?;
    /// gun.save("gun.mc.gz")?;
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Pattern> {
        Reader::new().open(path).map(Loaded::into_pattern)
    }

    /// Saves the pattern in the format that the [file's ending](Format::from_path) names, and
    /// returns a warning if the format cannot hold its position or generation.
    ///
    /// # Errors
    ///
    /// As for [`Writer::save`]. An existing file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        Writer::new().save(self, path)
    }

    /// The pattern as RLE, with its position and labels.
    ///
    /// ```
    /// let glider: sparselife::Pattern = ".O.\n..O\nOOO".parse()?;
    /// assert_eq!(glider.to_rle()?, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Writer::write`]: chiefly, if the text would be larger than 1 GiB.
    pub fn to_rle(&self) -> Result<String> {
        let mut text = Vec::new();
        Writer::new().write(self, &mut text)?;
        Ok(String::from_utf8(text).expect("the writers write only text"))
    }
}

/// Reads text in any [format](Format). A [`Reader`] also gives the warnings.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Pattern> {
        Reader::new().read(text.as_bytes()).map(Loaded::into_pattern)
    }
}

/// RLE may always be this long.
const SHORT_TEXT: u64 = 64 << 10;

/// It may be longer by this much for each stored square, which is more than any one leaf needs.
const TEXT_PER_SQUARE: u64 = 512;

/// The pattern as RLE or macrocell, without the last line break.
fn compact_text(pattern: &Pattern) -> Result<String> {
    let squares: usize = pattern.tree().planes().iter().map(Tree::distinct_squares).sum();
    let longest_rle = SHORT_TEXT + TEXT_PER_SQUARE * squares as u64;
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

/// Writes text that `parse` reads back, with the position, the labels and any rule file. It is RLE, or macrocell if the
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
        let text = self.rule().as_given().and_then(|rule| compact_text(&self.clone().with_rule(rule)));
        f.write_str(&text.unwrap_or_else(|error| error.to_string()))
    }
}

#[cfg(feature = "serde")]
mod serialized {
    use std::borrow::Cow;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    use super::compact_text;
    use crate::format::Reader;
    use crate::{Pattern, Result, Rule};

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

    impl<'a> Fields<'a> {
        fn of(pattern: &'a Pattern) -> Result<Self> {
            // A pattern may have cells outside its grid, and a file may not. So the text has no grid.
            let cells = Pattern::new().with_tree(pattern.tree().clone());
            Ok(Self {
                rule: pattern.rule(),
                generation: pattern.generation(),
                name: pattern.name().map(Cow::from),
                author: pattern.author().map(Cow::from),
                comments: pattern.comments().into(),
                cells: compact_text(&cells.with_rule(pattern.rule().without_grid()))?,
            })
        }

        fn into_pattern(self) -> Result<Pattern> {
            let reader = Reader::new().max_text(u64::MAX).rule(self.rule.without_grid());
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
