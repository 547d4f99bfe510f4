//! Setting up a search, and starting it.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use super::Symmetry;
use super::autosave::{Autosave, FailedSave, Rescuer};
use super::crew::Job;
use super::file::{Goal, SearchFile};
use super::findings::Findings;
use super::source::{self, Family, Starts};
use crate::kernel::Stepper;
use crate::workers::Workers;
use crate::{Control, Error, ErrorKind, Kernel, Pattern, Result, Rule};

const DEFAULT_SOUP_ROOT: &str = "sparselife";
const DEFAULT_PATTERN_ROOT: &str = "#";
const DEFAULT_CHECKPOINT: Duration = Duration::from_secs(5);

/// Runs soups, and counts what they leave. By default they are `C1` soups under B3/S23, on all cores.
///
/// ```
/// use sparselife::search::Search;
///
/// let search = Search::new().seed("k_").symmetry("C2_4".parse()?).rule("B38/S23".parse()?);
/// let findings = search.run(0..20)?; // the seeds k_0 to k_19
/// assert_eq!(findings.soups(), 20);
/// assert!(findings.census().count("xs4_33") > 0);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    root: Option<String>,
    symmetry: Symmetry,
    rule: Option<Rule>,
    threads: usize,
    kernel: Kernel,
    file: Option<PathBuf>,
    checkpoint: Option<Duration>,
    rescuer: Option<Rescuer>,
}

impl Search {
    /// A search with the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The text that every seed starts with; a number follows it. The default is `sparselife`, or `#` for
    /// [your own patterns](Self::run_patterns).
    pub fn seed(self, root: impl Into<String>) -> Self {
        Self { root: Some(root.into()), ..self }
    }

    /// The symmetry of the soups.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The rule for all soups. On a bounded grid each soup starts in the middle.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The most threads to use. The default, 0, is one for each core. It never changes the findings.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The instruction set that steps most soups. It never changes the findings.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Keeps the findings in a file. A run begins with the soups that the file holds, and does not run them
    /// again. It [saves](Findings::save) at intervals and at its end, also if it is stopped.
    ///
    /// The file is [locked](SearchFile) meanwhile. If a checkpoint fails, the search goes on and tries again at
    /// the next. If the last save fails, that is the error of the search, and [`extend`](Self::extend) leaves
    /// the findings with you. [`on_failed_save`](Self::on_failed_save) hears of both.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Takes over the seed, the symmetry and the rule of the last soup search that was stopped with the file at `path`, and that
    /// [file](Self::file). With it come the numbers to [run](Self::run). `None` if the file records no unfinished search.
    ///
    /// # Errors
    ///
    /// As [`Findings::open`].
    pub fn resume(self, path: impl Into<PathBuf>) -> Result<Option<(Search, Range<u64>)>> {
        let path = path.into();
        Findings::open(&path)?;
        let mut goals = Goal::in_file(&path).map_err(|error| error.in_file(&path))?;
        let Some(goal) = goals.pop() else { return Ok(None) };
        let search = self.seed(&goal.seed).symmetry(goal.symmetry.parse()?).rule(goal.rule).file(path);
        Ok(Some((search, goal.numbers())))
    }

    /// How often the [`file`](Self::file) is saved. The default is every five seconds.
    pub fn checkpoint(self, interval: Duration) -> Self {
        Self { checkpoint: Some(interval), ..self }
    }

