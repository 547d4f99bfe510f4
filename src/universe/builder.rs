//! The options of a universe.

use crate::engine::Setup;
use crate::kernel::Stepper;
use crate::workers::Workers;
use crate::{Control, Engine, Kernel, Pattern, Result, Rule, Universe};

/// The options of a [`Universe`]; see [`Universe::builder`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct UniverseBuilder {
    pub(crate) engine: Engine,
    pub(crate) kernel: Kernel,
    pub(crate) threads: usize,
    /// Holds the size of a universe's own memory budget.
    pub(crate) limits: Control<'static>,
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

    /// The most threads to work on, the caller's included. The default, 0, is the value of the
    /// environment variable `RAYON_NUM_THREADS`, or else one for each core.
    ///
    /// All universes and boards of a process share one set of threads. They start only when a pattern
    /// is large enough to gain by them; with 1, or without the `threads` feature, never.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The memory budget in bytes. HashLife collects garbage to stay within it; a pattern that
    /// outgrows it stops the run with an error. An engine takes at most three quarters, and the rest is
    /// kept for the copy of the cells that a change of engine or a [snapshot](Universe::snapshot) needs.
    ///
    /// On Linux the default is half of what the machine, its container and the process's limits
    /// allow. Elsewhere it is 4 GiB, or 1 GiB on a 32-bit target. The copies that [`Universe::pattern`]
    /// and [`Universe::cells`] give are the caller's, and are not counted.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { limits: self.limits.max_memory_each(bytes), ..self }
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
        self.build_with(pattern, Control::new())
    }

    /// Like [`build`](Self::build), but if `control` has a [memory budget](Control::max_memory), the
    /// universe shares that one.
    ///
    /// # Errors
    ///
    /// As for `build`.
    pub fn build_with(&self, pattern: &Pattern, control: Control<'_>) -> Result<Universe> {
        let rule = self.rule.unwrap_or(pattern.rule());
        let pattern = &pattern.clone().with_rule(rule);
        let setup =
            Setup { rule, stepper: Stepper::new(self.kernel, &rule)?, workers: Workers::new(self.threads) };
        let mut universe =
            Universe::unloaded(pattern, self.engine, setup, control.or_memory_of(&self.limits).budget());
        universe.load()?;
        Ok(universe)
    }
}
