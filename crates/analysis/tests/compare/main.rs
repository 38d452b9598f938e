#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

mod brute_force;
mod calls;
mod calls_brute_force;
mod cases;
mod look_alikes;

use rulescope_core::Scenario;
use serde_json::{Value, json};

/// A scenario from its JSON, in which `allow`, `ask` and `deny` stand for the user's lists.
fn scenario(short: &Value) -> Scenario {
    let mut full = json!({"servers": []});
    for (key, value) in short.as_object().unwrap() {
        match key.as_str() {
            "allow" | "ask" | "deny" => full["rules"]["user"][key] = value.clone(),
            _ => full[key] = value.clone(),
        }
    }
    Scenario::from_value(&full).unwrap()
}
