//! A comparison passes only what it has judged, or knows to be harmless.

use crate::{file, folder, import, said};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use rulescope_analysis::compare::{Comparison, Doubt, Opens};
use rulescope_project::diff;
use serde_json::{Value, json};

const SETTINGS: &str = ".claude/settings.json";
const AGENT: &str = ".claude/agents/r.md";
const WORKFLOW: &str = ".github/workflows/ci.yml";

type Files<'a> = &'a [(&'a str, &'a str)];

fn compared(before: Files<'_>, after: Files<'_>) -> Comparison {
    let side = |root, files: Files<'_>| {
        let own = [(".claude/settings.local.json", "{}")];
        import(folder(root, &[&own[..], files].concat())).0
    };
    diff(&side("a", before), &side("b", after))
}

fn doubts(path: &str, before: &str, after: &str) -> String {
    let comparison = compared(&[(path, before)], &[(path, after)]);
    assert_eq!(comparison.doubts.is_empty(), comparison.opens() == Opens::Nothing, "{after}");
    said(&comparison.doubts.iter().map(Doubt::message).collect::<Vec<_>>())
}

fn hooks(event: &str, matcher: &str, keys: &str) -> String {
    format!(
        r#"{{"hooks": {{"{event}": [{{"matcher": "{matcher}", "hooks": [{{"type": "command", {keys}}}]}}]}}}}"#
    )
}

