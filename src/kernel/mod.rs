//! One bit-parallel generation, written once over a lane type and compiled for each instruction set.
//!
//! - [`lanes`] is the interface: sixteen 32-bit words. A small file per instruction set provides it.
//! - [`circuit`] turns a rule into gates on those words.
//! - [`frame`] steps a 32×32 square in registers, and [`words`] a packed board.
//!
//! A caller writes its hot loop as a [`StepJob`], generic over both, and a [`Stepper`] runs it.
//!
//! Invariant, on which every `unsafe` block here rests: a `Stepper` only holds a kernel that the
//! processor has, and an instruction set's lane type is named nowhere but in its own `run`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
pub(crate) mod circuit;
pub(crate) mod frame;
mod isotropic;
pub(crate) mod lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod words;

pub use choice::Kernel;
use circuit::{Circuit, Life, Totalistic};
use isotropic::Isotropic;
use lanes::Lanes;

use crate::{Error, ErrorKind, Result, Rule};

/// A loop to be compiled for every instruction set.
///
/// `run`, and whatever it calls that uses lanes, must be `#[inline(always)]` and not a closure:
/// only inlined code is compiled with the instruction set.
pub(crate) trait Job {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Like a [`Job`], but it steps cells, and so is also compiled for every circuit.
pub(crate) trait StepJob {
    fn run<L: Lanes>(self, circuit: &impl Circuit);
}

impl<J: StepJob, C: Circuit> Job for (J, &C) {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.0.run::<L>(self.1);
    }
}

/// A rule, compiled for this processor.
#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    kernel: Kernel,
    circuit: AnyCircuit,
}

#[derive(Clone, Debug)]
enum AnyCircuit {
    Life,
    Totalistic(Totalistic),
    Isotropic(Isotropic),
}

impl Stepper {
    /// Fails if the processor lacks `kernel`. The rule's grid is not looked at.
    pub(crate) fn new(kernel: Kernel, rule: &Rule) -> Result<Self> {
        if kernel == Kernel::Auto {
            Ok(Self::fastest(rule))
        } else if kernel.is_available() {
            Ok(Self { kernel, ..Self::fastest(rule) })
        } else {
            let available: Vec<String> = Kernel::available().iter().map(Kernel::to_string).collect();
            let message =
                format!("this processor cannot run the {kernel} kernel; it has {}", available.join(", "));
            Err(Error::new(ErrorKind::Unsupported, message))
        }
    }

    pub(crate) fn fastest(rule: &Rule) -> Self {
        let circuit = if rule.is_life() {
            AnyCircuit::Life
        } else if let Some((birth, survival)) = rule.counts() {
            AnyCircuit::Totalistic(Totalistic::new(birth, survival))
        } else {
            AnyCircuit::Isotropic(Isotropic::new(rule))
        };
        Self { kernel: Kernel::available().pop().unwrap_or(Kernel::Portable), circuit }
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(crate) fn step(&self, job: impl StepJob) {
        match &self.circuit {
            AnyCircuit::Life => self.run((job, &Life)),
            AnyCircuit::Totalistic(circuit) => self.run((job, circuit)),
            AnyCircuit::Isotropic(circuit) => self.run((job, circuit)),
        }
    }

    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        match self.kernel {
            // SAFETY: the constructors admit only a kernel whose features `is_available` detected.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => unsafe { avx512::run(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => unsafe { avx2::run(job) },
            // SAFETY: as above.
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kernel::Neon => unsafe { neon::run(job) },
            _ => portable::run(job),
        }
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
