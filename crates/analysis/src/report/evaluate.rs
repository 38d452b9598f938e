//! The `evaluate` that the page and the npm package give to JavaScript.

use super::Report;
use crate::findings;
use crate::mask::Mask;
use rulescope_core::words::Words;
use rulescope_core::{Evaluation, Scenario};

/// The masked report for a scenario, both as JSON. The error says why the scenario is refused.
pub fn evaluate(scenario: &str, words: &Words) -> Result<String, String> {
    let scenario = Scenario::parse(scenario).map_err(|error| words.text(&error.message()))?;
    let evaluation = Evaluation::new(&scenario);
    let review = findings::review(&evaluation);
    let mask = Mask::new(&scenario, &Default::default());
    serde_json::to_string(&Report::of(&evaluation, &review, &mask, words))
        .map_err(|error| error.to_string())
}
