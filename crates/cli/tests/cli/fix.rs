use crate::sandbox::Sandbox;
use serde_json::json;

const SETTINGS: &str = "project/.claude/settings.json";

#[test]
fn only_write_changes_a_file_and_only_the_mistake() {
    let sandbox = Sandbox::with_a_mistake();
    let before = sandbox.read(SETTINGS);
    sandbox.run(&["fix"]).shows(0, "mcp__git_hub__drop");
    assert_eq!(sandbox.read(SETTINGS), before);
    sandbox.run(&["fix", "--write"]).shows(0, "Applied 1 fix");
    assert_eq!(sandbox.read(SETTINGS), before.replace("git.hub", "git_hub"));
    sandbox.run(&["check"]).shows(0, "No findings");
}

#[test]
fn what_gives_more_access_needs_unsafe() {
    let dead_allow = json!({"permissions": {"allow": ["mcp__git.hub__get"]}}).to_string();
    let ignored = r#"{"permissions": {"allow": ["mcp__git_hub__get",]}}"#.to_owned();
    for settings in [dead_allow, ignored] {
        let sandbox = Sandbox::with_a_mistake();
        sandbox.write(SETTINGS, &settings);
        sandbox.run(&["fix", "--write"]).shows(0, "--unsafe");
        assert_eq!(sandbox.read(SETTINGS), settings);
        sandbox.run(&["fix", "--write", "--unsafe"]).shows(0, "Applied");
        let verdicts = sandbox.run(&["check", "--format", "json"]).verdicts();
        assert_eq!(verdicts, ["mcp__git_hub__get allow"]);
    }
}

#[test]
fn a_repair_in_masked_text_shows_its_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, "{\n  \"env\": {\n    \"DIR\": \"C:\\SECRET\"\n  }\n}\n");
    let diff = r#"--- .claude/settings.json
+++ .claude/settings.json
@@ -1,5 +1,5 @@
 {
   "env": {
-    "…"
+    "…"
\ The change at line 3 is in masked text
   }
 }
"#;
    sandbox.run(&["fix", "--unsafe"]).shows(0, diff);
    sandbox.run(&["fix", "--unsafe", "--reveal"]).shows(0, diff);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::with_a_mistake();
    let real = sandbox.path("home/dotfile.json");
    fs::rename(sandbox.path(SETTINGS), &real).unwrap();
    symlink(&real, sandbox.path(SETTINGS)).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
    sandbox.run(&["fix", "--write"]).shows(2, "read-only");

    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    sandbox.run(&["fix", "--write"]).shows(0, "Applied");
    assert!(sandbox.path(SETTINGS).is_symlink());
    assert!(sandbox.read("home/dotfile.json").contains("mcp__git_hub__drop"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_safe_fix_denies_the_tool_that_was_meant() {
    let sandbox = Sandbox::new();
    let servers = json!([{"name": "forge", "tools": ["get_issue", "delete_repo"]}]);
    let rules = json!({"user": {"allow": ["mcp__forge"], "deny": ["mpc__forge__delete_repo"]}});
    sandbox.write("project/s.json", json!({"servers": servers, "rules": rules}));
    sandbox.run(&["fix", "s.json", "--write"]).shows(0, "Applied 1 fix");
    let verdicts = sandbox.run(&["check", "s.json", "--format", "json"]).verdicts();
    assert_eq!(verdicts, ["mcp__forge__delete_repo deny", "mcp__forge__get_issue allow"]);
}

#[test]
fn a_second_run_changes_nothing() {
    let sandbox = Sandbox::new();
    let scenario = json!({
        "servers": [{"name": "a", "tools": ["x", "xy"]}],
        "hooks": [{"matcher": "x", "decision": "allow"}],
        "rules": {"user": {"deny": ["mcp__a___x"]}},
    });
    sandbox.write("project/s.json", scenario);
    sandbox.run(&["fix", "s.json", "--write"]).shows(0, "Applied");
    let once = sandbox.read("project/s.json");
    assert_eq!(sandbox.run(&["fix", "s.json", "--write"]).code, 0);
    assert_eq!(sandbox.read("project/s.json"), once);
}

#[test]
fn a_file_keeps_its_encoding_or_is_left_alone_with_the_cause() {
    let text = r#"{"model": "café", "permissions": {"deny": ["mcp__git.hub"]}}"#;
    let fixed = text.replace("git.hub", "git_hub");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let marked = |text: &str| utf16(&format!("\u{feff}{text}"));
    let latin1 = Vec::from_iter(text.chars().map(|it| u8::try_from(it).unwrap()));
    let cut_short = [marked(text), vec![b'\n']].concat();
    let cases = [
        (marked(text), Some(marked(&fixed)), 0, "Applied 1 fix"),
        (utf16(text), None, 0, "not saved as UTF-8"),
        (latin1, None, 2, "not saved as UTF-8"),
        (cut_short, None, 2, "not saved as UTF-8"),
    ];
    for (before, after, code, said) in cases {
        let sandbox = Sandbox::with_a_mistake();
        std::fs::write(sandbox.path(SETTINGS), &before).unwrap();
        sandbox.run(&["fix", "--write"]).shows(code, said);
        assert_eq!(std::fs::read(sandbox.path(SETTINGS)).unwrap(), after.unwrap_or(before));
    }
}
