//! Every recorded run must agree with the core. `RULESCOPE_RECORDINGS` names a file to check instead.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test fails by panicking")]

mod agree;

use agree::{disagreements, items};
use rulescope_core::{Evaluation, Scenario, report::Report, words::Words};
use serde_json::{Value, json};
use std::{env, fs, path::PathBuf};

fn recordings() -> Vec<PathBuf> {
    if let Some(path) = env::var_os("RULESCOPE_RECORDINGS") {
        return vec![path.into()];
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/recordings");
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn scenario_of(case: &Value, version: &str, observed: &Value) -> Value {
    let mut scenario = case["scenario"].clone();
    for server in scenario["servers"].as_array_mut().unwrap() {
        server.as_object_mut().unwrap().remove("delayMs");
    }
    let call = |call: &Value| json!({"name": call["name"], "input": call.get("input").unwrap_or(&json!({}))});
    scenario["calls"] = items(&observed["calls"]).iter().map(call).collect();
    scenario["version"] = json!(version);
    scenario
}

#[test]
fn every_recorded_run_agrees() {
    let (mut runs, mut faults) = (0, Vec::new());
    for path in recordings() {
        for line in fs::read_to_string(path).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            // Cases with raw files test the importer.
            if case["scenario"].get("files").is_some() {
                continue;
            }
            for (version, observed) in case["observed"].as_object().unwrap() {
                let value = scenario_of(&case, version, observed);
                let (scenario, _) = Scenario::from_value(&value).unwrap().masked();
                let evaluation = Evaluation::new(&scenario);
                let report = json!(Report::new(&evaluation, &[], Words::english()));
                let found = disagreements(&value, &report, observed);
                faults.extend(
                    found.iter().map(|fault| format!("{} on {version}: {fault}", case["id"])),
                );
                runs += 1;
            }
        }
    }
    println!("{runs} runs");
    assert!(runs > 0);
    assert!(faults.is_empty(), "{} disagreements:\n{}", faults.len(), faults.join("\n"));
}
