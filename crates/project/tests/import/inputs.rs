//! Each kind of input, as people really paste it.

use crate::{brief, file, import, names, nth, paste, read, said, sample};
use rulescope_core::scenario::{Layer, Scenario};
use rulescope_project::{File, Kind, Project, Request, installed_plugins};
use serde_json::{Value, json};

pub fn table() -> Vec<(&'static str, Value)> {
    let server = json!({"servers": [{"name": "天気", "source": "project"}]});
    let deny = json!({"rules": {"project": {"deny": ["mcp__a"]}}});
    let agent =
        json!({"subagents": [{"name": "r", "tools": ["Read", "Bash(git log *)", "mcp__a"]}]});
    vec![
        (r#"{"mcpServers": {"天気": {"command": "x"}}}"#, server.clone()),
        (r#"{"天気": {"type": "http", "url": "x"}, "k": {"type": "sdk"}}"#, server.clone()),
        (r#""天気": {"command": "x"},"#, server),
        ("{\n  \"permissions\": {\n    \"deny\": [\"mcp__a\"]\n  }\n}\n", deny.clone()),
        (r#""permissions": {"deny": ["mcp__\u0061"]},"#, deny.clone()),
        (r#""deny": ["mcp__a"]"#, deny),
        (
            "---\nname: r\ndescription: d\ntools: Read, Bash(git log *), mcp__a\n---\n",
            agent.clone(),
        ),
        (
            "---\nname: r\ndescription: Use it when: asked\ntools:\n  - Read\n  - Bash(git log *)\n  - 'mcp__a'\n---\n",
            agent.clone(),
        ),
        (
            "---\ndescription: 説明\nname: r\ntools: [Read, \"Bash(git log *)\",\n  mcp__a]\n---\n",
            agent,
        ),
        (
            "$ claude -p \"don't\" --allowedTools 'Bash(git *)' Read \\\n  --disallowed-tools=mcp__a,mcp__b --permission-mode plan | jq .",
            json!({"rules": {"cli": {"allow": ["Bash(git *)", "Read"], "deny": ["mcp__a,mcp__b"]}}, "mode": "plan"}),
        ),
        (
            "claude `\n --mcp-config '{\"mcpServers\":{\"a\":{\"command\":\"x\"}}}' --tools \"Read,Edit\" --dangerously-skip-permissions",
            json!({"servers": [{"name": "a", "source": "cli"}], "builtinTools": ["Read", "Edit"], "mode": "bypassPermissions"}),
        ),
        ("--allowedTools “mcp__a, Read”", json!({"rules": {"cli": {"allow": ["mcp__a, Read"]}}})),
        (
            "claude mcp add -e A=1 B=2 -s user a -- run -s project\nclaude mcp add --transport http b https://x -H 'K: v'\nclaude mcp add-json c '{\"command\":\"x\"}' --scope=project",
            json!({"servers": [{"name": "a"}, {"name": "b", "source": "local"}, {"name": "c", "source": "project"}]}),
        ),
        (
            "# レビュー\njobs:\n  a:\n    steps:\n      - with:\n          claude_args: |\n            --model ${{ vars.M }}\n            # --allowedTools mcp__no\n            --allowedTools \"mcp__a,Bash(gh pr:*)\"\n",
            json!({"rules": {"cli": {"allow": ["mcp__a,Bash(gh pr:*)"]}}}),
        ),
        (
            r#"{"allowedTools": ["mcp__a"], "tools": [], "toolAliases": {"Bash": "mcp__a__sh"}, "env": {"CLAUDE_AGENT_SDK_MCP_NO_PREFIX": "1"}, "permissionMode": "dontAsk"}"#,
            json!({"rules": {"cli": {"allow": ["mcp__a"]}}, "toolAliases": {"Bash": "mcp__a__sh"}, "noPrefix": true, "mode": "dontAsk"}),
        ),
        (
            "import { query } from 'sdk';\nfor await (const m of query({ prompt: `Hi ${who}`, options: {\n  // comment\n  mcpServers: { weather, db: { command: 'x', env: { K: process.env.K } } },\n  allowedTools: ['mcp__db', ...more, `mcp__${x}`] as const,\n  disallowedTools: [\"a\"].concat(b),\n  canUseTool: async (a, b) => { return { c, d }; },\n  permissionMode: 'plan',\n} })) {}",
            json!({"servers": [{"name": "weather", "source": "sdk"}, {"name": "db", "source": "cli"}], "rules": {"cli": {"allow": ["mcp__db"]}}, "mode": "plan"}),
        ),
        (
            "mcp__a__x\nRead\n- `mcp__a__y`\n",
            json!({"servers": [{"name": "a", "toolsFrom": "partial", "tools": ["x", "y"]}]}),
        ),
        (
            r#"["mcp__a__x"]"#,
            json!({"servers": [{"name": "a", "tools": ["x"], "toolsFrom": "partial"}]}),
        ),
        (
            r#"{"servers": [{"name": "a"}], "mode": "plan", "runAs": "r", "subagents": [{"name": "r"}]}"#,
            json!({"servers": [{"name": "a"}], "mode": "plan", "runAs": "r", "subagents": [{"name": "r"}]}),
        ),
    ]
}

#[test]
fn each_input_gives_the_same_however_it_is_saved() {
    for (text, expected) in table() {
        let fenced = format!("Try this:\n\n```text\n{text}\n```\n");
        for form in [
            text.to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("\n  {text}\n\n"),
            fenced,
        ] {
            let (project, scenario) = paste(&form);
            assert_eq!(brief(&scenario), expected, "{form}\n{}", said(nth(&project, 0).error()));
        }
    }
}

#[test]
fn code_in_options_is_named() {
    let (project, _) =
        paste("{ ...shared, allowedTools: ['a', ...more], permissionMode: mode, model: pick() }");
    assert_eq!(
        said(nth(&project, 0).notices()),
        "Code is not run, so these may hold more than was taken: `...`, `allowedTools` and `permissionMode`."
    );
}

#[test]
fn flags_survive_quoting() {
    let words = ["--allowedTools", "Bash(echo 'a' \"$b\")", "mcp__天気"].map(str::to_owned);
    assert_eq!(import([File::flags(&words)]).1.rules.cli.allow, words[1..]);
}

#[test]
fn a_run_leaves_out_what_it_does_not_read() {
    let files = [
        file("p/.mcp.json", r#"{"mcpServers": {"a": {"command": "x"}}}"#),
        file("p/.claude/settings.json", r#"{"permissions": {"deny": ["x"]}}"#),
    ];
    let with = |flags: &str| brief(&import(files.iter().cloned().chain([File::pasted(flags)])).1);
    assert_eq!(with("claude --strict-mcp-config"), json!({"rules": {"project": {"deny": ["x"]}}}));
    assert_eq!(with("claude --setting-sources user"), json!({}));
}

#[test]
fn the_user_config_asks_which_project() {
    let text = r#"{"mcpServers": {"u": {"command": "x"}}, "projects": {
        "/w": {"hasTrustDialogAccepted": true}, "/w/a": {"mcpServers": {"a": {"command": "x"}}},
        "C:\\b": {"hasTrustDialogAccepted": false, "mcpServers": {"b": {"command": "x"}}}}}"#;
    let (project, scenario) = import([file(".claude.json", text)]);
    assert_eq!((names(&scenario), &project.questions()[0].chosen), (vec!["u".to_owned()], &None));
    let answer = Request::Answer { key: project.questions()[0].key.clone(), value: "/w/a".into() };
    assert_eq!(
        brief(&read(&project, answer).1),
        json!({"servers": [{"name": "u"}, {"name": "a", "source": "local"}], "trusted": false,
            "folders": {"home": "/home/me", "project": "/w/a"}})
    );
    let (_, scenario) = read(&Project::at("C:/b/"), Request::Add(vec![File::pasted(text)]));
    assert_eq!((names(&scenario), scenario.trusted), (vec!["u".into(), "b".into()], false));
    assert_eq!(paste(&sample("mcp-add/claude.json")).1.servers.len(), 4);
}

#[test]
fn a_layer_is_told_by_the_path_or_guessed() {
    for (path, layer, is_guessed) in [
        ("/home/me/.claude/settings.json", Layer::User, false),
        ("C:\\Users\\me\\.claude\\settings.json", Layer::User, false),
        ("/home/me/app/.claude/settings.json", Layer::Project, false),
        ("settings.local.json", Layer::Local, false),
        ("/etc/claude-code/managed-settings.d/10.json", Layer::Managed, false),
        ("settings.json", Layer::Project, true),
        ("dotfiles/claude/settings.json", Layer::User, true),
    ] {
        let (project, _) = import([file(path, "{}")]);
        let imported = nth(&project, 0);
        assert_eq!(
            (imported.kind(), imported.layer(), imported.is_layer_guessed()),
            (Kind::Settings, Some(layer), is_guessed),
            "{path}"
        );
    }
}

#[test]
fn installed_plugins_are_listed() {
    let installed = installed_plugins(&sample("plugin-install/installed_plugins.json"), "/app");
    assert_eq!(
        installed,
        [("kit@market".into(), "/home/user/.claude/plugins/cache/market/kit/1.0.0".into())]
    );
}

#[test]
fn a_projects_own_install_comes_before_the_users() {
    let text = r#"{"plugins": {"kit@m": [{"projectPath": "/a", "installPath": "a"},
        {"installPath": "user"}, {"projectPath": "/b", "installPath": "b"}]}}"#;
    let found = ["/b", "/c"].map(|project| installed_plugins(text, project).remove(0).1);
    assert_eq!(found, ["b", "user"]);
}

#[test]
fn what_is_not_recognised_says_why() {
    for (text, error) in [
        ("Hello there, world", "not recognised"),
        ("", "is empty"),
        ("{\n\"a\" 1}", "line 2"),
        ("claude --allowedTools 'a", "quote on line 1"),
        ("claude --permission-mode yolo", "needs a mode"),
        (r#"{"servers": [], "rules": {"user": {"denny": []}}}"#, "nearest known key is `deny`"),
        (&sample("context-terminal.txt"), "/context all"),
    ] {
        let found = said(nth(&paste(text).0, 0).error());
        assert!(found.contains(error), "{text}: {found}");
    }
}

#[test]
fn a_scenario_file_comes_through_unchanged() {
    for line in sample("../recordings/random.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let scenario = Scenario::from_value(&case["scenario"]).unwrap();
        assert_eq!(import([file("saved.json", &scenario.to_json())]).1, scenario);
    }
}

#[test]
fn rules_in_a_flag_are_counted_one_by_one() {
    assert_eq!(said(&nth(&paste("claude --allowedTools 'a,b Bash(c d)'").0, 0).taken()), "3 rules");
}
