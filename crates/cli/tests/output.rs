//! What `rulescope check` prints, in each format.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test fails by panicking")]

#[allow(dead_code, reason = "the command's other tests use the rest")]
#[path = "cli/sandbox.rs"]
mod sandbox;

use sandbox::{Run, Sandbox};
use serde_json::{Value, json};

const SETTINGS: &str = "{\"permissions\": {\n  \"deny\": [\"Bash(dd if=:*)\"]}}";

/// The lines of a report, each with one space between its words.
fn lines(run: &Run) -> Vec<String> {
    run.out.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[track_caller]
fn has_line(run: &Run, line: &str) {
    assert!(lines(run).iter().any(|it| it == line), "{}{}", run.out, run.err);
}

fn check_scenario(scenario: &Value, more: &[&str]) -> Run {
    Run::of(&mut Sandbox::new().command(&[&["check", "-"], more].concat()), &scenario.to_string())
}

fn tools(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("tool_{number}")).collect()
}

#[test]
fn each_format_names_a_file_as_its_reader_needs() {
    let sandbox = Sandbox::new();
    sandbox.write("project/apps/web/.claude/settings.json", SETTINGS);
    let check = |format| {
        let mut command = sandbox.command(&["check", "web", "--format", format]);
        Run::of(command.current_dir(sandbox.path("project/apps")), "")
    };
    has_line(&check("text"), "Read 1 file in web");
    has_line(&check("text"), "--> .claude/settings.json:2:12");
    check("markdown").shows(1, "`rule-matches-nothing` (`.claude/settings.json:2`): ");
    let concise = check("concise");
    concise.shows(1, "web/.claude/settings.json:2:12: error[rule-matches-nothing] The deny rule");
    assert_eq!(lines(&concise).len(), 2);
    let place = "file=apps/web/.claude/settings.json,line=2,endLine=2,col=12,endColumn=28::";
    check("github").shows(1, &format!("::error title=Rulescope (rule-matches-nothing),{place}"));
    let log = check("sarif").json();
    let location = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "apps/web/.claude/settings.json");
}

#[test]
fn a_file_above_the_project_is_not_taken_for_its_own() {
    let sandbox = Sandbox::with_a_mistake();
    sandbox.write("project/web/.claude/settings.json", SETTINGS);
    sandbox.run(&["check", "--with-project", "web"]).shows(1, "  ../.mcp.json ");
}

#[test]
fn a_set_up_that_is_one_file_keeps_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("project/dotfiles/claude/settings.json", SETTINGS);
    has_line(&sandbox.run(&["check", "dotfiles"]), "--> claude/settings.json:2:12");
}

#[test]
#[cfg(unix)]
fn users_text_forms_no_workflow_command() {
    let sandbox = Sandbox::new();
    let rule = "mcp__a.b\n::stop-commands::x ##[error]%0A";
    let folder = "a,line=9::\n::error::##[error]";
    let settings = json!({"permissions": {"deny": [rule]}, "hooks": {"Stop": [{"hooks": []}]}});
    sandbox.write(&format!("project/{folder}/.claude/settings.json"), settings);
    let run = sandbox.run(&["check", folder, "--format", "github", "--reveal"]);
    run.shows(1, ",file=a%2Cline=9%3A%3A");
    run.shows(1, "%250A");
    for line in run.out.lines() {
        let is_ours = line.split_once(' ').is_some_and(|it| it.1.starts_with("title=Rulescope"));
        assert_eq!(line.trim_start().starts_with("::"), is_ours, "{line}");
        assert!(!line.contains("##["), "{line}");
    }
}

#[test]
fn every_format_says_how_many_findings_are_accepted() {
    let sandbox = Sandbox::new();
    sandbox.write("project/.claude/settings.json", SETTINGS);
    sandbox
        .write("project/rulescope.json", json!({"accepted": [{"code": "rule-matches-nothing"}]}));
    for format in ["text", "concise", "github", "markdown", "sarif"] {
        sandbox.run(&["check", "--format", format]).shows(0, "1 finding is accepted");
    }
    assert_eq!(sandbox.run(&["check", "--format", "json"]).json()["accepted"], 1);
}

#[test]
fn sarif_has_what_github_requires() {
    let sandbox = Sandbox::new();
    let scenario = json!({"servers": [{"name": "a.b"}], "rules": {"user": {"deny": ["mcp__a.b"]}}});
    let args = ["check", "-", "--format", "sarif", "--claude-version", "2.1.240"];
    let mut command = sandbox.command(&[&args[..], &["--allowedTools", "mcp__*"]].concat());
    let log = Run::of(&mut command, &scenario.to_string()).json();
    let results = log["runs"][0]["results"].as_array().unwrap();
    let uris = results.iter().map(|it| &it["locations"][0]["physicalLocation"]["artifactLocation"]);
    assert_eq!(Vec::from_iter(uris.map(|it| &it["uri"])), ["%3Cstdin%3E", "%3Cflags%3E"]);
    for rule in log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap() {
        for key in ["shortDescription", "fullDescription"] {
            assert!((1..=1000).contains(&rule[key]["text"].as_str().unwrap().len()), "{rule}");
        }
    }
}

