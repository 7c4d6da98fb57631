//! The library against naive oracles, with seeded property tests.

mod agreement;
mod api;
mod cards;
mod doubts;
mod engines;
mod forms;
mod oracle;
mod parsers;
#[expect(dead_code, reason = "its `main` serves the tests that need a process")]
#[path = "../solvers/bingo.rs"]
mod solver;
mod stress;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2021), failure_persistence: None, ..Config::default() }
}
