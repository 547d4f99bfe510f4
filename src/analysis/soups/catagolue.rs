//! The names that Catagolue has for very large objects.
//!
//! `identify` gives apgcodes to larger objects than Catagolue does. A soup search must use Catagolue's names, so
//! that the two censuses can be compared.

use crate::analysis::ash::Ash;
use crate::analysis::naming::{Census, apgcode};
use crate::analysis::runner::{Outcome, Runner, Stop};
use crate::{Control, Pattern, Result, Rule};

/// As much as `identify` allows itself.
const WORK: u128 = 2_500_000_000;

/// A symbol of a code adds at most five rows or twenty columns, so a text this short is within the limits.
const SURELY_SMALL: usize = 36;

/// What Catagolue calls the object that `identify` calls `code`.
pub(crate) fn name(code: &str, rule: Rule, control: Control<'_>) -> Result<String> {
    // The class is `p30` in `xp30_...`.
    let parts = code.strip_prefix('x').and_then(|rest| rest.split_once('_'));
    let Some((class, text)) = parts.filter(|(_, text)| text.len() > SURELY_SMALL) else {
        return Ok(code.to_owned());
    };
    let oversized = format!("{}{class}", apgcode::OVERSIZED);
    // No other phase has a shorter text.
    if text.len() > apgcode::LONGEST_CATAGOLUE_TEXT {
        return Ok(oversized);
    }
    let object: Pattern = code.parse()?;
    if object.bounds().is_none_or(|bounds| apgcode::is_within_catagolue_area(bounds.into())) {
        return Ok(code.to_owned());
    }

    // Another phase may take a smaller area. A code does not say where on a bounded grid its object lay, so it
    // is run on the open plane, and must be the same sort of object there.
    let Some(period) = class.strip_prefix(['p', 'q']).and_then(|digits| digits.parse().ok()) else {
        return Ok(oversized);
    };
    let object = object.with_rule(rule.without_grid());
    let found = census(&object, period, control)?.unwrap_or_default();
    Ok(match found.entries().collect::<Vec<_>>()[..] {
        [entry] if entry.count == 1 && entry.apgcode.starts_with(&format!("x{class}_")) => {
            entry.apgcode.clone()
        }
        _ => oversized,
    })
}

/// The objects of `pattern`, by Catagolue's names. `None` if they are not found to repeat within `period`.
pub(crate) fn census(pattern: &Pattern, period: u64, control: Control<'_>) -> Result<Option<Census>> {
    let mut runner = Runner::new(pattern.rule(), control, Some(WORK)).with_threads(1);
    match count(&mut runner, pattern, period) {
        Ok(census) => Ok(census),
        Err(Stop::GaveUp) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn count(runner: &mut Runner, pattern: &Pattern, period: u64) -> Outcome<Option<Census>> {
    let Some(ash) = Ash::find(runner, pattern, period)? else { return Ok(None) };
    let mut census = Census::default();
    for object in ash.split(runner)? {
        census.add(apgcode::in_catagolue(runner, &object.cycle)?, &runner.rule(), 1);
    }
    Ok(Some(census))
}
