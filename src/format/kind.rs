//! The formats, by their names and their file endings.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::{Error, ErrorKind, Result};

/// The default limit on the text of one file, read or written.
pub(super) const DEFAULT_MAX_TEXT: u64 = 1 << 30;

/// A way to write a pattern as text.
///
/// ```
/// use sparselife::format::Format;
///
/// assert_eq!(Format::from_path("gun.mc.gz")?, Format::Macrocell);
/// assert_eq!("cells".parse::<Format>()?.to_string(), "plaintext");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding (`.rle`), the usual format. It holds every label.
    Rle,
    /// Golly's quadtree format (`.mc`), for huge patterns. It holds every label.
    Macrocell,
    /// A picture of `.` and `O` (`.cells`), without position or generation. Pictures of other
    /// symbols are read as this too.
    Plaintext,
    /// Pictures of `.` and `*` at given positions. It is read, but not written.
    Life105,
    /// A list of coordinates (`.lif`), with the rule but no other label.
    Life106,
    /// Nested arrays of 0 and 1 (`.json`), for B3/S23 and without position or labels. Tables are read as this too.
    Board,
    /// The code of an object, such as `xq4_153`. It is read, but not written.
    Apgcode,
    /// The files of the program MCell (`.mcl`). They are read, but not written.
    MCell,
}

const FORMATS: [Format; 8] = [
    Format::Rle,
    Format::Macrocell,
    Format::Plaintext,
    Format::Life105,
    Format::Life106,
    Format::Board,
    Format::Apgcode,
    Format::MCell,
];

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Macrocell => "macrocell",
            Self::Plaintext => "plaintext",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Board => "board",
            Self::Apgcode => "apgcode",
            Self::MCell => "mcell",
        }
    }

    /// The file ending, if the format is written.
    fn ending(self) -> Option<&'static str> {
        match self {
            Self::Rle => Some("rle"),
            Self::Macrocell => Some("mc"),
            Self::Plaintext => Some("cells"),
            Self::Life106 => Some("lif"),
            Self::Board => Some("json"),
            Self::Life105 | Self::Apgcode | Self::MCell => None,
        }
    }

    /// The format in which a file of this name is saved. A final `.gz` is passed over.
    ///
    /// # Errors
    ///
    /// If the ending is none of `.rle`, `.mc`, `.cells`, `.lif` and `.json`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Format> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let ending = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map(|(_, ending)| ending);
        let found = FORMATS.into_iter().find(|format| ending.is_some() && format.ending() == ending);
        found.ok_or_else(|| {
            let message = "the ending names no format; expected .rle, .mc, .cells, .lif or .json, \
                           with or without .gz";
            Error::new(ErrorKind::InvalidArgument, message).in_file(path)
        })
    }
}

/// Reads a format's name, or its file ending without the dot.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Format> {
        let lower = text.to_ascii_lowercase();
        let found =
            FORMATS.into_iter().find(|format| format.name() == lower || format.ending() == Some(&lower));
        let written = FORMATS.into_iter().filter(|format| format.ending().is_some()).map(Format::name);
        found.ok_or_else(|| Error::unknown_name("format", text, written))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
