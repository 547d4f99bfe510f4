//! Apgcodes: a prefix such as `xq4_`, then the cells in extended Wechsler format.
//!
//! The cells are cut into strips five rows high, with `z` between them. A column of a strip is a
//! digit in base 32, top cell least significant. `w` stands for two empty columns, `x` for three,
//! and `y` with a digit in base 36 for 4 to 39.

use super::draft::Draft;
use super::pen::Pen;
use super::source::Source;
use crate::quadtree::{Tree, set_bits};
use crate::{Cell, ErrorKind, Result};

const STRIP_HEIGHT: i64 = 5;

fn digit_value(byte: u8) -> Option<u32> {
    char::from(byte).to_digit(36).filter(|_| !byte.is_ascii_uppercase())
}

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    while source.skip_whitespace()? == Some(b'#') {
        source.pass(1);
        let remark = draft.read_line(source)?;
        draft.add_remark(&remark)?;
    }
    let start = source.place();
    draft.is_typed = true;
    let is_still_life = source.ahead(2)?.starts_with(b"xs");
    source.pass(2);
    let stated = source.integer("a population or a period")?.unsigned_abs();
    source.expect("_")?;
    if source.peek()?.and_then(digit_value).is_none() {
        return Err(source.unexpected("a digit or a small letter"));
    }
    draft.is_unplaced = true;
    let mut pen = Pen::new(draft);
    // The top cell of the next column of the strip.
    let mut column = Cell::new(0, 0);
    while let Some((symbol, value)) = source.take(|byte| Some((byte, digit_value(byte)?)))? {
        match symbol {
            b'w' => column.x += 2,
            b'x' => column.x += 3,
            b'y' => match source.take(digit_value)? {
                Some(more) => column.x += 4 + i64::from(more),
                None => return Err(source.unexpected("a digit or a small letter after 'y'")),
            },
            b'z' => column = Cell::new(0, column.y + STRIP_HEIGHT),
            _ => {
                for row in set_bits(value.into()) {
                    pen.dot(Cell::new(column.x, column.y + i64::from(row)))?;
                }
                column.x += 1;
            }
        }
    }
    if !source.at_line_end()? {
        return Err(source.unexpected("one apgcode of digits and small letters"));
    }
    let tree = pen.finish()?;
    if is_still_life && tree.population() != stated {
        let message =
            format!("the apgcode states {stated} cells but holds {}, so it is mistyped", tree.population());
        return Err(start.error(ErrorKind::Syntax, message));
    }
    Ok(tree)
}
