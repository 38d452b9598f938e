//! A search that stops at its limit says so.

use crate::{findings, scenario};
use rulescope_analysis::findings::Code;
use serde_json::{Value, json};

fn is_limited(value: Value) -> bool {
    findings(&scenario(value)).iter().any(|it| it.code == Code::SearchLimited)
}

#[test]
fn deny_rules_past_the_limit_are_reported() {
    let with = |count| {
        let deny =
            Vec::from_iter((0..count).map(|it| format!("Bash(git push remote{it} --force *)")));
        json!({"servers": [], "rules": {"user": {"deny": deny}}})
    };
    assert!(!is_limited(with(250)));
    assert!(is_limited(with(251)));
}

#[test]
fn saved_calls_past_the_limit_are_reported() {
    let call = json!({"name": "Bash", "input": {"command": "ls"}});
    assert!(!is_limited(json!({"servers": [], "calls": vec![&call; 200]})));
    assert!(is_limited(json!({"servers": [], "calls": vec![&call; 201]})));
}
