//! The options that change a universe's speed, and never its cells.

use sparselife::{Engine, Kernel, Universe, UniverseBuilder};

use crate::input::ReadArgs;

#[derive(Debug, clap::Args)]
pub(crate) struct EngineArgs {
    /// auto, hashset, tiles or hashlife
    #[arg(long, default_value = "auto", help_heading = "Speed")]
    pub(crate) engine: Engine,

    /// The instruction set: auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "K", default_value = "auto", help_heading = "Speed")]
    pub(crate) kernel: Kernel,

    /// The number of threads; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Speed")]
    pub(crate) threads: usize,
}

impl EngineArgs {
    /// A builder with these options, and the memory budget of `limits`.
    pub(crate) fn builder(&self, limits: &ReadArgs) -> UniverseBuilder {
        let builder = Universe::builder().engine(self.engine).kernel(self.kernel).threads(self.threads);
        limits.max_memory.into_iter().fold(builder, UniverseBuilder::max_memory)
    }
}
