//! What the npm package's `evaluate` calls.

use rulescope_analysis::report;
use rulescope_core::words::Words;
use wasm_bindgen::prelude::*;

/// The report as JSON.
#[wasm_bindgen]
pub fn evaluate(scenario: &str) -> Result<String, JsError> {
    report::evaluate(scenario, Words::english()).map_err(|error| JsError::new(&error))
}
