//! A folder is one project.

use crate::{SETTINGS, file, folder, import, names, read, said};
use rulescope_analysis::compare::Opens;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Layer, Mode};
use rulescope_project::{DocumentId, File, NoText, Project, Request};
use rulescope_project::{is_relevant, is_skipped_folder, may_be_app};
use serde_json::json;

fn servers(name: &str) -> String {
    format!(r#"{{"mcpServers": {{"{name}": {{"command": "{name}"}}}}}}"#)
}

#[test]
fn nested_projects_plugins_and_workflows_are_set_ups_of_their_own() {
    for root in [".", "app", "/work/app", "../app"] {
        let (project, scenario) = import(folder(
            root,
            &[
                (".mcp.json", &servers("own")),
                (
                    ".claude/settings.json",
                    r#"{"enabledPlugins": {"on@m": true, "off@m": false, "gone@m": true}}"#,
                ),
                ("nested/.mcp.json", &servers("nested")),
                ("on/.claude-plugin/plugin.json", r#"{"name": "on", "mcpServers": "./more.json"}"#),
                ("on/.mcp.json", &servers("a")),
                ("off/.claude-plugin/plugin.json", r#"{"name": "off"}"#),
                ("off/.mcp.json", &servers("b")),
                ("docs/agents/guide.md", "# Guide"),
                (".github/workflows/ci.yml", "jobs:\n  claude_args: --allowedTools mcp__own\n"),
            ],
        ));
        assert_eq!(
            (names(&scenario), scenario.rules.cli.allow.len()),
            (vec!["own".into(), "plugin:on:a".into()], 0)
        );
        assert!(said(project.notices()).contains("Enabled, but not supplied: `gone@m`."));
        assert!(project.wanted()[0].ends_with("on/more.json") && project.documents().count() == 8);

        let choose = |end: &str| {
            read(
                &project,
                Request::Choose(
                    project.set_ups().iter().find(|it| it.id.ends_with(end)).unwrap().id.clone(),
                ),
            )
            .1
        };
        assert_eq!(names(&choose("nested")), ["own", "nested"]);
        assert_eq!(names(&choose("off")), ["plugin:off:b"]);
        assert_eq!(
            (names(&choose("ci.yml")).len(), choose("ci.yml").rules.cli.allow.len()),
            (2, 1)
        );
        let (project, scenario) =
            read(&project, Request::Add(folder(root, &[("on/more.json", &servers("c"))])));
        assert_eq!((names(&scenario).len(), project.wanted().len()), (3, 0));
    }
}

#[test]
fn a_folder_that_is_a_plugin_is_read_as_one() {
    let (_, scenario) = import(folder(
        "kit",
        &[
            (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
            (".mcp.json", &servers("a")),
            ("agents/r.md", "---\nname: r\n---\n"),
        ],
    ));
    assert_eq!(
        (names(&scenario), scenario.subagents.raw[0].name.as_str()),
        (vec!["plugin:kit:a".into()], "kit:r")
    );
}

#[test]
fn an_installed_plugin_counts_only_if_it_is_enabled() {
    let plugin = file("cache/kit/1/.mcp.json", &servers("a")).installed("kit@m", "cache/kit/1");
    let enabling = |id: &str| File::pasted(&format!(r#"{{"enabledPlugins": {{"{id}": true}}}}"#));
    assert_eq!(names(&import([plugin.clone(), enabling("kit@m")]).1), ["plugin:kit:a"]);
    assert!(names(&import([plugin, enabling("kit@other")]).1).is_empty());
}

#[test]
fn a_second_folder_is_not_mixed_with_the_first() {
    let (project, _) = import(folder("a", &[(".mcp.json", &servers("a"))]));
    let (project, scenario) =
        read(&project, Request::Add(folder("b", &[(".mcp.json", &servers("b"))])));
    assert_eq!((names(&scenario), project.set_ups().len()), (vec!["b".to_owned()], 0));
}

#[test]
fn only_useful_files_are_read() {
    for path in [
        ".mcp.json",
        "a/.claude/settings.local.json",
        "a\\.claude\\agents\\x\\r.md",
        "p/hooks/hooks.json",
        ".github/workflows/a.yml",
    ] {
        assert!(is_relevant(path), "{path}");
    }
    for path in
        ["package.json", ".vscode/settings.json", "README.md", "compose.yml", "grafana/plugin.json"]
    {
        assert!(!is_relevant(path), "{path}");
    }
    assert!(is_skipped_folder("node_modules") && !is_skipped_folder(".claude"));
}

#[test]
fn settings_that_claude_code_would_not_find_are_not_mixed_in() {
    let deny = r#"{"permissions": {"deny": ["a"]}}"#;
    let loose = [
        ("settings.json", deny),
        ("managed-settings.json", deny),
        ("agents/r.md", "---\nname: r\ndescription: d\n---\n"),
    ];
    let (_, alone) = import(folder("my-claude", &loose));
    assert_eq!((alone.rules.count(), alone.subagents.len()), (2, 1));
    let (project, beside) =
        import(folder("my-claude", &[&loose[..], &[(".mcp.json", &servers("a"))]].concat()));
    assert_eq!((beside.rules.count(), beside.subagents.len(), project.set_ups().len()), (0, 0, 2));
}

const GUARDED: &str = r#"{"permissions": {"deny": ["mcp__db__drop"]}}"#;

#[test]
fn a_folder_that_comes_again_loses_the_files_that_it_lost() {
    let found = |path: &str, text: &str| file(path, text).found_in("app");
    let local = found("app/.claude/settings.local.json", GUARDED);
    let own = file("settings.json", GUARDED).in_layer(Layer::User);
    let (project, _) = import([found(SETTINGS, "{}"), local, own]);
    let again = |file| read(&project, Request::Add(vec![file])).1.rules.count();
    assert_eq!(again(found(SETTINGS, "{}")), 1);
    assert_eq!(again(file(SETTINGS, "{}")), 2);
    assert_eq!(again(found("app/.mcp.json", "{}")), 2);
}

#[test]
fn a_new_version_that_lands_beside_the_old_one_is_not_called_harmless() {
    let (project, _) = import([file(SETTINGS, GUARDED).found_in("app")]);
    let opens = |(after, _): &(Project, Scenario)| rulescope_project::diff(&project, after).opens();
    let emptied = r#"{"permissions": {"deny": []}}"#;
    for new in [file("settings.json", emptied), File::pasted(emptied)] {
        let both = read(&project, Request::Add(vec![new]));
        assert_eq!(opens(&both), Opens::Undecided);
        assert_eq!(opens(&read(&both.0, Request::Remove(DocumentId(0)))), Opens::Something);
        let placed = read(&both.0, Request::SetLayer(DocumentId(1), Layer::User));
        assert_eq!(opens(&placed), Opens::Nothing);
    }
}

/// The paths below `app` of the files that are read.
fn in_use(project: &Project) -> Vec<&str> {
    let in_use = project.documents().filter(|it| it.in_use);
    in_use.map(|it| it.name.trim_start_matches("app/")).collect()
}

#[test]
fn skills_and_commands_count_only_where_claude_code_looks_for_them() {
    let read = [
        ".claude/skills/a/SKILL.md",
        ".claude/commands/build/b.md",
        ".claude/commands/agents/c.md",
        ".claude/agents/commands/d.md",
    ];
    let others = ["docs/commands/e.md", "docs/skills/f/SKILL.md", ".claude/skills/a/agents/g.md"];
    let text = "---\nname: a\ndescription: d\n---\n";
    let files: Vec<_> = read.iter().chain(&others).map(|path| (*path, text)).collect();
    let (project, _) = import(folder("app", &files));
    assert_eq!((in_use(&project), project.documents().count()), (read.to_vec(), 4));
    assert!(is_skipped_folder("app/build") && !is_skipped_folder("app/.claude/agents/x/build"));
}

fn repository(path: &str) -> File {
    File::without_text(&format!("{path}/.git"), NoText::Repository { main: None }).found_in("app")
}

#[test]
fn a_nested_project_inherits_from_the_folders_above_it() {
    let agent = |tool: &str| format!("---\nname: r\ndescription: d\ntools: {tool}\n---\n");
    let files = folder(
        "app",
        &[
            ("pkg/.mcp.json", r#"{"mcpServers": {"db": {"command": "near"}}}"#),
            ("pkg/.claude/agents/r.md", &agent("Read")),
            ("pkg/.claude/settings.local.json", r#"{"permissions": {"defaultMode": "plan"}}"#),
            (".mcp.json", r#"{"mcpServers": {"db": {"command": "far"}, "gh": {"command": "gh"}}}"#),
            (".claude/agents/r.md", &agent("Bash")),
            (".claude/settings.json", GUARDED),
            (".claude/settings.local.json", r#"{"permissions": {"defaultMode": "dontAsk"}}"#),
        ],
    );
    let started = |root: &str| {
        let (project, _) = import(files.iter().cloned().chain([repository(root)]));
        read(&project, Request::Choose("app/pkg".into()))
    };
    let (project, scenario) = started("app");
    assert_eq!((names(&scenario), scenario.rules.count()), (vec!["gh".into(), "db".into()], 0));
    assert_eq!(scenario.subagents.raw[0].tools, Some(vec!["Read".to_owned()]));
    assert_eq!(scenario.mode, Mode::DontAsk);
    assert!(said(project.notices()).contains("`.claude/settings.json` when it starts in `pkg`"));

    let (project, scenario) = started("app/pkg");
    assert_eq!((names(&scenario).len(), scenario.mode), (2, Mode::Plan));
    assert!(!said(project.notices()).contains("when it starts"));
}

#[test]
fn a_server_in_both_files_of_a_plugin_is_one_server() {
    for (command, is_told) in [("a", false), ("other", true)] {
        let manifest =
            json!({"name": "kit", "mcpServers": {"a": {"command": command}}}).to_string();
        let files = [(".claude-plugin/plugin.json", &*manifest), (".mcp.json", &servers("a"))];
        let (project, scenario) = import(folder("kit", &files));
        assert_eq!(names(&scenario), ["plugin:kit:a"]);
        assert_eq!(said(project.notices()).contains("The one in `.mcp.json` is not used"), is_told);
    }
}

#[test]
fn each_entry_of_a_marketplace_is_a_set_up() {
    let hooks = |matcher: &str| json!({"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "x"}]}]});
    let marketplace = |argument: &str, version: &str| {
        let server = json!({"db": {"command": "db", "args": [argument]}});
        let entries = json!([
            {"name": "a", "source": "./a", "hooks": hooks("Bash")},
            {"name": "b", "source": "./b", "mcpServers": server, "version": version},
        ]);
        let text = json!({"name": "m", "plugins": entries}).to_string();
        let own = json!({"hooks": hooks("Read")}).to_string();
        import(folder(
            "m",
            &[(".claude-plugin/marketplace.json", &text), ("a/hooks/hooks.json", &own)],
        ))
    };
    let (project, scenario) = marketplace("--read-only", "1");
    let matchers: Vec<_> = scenario.hooks.iter().map(|it| it.matcher.as_deref()).collect();
    assert_eq!(matchers, [Some("Bash")]);
    assert_eq!(names(&read(&project, Request::Choose("m/b".into())).1), ["plugin:b:db"]);
    let opens = |argument, version| {
        rulescope_project::diff(&project, &marketplace(argument, version).0).opens()
    };
    assert_eq!(
        (opens("--read-only", "2"), opens("--write", "1")),
        (Opens::Nothing, Opens::Undecided)
    );
}

#[test]
fn sdk_apps_are_set_ups_that_read_the_project() {
    let app = "import { query } from '@anthropic-ai/claude-agent-sdk';\n\
        query({ prompt, options: { allowedTools: ['mcp__own'] } });";
    let apps = [("a.ts", app), ("src/b.mjs", app), ("other.ts", "const allowedTools = [];")];
    let (project, _) = import(folder("app", &apps));
    assert_eq!(
        (project.only_apps(), project.documents().count()),
        (&["app/a.ts".to_owned(), "app/src/b.mjs".into()][..], 2)
    );

    let own = servers("own");
    let (project, scenario) = import(folder("app", &[&apps[..], &[(".mcp.json", &own)]].concat()));
    assert_eq!((scenario.rules.count(), project.only_apps().len()), (0, 0));
    let (_, scenario) = read(&project, Request::Choose("app/src/b.mjs".into()));
    assert_eq!((scenario.rules.count(), names(&scenario)), (1, vec!["own".into()]));
    assert!(may_be_app("src/agent.py") && !may_be_app("agents/dist/a.js") && !may_be_app("a.d.ts"));
}
