//! Where the soups of a search come from: ranges of seeds, or the user's own patterns.

use std::collections::VecDeque;
use std::ops::Range;

use sha2::{Digest, Sha256};

use super::{Findings, Symmetry, quick, seeds};
use crate::error::quoted;
use crate::pattern::seeded;
use crate::{Cell, Control, Error, ErrorKind, Grid, Pattern, Result, Rule};

/// What all the soups of one search have in common.
#[derive(Clone, Debug)]
pub(super) struct Family {
    pub(super) root: String,
    pub(super) rule: Rule,
    /// `None` for the user's own patterns.
    pub(super) symmetry: Option<Symmetry>,
}

/// One soup that is to be run.
#[derive(Clone, Debug)]
pub(super) struct Start {
    /// What follows the root in its seed.
    pub(super) number: u64,
    /// `None` if the seed makes it.
    pub(super) own_pattern: Option<Box<Pattern>>,
}

/// The soups of a search that are still to be run.
pub(super) type Starts<'a> = Box<dyn Iterator<Item = Result<Start>> + Send + 'a>;

impl Family {
    pub(super) fn seed(&self, number: u64) -> String {
        format!("{}{number}", self.root)
    }

    /// Fails unless the rule has objects to count, and keeps the symmetry of the soups.
    pub(super) fn check_rule(&self) -> Result<()> {
        self.rule.check_has_objects("a search")?;
        match self.symmetry {
            Some(symmetry) if symmetry != Symmetry::default() && !self.rule.is_isotropic() => {
                let rule = self.rule;
                let message = format!(
                    "{symmetry} soups need a rule that is the same in all eight orientations, and {rule} is not"
                );
                Err(Error::new(ErrorKind::Unsupported, message))
            }
            _ => Ok(()),
        }
    }

    /// The cells of `start`, if the quick path can take it.
    pub(super) fn cells_for_quick_path(&self, start: &Start) -> Option<Vec<Cell>> {
        if self.rule.grid() != Grid::Unbounded {
            return None;
        }
        let Some(pattern) = &start.own_pattern else {
            return Some(seeded::cells(&self.seed(start.number), self.symmetry?));
        };
        let bounds = pattern.bounds()?;
        let is_small = bounds.width.max(bounds.height) <= quick::LONGEST_SIDE;
        // Near the plane's edge a pattern may leave the plane, which only the careful path would notice.
        let is_central = bounds.x.unsigned_abs().max(bounds.y.unsigned_abs()) < u64::from(u32::MAX);
        (is_small && is_central).then(|| pattern.cells().collect())
    }

    /// `start` under the search's rule.
    pub(super) fn pattern(&self, start: &Start) -> Result<Pattern> {
        match &start.own_pattern {
            Some(pattern) => Ok(Pattern::clone(pattern).with_rule(self.rule)),
            None => {
                seeded::under_rule(&self.seed(start.number), self.symmetry.unwrap_or_default(), self.rule)
            }
        }
    }
}

pub(super) fn soups(ranges: Vec<Range<u64>>) -> Starts<'static> {
    Box::new(ranges.into_iter().flatten().map(|number| Ok(Start { number, own_pattern: None })))
}

/// The user's `patterns`, numbered from 1, without those that `findings` has for `root`.
///
/// Those must be the very patterns that were run before. So they are read first, and their checksum compared.
pub(super) fn own_patterns<'a>(
    patterns: impl Iterator<Item = Result<Pattern>> + Send + 'a,
    findings: &Findings,
    root: &str,
    control: &Control,
) -> Result<Starts<'a>> {
    if let Some((other, _)) = findings.ranges().find(|(other, _)| seeds::can_overlap(root, other)) {
        let message =
            format!("the seeds {} and {} would give two patterns one name", quoted(other), quoted(root));
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    }
    let done = findings.seeds.numbers_of(root);
    let mut starts = (1..)
        .zip(patterns)
        .map(|(number, pattern)| Ok(Start { number, own_pattern: Some(Box::new(pattern?)) }));
    let last_done = done.last().map_or(0, |range| range.end - 1);
    let mut passed_over = VecDeque::new();
    let mut sum = 0u32;
    for start in starts.by_ref().take(usize::try_from(last_done).unwrap_or(usize::MAX)) {
        control.check()?;
        let start: Start = start?;
        if done.iter().any(|range| range.contains(&start.number)) {
            sum = sum.wrapping_add(checksum(&start));
        } else {
            passed_over.push_back(Ok(start));
        }
    }
    if sum != findings.checksums.get(root).copied().unwrap_or(0) {
        let message = "these are not the patterns that the search began with; \
                       to add others, give them a seed of their own";
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    }
    Ok(Box::new(passed_over.into_iter().chain(starts)))
}

/// A hash of one of the user's patterns and its number, which is the same in every release.
pub(super) fn checksum(start: &Start) -> u32 {
    /// A pattern can have more cells than could ever be listed.
    const MOST_CELLS: usize = 1 << 16;

    let Some(pattern) = &start.own_pattern else { return 0 };
    let mut hasher = Sha256::new();
    hasher.update(start.number.to_le_bytes());
    hasher.update(pattern.population().to_le_bytes());
    for cell in pattern.cells().take(MOST_CELLS) {
        hasher.update(cell.x.to_le_bytes());
        hasher.update(cell.y.to_le_bytes());
    }
    let digest = hasher.finalize();
    u32::from_le_bytes([digest[0], digest[1], digest[2], digest[3]])
}
