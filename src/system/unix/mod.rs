//! Linux, macOS and the other systems like them.

#[cfg(feature = "cli")]
pub mod family;
pub mod inputs;
#[cfg(feature = "cli")]
pub mod outputs;
#[cfg(feature = "cli")]
pub mod peak;
#[cfg(feature = "cli")]
pub mod programs;
#[cfg(feature = "cli")]
pub mod signals;
