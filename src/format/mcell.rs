//! The files of MCell, for its games "Life" and "Generations".
//!
//! ```text
//!   #MCell 4.20
//!   #GAME Life
//!   #RULE 23/3        or, for any game, `#GOLLY` with a rule as Golly writes it
//!   #BOARD 60x40      a bounded grid, with the pattern in its middle
//!   #WRAP 1           the grid is a torus
//!   #L .A$2.A$3A      the `#L` lines together are RLE without its `!`
//! ```

use super::draft::{Draft, Line};
use super::letters::{self, MCELL_PREFIX};
use super::pen::Pen;
use super::sample::starts_tagged_format;
use super::source::Source;
use crate::error::quoted;
use crate::quadtree::Tree;
use crate::{Error, ErrorKind, Grid, Rect, Result};

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let mut pen = Pen::new(draft);
    let mut count = 0;
    let mut size = None;
    let mut is_torus = false;
    let mut game = None;
    let mut has_rule = false;
    let mut has_lost_states = false;
    source.skip_line()?;
    while source.skip_whitespace()?.is_some() {
        if starts_tagged_format(source)? {
            break;
        }
        source.expect("#")?;
        if accept_tag(source, "L")? {
            has_lost_states |= read_items(source, draft, &mut pen, &mut count)? && !has_rule;
        } else if accept_tag(source, "GAME")? {
            game = Some(draft.read_line(source)?);
        } else if has_lost_states && (accept_tag(source, "GOLLY")? || accept_tag(source, "RULE")?) {
            return Err(source.place().error(ErrorKind::Syntax, "the rule must come before the cells"));
        } else if !has_rule && accept_tag(source, "GOLLY")? {
            draft.set_rule(&draft.read_line(source)?)?;
            game = None;
            has_rule = true;
        } else if !has_rule && accept_tag(source, "RULE")? {
            check_game(game.take(), &["Life", "Generations"], draft)?;
            draft.set_rule(&draft.read_line(source)?)?;
            has_rule = true;
        } else if accept_tag(source, "DIV")? {
            let diversity = draft.read_line(source)?;
            if diversity.text.starts_with("#SYSTEM") && diversity.text.contains("act=1") {
                let message = "MCell's diversities add cells during the run, which is not supported";
                return Err(diversity.place.error(ErrorKind::Unsupported, message));
            }
        } else if accept_tag(source, "BOARD")? {
            let width = source.number("a width")?;
            source.skip_blanks()?;
            source.expect("x")?;
            size = Some((width, source.number("a height")?));
        } else if accept_tag(source, "WRAP")? {
            is_torus = source.integer("0 or 1")? != 0;
        } else if accept_tag(source, "D")? {
            let comment = draft.read_line(source)?;
            draft.add_comment(&comment.text, comment.place)?;
        } else {
            // The other tags are about colours and speed.
            source.skip_line()?;
        }
    }
    if count > 0 {
        return Err(source.unexpected("'.', 'A' or '$' after the count"));
    }
    // Without a rule the cells would run as Life, which is wrong for any other game.
    check_game(game.filter(|_| !has_rule), &["Life"], draft)?;
    let tree = pen.finish()?;
    let has_grid = draft.rule().grid() != Grid::Unbounded;
    match size {
        _ if draft.naming.is_fixed => {}
        Some(_) if has_grid => {
            return Err(Error::new(ErrorKind::Syntax, "both the rule and #BOARD give a grid"));
        }
        Some((width, height)) if is_torus => draft.set_grid(Grid::Torus { width, height })?,
        Some((width, height)) => draft.set_grid(Grid::Plane { width, height })?,
        None if is_torus && !has_grid => return Err(Error::new(ErrorKind::Syntax, "#WRAP 1 needs a #BOARD")),
        None => return Ok(tree),
    }
    Ok(centred(tree, draft.rule().grid()))
}

/// Passes `tag` and the blanks after it, unless it is only the start of a word.
fn accept_tag(source: &mut Source<'_>, tag: &str) -> Result<bool> {
    let goes_on = source.ahead(tag.len() + 1)?.get(tag.len()).is_some_and(u8::is_ascii_alphabetic);
    let is_tag = !goes_on && source.accept(tag)?;
    source.skip_blanks()?;
    Ok(is_tag)
}

fn check_game(game: Option<Line>, allowed: &[&str], draft: &Draft<'_>) -> Result<()> {
    let is_allowed = |game: &Line| allowed.iter().any(|name| game.text.eq_ignore_ascii_case(name));
    let Some(game) = game.filter(|game| !is_allowed(game) && !draft.naming.is_fixed) else { return Ok(()) };
    let name = quoted(&game.text);
    let message =
        format!("cannot run MCell's game {name}: only Life, and Generations with a #RULE, are read");
    Err(game.place.error(ErrorKind::InvalidRule, message))
}

/// Reads the rest of a line. A `count` may go on in the next.
///
/// MCell colours the cells of any rule by their age, so a state that the rule lacks is state 1. Tells whether there was one.
fn read_items(
    source: &mut Source<'_>,
    draft: &mut Draft<'_>,
    pen: &mut Pen,
    count: &mut u64,
) -> Result<bool> {
    let mut has_other_states = false;
    while !source.at_line_end()? {
        match source.peek()? {
            Some(digit @ b'0'..=b'9') => {
                let longer = count.checked_mul(10).and_then(|count| count.checked_add((digit - b'0').into()));
                *count = longer
                    .ok_or_else(|| source.place().error(ErrorKind::TooLarge, "a count must fit 64 bits"))?;
            }
            Some(b'$') => pen.down(std::mem::take(count).max(1))?,
            _ => {
                let Some((state, length)) = letters::read(source.ahead(2)?, MCELL_PREFIX) else {
                    return Err(source.unexpected("a count, '.', a state such as 'A', or '$'"));
                };
                let state = draft.naming.admit(state, source.place());
                if state.is_none() && draft.naming.is_fixed {
                    return Err(source.unexpected(&format!("a state of the rule {}", draft.rule())));
                }
                has_other_states |= state.is_none();
                pen.run_in_state(std::mem::take(count).max(1), state.unwrap_or(1))?;
                source.pass(length - 1);
            }
        }
        source.pass(1);
    }
    Ok(has_other_states)
}

/// Moves the cells to the middle of a bounded grid, as Golly does: an odd spare cell goes to the left and above.
fn centred(tree: Tree, grid: Grid) -> Tree {
    let Some(bounds) = tree.bounds() else { return tree };
    let Rect { width, height, .. } = bounds.to_rect();
    let start = |grid_side: u64, side: u64| match i128::from(grid_side) {
        0 => 0,
        grid_side => (grid_side + 1 - i128::from(side)).div_euclid(2) - grid_side / 2,
    };
    let (grid_width, grid_height) = grid.size();
    tree.shifted(start(grid_width, width), start(grid_height, height))
}
