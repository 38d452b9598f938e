use crate::sandbox::{Run, Sandbox};
use serde_json::json;

const SECRET_COMMAND: &str = "curl hunter2.example";

fn transcript(folder: &str) -> String {
    let commands = ["npm test", "npm test", "npm test", "ls", SECRET_COMMAND];
    let lines = commands.iter().enumerate().map(|(id, command)| {
        let call = json!({"type": "tool_use", "id": id.to_string(), "name": "Bash", "input": {"command": command}});
        format!("{}\n", json!({"type": "assistant", "sessionId": "s", "cwd": folder, "message": {"content": [call]}}))
    });
    lines.collect()
}

/// With a transcript from another machine in `run.jsonl`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("project/.claude/settings.json", json!({"permissions": {"deny": ["Bash(curl *)"]}}));
    sandbox.write("run.jsonl", transcript("/Users/ann/app"));
    sandbox
}

#[test]
fn the_projects_own_transcripts_are_found() {
    let sandbox = sandbox();
    sandbox.run(&["replay"]).shows(2, "Name some with `--transcripts PATH`");
    let project = sandbox.path("project").display().to_string();
    let name = project.replace(|it: char| !it.is_ascii_alphanumeric(), "-");
    sandbox.write(
        &format!("home/.claude/projects/{name}/a/subagents/agent-a.jsonl"),
        transcript(&project),
    );
    sandbox.write(
        &format!("home/.claude/projects/{name}-old/a.jsonl"),
        transcript(&project).replace("ls", "pwd"),
    );
    sandbox.run(&["replay"]).shows(0, "5 calls in 1 transcript");

    std::fs::rename(sandbox.path("home/.claude"), sandbox.path("config")).unwrap();
    let mut command = sandbox.command(&["replay", ".", "--format", "json"]);
    let result = Run::of(command.env("CLAUDE_CONFIG_DIR", sandbox.path("config")), "").json();
    assert_eq!(result["counts"], json!({"allow": 1, "ask": 3, "deny": 1, "classifier": 0}));
    assert_eq!(
        (&result["proposals"][0]["rule"], &result["proposals"][0]["count"]),
        (&json!("Bash(npm test)"), &json!(3))
    );
}

#[test]
fn a_transcript_can_be_named_or_piped_and_nothing_else_passes_for_one() {
    let sandbox = sandbox();
    let named = sandbox.run(&["replay", "--transcripts", "../run.jsonl"]);
    named.shows(0, "3  Bash(npm test)");
    assert_eq!(sandbox.run(&["replay", "../run.jsonl"]).out, named.out);
    let piped = Run::of(
        &mut sandbox.command(&["replay", "--transcripts", "-"]),
        &sandbox.read("run.jsonl"),
    );
    assert_eq!(piped.out, named.out);
    sandbox
        .run(&["replay", "--transcripts", ".claude/settings.json"])
        .shows(2, "neither a transcript");
    sandbox.run(&["replay", "--transcripts", ".claude"]).shows(2, "holds no transcripts");
    sandbox.run(&["replay", "--transcripts", "gone.jsonl"]).shows(2, "gone.jsonl");
    sandbox.run(&["check", "../run.jsonl"]).shows(2, "`rulescope replay --transcripts PATH`");
}

#[test]
fn past_calls_are_masked_unless_revealed() {
    let sandbox = sandbox();
    sandbox.write("open.json", json!({"servers": []}));
    let diff = ["diff", ".", "../open.json", "--transcripts", "../run.jsonl"];
    let replay = ["replay", "../run.jsonl"];
    for (command, format) in [(&replay[..], "json"), (&diff, "json"), (&diff, "text")] {
        let run = |more: &[&str]| sandbox.run(&[command, &["--format", format], more].concat()).out;
        let masked = run(&[]);
        assert!(
            masked.contains("curl") && !masked.contains("hunter2") && !masked.contains("ann/"),
            "{masked}"
        );
        assert!(run(&["--reveal"]).contains(SECRET_COMMAND));
    }
}

#[test]
fn a_proposed_rule_is_added_only_with_consent() {
    let sandbox = sandbox();
    let local = "project/.claude/settings.local.json";
    let add = |more: &[&str]| sandbox.run(&[&["replay", "../run.jsonl", "--add"], more].concat());
    add(&["Bash(curl *)"]).shows(2, "not among the proposed rules");
    add(&["Bash(npm test)"]).shows(0, "Nothing was changed");
    add(&["Bash(npm test)", "--write"]).shows(2, "--unsafe");
    assert!(!sandbox.path(local).exists());

    // A file that was not read is never replaced.
    sandbox.write(local, "{}");
    add(&["Bash(npm test)", "--unsafe", "--write", ".claude/settings.json"])
        .shows(2, "Nothing was written");
    std::fs::remove_file(sandbox.path(local)).unwrap();

    add(&["Bash(npm test)", "--unsafe", "--write"]).shows(0, "Applied 1 fix");
    let written: serde_json::Value = sandbox.read(local).parse().unwrap();
    assert_eq!(written, json!({"permissions": {"allow": ["Bash(npm test)"]}}));
    assert_eq!(
        sandbox.run(&["replay", "../run.jsonl", "--format", "json"]).json()["counts"]["ask"],
        0
    );
}
