//! Putting patterns together.

use super::invalid;
use crate::{Control, Pattern, Result, Rule, SetOperation};

/// The result of [`combine`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Combined {
    /// The cells of all the parts.
    pub pattern: Pattern,
    /// The cells that are alive in more than one part.
    pub overlap: Pattern,
}

/// Puts the `parts` together where they are. Unlike `|`, it tells where they overlap, and checks their rules.
///
/// The result has the parts' generation if they agree on one. Their names, authors and comments become its comments.
///
/// ```
/// use sparselife::{Cell, Control, Orientation, catalog, construct};
///
/// let glider = catalog::get("glider")?;
/// let other = glider.advanced(1)?.oriented(Orientation::Rotate90)?.moved_to(Cell::new(10, 0))?;
/// let pair = construct::combine([&glider, &other], Control::new())?;
/// assert_eq!((pair.pattern.population(), pair.overlap.is_empty()), (10, true));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the parts have different rules or backgrounds, a cell lies outside their bounded grid, or `control` stops the work.
/// On a torus, a part that reaches beyond an edge is [wrapped](Pattern::wrapped).
pub fn combine<'a>(parts: impl IntoIterator<Item = &'a Pattern>, control: Control<'_>) -> Result<Combined> {
    let parts: Vec<&Pattern> = parts.into_iter().collect();
    let first = parts.first().map_or_else(Pattern::new, |&first| first.clone());
    // If any part has the rule's file inside it, take the rule from that part, so that the result is saved with the file.
    let is_brought = |rule: &Rule| *rule == first.rule() && rule.given_file_text().is_some();
    let rule = parts.iter().map(|part| part.rule()).find(is_brought).unwrap_or(first.rule());
    let background = |part: &Pattern| rule.is_background_alive(part.generation());
    let agree = parts.iter().all(|part| part.generation() == first.generation());
    let generation = if agree { first.generation() } else { u64::from(rule.flashes() && background(&first)) };

    let mut combined = Combined::onto(Pattern::new().with_rule(rule).with_generation(generation));
    for (part, number) in parts.iter().zip(1..) {
        if part.rule() != rule {
            let other = part.rule().name_beside(&rule);
            return Err(invalid(format!(
                "the rules differ: part 1 has {rule}, and part {number} has {other}"
            )));
        } else if background(part) != background(&first) {
            let message =
                format!("{rule} flashes, and only one of parts 1 and {number} is at an odd generation");
            return Err(invalid(message));
        }
    }
    combined.add_many(parts.iter().map(|part| part.wrapped()), &control)?;
    combined.pattern = combined.pattern.with_comments(credits(&parts));
    Ok(combined)
}

impl Combined {
    pub(super) fn onto(pattern: Pattern) -> Combined {
        Combined { overlap: Pattern::new().with_rule(pattern.rule()), pattern }
    }

    /// A union copies both its sides. So the `parts` are joined in pairs, then in fours and so on, and not one by one.
    pub(super) fn add_many(
        &mut self,
        parts: impl Iterator<Item = Result<Pattern>>,
        control: &Control<'_>,
    ) -> Result<()> {
        let mut heaps: Vec<Pattern> = Vec::new();
        for (part, count) in parts.zip(1u64..) {
            let mut heap = part?;
            for earlier in heaps.split_off(heaps.len() - count.trailing_zeros() as usize).into_iter().rev() {
                heap = self.union(&earlier, &heap, control)?;
            }
            heaps.push(heap);
        }
        heaps.iter().try_for_each(|heap| self.add(heap, control))
    }

    pub(super) fn add(&mut self, part: &Pattern, control: &Control<'_>) -> Result<()> {
        self.pattern = self.union(&self.pattern.clone(), part, control)?;
        Ok(())
    }

    /// The union of two patterns. The cells that they share are added to the overlap.
    fn union(&mut self, one: &Pattern, other: &Pattern, control: &Control<'_>) -> Result<Pattern> {
        let union = one.combined(SetOperation::Union, other, control.clone())?;
        if union.population() < one.population() + other.population() {
            let common = one.combined(SetOperation::Intersection, other, control.clone())?;
            self.overlap = self.overlap.combined(SetOperation::Union, &common, control.clone())?;
        }
        Ok(union)
    }
}

/// The labels of the parts as lines of comment. Those of a part that comes again are not repeated.
fn credits(parts: &[&Pattern]) -> Vec<String> {
    let mut labels: Vec<Vec<String>> = Vec::new();
    for part in parts {
        let heading = match (part.name(), part.author()) {
            (name, Some(author)) => Some(format!("{}, by {author}", name.unwrap_or("A part"))),
            (name, None) => name.map(String::from),
        };
        let lines: Vec<String> = heading.into_iter().chain(part.comments().iter().cloned()).collect();
        if !labels.contains(&lines) {
            labels.push(lines);
        }
    }
    labels.concat()
}
