//! Findings and fixes, held against model-labelled cases.

#![cfg(test)]

mod accepted;
mod call_claims;
mod cases;
mod claims;
mod commands;
mod fixes;
mod limits;
mod manual;
mod masked;
mod properties;
mod random;
mod secrets;

use proptest::test_runner::{Config, RngSeed};
use rulescope_analysis::findings::{Finding, find};
use rulescope_core::{Evaluation, Scenario};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

fn findings(scenario: &Scenario) -> Vec<Finding> {
    find(&Evaluation::new(scenario))
}

fn scenario(value: serde_json::Value) -> Scenario {
    Scenario::from_value(&value).unwrap()
}

fn fixed(scenario: &Scenario, allow_unsafe: bool) -> Scenario {
    let rounds = rulescope_analysis::fixes::fix_all(scenario, allow_unsafe).rounds;
    rounds.iter().fold(scenario.clone(), |scenario, edits| scenario.edited(edits).unwrap())
}
