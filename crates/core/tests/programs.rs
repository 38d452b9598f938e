//! What the tables of programs promise, beyond the recorded calls.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use rulescope_core::Scenario;
use rulescope_core::programs::{code_runners, runs_any_code};
use rulescope_core::scenario::Call;
use rulescope_core::verdicts::Judge;
use serde_json::{Value, json};

#[test]
fn only_a_link_or_a_bare_repository_changes_a_verdict_and_never_to_allow() {
    for line in include_str!("../../../tests/recordings/disk.jsonl").lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        let fields = case["scenario"].as_object_mut().unwrap();
        let is_bare = fields.remove("files").unwrap().get("project/HEAD").is_some();
        let links = fields.remove("links").unwrap_or(json!({}));
        let scenario = Scenario::from_value(&case["scenario"]).unwrap();
        let judge = Judge::new(&scenario);
        let observed = case["observed"]["2.1.358"]["calls"].as_array().unwrap();
        for (call, observed) in scenario.calls.iter().zip(observed) {
            let command = call.text().unwrap();
            let said = json!(judge.builtin_call(call.into()).unwrap().outcome.verdict);
            let is_linked =
                command.split([' ', '/']).any(|it| links.get(format!("project/{it}")).is_some());
            let may_differ = is_linked || is_bare && command.starts_with("git ");
            let recorded = &observed["verdict"];
            assert!(said == *recorded || may_differ && recorded != "allow", "{command}");
        }
    }
}

#[test]
fn a_copy_over_the_sign_in_tokens_surely_asks_in_auto_mode() {
    let scenario = Scenario::from_value(&json!({"servers": [], "mode": "auto"})).unwrap();
    let judge = Judge::new(&scenario);
    for (command, verdict) in [
        (r#"cp -r . "$HOME""#, "ask"),
        ("mv .claude /home/me", "ask"),
        ("cp -r . /home/me/other", "classifier"),
        ("cp x /home/me", "classifier"),
    ] {
        let outcome = judge.builtin_call((&Call::of("Bash", command)).into()).unwrap().outcome;
        assert!(json!(outcome.verdict) == verdict && outcome.depends_on.is_empty(), "{command}");
    }
}

#[test]
fn nothing_that_runs_any_code_is_listed_as_harmless_or_runs_with_no_rule() {
    let scenario = Scenario::default();
    let judge = Judge::new(&scenario);
    for command in code_runners() {
        assert_ne!(runs_any_code(&command), Some(false), "{command}");
        let outcome = judge.builtin_call((&Call::of("Bash", &command)).into()).unwrap().outcome;
        assert!(json!(outcome.verdict) == "ask" || !outcome.depends_on.is_empty(), "{command}");
    }
}
