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
