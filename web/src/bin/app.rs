//! What `boot.js` calls.

use rulescope_analysis::report;
use rulescope_web::app::{App, Props};
use rulescope_web::words::Language;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(language: &str, catalogue: String) {
    let language = Language::load(language, catalogue);
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<App>::with_root_and_props(root, Props { language }).render();
    }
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
