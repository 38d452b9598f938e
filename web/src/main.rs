//! What `boot.js` and `start-worker.js` call.

use rulescope_analysis::report;
use rulescope_web::words::Language;
use rulescope_web::{app, worker};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub async fn start(language: String, catalogue: String) -> Result<(), JsError> {
    Ok(app::start(Language::load(&language, catalogue)).await?)
}

#[wasm_bindgen]
pub async fn work() -> Result<(), JsError> {
    Ok(worker::register().await?)
}

/// The report as JSON, for `window.rulescope.evaluate`.
#[wasm_bindgen]
pub fn evaluate(scenario: &str) -> Result<String, JsError> {
    report::evaluate(scenario, Language::latest().words).map_err(|error| JsError::new(&error))
}

/// The user's input, after a crash.
#[wasm_bindgen]
pub fn rescue() -> String {
    rulescope_web::rescue::input()
}

fn main() {}
