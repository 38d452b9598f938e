use crate::sandbox::{Run, Sandbox};
use rulescope_analysis::findings;
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::Report;
use rulescope_core::words::Words;
use rulescope_core::{Evaluation, Scenario};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

#[test]
fn a_finding_is_underlined_in_its_file() {
    let run = Sandbox::with_a_mistake().run(&["check"]);
    run.shows(1, "--> .claude/settings.json:1:");
    let mut lines = run.out.lines().skip_while(|line| !line.starts_with(" 1 |"));
    let (source, marks) = (lines.next().unwrap(), lines.next().unwrap());
    let underlined = source.chars().zip(marks.chars()).filter(|(_, mark)| *mark == '^');
    assert_eq!(underlined.map(|(it, _)| it).collect::<String>(), "\"mcp__git.hub__drop\"");
}

#[test]
fn json_is_the_report_of_the_core() {
    let text = json!({
        "version": "2.1.298",
        "servers": [{"name": "a", "tools": ["x"]}, {"name": "a__b", "tools": ["y"]}],
        "rules": {"user": {"allow": ["mcp__a", "Bash(ls)"]}},
    });
    let scenario = Scenario::parse(&text.to_string()).unwrap();
    let evaluation = Evaluation::new(&scenario);
    let (found, mask) = (findings::find(&evaluation), Mask::new(&scenario, &Default::default()));
    let expected = json!(Report::new(&evaluation, &found, &mask, Words::english()));
    let sandbox = Sandbox::new();
    let run = |args: &[&str]| Run::of(&mut sandbox.command(args), &text.to_string());
    assert_eq!(run(&["check", "-", "--format", "json"]).json(), expected);
    let newer = run(&["check", "-", "--format", "json", "--claude-version", "2.1.299"]);
    assert_eq!(newer.verdicts(), ["mcp__a__b__y ask", "mcp__a__x allow"]);
}

#[test]
fn the_exit_status_follows_the_findings() {
    let sandbox = Sandbox::new();
    sandbox.write("project/.claude/settings.json", json!({"permissions": {"allow": ["mcp__*"]}}));
    sandbox.run(&["check"]).shows(0, "1 warning");
    sandbox.run(&["check", "--fail-on", "warning"]).shows(1, "1 warning");
}

#[test]
fn bad_usage_and_unreadable_input_exit_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("project/typo.json", r#"{"servers": [], "rules": {"user": {"denny": []}}}"#);
    sandbox.write("project/notes.txt", "Dear diary");
    std::fs::File::create(sandbox.path("project/huge.json")).unwrap().set_len(65 << 20).unwrap();
    let cases: [(&[&str], _); 8] = [
        (&["missing.json"], "missing.json"),
        (&["typo.json"], "denny"),
        (&["notes.txt"], "not recognised"),
        (&["-"], "<stdin>"),
        (&["huge.json"], "64"),
        (&["--claude-version", "new"], "such as 2.1."),
        (&["--run-as", "nobody"], "nobody"),
        (&["--set-up", "nowhere"], "nowhere"),
    ];
    for (args, cause) in cases {
        sandbox.run(&[&["check"], args].concat()).shows(2, cause);
    }
}

#[test]
fn claude_codes_flags_work_as_typed() {
    let sandbox = Sandbox::new();
    sandbox.write("project/more.json", json!({"mcpServers": {"b": {"command": "b"}}}));
    let inline = json!({"mcpServers": {"a": {"command": "a"}}}).to_string();
    let args = [
        &["check", "--format", "json", "--mcp-config", "more.json", &inline][..],
        &["--allowedTools", "mcp__a__x,mcp__a__y", "Bash(git *) mcp__b__x"],
        &["--disallowed-tools=mcp__a__y", "--permission-mode", "dontAsk"],
    ];
    let run = sandbox.run(&args.concat());
    assert_eq!(run.verdicts(), ["mcp__a__x allow", "mcp__a__y deny", "mcp__b__x allow"]);
    let report = run.json();
    assert_eq!(report["otherTools"][0]["verdict"], "deny");
    assert!(report["tools"].as_array().unwrap().iter().all(|row| row["source"] == "cli"));
}

