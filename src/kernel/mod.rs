//! One bit-parallel generation, written once over a lane type and compiled for each instruction set.
//!
//! - [`lanes`] is the interface: sixteen 32-bit words. A small file per instruction set provides it.
//! - A [`circuit`] is a rule as gates on those words. There is one for Life, one for any B/S rule
//!   ([`counts`]), one for fewer neighbours ([`six_or_four`]), one for Hensel rules ([`letters`]), and one for any rule at
//!   all ([`table`]).
//! - [`frame`] steps a 32×32 square in registers, [`block`] a large one in the cache, and [`words`] the rows of a
//!   [`packed`] board.
//! - [`states`] steps cells that have more than two states.
//! - [`packing`] turns arrays of cells into such rows, and back.
//!
//! A caller writes its hot loop as a [`StepJob`], generic over both, and a [`Stepper`] runs it. Each job is compiled
//! for every instruction set and every circuit, so what it inlines must be small or the build takes minutes.
//!
//! Invariant, on which every `unsafe` block here rests: a job only runs on a kernel that the
//! processor has, and an instruction set's lane type is named nowhere but in its own `run`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod block;
mod choice;
pub(crate) mod circuit;
mod counts;
pub(crate) mod frame;
pub(crate) mod lanes;
mod letters;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
pub(crate) mod packed;
pub(crate) mod packing;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod six_or_four;
pub(crate) mod states;
mod table;
mod words;

pub use choice::Kernel;
use circuit::{Circuit, Life};
use counts::{Counts, all_bits};
pub(crate) use lanes::Job;
use lanes::Lanes;
use letters::Letters;
use six_or_four::SixOrFour;
use table::Table;

use crate::{Error, ErrorKind, Neighbourhood, Result, Rule};

/// Like a [`Job`], but it steps cells, and so is also compiled for every circuit.
pub(crate) trait StepJob {
    fn run<L: Lanes, C: Circuit>(self, circuit: &C);
}

impl<J: StepJob, C: Circuit> Job for (J, &C) {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.0.run::<L, C>(self.1);
    }
}

/// A rule, compiled for this processor.
#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    kernel: Kernel,
    circuit: AnyCircuit,
    flashes: bool,
    work_per_frame: u64,
}

#[derive(Clone, Debug)]
enum AnyCircuit {
    Life,
    Counts(Counts),
    SixOrFour(SixOrFour),
    Letters(Letters),
    Table(Table),
}

/// About how many two-input gates each circuit takes for a vector, with the sums of the rows.
const LIFE_GATES: u64 = 20;
const COUNTS_GATES: u64 = 50;
const TABLE_GATES: u64 = 170;

impl AnyCircuit {
    /// The quickest circuit for `rule` on `kernel`.
    fn new(rule: &Rule, kernel: Kernel) -> Self {
        if rule.is_life() {
            return Self::Life;
        }
        let outcomes = if rule.flashes() { rule.true_outcomes() } else { rule.outcomes_from(0) };
        if let Some((birth, survival)) = outcomes.counts(Neighbourhood::Moore) {
            return Self::Counts(Counts::new(birth, survival));
        }
        if let Some((birth, survival)) = outcomes.counts(rule.neighbourhood()) {
            return Self::SixOrFour(SixOrFour::new(Counts::new(birth, survival), rule.neighbourhood()));
        }
        if rule.state_count() == 2 && !rule.flashes() && rule.is_isotropic() {
            let letters = Letters::new(rule);
            // The portable kernel has no byte shuffle, and would look the cells up one by one.
            if kernel == Kernel::Portable || COUNTS_GATES + letters.extra_gates() < TABLE_GATES {
                return Self::Letters(letters);
            }
        }
        Self::Table(Table::new(&outcomes))
    }

