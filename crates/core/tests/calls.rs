//! Holds the model against what Claude Code decided for calls of built-in tools.
//!
//! `CALLS=FILE cargo test -p rulescope-core --test calls -- --nocapture` tries another recording,
//! and `UNSURE=1` also lists the verdicts that are not sure.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use rulescope_core::Scenario;
use rulescope_core::calls::bash::condition_holds;
use rulescope_core::specifiers::CommandPattern;
use rulescope_core::verdicts::Judge;
use rulescope_core::version::Version;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The least share of sure verdicts, in percent.
const FLOOR_ON_NEWEST: usize = 95;
const FLOOR_ON_OLDER: usize = 85;

#[derive(Default)]
struct Tally {
    calls: usize,
    sure: usize,
    faults: usize,
    /// The calls, and the sure ones, to which the floor applies.
    usual: (usize, usize),
}

fn recordings() -> Vec<PathBuf> {
    if let Some(path) = env::var_os("CALLS") {
        return vec![path.into()];
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recordings/calls");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|it| it.extension().is_some_and(|it| it == "jsonl"));
    paths.sort();
    paths
}

fn hold(case: &Value, version: &str, tally: &mut Tally) {
    let mut scenario = case["scenario"].clone();
    scenario["version"] = version.into();
    // A notebook must be on the disk before a call can edit it.
    scenario.as_object_mut().unwrap().remove("files");
    let scenario = Scenario::from_value(&scenario).unwrap();
    let judge = Judge::new(&scenario);
    for (call, observed) in
        scenario.calls.iter().zip(case["observed"][version]["calls"].as_array().unwrap())
    {
        let recorded = match observed["verdict"].as_str().unwrap() {
            "invalid" | "unanswered" => continue,
            "absent" => "deny",
            verdict => verdict,
        };
        let Some(judged) = judge.builtin_call(call.into()) else { continue };
        let said = serde_json::to_value(judged.outcome.verdict).unwrap();
        let said = match said.as_str().unwrap() {
            said @ ("allow" | "ask" | "classifier") => said,
            _ => "deny",
        };
        if let Some(fired) =
            observed.get("hooks").filter(|_| judged.outcome.hooks.stopped.is_empty())
        {
            // Hooks run side by side, so their order means nothing.
            let mut fired = fired.as_array().unwrap().clone();
            fired.sort_by_key(Value::as_u64);
            let said = serde_json::to_value(&judged.outcome.hooks.fired).unwrap();
            assert_eq!(said, Value::Array(fired), "{call:?}");
        }
        let is_sure = judged.outcome.depends_on.is_empty();
        let is_fault =
            said != recorded && (is_sure || (recorded == "allow" && said != "classifier"));
        tally.calls += 1;
        tally.sure += usize::from(is_sure);
        tally.faults += usize::from(is_fault);
        // Odd calls are picked to lie outside what is known.
        if !case["id"].as_str().unwrap().starts_with("odd-calls/") {
            tally.usual = (tally.usual.0 + 1, tally.usual.1 + usize::from(is_sure));
        }
        if is_fault || (!is_sure && env::var_os("UNSURE").is_some()) {
            let label = if is_fault { "WRONG" } else { "unsure" };
            let doubts: Vec<_> = judged.outcome.depends_on.iter().collect();
            let (id, text) = (case["id"].as_str().unwrap(), call.text().unwrap_or_default());
            let reason = observed["reason"].as_str().unwrap_or_default();
            println!(
                "{label} {version} {id}: {}({text:?}) was {recorded}, said {said} {:?} {doubts:?} {reason:.70}",
                call.name, judged.ground
            );
        }
    }
}

#[test]
fn no_sure_verdict_is_wrong_and_nothing_that_ran_is_said_to_be_stopped() {
    let mut totals: BTreeMap<String, Tally> = BTreeMap::new();
    for path in recordings() {
        let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
        for line in fs::read_to_string(&path).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            for version in case["observed"].as_object().unwrap().keys() {
                hold(&case, version, tallies.entry(version.clone()).or_default());
            }
        }
        for (version, Tally { calls, sure, faults, usual }) in tallies {
            println!(
                "{:?} on {version}: {calls} calls, {sure} sure, {faults} wrong",
                path.file_name().unwrap()
            );
            let total = totals.entry(version).or_default();
            total.faults += faults;
            total.usual = (total.usual.0 + usual.0, total.usual.1 + usual.1);
        }
    }
    assert!(!totals.is_empty());
    for (version, total) in totals {
        assert_eq!(total.faults, 0, "on {version}");
        let floor =
            if version == Version::NEWEST.to_string() { FLOOR_ON_NEWEST } else { FLOOR_ON_OLDER };
        let (calls, sure) = total.usual;
        assert!(sure * 100 >= calls * floor, "too few are sure on {version}");
    }
}

#[test]
fn a_hooks_condition_holds_where_the_hook_fired() {
    let recorded = include_str!("../../../tests/recordings/calls/shell.jsonl");
    let mut cases = recorded.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
    let case = cases.find(|it| it["scenario"]["hooks"].is_array()).unwrap();
    let scenario = Scenario::from_value(&case["scenario"]).unwrap();
    let observed = case["observed"][Version::NEWEST.to_string()]["calls"].as_array().unwrap();
    let (mut pairs, mut known) = (0, 0);
    for (call, observed) in scenario.calls.iter().zip(observed) {
        for (index, hook) in scenario.hooks.iter().enumerate() {
            let condition = hook.condition.as_deref().unwrap();
            let content = condition.strip_prefix("Bash(").unwrap().strip_suffix(')').unwrap();
            let holds = condition_holds(&CommandPattern::parse(content), call.text().unwrap());
            let fired = observed["hooks"].as_array().is_some_and(|it| it.contains(&index.into()));
            assert_ne!(holds, Some(!fired), "{condition} on {:?}", call.text());
            (pairs, known) = (pairs + 1, known + usize::from(holds.is_some()));
        }
    }
    assert!(known * 100 >= pairs * 85, "{known} of {pairs} are known");
}
