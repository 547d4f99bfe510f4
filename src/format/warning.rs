//! What a user should know about a file that was read or written all the same.

use std::fmt;

use crate::{Cell, Rule};

/// Something that was lost or looked wrong in reading or writing. Its text is a sentence for the user.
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
    /// The format holds no rule, and this one is not B3/S23.
    RuleNotStored(Rule),
    /// The format holds no position, and the pattern's top-left corner is not (0, 0).
    PositionNotStored(Cell),
    /// The format holds no generation, and this one is not 0.
    GenerationNotStored(u64),
    /// This many live cells lay outside the rule's bounded grid, and were dropped.
    OutsideGrid(u128),
    /// A History or Super file has boundary cells (state `F`), which were read as plain dead cells.
    BoundaryCells,
    /// RLE without its closing `!`, or a macrocell file with nodes that its root does not use.
    MaybeCutShort,
    /// The rows of a picture are indented unevenly, first on this line. The spaces were read as dead
    /// cells if the picture has no other symbol for them, and otherwise ignored.
    UnevenIndentation(u64),
    /// An apgcode states this population, but holds another.
    WrongPopulation(u128),
    /// A position or a size in RLE or Life 1.06 does not fit 32 bits. The file is valid, but Golly wraps
    /// such numbers.
    TooFarForGolly,
    /// The rows of a plaintext file are this long. The file is valid, but Golly breaks rows of 20,000
    /// cells or more.
    TooWideForGolly(u64),
    /// Another pattern starts on this line. [`Reader::read_all`](super::Reader::read_all) reads them all.
    MorePatterns(u64),
    /// A macrocell file is a timeline of several generations. The last was read.
    Timeline,
    /// RLE has this rule after `#R`, and none in its header. Golly ignores it, and runs B3/S23.
    RuleInRemark(Rule),
    /// A picture whose other rows are written in full has this blank line, which was read as a dead row.
    BlankLine(u64),
    /// A table has this empty line between its rows, which was passed over.
    EmptyLineIgnored(u64),
    /// A table has `0,1,2` on this line, which was read as the numbers of its columns and not as a row.
    NumberedHeader(u64),
    /// A comment has a script for LifeViewer that pastes more cells. They were not added.
    PasteIgnored,
    /// A picture is of black and white emoji, and the black ones were read as alive.
    BlackIsAlive,
    /// This line of a picture was read as a row, but may be a title's underline or the edge of a banner.
    DoubtfulRow(u64),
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
            Self::RuleNotStored(rule) => not_stored(format_args!("the rule {rule}"), "B3/S23"),
            Self::PositionNotStored(cell) => not_stored(format_args!("the position {cell}"), "(0, 0)"),
            Self::GenerationNotStored(count) => not_stored(format_args!("the generation {count}"), "0"),
            Self::OutsideGrid(1) => f.write_str("1 live cell outside the rule's bounded grid was dropped"),
            Self::OutsideGrid(cells) => {
                write!(f, "{cells} live cells outside the rule's bounded grid were dropped")
            }
            Self::BoundaryCells => {
                f.write_str("the state F was read as a dead cell; in Golly it also kills its neighbours")
            }
            Self::MaybeCutShort => f.write_str("the pattern is not closed off, so the file may be cut short"),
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
            Self::BlankLine(line) => {
                write!(
                    f,
                    "the blank line {line} was read as a row of dead cells, not as the end of the board"
                )
            }
            Self::EmptyLineIgnored(line) => {
                write!(
                    f,
                    "the empty line {line} was passed over; a row of dead cells must be written in full"
                )
            }
            Self::NumberedHeader(line) => {
                write!(f, "line {line} was read as the numbers of the columns, not as a row of cells")
            }
            Self::DoubtfulRow(line) => {
                write!(
                    f,
                    "line {line} was read as a row of cells; if it is an underline or a banner, remove it"
                )
            }
            Self::PasteIgnored => {
                f.write_str("the file's LifeViewer script pastes more cells, which were not added")
            }
            Self::BlackIsAlive => {
                f.write_str("the black symbols were read as alive, and the white ones as dead")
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
            Self::WrongPopulation(stated) => {
                write!(
                    f,
                    "the apgcode does not hold the {stated} cells that it states, so it may be mistyped"
                )
            }
        }
    }
}