    fn gates(&self) -> u64 {
        match self {
            Self::Life => LIFE_GATES,
            Self::Counts(_) | Self::SixOrFour(_) => COUNTS_GATES,
            Self::Letters(letters) => COUNTS_GATES + letters.extra_gates(),
            Self::Table(_) => TABLE_GATES,
        }
    }
}

impl Stepper {
    /// Fails if the processor lacks `kernel`. The rule's grid is not looked at.
    pub(crate) fn new(kernel: Kernel, rule: &Rule) -> Result<Self> {
        if kernel == Kernel::Auto {
            Ok(Self::fastest(rule))
        } else if kernel.is_available() {
            Ok(Self::on_available(kernel, rule))
        } else {
            let available: Vec<String> = Kernel::available().iter().map(Kernel::to_string).collect();
            let message =
                format!("this processor cannot run the {kernel} kernel; it has {}", available.join(", "));
            Err(Error::new(ErrorKind::Unsupported, message))
        }
    }

    pub(crate) fn fastest(rule: &Rule) -> Self {
        Self::on_available(Kernel::fastest(), rule)
    }

    fn on_available(kernel: Kernel, rule: &Rule) -> Self {
        let circuit = AnyCircuit::new(rule, kernel);
        let work_per_100_gates = match kernel {
            Kernel::Avx512 => 20,
            Kernel::Avx2 => 30,
            Kernel::Neon | Kernel::Simd128 => 60,
            _ => 120,
        };
        let work_per_frame = circuit.gates() * work_per_100_gates / 100;
        let mut stepper = Self { kernel, circuit, flashes: rule.flashes(), work_per_frame };
        stepper.set_generation(0);
        stepper
    }

    /// Whether the rule's background flashes, so that the stepper must be [told](Self::set_generation) the generation.
    pub(crate) fn flashes(&self) -> bool {
        self.flashes
    }

    /// Says from which generation the next steps start.
    #[inline]
    pub(crate) fn set_generation(&mut self, generation: u64) {
        if let AnyCircuit::Counts(Counts { flashing_background, .. })
        | AnyCircuit::SixOrFour(SixOrFour { counts: Counts { flashing_background, .. }, .. })
        | AnyCircuit::Table(Table { flashing_background, .. }) = &mut self.circuit
        {
            *flashing_background = self.flashes.then_some(all_bits(generation % 2 == 1));
        }
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// About how many nanoseconds one generation of a 32×32 frame takes.
    pub(crate) fn work_per_frame(&self) -> u64 {
        self.work_per_frame
    }

    pub(crate) fn step(&self, job: impl StepJob) {
        match &self.circuit {
            AnyCircuit::Life => self.run((job, &Life)),
            AnyCircuit::Counts(circuit) => self.run((job, circuit)),
            AnyCircuit::SixOrFour(circuit) => self.run((job, circuit)),
            AnyCircuit::Letters(circuit) => self.run((job, circuit)),
            AnyCircuit::Table(circuit) => self.run((job, circuit)),
        }
    }

    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        run_on(self.kernel, job)
    }
}

/// Runs a job that needs no rule, on the fastest kernel that the processor has.
pub(crate) fn run_fastest<J: Job>(job: J) -> J::Output {
    run_on(Kernel::fastest(), job)
}

/// The processor must have `kernel`.
#[inline]
fn run_on<J: Job>(kernel: Kernel, job: J) -> J::Output {
    match kernel {
        // SAFETY: each caller in this module passes only a kernel whose features `is_available` detected.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => unsafe { avx512::run(job) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => unsafe { avx2::run(job) },
        // SAFETY: as above.
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Kernel::Neon => unsafe { neon::run(job) },
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Kernel::Simd128 => simd128::run(job),
        _ => portable::run(job),
    }
}

/// Asks for `items[index]` to be brought into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let start = items.as_ptr().wrapping_add(index).cast::<u8>();
    prefetch_line(start);
    if size_of::<T>() > align_of::<T>() {
        // The item may straddle two cache lines.
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline(always)]
fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing and never faults, and every AArch64 processor has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