#[test]
fn like_tools_take_one_line_and_the_others_keep_theirs() {
    let scenario = json!({
        "servers": [{"name": "a", "tools": tools(20)}, {"name": "b"}],
        "rules": {"user": {"allow": ["mcp__a", "mcp__b__get_*"], "deny": ["mcp__a__tool_7"]}},
    });
    let run = check_scenario(&scenario, &[]);
    has_line(&run, "a hidden mcp__a__tool_7 deny 1, user");
    has_line(&run, "runs mcp__a__… (19 tools) allow 1, user: mcp__a");
    has_line(&run, "b runs mcp__b__get_* allow 2, user");
    check_scenario(&scenario, &["--all"]).shows(0, "mcp__a__tool_19");
}

#[test]
fn collisions_show_however_long_the_table_is() {
    for count in [2, 40] {
        let names = ["a.b".to_owned(), "a_b".to_owned()].into_iter().chain(tools(count));
        let servers = names.map(|name| json!({"name": name, "tools": tools(5)}));
        let run = check_scenario(&json!({"servers": Vec::from_iter(servers)}), &[]);
        let colliding = lines(&run).into_iter().filter(|line| line.contains(" collides"));
        assert_eq!(colliding.count(), 10, "{}", run.out);
    }
}

#[test]
fn saved_calls_are_a_policy_test() {
    let sandbox = Sandbox::new();
    let permissions = json!({"allow": ["Bash(npm test *)"], "deny": ["Read(./.env)"]});
    sandbox.write("project/.claude/settings.json", json!({"permissions": permissions}));
    sandbox.write("project/.mcp.json", json!({"mcpServers": {"db": {"command": "db"}}}));
    let calls = json!([
        {"name": "Read", "input": {"file_path": ".env"}, "expect": "deny"},
        {"name": "Bash", "input": {"command": "npm test && git push"}, "expect": "deny"},
    ]);
    sandbox.write("project/rulescope.json", json!({"calls": calls}));
    let run = sandbox.run(&["check"]);
    run.shows(1, "error[expectation-failed]");
    run.shows(1, r#""name":"Bash""#);
    has_line(&run, "refused Read(.env) deny 1, project: Read(./.env) deny");
    has_line(&run, "asks Bash(npm test && git push) deny");
    let lines = lines(&run);
    let last = |start| lines.iter().rposition(|line| line.starts_with(start)).unwrap();
    assert!(last("error[") < last("note: "), "{}", run.out);
}

#[test]
fn findings_that_read_alike_share_a_block() {
    let hook =
        |matcher| json!({"matcher": matcher, "hooks": [{"type": "command", "command": "x"}]});
    let hooks = ["Bash(git push*)", "Bash(git commit*)"].map(hook);
    let sandbox = Sandbox::new();
    let settings = json!({"hooks": {"PreToolUse": hooks}});
    sandbox.write("project/.claude/settings.json", format!("{settings:#}"));
    let run = sandbox.run(&["check"]);
    assert_eq!(run.out.matches("warning[hook-never-fires]").count(), 1, "{}", run.out);
    assert_eq!(run.out.matches("--> .claude/settings.json:").count(), 2);
    run.shows(0, "\"Bash(git commit*)\"");
    run.shows(0, "2 warnings.");
}

#[test]
fn diff_gives_one_row_to_tools_that_change_alike_and_names_each() {
    let sandbox = Sandbox::new();
    for (name, allow) in [("before", vec![]), ("after", vec!["mcp__db"])] {
        let servers = [json!({"name": "db", "tools": tools(9)})];
        let scenario = json!({"servers": servers, "rules": {"user": {"allow": allow}}});
        sandbox.write(&format!("project/{name}.json"), scenario.to_string());
    }
    for format in ["text", "markdown"] {
        let run = sandbox.run(&["diff", "before.json", "after.json", "--format", format]);
        run.shows(1, "9 tools of db");
        // The other row is for a tool that is not listed.
        assert_eq!(run.out.matches("asks → runs").count(), 2, "{}", run.out);
        assert!(tools(9).iter().all(|tool| run.out.contains(tool)), "{}", run.out);
    }
}

#[test]
fn a_masked_finding_says_how_to_see_it() {
    let scenario = json!({"servers": [], "rules": {"user": {"deny": ["Bash(mytool a=:*)"]}}});
    check_scenario(&scenario, &[]).shows(1, "`--reveal` shows it.");
    assert!(!check_scenario(&scenario, &["--reveal"]).out.contains("--reveal"));
}

#[test]
fn explain_says_once_what_several_hooks_have_in_common() {
    let hook = json!({"matcher": "Bash", "hooks": [{"type": "command", "command": "x"}]});
    let sandbox = Sandbox::new();
    let settings = format!("{{\"hooks\": {{\"PreToolUse\": [\n{hook},\n{hook}]}}}}");
    sandbox.write("project/.claude/settings.json", settings);
    sandbox.run(&["explain", "make"]).shows(0, "settings.json:2, 3)");
}
