//! `rulescope explain` on calls of built-in tools.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test fails by panicking")]

#[allow(dead_code, reason = "the command's other tests use the rest")]
#[path = "cli/sandbox.rs"]
mod sandbox;

use sandbox::Sandbox;
use serde_json::json;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    let permissions = json!({
        "allow": ["Bash(npm test *)", "Bash(shipit *)", "Bash(curl -u SECRET)"],
        "deny": ["Bash(git push *)", "Read(./.env)"],
    });
    sandbox.write("project/.claude/settings.json", json!({"permissions": permissions}));
    sandbox
}

#[test]
fn a_call_a_command_a_path_and_a_url_each_get_their_verdict() {
    let sandbox = project();
    for (what, text) in [
        ("Bash(git push -f)", "Bash(git push -f): refused"),
        ("git push -f", "(.claude/settings.json:1)"),
        ("npm test && npm publish", "would do is `Bash(npm publish)`"),
        ("./.env", "Read(./.env): refused"),
        ("src/a.ts", "Edit(src/a.ts): asks"),
        ("https://a.example/b", "`WebFetch(domain:a.example)`"),
    ] {
        sandbox.run(&["explain", what]).shows(0, text);
    }
}

#[test]
fn what_was_typed_is_shown_and_the_files_stay_masked() {
    let sandbox = project();
    sandbox.run(&["explain", "shipit now"]).shows(0, "The allow rule `Bash(shipit *)`");
    for format in ["text", "json"] {
        let run = sandbox.run(&["explain", "curl -u secrer", "--format", format]);
        run.shows(0, "Bash(curl -u secrer)");
        assert!(run.out.contains("Bash(curl -u …)") && !run.out.contains("SECRET"), "{}", run.out);
    }
}

#[test]
fn json_has_the_reports_rows_with_causes_and_a_remedy() {
    let sandbox = project();
    let answer = sandbox.run(&["explain", "npm test && ship it", "--format", "json"]).json();
    let call = &answer["calls"][0];
    assert_eq!((&answer["kind"], &call["verdict"]), (&json!("command"), &json!("ask")));
    assert_eq!(call["parts"][1]["text"], "ship it");
    assert_eq!(call["remedy"]["allow"], json!(["Bash(ship it)"]));
    let answer = sandbox.run(&["explain", "mcp__db__query", "--format", "json"]).json();
    assert_eq!(answer["tools"][0]["remedy"]["allow"], json!(["mcp__db__query"]));
    assert_eq!(answer["tools"][0]["causes"][0]["kind"], "decided");
}