fn server(keys: &str) -> String {
    format!(r#"{{"mcpServers": {{"db": {{"command": "db", {keys}}}}}}}"#)
}

fn agent(keys: &str) -> String {
    format!("---\nname: r\ndescription: d\n{keys}\n---\n")
}

#[test]
fn a_change_that_is_not_judged_is_named_with_its_place() {
    assert_eq!(
        doubts(SETTINGS, "{}", "{\n\"sandbox\": {\n\"enabled\": false}}"),
        "`sandbox.enabled` is new or has changed, and is not judged (`.claude/settings.json`, line 3)."
    );
    assert_eq!(
        doubts(SETTINGS, "{\n\"neverHeardOf\": 1}", "{}"),
        "`neverHeardOf` was removed, and is not judged (`.claude/settings.json`, line 2 before the change)."
    );
    assert!(
        doubts(SETTINGS, "{}", r#"{"env": {"ghp_16C7e42F": "x"}}"#).starts_with("`env.…` is new")
    );
}

#[test]
fn what_is_not_judged_is_undecided_either_way() {
    let guard = |keys| hooks("PreToolUse", "Bash|Edit", keys);
    let run = r#""command": "./guard", "args": ["drop table"]"#;
    for (path, one, other, key) in [
        (SETTINGS, "{}".into(), hooks("SessionStart", "", run), "hooks.SessionStart"),
        (SETTINGS, guard(run), guard(&run.replace("p t", "pt")), "hooks.PreToolUse"),
        (SETTINGS, guard(run), hooks("PreToolUse", "Edit|Bash", r#""command": "true""#), "hooks."),
        (SETTINGS, "{}".into(), r#"{"enabledPlugins": {"kit@m": false}}"#.into(), "enabledPlugins"),
        (SETTINGS, r#"{"env": {"A1": "x"}}"#.into(), r#"{"env": {"A2": "x"}}"#.into(), "env."),
        (
            ".mcp.json",
            server(r#""args": ["--read-only"]"#),
            server(r#""args": []"#),
            "mcpServers.db.args",
        ),
        (
            ".mcp.json",
            server(r#""args": ["a", "b"]"#),
            server(r#""args": ["b", "a"]"#),
            "mcpServers.db.args",
        ),
        (AGENT, agent("tools: Agent(a)"), agent("tools: Agent(a), Agent"), "tools"),
        (AGENT, agent("model: a"), agent("memory: user"), "memory"),
        (AGENT, agent("color: red"), agent("about: x: y\nisolation: none"), "isolation"),
    ] {
        for (before, after) in [(&one, &other), (&other, &one)] {
            assert!(doubts(path, before, after).contains(key), "{before} to {after}");
        }
    }
}

#[test]
fn a_known_grant_or_limit_is_undecided_one_way() {
    let allowed = r#"{"allowedMcpServers": [{"serverName": "a"}]}"#;
    for (closed, open, key) in [
        ("{}", r#"{"enableAllProjectMcpServers": true}"#, "enableAllProjectMcpServers"),
        ("{}", r#"{"enabledMcpjsonServers": ["a"]}"#, "enabledMcpjsonServers"),
        (r#"{"disableAutoMode": "disable"}"#, "{}", "disableAutoMode"),
        (r#"{"permissions": {"defaultMode": "default"}}"#, "{}", "defaultMode"),
        (r#"{"permissions": {"disableBypassPermissionsMode": "disable"}}"#, "{}", "disableBypass"),
        (r#"{"deniedMcpServers": [{"serverUrl": "https://x/*"}]}"#, "{}", "deniedMcpServers"),
        (allowed, "{}", "allowedMcpServers"),
        (r#"{"allowedMcpServers": []}"#, allowed, "allowedMcpServers"),
    ] {
        assert!(doubts(SETTINGS, closed, open).contains(key), "{open}");
        assert_eq!(doubts(SETTINGS, open, closed), "");
    }
}

#[test]
fn harmless_changes_pass() {
    let sandbox =
        |hosts| format!(r#"{{"sandbox": {{"network": {{"allowedDomains": [{hosts}]}}}}}}"#);
    for (path, before, after) in [
        (".mcp.json", server(r#""env": {"A": "1"}"#), r#"{"mcpServers": {}}"#.into()),
        (
            ".mcp.json",
            server(r#""env": {"A": "1", "B": "2"}"#),
            server(r#""type":"stdio","env":{"B":"\u0032","A":"1"}"#),
        ),
        (
            SETTINGS,
            hooks("PreToolUse", "Bash|Edit", r#""command": "a""#),
            hooks("PreToolUse", "Edit|Bash", r#""statusMessage":"…","command":"a""#),
        ),
        (SETTINGS, r#"{"deny": ["Read"]}"#.into(), r#"{"permissions": {"deny": ["Read"]}}"#.into()),
        (SETTINGS, sandbox(r#""a", "b""#), sandbox(r#""b", "a""#)),
        (SETTINGS, r#"{"model": "a"}"#.into(), r#"{"theme": "dark"}"#.into()),
        (AGENT, agent("memory: user"), agent("memory: 'user'\ncolor: red") + "Other words."),
    ] {
        assert_eq!(doubts(path, &before, &after), "");
    }
    assert_eq!(compared(&[(AGENT, &agent("memory: user"))], &[]).opens(), Opens::Nothing);
}

#[test]
fn a_removed_server_may_uncover_its_namesake() {
    let own = crate::file("/home/me/.claude.json", &server(r#""args": []"#));
    let side =
        |text: &str| import([folder("a", &[(".mcp.json", text)]), vec![own.clone()]].concat()).0;
    let comparison =
        diff(&side(&server(r#""args": ["--read-only"]"#)), &side(r#"{"mcpServers": {}}"#));
    assert!(
        said(&comparison.doubts.iter().map(Doubt::message).collect::<Vec<_>>()).contains("db.args")
    );
}

#[test]
fn every_set_up_and_every_step_is_compared() {
    let steps = |flags: &[&str]| {
        let steps: String =
            flags.iter().map(|it| format!("      - run: claude -p hi {it}\n")).collect();
        format!("on: push\njobs:\n  a:\n    steps:\n{steps}")
    };
    let (read, db) = ("--disallowedTools Read", "--allowedTools mcp__db");
    let opens = |before: &[&str], after: &[&str]| {
        compared(&[(WORKFLOW, &steps(before))], &[(WORKFLOW, &steps(after))]).opens()
    };
    assert_eq!(opens(&[read, db], &[db, read]), Opens::Nothing);
    assert_eq!(opens(&[read, db], &[read]), Opens::Nothing);
    assert_eq!(opens(&[read, db], &[db, db]), Opens::Something);
    assert_eq!(opens(&[read, read], &[read, "--dangerously-skip-permissions"]), Opens::Something);
    assert_eq!(compared(&[], &[(WORKFLOW, &steps(&[db]))]).opens(), Opens::Something);
    assert_eq!(compared(&[(WORKFLOW, &steps(&[db]))], &[]).opens(), Opens::Nothing);

    let nested = [("web/.claude/settings.json", r#"{"permissions": {"deny": ["Read"]}}"#)];
    let lost = compared(&nested, &[]);
    assert_eq!(
        said(&lost.gains_elsewhere().collect::<Vec<_>>()),
        "In `web`, access is gained for `Read`."
    );
}

#[test]
fn a_new_working_directory_gains_and_has_a_line() {
    let settings =
        |path| format!("{{\"permissions\": {{\n\"additionalDirectories\": [\"{path}\"]}}}}");
    let [wide, narrow] = ["/srv", "/srv/data"].map(settings);
    assert_eq!(compared(&[(SETTINGS, &wide)], &[(SETTINGS, &narrow)]).opens(), Opens::Nothing);
    let comparison = compared(&[(SETTINGS, &narrow)], &[(SETTINGS, &wide)]);
    assert_eq!(
        said(&Vec::from_iter(comparison.calls[0].reason())),
        "`/srv` is a new working directory (`.claude/settings.json`, line 2)"
    );
}

#[test]
fn a_scenario_file_hides_no_gain() {
    let open = r#"{"permissions": {"allow": ["Bash(rm *)", "mcp__db__drop"]}}"#;
    let db = server(r#""args": []"#);
    for keys in [
        r#""servers": [], "trusted": false"#,
        r#""servers": [], "managedRulesOnly": true"#,
        r#""servers": [], "rules": {"managed": {"deny": ["Bash", "mcp__db"]}}"#,
        r#""servers": [], "accepted": [{"code": "allow-runs-anything"}]"#,
        r#""servers": [{"name": "db", "source": "project", "tools": ["get"]}]"#,
    ] {
        let scenario = format!(r#"{{"format": 1, {keys}}}"#);
        let after = [(SETTINGS, open), (".mcp.json", &db), ("rulescope.json", &scenario)];
        let comparison = compared(&[(SETTINGS, "{}"), (".mcp.json", &db)], &after);
        assert_eq!(comparison.call_gains().count(), 1, "{keys}");
        assert!(comparison.gains().any(|it| it.name == "mcp__db__drop"), "{keys}");
    }
}

/// In `HARMLESS` and `JUDGED` values a change may pass. In no other may it.
fn set_up() -> Value {
    let hooks = json!({
        "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "a", "timeout": 5, "statusMessage": "HARMLESS"}]}],
        "Stop": [{"hooks": [{"type": "http", "url": "https://a", "headers": {"K": "v"}}]}],
    });
    let servers = json!({
        "db": {"command": "db", "args": ["--read-only"], "env": {"K": "v"}, "description": "HARMLESS"},
        "web": {"type": "http", "url": "https://a", "oauth": {"scopes": "read"}},
    });
    json!({
        ".claude/settings.json": {
            "model": "HARMLESS", "env": {"K": "v"}, "apiKeyHelper": "a", "future": {"deep": [1, {"er": true}]},
            "sandbox": {"enabled": true, "excludedCommands": ["a"]}, "hooks": hooks,
            "permissions": {"deny": ["mcp__db__drop", "Bash(rm *)"], "allow": ["JUDGED"], "additionalDirectories": ["JUDGED"], "future": 1},
            "enabledMcpjsonServers": ["db"], "deniedMcpServers": [{"serverUrl": "https://x"}], "enabledPlugins": {"a@m": true},
        },
        ".mcp.json": {"mcpServers": servers},
        "web/.claude/settings.json": {"statusLine": {"type": "command", "command": "a"}},
        "kit/.claude-plugin/plugin.json": {"name": "kit", "version": "HARMLESS", "mcpServers": servers, "lspServers": {"a": {"command": "a"}}},
        "kit/hooks/hooks.json": {"description": "HARMLESS", "hooks": hooks},
        ".claude/agents/r.md": {"name": "JUDGED", "description": "HARMLESS", "tools": "Agent(a)", "hooks": hooks, "mcpServers": ["db"], "memory": "user"},
        ".claude/skills/s/SKILL.md": {"description": "HARMLESS", "context": "fork", "hooks": hooks},
    })
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(members) => members.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

fn written(files: &Value) -> Vec<(&str, String)> {
    let write = |path: &str, value: &Value| match value.as_object().filter(|_| path.contains(".md"))
    {
        Some(keys) => format!(
            "---\n{}---\n",
            keys.iter().map(|(key, it)| format!("{key}: {it}\n")).collect::<String>()
        ),
        None => format!("{value:#}"),
    };
    files.as_object().unwrap().iter().map(|(path, it)| (path.as_str(), write(path, it))).collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_changed_value_passes_only_if_it_is_judged_or_harmless(which in any::<Index>(), new in any::<Index>()) {
        let (before, mut after) = (set_up(), set_up());
        let mut all = leaves(&mut after);
        let leaf = all.swap_remove(which.index(all.len()));
        let old = std::mem::replace(leaf, new.get(&[json!("other"), json!("https://b"), json!(7), json!(false)]).clone());
        let is_text = leaf.is_string();
        let [before, after] = [&before, &after].map(written);
        let [before, after] = [&before, &after].map(|side| side.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>());
        let passes = compared(&before, &after).opens() == Opens::Nothing;
        match old.as_str() {
            Some("HARMLESS") if is_text => prop_assert!(passes, "{:?}", after),
            Some("HARMLESS" | "JUDGED") => {}
            _ => prop_assert!(!passes, "{} in {:?}", old, after),
        }
    }
}

#[test]
fn a_key_that_is_no_servers_name_is_not_shown() {
    for value in [r#""a""#, r#"{"a": 1}"#] {
        let after = format!(r#"{{"mcpServers": {{"tok_ZQX9": {value}}}}}"#);
        let [before, after] = ["{}", &after].map(|text| import([file(".mcp.json", text)]).0);
        let doubts = format!("{:?}", diff(&before, &after).doubts);
        assert!(doubts.contains("mcpServers.…") && !doubts.contains("ZQX9"), "{doubts}");
    }
}
