//! The options that change a run's speed, and never its cells.

use sparselife::{Engine, Kernel, Universe, UniverseBuilder};

#[derive(Debug, clap::Args)]
pub(crate) struct EngineArgs {
    /// auto, hashset, tiles or hashlife
    #[arg(long, default_value = "auto", help_heading = "Speed")]
    engine: Engine,

    #[command(flatten)]
    processor: ProcessorArgs,
}

impl EngineArgs {
    pub(crate) fn builder(&self) -> UniverseBuilder {
        self.processor.builder().engine(self.engine)
    }
}

/// How an engine uses the processor.
#[derive(Debug, clap::Args)]
pub(crate) struct ProcessorArgs {
    /// The instruction set: auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "K", default_value = "auto", help_heading = "Speed")]
    pub(crate) kernel: Kernel,

    #[command(flatten)]
    pub(crate) threads: ThreadArgs,
}

impl ProcessorArgs {
    pub(crate) fn builder(&self) -> UniverseBuilder {
        Universe::builder().kernel(self.kernel).threads(self.threads.count)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct ThreadArgs {
    /// The number of threads; 0 is one for each core
    #[arg(long = "threads", value_name = "N", default_value_t = 0, help_heading = "Speed")]
    pub(crate) count: usize,
}
