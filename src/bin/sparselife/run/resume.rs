//! Telling whether a file is a checkpoint of this run, so that the same command carries on after a crash.
//!
//! Each save of an unfinished run has a *mark*, a comment such as
//!
//! ```text
//!   sparselife checkpoint 1: start 5e1d07c2 at 0, goal 1000000, now 4096 with 633 cells
//! ```
//!
//! The 1 is the mark's version. The start is a checksum of the first cells and their rule, or `itself` if the run
//! read them from the file that it saves to. The last part shows that the file has not been changed since.

use std::io;
use std::path::Path;

use flate2::CrcWriter;
use sparselife::format::{Format, Reader, Writer};
use sparselife::{Control, Pattern};

use crate::failure::{Failure, Outcome};
use crate::terminal::grouped;

const MARK: &str = "sparselife checkpoint 1: start ";
const IN_PLACE: &str = "itself";

/// What identifies a run.
#[derive(Debug)]
pub(super) struct Mark {
    start: String,
    pub(super) first: u64,
    goal: u64,
}

impl Mark {
    /// The mark of a run from `start` that saves to `file`, and the checkpoint of it that is there already.
    pub(super) fn find(
        start: &Pattern,
        generations: u64,
        file: &Path,
        reader: &Reader,
        budget: &Control<'static>,
    ) -> Outcome<(Self, Option<Pattern>)> {
        let first = start.generation();
        let mark = Self { start: checksum(start, budget)?, first, goal: first.saturating_add(generations) };
        if !file.metadata().is_ok_and(|about| about.len() > 0) {
            return Ok((mark, None));
        }
        let refusal = |content: String| {
            let file = file.display();
            Failure::Message(format!(
                "{file} {content}, and is not replaced; remove it, or choose another name"
            ))
        };
        let saved =
            reader.open(file).map_err(|error| refusal(format!("is no checkpoint ({error})")))?.into_pattern();
        let generation = grouped(saved.generation());
        match Self::of(&saved).filter(|earlier| earlier.start == mark.start && earlier.first == first) {
            Some(_) if saved.generation() <= mark.goal => Ok((mark, Some(unmarked(saved)))),
            Some(_) => {
                Err(refusal(format!("has reached generation {generation}, which is past this run's end")))
            }
            None if saved.generation() == mark.goal => {
                Err(refusal(format!("holds generation {generation} already")))
            }
            None => {
                Err(refusal(format!("holds generation {generation} of a finished run or of another one")))
            }
        }
    }

    /// The mark of a run that saves to the file that its `start` is from. If the same command has left that file
    /// unfinished, the goal is still the same.
    pub(super) fn in_place(start: &Pattern, generations: u64) -> Self {
        let first = start.generation();
        let is_same_command =
            |earlier: &Self| earlier.start == IN_PLACE && earlier.goal - earlier.first == generations;
        let new = || Self { start: IN_PLACE.into(), first, goal: first.saturating_add(generations) };
        Self::of(start).filter(is_same_command).unwrap_or_else(new)
    }

    /// The mark on `saved`, if it has one that is true of its cells.
    fn of(saved: &Pattern) -> Option<Self> {
        let comment = saved.comments().iter().find(|comment| comment.starts_with(MARK))?;
        let mut words = comment[MARK.len()..].split([' ', ',']).filter(|word| !word.is_empty());
        let mark = Self {
            start: words.next()?.into(),
            first: words.nth(1)?.parse().ok()?,
            goal: words.nth(1)?.parse().ok()?,
        };
        (mark.comment(saved) == *comment && (mark.first..=mark.goal).contains(&saved.generation()))
            .then_some(mark)
    }

    fn comment(&self, pattern: &Pattern) -> String {
        let Self { start, first, goal } = self;
        let now = pattern.generation();
        format!("{MARK}{start} at {first}, goal {goal}, now {now} with {} cells", pattern.population())
    }

    /// `pattern`, with this mark unless it is the end of the run.
    pub(super) fn put_on(&self, pattern: &Pattern) -> Pattern {
        let mark = (pattern.generation() < self.goal).then(|| self.comment(pattern));
        pattern.clone().with_comments(pattern.comments().iter().cloned().chain(mark))
    }
}

/// `pattern` without the mark of an earlier run.
pub(super) fn unmarked(pattern: Pattern) -> Pattern {
    let is_mark = |comment: &String| comment.starts_with(MARK);
    if !pattern.comments().iter().any(is_mark) {
        return pattern;
    }
    let comments: Vec<String> =
        pattern.comments().iter().filter(|comment| !is_mark(comment)).cloned().collect();
    pattern.with_comments(comments)
}

fn checksum(start: &Pattern, budget: &Control<'static>) -> Outcome<String> {
    // A rule file that has been changed makes another run.
    let rule_file = format!("{:#}", start.rule());
    let cells = start.clone().with_name("").with_author("").with_comments(rule_file.lines().skip(1));
    let mut text = CrcWriter::new(io::sink());
    Writer::new()
        .format(Format::Macrocell)
        .max_text(u64::MAX)
        .control(budget.clone())
        .write(&cells, &mut text)?;
    Ok(format!("{:08x}", text.crc().sum()))
}
