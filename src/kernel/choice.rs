//! The kernels by name, and which of them this processor has.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// The instruction set that steps tiles, HashLife's smallest squares and packed boards.
///
/// It changes speed, never results. One build holds every kernel of its architecture and picks at
/// run time, so no compiler flag is needed.
///
/// ```
/// use sparselife::Kernel;
///
/// assert_eq!("portable".parse::<Kernel>()?, Kernel::available()[0]);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that the processor has.
    #[default]
    Auto,
    /// Plain Rust, for any processor.
    Portable,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors and three-input gates on x86-64.
    Avx512,
    /// 128-bit vectors on AArch64.
    Neon,
}

impl Kernel {
    const ALL: [Kernel; 5] = [Self::Auto, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon];

    /// The kernels that this processor can run, the fastest last. `Auto` is not among them.
    pub fn available() -> Vec<Kernel> {
        Self::ALL.into_iter().filter(|kernel| kernel.is_available()).collect()
    }

    /// The last of the [available](Self::available) kernels.
    pub(super) fn fastest() -> Kernel {
        Self::ALL.into_iter().rfind(|kernel| kernel.is_available()).unwrap_or(Self::Portable)
    }

    pub(super) fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::is_available(),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            _ => false,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|kernel| kernel.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| Error::unknown_name("kernel", name, Self::ALL.map(Self::name)))
    }
}
