//! Run-length encoding.
//!
//! ```text
//!   #CXRLE Pos=-1,-1 Gen=40         position and generation
//!   #N Glider                       labels
//!   x = 3, y = 3, rule = B3/S23     header
//!   bo$2bo$3o!                      items: an optional count, then dead, alive or next row
//!   @RULE Name                      an optional rule file
//! ```

mod cells;
mod header;
mod preamble;
mod trailer;
mod write;

pub(super) use trailer::skip_rest;
pub(super) use write::{length, write};

use super::draft::Draft;
use super::source::Source;
use crate::Result;
use crate::quadtree::Tree;

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    draft.naming.may_end_in_file = true;
    let preamble = preamble::read(source, draft)?;
    let tree = cells::read(source, draft, &preamble)?;
    trailer::read(source, draft)?;
    Ok(tree)
}
