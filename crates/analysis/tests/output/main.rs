//! Reports, links, masking, examples and words.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test fails by panicking")]

mod calls;
mod folders;
mod guards;
mod hooks;
mod links;
mod lookup;
mod masking;
mod matching;
mod presets;
mod replay;
mod report;
mod scopes;
mod secrets;
mod snippets;
mod typed;
mod words;

use proptest::test_runner::{Config, RngSeed};
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::Report;
use rulescope_core::{Evaluation, Scenario, words::Words};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn scenario(value: &Value) -> Scenario {
    Scenario::from_value(value).unwrap()
}

fn mask(scenario: &Scenario) -> Mask {
    Mask::new(scenario, &BTreeSet::new())
}

fn report(value: &Value) -> Value {
    let scenario = scenario(value);
    json!(Report::new(&Evaluation::new(&scenario), &[], &mask(&scenario), Words::english()))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
