//! A `rulescope.json` that is found in the project.

use super::*;
use rulescope_analysis::compare::Opens;
use rulescope_analysis::findings::Review;
use rulescope_core::scenario::{Accepted, Place, Setting};
use rulescope_project::diff;

const SERVERS: &str = r#"{"mcpServers": {"db": {"command": "db"}, "web": {"command": "web"}}}"#;

fn files(permissions: &str, own: &str) -> Vec<File> {
    let settings = format!(r#"{{"permissions": {permissions}}}"#);
    let files =
        [(".mcp.json", SERVERS), (".claude/settings.json", &settings), ("rulescope.json", own)];
    folder("app", &files)
}

#[test]
fn it_cannot_configure_anything() {
    let own = r#"{"rules": {"project": {"deny": ["Bash"]}}, "mode": "plan", "trusted": false,
        "version": "2.1.240", "sandbox": true, "folders": {"project": "/"}, "deniedServers": ["db"],
        "hooks": [{"matcher": "*", "decision": "deny"}],
        "servers": [{"name": "db", "approved": false}, {"name": "ghost", "tools": ["a"]}]}"#;
    let (project, scenario) = import(files("{}", own));
    assert_eq!(scenario, import(files("{}", "")).1);
    assert_eq!(project.findings(Vec::new()).len(), 8);
    assert!(said(project.notices()).contains("`ghost`, which no file"));
}

#[test]
fn named_as_well_it_is_a_whole_scenario() {
    let own = r#"{"mode": "plan", "calls": [{"name": "Bash"}]}"#;
    let named = file("app/rulescope.json", own);
    let (_, scenario) = import(files("{}", own).into_iter().chain([named]));
    assert_eq!((scenario.mode.as_str(), scenario.calls.len()), ("plan", 1));
}

#[test]
fn it_has_no_say_in_the_set_up() {
    let calls = |name: &str| json!({"calls": [{"name": name}]}).to_string();
    let (project, scenario) = import(folder(
        "app",
        &[
            ("rulescope.json", &calls("Read")),
            ("a/.mcp.json", SERVERS),
            ("b/.mcp.json", "{}"),
            ("b/rulescope.json", &calls("Edit")),
        ],
    ));
    assert_eq!((names(&scenario).len(), &*scenario.calls[0].name), (2, "Read"));
    let (_, other) = read(&project, Request::Choose("app/b".into()));
    assert_eq!(json!(other.calls), json!([{"name": "Edit"}]));
}

#[test]
fn tools_come_straight_from_a_servers_answer_and_outlast_an_edit() {
    let own = r#"{"servers": [{"name": "web", "tools": ["fetch"]},
        {"name": "db", "tools": {"jsonrpc": "2.0", "id": 1, "result": {"tools": [
            {"name": "drop", "description": "Drops it", "inputSchema": {"type": "object"}}]}}}]}"#;
    let (project, scenario) = import(files("{}", own));
    assert_eq!(
        json!(scenario.servers),
        json!([{"name": "db", "source": "project", "tools": [{"name": "drop", "annotations": {}}]},
            {"name": "web", "source": "project", "tools": ["fetch"]}])
    );
    let accepted = vec![Accepted { code: "rule-redundant".into(), rule: None }];
    let (path, text) =
        exported(&edited(&project, &[Edit::Set(Setting::Accepted(accepted))])).remove(0);
    assert!(path == "rulescope.json" && text.starts_with(own.trim_end_matches('}')), "{text}");
    assert_eq!(import(files("{}", &text)).1.accepted.len(), 1);
}

#[test]
fn a_list_of_tools_hides_no_gain() {
    let prompts = r#"[{"name": "drop", "_meta": {"anthropic/requiresUserInteraction": true}}]"#;
    for tools in ["[]", prompts] {
        let own = format!(r#"{{"servers": [{{"name": "db", "tools": {tools}}}]}}"#);
        let [before, after] =
            ["{}", r#"{"allow": ["mcp__db"]}"#].map(|it| import(files(it, &own)).0);
        assert_ne!(diff(&before, &after).opens(), Opens::Nothing, "{tools}");
    }
}

#[test]
fn a_saved_call_has_a_line_and_holds_in_any_checkout() {
    let own = "{\"calls\": [\n{\"name\": \"Read\", \"input\": {\"file_path\": \"/home/me/project/.env\"}}]}";
    let (project, scenario) = import(files("{}", own));
    assert_eq!(scenario.calls[0].text(), Some("./.env"));
    assert_eq!(project.locate(&Place::Call(0)).map(|it| it.line), Some(2));
}

#[test]
fn an_accepted_finding_about_a_file_is_counted() {
    let own = r#"{"accepted": [{"code": "setting-misplaced"}]}"#;
    let (project, _) = import(files(r#"{"alow": ["Read"]}"#, own));
    let review = project.review(Review { findings: Vec::new(), accepted: 1 });
    assert_eq!((review.findings.len(), review.accepted), (0, 2));
    assert!(project.locate(&Place::Accepted(0)).is_some());
}

#[test]
fn it_keeps_its_tools_and_its_edits_while_their_server_is_away() {
    let own = r#"{"servers": [{"name": "db", "tools": ["drop"]}]}"#;
    let nested = folder("app", &[("b/.mcp.json", r#"{"mcpServers": {"b": {"command": "b"}}}"#)]);
    let (project, _) = import(files("{}", own).into_iter().chain(nested));
    let accepted = vec![Accepted { code: "rule-redundant".into(), rule: None }];
    let project = edited(&project, &[Edit::Set(Setting::Accepted(accepted))]);
    for request in [Request::Remove(nth(&project, 0).id), Request::Choose("app/b".into())] {
        assert_eq!(exported(&project.read(request)), exported(&project));
    }
}
