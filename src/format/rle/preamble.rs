//! The lines before the cells of an RLE file. The size in the header is a hint, never a limit.

use crate::format::draft::{Draft, Line};
use crate::format::source::Source;
use crate::{Cell, Grid, Result, Rule};

/// What the cells need to know.
#[derive(Debug)]
pub(super) struct Preamble {
    pub(super) top_left: Cell,
    /// Whether the states are LifeHistory's.
    pub(super) is_history: bool,
}

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Preamble> {
    let mut position = None;
    let mut size = None;
    let mut header_rule = None;
    let mut remark_rule = None;
    loop {
        match source.skip_whitespace()? {
            Some(b'#') if source.accept("#CXRLE")? => read_extension(source, draft, &mut position)?,
            Some(b'#') => remark_rule = read_remark(source, draft)?.or(remark_rule),
            Some(b'x' | b'X') if size.is_none() && is_header(source)? => {
                size = Some((read_side(source, "x")?, read_side(source, "y")?));
                header_rule = read_header_rule(source, draft)?;
            }
            None if size.is_none() => {
                return Err(source.unexpected("an RLE header or cells after the comments"));
            }
            _ => break,
        }
    }
    let rule = header_rule.or(remark_rule);
    if let Some(rule) = &rule {
        draft.set_rule(rule)?;
    }
    Ok(Preamble {
        top_left: position.unwrap_or_else(|| default_position(draft.rule().grid(), size.unwrap_or_default())),
        is_history: rule.is_some_and(|rule| Rule::names_history(&rule.text)),
    })
}

/// Reads a line that starts with `#`, and returns it if it names a rule.
pub(super) fn read_remark(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Option<Line>> {
    source.pass(1);
    let line = draft.read_line(source)?;
    // `#P x y` and `#R x y` are old position hints. Any other `#R` gives the rule, as in other formats.
    let is_numbers = |text: &str| text.split_whitespace().all(|word| word.parse::<i128>().is_ok());
    if line.tagged('P').or(line.tagged('R')).is_some_and(is_numbers) {
        return Ok(None);
    }
    let rule = line.tagged_rule('r').or_else(|| line.tagged_rule('R'));
    if rule.is_none() {
        draft.add_remark(&line)?;
    }
    Ok(rule)
}

/// Reads `Pos=x,y` and `Gen=n`, and passes over any other word.
fn read_extension(source: &mut Source<'_>, draft: &mut Draft<'_>, position: &mut Option<Cell>) -> Result<()> {
    while !source.at_line_end()? {
        if source.accept("Pos")? {
            expect_sign(source, "=")?;
            let x = source.number("a coordinate")?;
            expect_sign(source, ",")?;
            *position = Some(Cell::new(x, source.number("a coordinate")?));
        } else if source.accept("Gen")? {
            expect_sign(source, "=")?;
            draft.generation = source.number("a generation")?;
        } else {
            source.pass_while(|byte| byte.is_ascii_graphic(), |_| Ok(()))?;
        }
        if !source.skip_separator()? && !source.at_line_end()? {
            return Err(source.unexpected("a space or the end of the line"));
        }
    }
    Ok(())
}

fn expect_sign(source: &mut Source<'_>, sign: &str) -> Result<()> {
    source.skip_blanks()?;
    source.expect(sign)
}

/// Tells `x =` from a row that starts with the live cell `x`.
fn is_header(source: &mut Source<'_>) -> Result<bool> {
    const SAMPLE: usize = 4096;
    let mut after_x = source.ahead(SAMPLE)?.iter().take(SAMPLE).skip(1);
    Ok(after_x.find(|&&byte| byte.is_ascii() && !matches!(byte, b' ' | b'\t')) == Some(&b'='))
}

/// Reads `x = 3,` or the like. A size that makes no sense becomes 0, which stands for none.
fn read_side(source: &mut Source<'_>, name: &str) -> Result<u64> {
    source.expect(name)?;
    source.expect("=")?;
    let side = source.integer("a size")?;
    source.skip_blanks()?;
    source.accept(",")?;
    source.skip_blanks()?;
    Ok(u64::try_from(side).unwrap_or(0))
}

fn read_header_rule(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Option<Line>> {
    if source.at_line_end()? {
        return Ok(None);
    } else if !source.accept("rule")? {
        return Err(source.unexpected("'rule' or the end of the line"));
    }
    expect_sign(source, "=")?;
    Ok(Some(draft.read_line(source)?).filter(|rule| !rule.text.is_empty()))
}

/// Where Golly puts a pattern of this size: at (0, 0), but on a bounded grid in the middle, or in
/// the corner if it does not fit.
fn default_position(grid: Grid, (width, height): (u64, u64)) -> Cell {
    let (grid_width, grid_height) = grid.size();
    let fits = |side: u64, room: u64| side > 0 && (side <= room || room == 0);
    let is_centred = grid != Grid::Unbounded && fits(width, grid_width) && fits(height, grid_height);
    let (width, height) = if is_centred { (width, height) } else { (grid_width, grid_height) };
    Cell::new(-((width / 2) as i64), -((height / 2) as i64))
}
