//! The kernels by name, and which of them this processor has.

use crate::names::names;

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
    /// 128-bit vectors in WebAssembly. This one needs the compiler flag `-C target-feature=+simd128`.
    Simd128,
}

impl Kernel {
    const ALL: [Kernel; 6] =
        [Self::Auto, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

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
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            _ => false,
        }
    }
}

names!(Kernel, "kernel", {
    Auto: "auto", Portable: "portable", Avx2: "avx2", Avx512: "avx512", Neon: "neon", Simd128: "simd128"
});
