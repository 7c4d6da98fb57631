//! Signals, and all that differs between Unix and Windows. Each of those two has the same files, with the same items in them.

#[cfg(feature = "cli")]
pub mod interrupt;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
