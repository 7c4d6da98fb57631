//! The library against naive oracles, with seeded property tests.

mod agreement;
mod api;
mod cards;
mod doubts;
mod engines;
mod forms;
mod oracle;
mod parsers;
#[path = "../solvers/bingo.rs"]
pub mod solver;
mod stress;

use proptest::test_runner::{Config, RngSeed};

/// Whether to take every case, as CI does, or only as many as run in a few seconds.
fn is_full() -> bool {
    std::env::var_os("DAUBER_TESTS").is_some_and(|extent| extent == "full")
}

fn seeded(cases: u32) -> Config {
    let cases = if is_full() { cases } else { cases.div_ceil(8) };
    Config { cases, rng_seed: RngSeed::Fixed(2021), failure_persistence: None, ..Config::default() }
}
