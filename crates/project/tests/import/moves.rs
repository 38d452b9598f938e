//! The fix for a misplaced setting.

use super::*;
use rulescope_analysis::fixes::Safety;
use rulescope_project::fix;

fn settings(text: &str) -> Project {
    import(folder("app", &[(".claude/settings.json", text)])).0
}

/// The text after the fix for the first finding.
fn moved(project: &Project) -> Option<(Safety, String)> {
    let fix = project.text_fix(&project.findings(Vec::new())[0].at)?;
    Some((fix.safety, exported(&project.read(fix.request)).remove(0).1))
}

#[test]
fn a_move_is_safe_only_if_it_grants_nothing() {
    let hook = r#"[{"hooks":[{"type":"command","command":"x"}]}]"#;
    for (before, safety, after) in [
        (r#"{"deny": ["mcp__a"]}"#, Safety::Safe, json!({"permissions": {"deny": ["mcp__a"]}})),
        (
            r#"{"disallowedTools": ["mcp__a", "mcp__b"], "permissions": {"deny": ["mcp__b"]}}"#,
            Safety::Safe,
            json!({"permissions": {"deny": ["mcp__b", "mcp__a"]}}),
        ),
        (
            r#"{"permissions": {"deny": ["mcp__a"]}, "permissions": {"deny": [], "ask": ["mcp__b"]}}"#,
            Safety::Safe,
            json!({"permissions": {"deny": ["mcp__a"], "ask": ["mcp__b"]}}),
        ),
        (r#"{"allow": ["mcp__a"]}"#, Safety::Unsafe, json!({"permissions": {"allow": ["mcp__a"]}})),
        (
            r#"{"additionalDirectories": ["/"]}"#,
            Safety::Unsafe,
            json!({"permissions": {"additionalDirectories": ["/"]}}),
        ),
        (
            &format!(r#"{{"hooks": {{"PostTooluse": {hook}}}}}"#),
            Safety::Unsafe,
            json!({"hooks": {"PostToolUse": serde_json::from_str::<Value>(hook).unwrap()}}),
        ),
    ] {
        let (graded, text) = moved(&settings(before)).unwrap();
        assert_eq!((graded, serde_json::from_str(&text).unwrap()), (safety, after), "{before}");
    }
}

#[test]
fn there_is_no_fix_where_the_key_would_still_not_count() {
    for text in [
        r#"{"defaultMode": "plan", "permissions": {"defaultMode": "default"}}"#,
        r#"{"allowedTools": "Read"}"#,
        r#"{"mcpServers": {"a": {"command": "a"}}}"#,
        r#"{"denyInsteadOfPrompting": true}"#,
    ] {
        assert_eq!(moved(&settings(text)), None, "{text}");
    }
}

#[test]
fn a_move_keeps_the_layout_and_earlier_edits() {
    let project =
        settings("{\r\n\t\"permissions\": {\"deny\": [\"Read\"], \"aks\": [ \"Edit\" ]}\r\n}");
    let (_, text) = moved(&edited(&project, &[set(DENY, 0, "WebFetch")])).unwrap();
    assert_eq!(
        text,
        "{\r\n\t\"permissions\": {\"deny\": [\"WebFetch\"], \"ask\": [ \"Edit\" ]}\r\n}"
    );
}

#[test]
fn fixing_all_moves_what_is_safe() {
    let project = settings(r#"{"allow": ["WebFetch"], "deny": ["Edit"], "ask": ["Bash"]}"#);
    let (safe, all) = (fix(&project, false).unwrap(), fix(&project, true).unwrap());
    assert_eq!((safe.steps.len(), safe.withheld), (2, 1));
    assert_eq!(all.project.findings(Vec::new()), []);
}
