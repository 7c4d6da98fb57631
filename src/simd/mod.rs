//! The instruction set that kernels run on, chosen once, at run time.

mod bytes;

use std::sync::LazyLock;
use std::{env, fmt};

pub(crate) use bytes::with_vector;
pub use bytes::{ByteVector, eight_digits, high_halves};
use fearless_simd::{Level, dispatch};

const VARIABLE: &str = "DAUBER_SIMD";

/// Asks the CPU to bring some bytes into its cache while it works on others. The length of
/// `_bytes` should be a constant, so that the loop is unrolled.
#[inline(always)]
pub fn prefetch(_bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    for line in _bytes.as_chunks::<64>().0 {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: Every x86-64 CPU has this instruction, and it changes no memory.
        #[expect(unsafe_code, reason = "a game that is not in the cache is solved a sixth sooner")]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast());
        }
    }
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Isa {
    name: &'static str,
    level: Level,
    kernels: Kernels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kernels {
    All,
    WithoutShuffles,
    None,
}

impl Isa {
    /// Only what every CPU of the target has, and so no kernel that shuffles bytes.
    pub const PORTABLE: Self =
        Self { name: "portable", level: Level::baseline(), kernels: Kernels::WithoutShuffles };

    /// No kernel for parsing at all. The others are tested against this.
    pub const PLAIN: Self = Self { name: "plain", kernels: Kernels::None, ..Self::PORTABLE };

    /// All that this CPU can run, best first. Each vector set has the byte shuffles that kernels need.
    pub fn available() -> Vec<Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
            ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        ];
        #[cfg(target_arch = "aarch64")]
        let levels = [("neon", Level::new().as_neon().map(Level::Neon))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let levels: [(&str, Option<Level>); 0] = [];

        let present = |(name, level): (_, Option<_>)| {
            Some(Self { name, level: level?, kernels: Kernels::All })
        };
        levels.into_iter().filter_map(present).chain([Self::PORTABLE]).collect()
    }

    /// The one that `DAUBER_SIMD` names, or the best when it is unset.
    pub(crate) fn requested() -> Result<Self, String> {
        let available = Self::available();
        let wanted = env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().to_lowercase();
        match wanted.as_str() {
            "" | "on" => Ok(available[0]),
            "off" => Ok(Self::PORTABLE),
            name => available.iter().copied().find(|isa| isa.name == name).ok_or_else(|| {
                let names: Vec<_> = available.iter().map(|isa| isa.name).collect();
                format!("{VARIABLE} is {name:?}; on this CPU use off, {}", names.join(", "))
            }),
        }
    }

    pub(crate) fn level(self) -> Level {
        self.level
    }

    /// The level for a parsing kernel that only compares and interleaves, as every CPU can.
    pub(crate) fn plain_kernels(self) -> Option<Level> {
        (self.kernels != Kernels::None).then_some(self.level)
    }

    /// The level for a kernel that shuffles bytes, if this set can.
    pub(crate) fn shuffles(self) -> Option<Level> {
        (self.kernels == Kernels::All).then_some(self.level)
    }

    /// Runs plain loops with this instruction set at the compiler's disposal. That reaches only
    /// code that is inlined here, so `kernel` and its helpers must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn vectorise<R>(self, kernel: impl FnOnce() -> R) -> R {
        dispatch!(self.level, _simd => kernel())
    }
}

/// A library has nowhere to report a mistyped `DAUBER_SIMD`, so it takes the best set.
impl Default for Isa {
    fn default() -> Self {
        static CHOSEN: LazyLock<Isa> =
            LazyLock::new(|| Isa::requested().unwrap_or(Isa::available()[0]));
        *CHOSEN
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
