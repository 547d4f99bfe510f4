//! What a user should know about a file, although its cells and its rule were read or written rightly.

use std::fmt;

use crate::{Cell, Rule};

/// A remark about a file that was read or written. The cells and the rule are right all the same. Its text is a sentence for the user.
///
/// ```
/// use sparselife::format::{Format, Warning, Writer};
///
/// let later = sparselife::catalog::get("glider")?.with_generation(8);
/// let warnings = Writer::new().format(Format::Plaintext).write(&later, std::io::sink())?;
/// assert_eq!(warnings, [Warning::GenerationNotStored(8)]);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The format holds no position, and the pattern's top-left corner is not (0, 0).
    PositionNotStored(Cell),
    /// The format holds no generation, and this one is not 0.
    GenerationNotStored(u64),
    /// The format holds two states, so a History or Super pattern was written as its live cells under the plain rule.
    MarksNotStored,
    /// The rows of a picture are indented unevenly, first on this line. The spaces were read as dead
    /// cells if the picture has no other symbol for them, and otherwise ignored.
    UnevenIndentation(u64),
    /// A position or a size in RLE or Life 1.06 does not fit 32 bits. The file is valid, but Golly wraps
    /// such numbers.
    TooFarForGolly,
    /// The rows of a plaintext file are this long. The file is valid, but Golly breaks rows of 20,000
    /// cells or more.
    TooWideForGolly(u64),
    /// A plaintext file has this rule in a comment. The file is valid, but Golly runs it under B3/S23.
    RuleNotForGolly(Rule),
    /// Another pattern starts on this line. [`Reader::read_all`](super::Reader::read_all) reads them all.
    MorePatterns(u64),
    /// A macrocell file is a timeline of several generations. The last was read.
    Timeline,
    /// RLE has this rule after `#R`, and none in its header. Golly ignores it, and runs B3/S23.
    RuleInRemark(Rule),
    /// A table has `0,1,2` on this line, which was read as the numbers of its columns and not as a row.
    NumberedHeader(u64),
    /// A comment that was saved with the cells has a LifeViewer script. The cells are as they were saved.
    PasteIgnored,
    /// A picture is of black and white emoji, and the black ones were read as alive.
    BlackIsAlive,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut not_stored = |what: fmt::Arguments<'_>, default: &str| {
            write!(
                f,
                "the format cannot hold {what}, so it reads back as {default}; RLE and macrocell keep it"
            )
        };
        match self {
            Self::PositionNotStored(cell) => not_stored(format_args!("the position {cell}"), "(0, 0)"),
            Self::GenerationNotStored(count) => not_stored(format_args!("the generation {count}"), "0"),
            Self::MarksNotStored => not_stored(format_args!("the marks of History or Super"), "the plain rule"),
            Self::UnevenIndentation(line) => {
                write!(
                    f,
                    "line {line} is indented unlike the rows above it; to leave no doubt, write '.' for each dead cell"
                )
            }
            Self::MorePatterns(line) => {
                write!(f, "only the first pattern was read; another starts on line {line}")
            }
            Self::Timeline => f.write_str("the file is a timeline of several frames; only the last was read"),
            Self::RuleInRemark(rule) => {
                write!(f, "the rule {rule} was taken from a #R line, which Golly reads as a comment")
            }
            Self::NumberedHeader(line) => {
                write!(f, "line {line} was read as the numbers of the columns, not as a row of cells")
            }
            Self::PasteIgnored => {
                f.write_str("the cells are as they were saved; LifeViewer would run the script in the comments, and add more")
            }
            Self::BlackIsAlive => {
                f.write_str("the black symbols were read as alive, and the white ones as dead")
            }
            Self::RuleNotForGolly(rule) => {
                write!(f, "Golly will not read the rule {rule} from plaintext; for Golly, save it as RLE (.rle)")
            }
            Self::TooFarForGolly => f.write_str(
                "Golly may silently misread this file, because a position or a size does not fit 32 bits; \
                 for Golly, save it as macrocell (.mc)",
            ),
            Self::TooWideForGolly(width) => write!(
                f,
                "Golly will silently misread this file, because its rows have {width} cells and Golly breaks \
                 them at 20000; for Golly, save it as macrocell (.mc)"
            ),
        }
    }
}
