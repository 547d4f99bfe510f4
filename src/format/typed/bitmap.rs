//! Plain PBM whose lines are not its rows. The format lets a line end after any bit.

use super::lines::TextLine;
use super::title::BITMAP_TAG;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::quadtree::Tree;
use crate::{Rect, Result};

/// Reads `lines` if they are a width, a height and that many bits, below the `title` of a bitmap. Lines that
/// are rows are left to be read as a table.
pub(super) fn read(
    lines: &[TextLine<'_>],
    title: Option<TextLine<'_>>,
    draft: &mut Draft<'_>,
) -> Result<Option<Tree>> {
    if title.is_none_or(|title| title.text.trim() != BITMAP_TAG) {
        return Ok(None);
    }
    let mut words = lines.iter().flat_map(|line| line.text.split_whitespace());
    let mut side = || words.next()?.parse::<u32>().ok().map(u64::from);
    let (Some(width), Some(height)) = (side(), side()) else { return Ok(None) };
    let bits = words.flat_map(str::bytes);
    let are_bits = bits.clone().all(|bit| matches!(bit, b'0' | b'1'));
    if !are_bits || bits.clone().count() as u64 != width * height || are_rows(lines, [width, height]) {
        return Ok(None);
    }

    let mut pen = Pen::new(draft);
    for (bit, count) in bits.zip(1u64..) {
        pen.run(1, bit == b'1')?;
        if count.is_multiple_of(width) {
            draft.control.check()?;
            pen.down(1)?;
        }
    }
    draft.board = Some(Rect::new(0, 0, width, height));
    pen.finish().map(Some)
}

/// Whether the lines below the size are all as long as one of the `sides`.
fn are_rows(lines: &[TextLine<'_>], sides: [u64; 2]) -> bool {
    let rows = lines.iter().filter(|line| !line.is_blank()).skip(1);
    let lengths = rows.map(|row| row.text.matches(['0', '1']).count() as u64);
    sides.into_iter().any(|side| lengths.clone().all(|length| length == side))
}