#[test]
fn wide_names_line_up_and_control_characters_are_spelled_out() {
    let sandbox = Sandbox::new();
    let servers = ["天気", "maps", "a\u{1b}[2J"].map(|name| json!({"name": name, "tools": ["x"]}));
    sandbox
        .write("project/s.json", json!({"servers": servers, "rules": {"user": {"ask": ["*x"]}}}));
    let run = sandbox.run(&["check", "s.json"]);
    let starts = run.out.lines().filter_map(|line| Some(line.split_once("ask 1, user")?.0.width()));
    let starts: Vec<usize> = starts.collect();
    assert_eq!(starts, [starts[0]; 3]);
    assert!(run.out.contains("a⟨U+001B⟩[2J") && !run.out.contains('\u{1b}'));
}

#[test]
fn colour_gives_way_to_no_color() {
    let sandbox = Sandbox::with_a_mistake();
    let has_colour = |variables: &[&str]| {
        let mut command = sandbox.command(&["check"]);
        Run::of(command.envs(variables.iter().map(|name| (name, "1"))), "").out.contains('\u{1b}')
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]) && !has_colour(&[]));
}

#[test]
fn many_tools_fold_into_servers_and_a_closed_pipe_is_no_crash() {
    let sandbox = Sandbox::new();
    let tools: Vec<String> = (0..5000).map(|number| format!("tool_{number}")).collect();
    sandbox.write("project/s.json", json!({"servers": [{"name": "a", "tools": tools}]}));
    assert!(!sandbox.run(&["check", "s.json"]).out.contains("tool_7"));
    sandbox.run(&["check", "s.json", "--all"]).shows(0, "mcp__a__tool_4999");

    let mut child = sandbox.command(&["check", "s.json", "--all"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn every_step_is_checked() {
    let sandbox = Sandbox::new();
    let steps = r#"claude -p hi
claude --mcp-config '{"mcpServers": {"git.hub": {"command": "x"}}}' --disallowedTools mcp__git.hub"#;
    sandbox.write("project/ci.sh", steps);
    let check = |more: &[&str]| sandbox.run(&[&["check", "ci.sh"], more].concat());
    check(&[]).shows(1, "--> ci.sh:2:");
    check(&["--format", "markdown"]).shows(1, "Run `ci.sh#2`");
    check(&["--answer", "run:0=1"]).shows(0, "No findings");
    let report = check(&["--format", "json"]).json();
    assert_eq!(report["otherRuns"][0]["findings"][0]["severity"], "error");
    let log = check(&["--format", "sarif"]).json();
    assert_eq!(
        log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"],
        2
    );
}

#[test]
fn the_files_that_a_workflow_names_are_read_and_compared() {
    let sandbox = Sandbox::new();
    let workflow = "jobs:\n  a:\n    steps:\n      - run: claude -p hi
      - run: claude -p hi --settings ci/rules.json --mcp-config $GITHUB_WORKSPACE/ci/db.json";
    for (side, args) in [("a", json!(["--read-only"])), ("b", json!([]))] {
        let write =
            |path: &str, text: String| sandbox.write(&format!("project/{side}/{path}"), text);
        write(".github/workflows/c.yml", workflow.to_owned());
        write(".claude/settings.json", "{}".to_owned());
        write("ci/rules.json", json!({"permissions": {"deny": ["mcp__d.b"]}}).to_string());
        write(
            "ci/db.json",
            json!({"mcpServers": {"d.b": {"command": "db", "args": args}}}).to_string(),
        );
    }
    let run = sandbox.run(&["check", "a", "--set-up", "c.yml"]);
    run.shows(1, "--> ci/rules.json:1:");
    assert!(!run.out.contains("Add that file"), "{}", run.out);
    sandbox.run(&["diff", "a", "b"]).shows(1, "`ci/db.json`");
    sandbox.run(&["diff", "a", "a"]).shows(0, "Nothing gains");
}
