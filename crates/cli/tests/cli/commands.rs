use crate::sandbox::Sandbox;
use serde_json::json;

#[test]
fn explain_takes_a_name_a_prompt_or_a_code() {
    let sandbox = Sandbox::with_a_mistake();
    let rules = json!({"allow": ["mcp__git_hub__get"], "deny": ["mcp__git_hub__get(repo:x*)"]});
    sandbox.write("project/.claude/settings.json", json!({"permissions": rules}));
    let cases: [(&[&str], _, _); 7] = [
        (&["mcp__git_hub__put", "--permission-mode", "dontAsk"], 0, "add \"mcp__git_hub__put\""),
        (&["mcp__git_hub__get"], 0, "(.claude/settings.json:1)"),
        (&["mcp__git_hub__get", "--input", r#"{"repo": "xy"}"#], 0, "mcp__git_hub__get: refused"),
        (&["git.hub - drop (MCP)"], 0, "add \"mcp__git_hub__drop\""),
        (&["rule-shadowed"], 0, "earlier list"),
        (&["mcp__git.hub__get"], 2, "`mcp__git_hub__get`"),
        (&["rule-shadow"], 2, "rule-shadowed"),
    ];
    for (args, code, text) in cases {
        sandbox.run(&[&["explain"], args].concat()).shows(code, text);
    }
}

#[test]
fn a_link_holds_the_masked_scenario() {
    let run = Sandbox::with_a_mistake().run(&["link", "--base", "https://example.org/r/"]);
    run.shows(0, "https://example.org/r/#1.");
    let link = format!("{:?}", rulescope_analysis::link::decode(run.out.trim()).unwrap());
    assert!(link.contains("mcp__git.hub__drop") && !link.contains("SECRET"));
}

#[test]
fn names_shows_a_collision_that_only_another_host_has() {
    let sandbox = Sandbox::new();
    let servers = json!([{"name": "a_b", "tools": ["c"]}, {"name": "a", "tools": ["b_c"]}]);
    sandbox.write("project/s.json", json!({"servers": servers}));
    let run = sandbox.run(&["names", "s.json", "--host", "gemini"]);
    run.shows(0, "mcp__a_b__c  mcp_a_b_c");
    run.shows(0, "collision: ");
    sandbox.run(&["names", "s.json", "--host", "nope"]).shows(2, "codex");
}

#[test]
fn completions_know_the_flags() {
    Sandbox::new().run(&["completions", "bash"]).shows(0, "--allowedTools");
}
