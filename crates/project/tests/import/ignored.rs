//! Files that Claude Code ignores, their repair, and settings that do nothing.

use crate::{
    ASK, DENY, SETTINGS, add, edited, exported, file, import, nth, read, rename, said, set,
};
use rulescope_core::scenario::{Layer, TextList};
use rulescope_project::{DocumentId, File, Request};

#[test]
fn a_repair_changes_only_the_fault() {
    for (broken, cause, repaired) in [
        (
            "{\r\n  // a\r\n  \"permissions\": {} /* b */\r\n}",
            "Line 2: JSON has no comments.",
            "{\r\n  \"permissions\": {}\r\n}",
        ),
        (
            "{\"permissions\": {\n\"deny\": [\"a\",],\n}}",
            "Line 2: A comma stands",
            "{\"permissions\": {\n\"deny\": [\"a\"]\n}}",
        ),
        (
            "{\"env\": {}\n\"model\": \"a\"}",
            "Line 1: A comma is missing.",
            "{\"env\": {},\n\"model\": \"a\"}",
        ),
        (
            "{permissions: {'deny': [“a”]}}",
            "straight double quotes",
            r#"{"permissions": {"deny": ["a"]}}"#,
        ),
        (
            r#"{"permissions": {"deny": ["Read(C:\Users)"]}"#,
            "not a valid JSON",
            r#"{"permissions": {"deny": ["Read(C:\\Users)"]}}"#,
        ),
        (
            r#"{"permissions": {"deny": "a", "ask": null}}"#,
            "`permissions.deny` is not valid",
            r#"{"permissions": {"deny": ["a"], "ask": []}}"#,
        ),
        (
            r#"{"permissions": {"defaultMode": "Plan"}}"#,
            "`permissions.defaultMode` is not valid",
            r#"{"permissions": {"defaultMode": "plan"}}"#,
        ),
        (r#""permissions": {}"#, "not a valid JSON", r#"{"permissions": {}}"#),
    ] {
        let (project, scenario) = import([file(SETTINGS, broken)]);
        let findings = project.findings(Vec::new());
        assert!(
            scenario.is_ignored(Layer::Project) && said([&findings[0].message]).contains(cause),
            "{broken}: {findings:?}"
        );
        let (project, scenario) = read(&project, Request::Repair(DocumentId(0)));
        assert!(
            scenario.ignored_files.is_empty() && project.findings(Vec::new()).is_empty(),
            "{broken}"
        );
        assert_eq!(&*project.export().files[0].file.text, repaired);
    }
}

#[test]
fn an_ignored_file_is_reported_once_with_what_a_repair_brings_back() {
    let (project, scenario) = import([file(
        SETTINGS,
        "{\"permissions\": {\"defaultMode\": \"plan\",\n\"deny\": [\"a\"],}}",
    )]);
    let of_scenario =
        rulescope_analysis::findings::find(&rulescope_core::Evaluation::new(&scenario));
    let mut findings = project.findings(of_scenario);
    findings.retain(|it| it.code.as_str() == "settings-file-ignored");
    assert_eq!((findings.len(), scenario.mode.as_str()), (1, "default"));
    assert_eq!(
        said(&findings[0].remedy),
        "A repair brings back its rules (deny: 1, ask: 0, allow: 0), hooks (0) and the mode `plan`."
    );
    let location = project.locate(&findings[0].at).unwrap();
    assert_eq!((location.line, location.column), (2, 14));
}

#[test]
fn a_fault_without_one_reading_has_no_repair() {
    let (project, scenario) = import([file(
        SETTINGS,
        r#"{"env": {"A": "say "hi" now"}, "permissions": {"deny": ["a"]}}"#,
    )]);
    assert_eq!(
        (
            nth(&project, 0).repair(),
            scenario.rules.project.deny.len(),
            scenario.ignored_files.len()
        ),
        (None, 1, 1)
    );
}

#[test]
fn an_ignored_file_does_not_silence_another_of_its_layer() {
    let (project, scenario) = import([
        file(SETTINGS, r#"{"permissions": {"allow": ["a",]}}"#),
        File::pasted(r#"{"deny": ["b"]}"#),
    ]);
    assert_eq!(crate::brief(&scenario), serde_json::json!({"rules": {"project": {"deny": ["b"]}}}));
    assert_eq!(project.findings(Vec::new()).len(), 1);
}

#[test]
fn misplaced_settings_are_underlined() {
    for (path, text, key) in [
        (SETTINGS, r#"{"allowedTools": ["a"]}"#, "\"allowedTools\""),
        (SETTINGS, r#"{"permissions": {"disallowedTools": ["a"]}}"#, "\"disallowedTools\""),
        (SETTINGS, r#"{"permissions": {"denny": ["a"]}}"#, "\"denny\""),
        (SETTINGS, r#"{"mcpServers": {"a": {}}}"#, "\"mcpServers\""),
        (
            ".mcp.json",
            r#"{"mcpServers": {"a": {"command": "x", "autoApprove": ["b"], "tools": []}}}"#,
            "\"autoApprove\"",
        ),
        ("agents/r.md", "---\nname: r\ndescription: é\nallowedTools: [a]\n---\n", "allowedTools"),
    ] {
        let (project, _) = import([file(path, text)]);
        let [finding] = &project.findings(Vec::new())[..] else { unreachable!("{text}") };
        let location = project.locate(&finding.at).unwrap();
        assert_eq!((finding.code.as_str(), location.span.slice(text)), ("setting-misplaced", key));
    }
}

#[test]
fn servers_of_a_broken_file_do_not_load_unless_another_file_has_them() {
    let broken = File::pasted(r#"{"mcpServers": {"a": {"command": "x"},}}"#);
    assert_eq!(import([broken.clone()]).1.disabled_project_servers, ["a"]);
    let (_, scenario) = import([broken, File::pasted(r#"{"a": {"command": "x"}}"#)]);
    assert_eq!((scenario.servers.len(), scenario.disabled_project_servers.len()), (1, 0));
}

#[test]
fn a_repair_keeps_the_edits_that_were_made_before_it() {
    let (project, _) = import([file(SETTINGS, r#"{"permissions": {"deny": ["a",]}}"#)]);
    let edits = [set(DENY, 0, "mcp__db"), add(ASK, "Edit")];
    let repaired = |edits| exported(&edited(&project, edits).read(Request::Repair(DocumentId(0))));
    assert_eq!(repaired(&edits[..1])[0].1, r#"{"permissions": {"deny": ["mcp__db"]}}"#);
    assert_eq!(repaired(&edits)[0].1, r#"{"permissions": {"deny": ["mcp__db"], "ask": ["Edit"]}}"#);
}

#[test]
fn a_server_is_denied_only_once_the_file_is_repaired() {
    let (mut project, _) = import([file(SETTINGS, r#"{"permissions": {"deny": "a"}}"#)]);
    let edits = [add(TextList::DeniedServers, "db")];
    let refusal = project.edit(&edits).unwrap_err();
    assert!(said([&refusal]).starts_with("Claude Code ignores `app/.claude/settings.json`"));
    let repaired = project.read(Request::Repair(DocumentId(0)));
    assert_eq!(edited(&repaired, &edits).scenario().denied_servers, ["db"]);
}

#[test]
fn a_server_is_blocked_once_it_has_a_name_that_no_entry_can_allow() {
    let (project, _) = import([
        file(SETTINGS, r#"{"allowedMcpServers": [{"serverName": "db"}]}"#),
        file("app/.mcp.json", r#"{"mcpServers": {"db": {"command": "x"}}}"#),
    ]);
    let project = edited(&project, &[rename(0, "d.b")]);
    let (_, again) = import(project.export().files.into_iter().map(|it| it.file));
    assert_eq!(project.scenario().denied_servers, ["d.b"]);
    assert_eq!(**project.scenario(), again);
}