    /// Calls `rescue` whenever the [`file`](Self::file) cannot be saved after the search has begun, so that it
    /// can keep the findings elsewhere. It also gets the error of the last save, which is then not returned.
    ///
    /// ```no_run
    /// use sparselife::search::Search;
    ///
    /// let search = Search::new().file("/mnt/shared/census.json").on_failed_save(|failed| {
    ///     eprintln!("{}", failed.error);
    ///     if let Err(error) = failed.findings.save("rescued.json") {
    ///         eprintln!("{error}");
    ///     }
    /// });
    /// search.run(0..1_000_000)?;
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn on_failed_save(self, rescue: impl Fn(FailedSave<'_>) + Send + Sync + 'static) -> Self {
        Self { rescuer: Some(Rescuer::new(Box::new(rescue))), ..self }
    }

    /// Runs the soups whose seeds are the root followed by each of `numbers`.
    ///
    /// # Errors
    ///
    /// As [`extend`](Self::extend).
    pub fn run(&self, numbers: Range<u64>) -> Result<Findings> {
        let mut findings = Findings::default();
        self.extend(&mut findings, numbers, Control::new())?;
        Ok(findings)
    }

    /// Runs your own patterns in place of soups. The "seed" of each is the root and its place, counted from 1.
    /// Unless the search has a [`rule`](Self::rule), they must all have the same one.
    ///
    /// ```
    /// use sparselife::{catalog, search::Search};
    ///
    /// let patterns = [catalog::get("glider")?, catalog::get("r-pentomino")?];
    /// let findings = Search::new().run_patterns(patterns)?;
    /// assert_eq!(findings.census().count("xq4_153"), 7);
    /// assert_eq!((findings.longest()[0].seed.as_str(), findings.longest()[0].lifespan), ("#2", 1103));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`extend_with_patterns`](Self::extend_with_patterns).
    pub fn run_patterns(
        &self,
        patterns: impl IntoIterator<Item = Pattern, IntoIter: Send>,
    ) -> Result<Findings> {
        let mut findings = Findings::default();
        self.extend_with_patterns(&mut findings, patterns.into_iter().map(Ok), Control::new())?;
        Ok(findings)
    }

    /// Runs those of the soups that `findings` does not have yet, and adds them. If the search is stopped,
    /// `findings` has the soups that were finished, and the same call carries on.
    ///
    /// The [`Progress`](crate::Progress) of a search counts the soups that this call runs. A memory budget under
    /// 1 GiB leaves each soup less than the usual 512 MiB, and the search stops at one that needs more.
    ///
    /// ```
    /// use sparselife::search::{Findings, Search};
    /// use sparselife::{CancelToken, Control};
    ///
    /// let token = CancelToken::new();
    /// let control = Control::new().cancel_token(&token).on_progress(|_| token.cancel());
    /// let mut findings = Findings::default();
    /// assert!(Search::new().extend(&mut findings, 0..500, control).is_err());
    /// assert!(findings.soups() < 500);
    ///
    /// Search::new().extend(&mut findings, 0..500, Control::new())?;
    /// assert_eq!(findings, Search::new().run(0..500)?);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `findings` or the file has another rule or symmetry, the file is in use or cannot be read or
    /// written, a soup does not fit the rule's grid, the memory budget is under 16 MiB or too small for a soup, a
    /// count would pass `u64::MAX`, or `control` stops the search.
    pub fn extend(&self, findings: &mut Findings, numbers: Range<u64>, control: Control<'_>) -> Result<()> {
        let family = self.family(DEFAULT_SOUP_ROOT, self.rule.unwrap_or_default(), Some(self.symmetry));
        let mut file = self.prepare(findings, &family)?;
        if let Some(file) = &mut file {
            let (first, count) = (numbers.start, numbers.end.saturating_sub(numbers.start));
            let symmetry = self.symmetry.to_string();
            file.goal = Some(Goal { seed: family.root.clone(), first, count, symmetry, rule: family.rule });
        }
        let missing = findings.missing(&family.root, numbers);
        let count = missing.iter().map(|range| range.end - range.start).sum();
        self.job(&family, source::soups(missing), Some(count), file)?.run(findings, control)
    }

    /// As [`extend`](Self::extend), for [your own patterns](Self::run_patterns), such as those that
    /// [`Reader::read_all`](crate::format::Reader::read_all) gives. To carry on, pass them all again.
    /// The `total` of its progress is 0.
    ///
    /// # Errors
    ///
    /// As [`extend`](Self::extend). Also the first error among `patterns`, a pattern with another rule or
    /// with a cell outside the plane, and patterns other than those that `findings` has for this root.
    pub fn extend_with_patterns(
        &self,
        findings: &mut Findings,
        patterns: impl IntoIterator<Item = Result<Pattern>, IntoIter: Send>,
        control: Control<'_>,
    ) -> Result<()> {
        let mut patterns = patterns.into_iter().fuse();
        let first = patterns.next().transpose()?;
        let rule = self.rule.or(first.as_ref().map(Pattern::rule)).unwrap_or_default();
        let family = self.family(DEFAULT_PATTERN_ROOT, rule, None);
        let file = self.prepare(findings, &family)?;

        let all = first.map(Ok).into_iter().chain(patterns);
        let checked = (1..).zip(all).map(|(number, pattern)| self.check_rule(pattern?, number, &family));
        let starts = source::own_patterns(checked, findings, &family.root, &control)?;
        self.job(&family, starts, None, file)?.run(findings, control)
    }

    fn family(&self, default_root: &str, rule: Rule, symmetry: Option<Symmetry>) -> Family {
        let root = self.root.as_deref().unwrap_or(default_root).to_owned();
        Family { root, rule: rule.without_marks(), symmetry }
    }

    fn check_rule(&self, pattern: Pattern, number: u64, family: &Family) -> Result<Pattern> {
        let pattern =
            pattern.clone().with_rule(self.rule.unwrap_or(pattern.rule())).for_two_states("a search")?;
        if pattern.rule() == family.rule {
            return Ok(pattern);
        }
        let message = format!(
            "pattern {number} has the rule {}, but the first has {}; give the search one rule for all",
            pattern.rule(),
            family.rule
        );
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }

    /// Makes sure that soups of `family` can be added to `findings`, and adds those of the file, which it locks.
    fn prepare(&self, findings: &mut Findings, family: &Family) -> Result<Option<SearchFile>> {
        family.check_rule()?;
        findings.check_same_sort(family.rule, family.symmetry)?;
        let Some(path) = &self.file else { return Ok(None) };
        let file = SearchFile::lock(path)?;
        let kept = file.read()?;
        let in_file = |error: Error| error.in_file(path);
        kept.check_same_sort(family.rule, family.symmetry).map_err(in_file)?;
        if findings.check_replaces(&kept).is_err() {
            findings.merge(kept).map_err(in_file)?;
        }
        Ok(Some(file))
    }

    fn job<'a>(
        &self,
        family: &'a Family,
        starts: Starts<'a>,
        count: Option<u64>,
        file: Option<SearchFile>,
    ) -> Result<Job<'a>> {
        let interval = self.checkpoint.unwrap_or(DEFAULT_CHECKPOINT);
        Ok(Job {
            family,
            starts,
            count,
            stepper: Stepper::new(self.kernel, &family.rule)?,
            workers: Workers::new(self.threads),
            autosave: file.map(|file| Autosave::new(file, interval, self.rescuer.clone())),
        })
    }
}
