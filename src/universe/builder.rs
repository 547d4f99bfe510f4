//! The options of a universe.

use std::fmt;
use std::str::FromStr;

use crate::budget::Budget;
use crate::engine::Setup;
use crate::kernel::Stepper;
use crate::workers::Workers;
use crate::{Error, Kernel, Pattern, Result, Rule, Universe};

/// The way a universe holds and steps its cells. It changes speed and memory, never results.
///
/// ```
/// use sparselife::Engine;
///
/// assert_eq!("hashlife".parse::<Engine>()?, Engine::HashLife);
/// assert_eq!(Engine::default().to_string(), "auto");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Picks one of the others, and changes it as the pattern changes.
    #[default]
    Auto,
    /// A hash set of live coordinates. Its cost follows the population, however scattered.
    HashSet,
    /// A hash map of bit-packed tiles, stepped with SIMD. The fastest on chaos.
    Tiles,
    /// A quadtree that remembers its results and jumps ahead. The fastest on anything that repeats.
    /// It does not run bounded grids.
    HashLife,
}

impl Engine {
    const ALL: [Engine; 4] = [Self::Auto, Self::HashSet, Self::Tiles, Self::HashLife];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::HashSet => "hashset",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| Error::unknown_name("engine", name, Self::ALL.map(Self::name)))
    }
}

/// The options of a [`Universe`]; see [`Universe::builder`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct UniverseBuilder {
    pub(crate) engine: Engine,
    pub(crate) kernel: Kernel,
    pub(crate) threads: usize,
    pub(crate) max_memory: Option<u64>,
    pub(crate) rule: Option<Rule>,
}

impl UniverseBuilder {
    /// The engine to run on. The default is [`Engine::Auto`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The instruction set to use. The default is [`Kernel::Auto`].
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The most threads to step tiles on, the caller's included. The default, 0, is one per core.
    ///
    /// Threads start only when a pattern is large enough to gain by them; with 1, or without the
    /// `threads` feature, never.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The memory budget in bytes. HashLife collects garbage to stay within it; a pattern that
    /// outgrows it stops the run with an error.
    ///
    /// On Linux the default is half of what the machine, its container and the process's limits
    /// allow. Elsewhere it is 4 GiB, or 1 GiB on a 32-bit target. A copy of the cells is not counted,
    /// whether the caller takes it with [`Universe::pattern`] or a large edit does for a moment.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Runs under `rule` in place of the pattern's own.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// A universe that starts as `pattern`, at its generation.
    ///
    /// # Errors
    ///
    /// If a cell lies outside the plane or the rule's bounded grid, the pattern does not fit the
    /// memory budget, the processor lacks the kernel, or the engine does not run the rule.
    pub fn build(&self, pattern: &Pattern) -> Result<Universe> {
        let rule = self.rule.unwrap_or(pattern.rule());
        let mut universe =
            Universe::unloaded(pattern, self.engine, self.setup(rule, Stepper::new(self.kernel, &rule)?));
        universe.load()?;
        Ok(universe)
    }

    pub(super) fn setup(&self, rule: Rule, stepper: Stepper) -> Setup {
        Setup {
            rule,
            stepper,
            budget: self.max_memory.map(Budget::new).unwrap_or_default(),
            workers: Workers::new(self.threads),
        }
    }
}
