//! What the files say about calls of built-in tools.

use rulescope_core::scenario::{Folders, Layer};
use rulescope_project::{File, Project, Request};
use serde_json::{Value, json};

fn file(path: &str, value: &Value) -> File {
    File::from_bytes(path, value.to_string().as_bytes())
}

fn read(files: Vec<File>) -> Project {
    Project::default().read(Request::Add(files))
}

fn entry(key: &str, is_trusted: bool) -> File {
    file(".claude.json", &json!({"projects": {key: {"hasTrustDialogAccepted": is_trusted}}}))
}

#[test]
fn directories_add_up_and_a_projects_need_trust() {
    let settings = |layer: Layer| {
        let value = json!({"permissions": {"additionalDirectories": [layer.as_str()]}});
        file(&format!("{}/settings.json", layer.as_str()), &value).in_layer(layer)
    };
    let directories = |is_trusted| {
        let mut files = [Layer::User, Layer::Project, Layer::Local].map(settings).to_vec();
        files.extend([File::pasted("claude --add-dir a b"), entry("/app", is_trusted)]);
        read(files).scenario().additional_directories.join(" ")
    };
    assert_eq!(directories(true), "user project local a b");
    assert_eq!(directories(false), "user local a b");
    let app = File::pasted("{allowedTools: [], additionalDirectories: ['/srv']}");
    assert_eq!(read(vec![app]).scenario().additional_directories, ["/srv"]);
}

#[test]
fn the_sandbox_counts_only_where_it_may_approve() {
    let approves = |user: Value, project: Value| {
        let user = file("~/.claude/settings.json", &json!({"sandbox": user}));
        let project = file(".claude/settings.json", &json!({"sandbox": project}));
        read(vec![user, project]).scenario().sandbox
    };
    assert!(!approves(json!({"enabled": true}), json!({})));
    assert!(!approves(json!({}), json!({"autoAllowBashIfSandboxed": true})));
    assert!(approves(json!({"enabled": true}), json!({"autoAllowBashIfSandboxed": true})));
    let app = File::pasted("{allowedTools: [], sandbox: settings()}");
    assert!(read(vec![app]).scenario().sandbox);
}

#[test]
fn the_folders_come_from_the_projects_entry() {
    for (key, home, project) in [
        ("/Users/ann/code/app", "/Users/ann", "/Users/ann/code/app"),
        (r"C:\Users\ann\app", "/c/Users/ann", "/c/Users/ann/app"),
        ("/srv/app", "/home/me", "/srv/app"),
    ] {
        let expected = Folders { home: home.into(), project: project.into() };
        assert_eq!(read(vec![entry(key, true)]).scenario().folders, expected);
    }
}

#[test]
fn real_folders_hold_for_files_and_not_for_a_scenario() {
    let on_disk = |folder: &str, file: File| {
        let mut project = Project::default();
        project.set_on_disk("/home/ann", folder);
        project.read(Request::Add(vec![file]))
    };
    let nested = || file("app/web/.claude/settings.json", &json!({})).found_in("app");
    let (one, other) = (on_disk("/one", nested()), on_disk("/other", nested()));
    assert_eq!(one.scenario().folders.project, "/one/web");
    assert_eq!(one.in_folders_of(&other).scenario(), other.scenario());
    let scenario = on_disk("/one", file("case.json", &json!({"servers": []})));
    assert_eq!(scenario.scenario().folders, Folders::default());
}

#[test]
fn settings_that_are_not_modelled_leave_their_tools_unsure() {
    let plan = json!({"defaultMode": "plan"});
    for (settings, tools) in [
        (json!({"permissions": {"blockWritesOutsideWorkingDirectories": false}}), ""),
        (
            json!({"permissions": {"blockWritesOutsideWorkingDirectories": true}}),
            "Edit Write NotebookEdit",
        ),
        (json!({"permissions": plan}), "Bash WebFetch WebSearch Skill"),
        (json!({"permissions": plan, "useAutoModeDuringPlan": false}), ""),
        (json!({"autoMode": {"classifyAllShell": true}}), ""),
    ] {
        let project = read(vec![file("~/.claude/settings.json", &settings)]);
        assert_eq!(project.scenario().unmodelled_tools.join(" "), tools, "{settings}");
    }
}
