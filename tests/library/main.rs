//! The library against naive oracles, with seeded property tests.

mod agreement;
mod api;
mod cards;
mod engines;
mod forms;
mod oracle;
mod parsers;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2021), failure_persistence: None, ..Config::default() }
}
