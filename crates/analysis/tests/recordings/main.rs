//! Every recorded run must agree with the core. `RULESCOPE_RECORDINGS` names a file to check
//! instead, and `RULESCOPE_CHECKED_REPORTS` a file to write each run's scenario and report to.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test fails by panicking")]

mod agree;

use agree::{disagreements, items};
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::Report;
use rulescope_core::verdicts::timeline::could_matter;
use rulescope_core::version::Version;
use rulescope_core::{Evaluation, Scenario, words::Words};
use serde_json::{Value, json};
use std::{env, fs, path::PathBuf};

fn recordings() -> Vec<PathBuf> {
    if let Some(path) = env::var_os("RULESCOPE_RECORDINGS") {
        return vec![path.into()];
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/recordings");
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.is_file())
        .collect()
}

/// Cases with raw files are left to the importer's tests.
fn cases() -> Vec<Value> {
    let texts: Vec<String> =
        recordings().iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let cases = texts
        .iter()
        .flat_map(|text| text.lines())
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    cases.filter(|case| case["scenario"].get("files").is_none()).collect()
}

fn without_delays(scenario: &mut Value) {
    for server in scenario["servers"].as_array_mut().unwrap() {
        server.as_object_mut().unwrap().remove("delayMs");
    }
}

fn scenario_of(case: &Value, version: &str, observed: &Value) -> Value {
    let mut scenario = case["scenario"].clone();
    without_delays(&mut scenario);
    let call = |call: &Value| json!({"name": call["name"], "input": call.get("input").unwrap_or(&json!({}))});
    scenario["calls"] = items(&observed["calls"]).iter().map(call).collect();
    scenario["version"] = json!(version);
    scenario
}

fn report_of(scenario: &Value) -> Value {
    let scenario = Scenario::from_value(scenario).unwrap();
    json!(Report::new(&Evaluation::new(&scenario), &[], &Mask::none(), Words::english()))
}

#[test]
fn every_recorded_run_agrees() {
    let (mut checked, mut faults) = (Vec::new(), Vec::new());
    for case in cases() {
        for (version, observed) in case["observed"].as_object().unwrap() {
            let scenario = scenario_of(&case, version, observed);
            let report = report_of(&scenario);
            let found = disagreements(&scenario, &report, observed);
            faults
                .extend(found.iter().map(|fault| format!("{} on {version}: {fault}", case["id"])));
            checked.push(
                json!({"id": case["id"], "scenario": scenario, "report": report}).to_string(),
            );
        }
    }
    if let Some(path) = env::var_os("RULESCOPE_CHECKED_REPORTS") {
        fs::write(path, checked.join("\n") + "\n").unwrap();
    }
    println!("{} runs checked", checked.len());
    assert!(!checked.is_empty());
    assert!(faults.is_empty(), "{} disagreements:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn the_timeline_skips_only_changes_that_change_nothing() {
    for case in cases() {
        let mut scenario = case["scenario"].clone();
        without_delays(&mut scenario);
        let mut scenario = Scenario::from_value(&scenario).unwrap();
        let newest = scenario.clone();
        let newest = Evaluation::new(&newest);
        let mut before = None;
        for span in Version::spans() {
            scenario.version = Some(span.first);
            let evaluation = Evaluation::new(&scenario);
            let calls =
                scenario.calls.iter().flat_map(|call| evaluation.call(call)).map(|(_, it)| it);
            let outcomes = evaluation.rows().map(|row| row.outcome.clone()).chain(calls);
            let states: Vec<_> = outcomes.map(|it| (it.offered, it.verdict)).collect();
            if !span.first.changes().any(|change| could_matter(change, &newest)) {
                assert!(before.is_none_or(|it| it == states), "{} at {}", case["id"], span.first);
            }
            before = Some(states);
        }
    }
}
