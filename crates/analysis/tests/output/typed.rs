//! What a typed or pasted text is taken for.

use crate::{scenario, seeded};
use proptest::prelude::*;
use rulescope_analysis::lookup::{CallKind, Found, call_form, look_up};
use rulescope_core::scenario::Call;
use rulescope_core::{Evaluation, Scenario};
use serde_json::json;

fn read(text: &str) -> Option<(CallKind, Vec<Call>)> {
    let scenario = Scenario::default();
    let Found::Calls { kind, answers } = look_up(&Evaluation::new(&scenario), text).found else {
        return None;
    };
    Some((kind, answers.into_iter().map(|answer| answer.call).collect()))
}

fn sample(name: &str) -> String {
    let path = format!("{}/../../tests/samples/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_bare_text_is_a_command_a_path_or_a_url() {
    let long = format!("echo {}", "a".repeat(3_000));
    for text in [
        "ls",
        "git push -f",
        "/usr/bin/git push",
        "grep mcp__db__query log",
        "cat a|wc",
        "make {a,b}",
        "f() { ls; }",
        "A=./b",
        "'a' && 'b'",
        "cat <<EOF\nFetch\nEOF",
        "npm run test:unit",
        &long,
    ] {
        assert_eq!(read(text), Some((CallKind::Command, vec![Call::of("Bash", text)])), "{text}");
    }
    assert_eq!(read(" `$ ls -la`\n"), read("ls -la"));
    for text in [".env", "./a", "~/.ssh/id", "/etc/hosts", "src/a.rs", "main.rs", "'~/My Files/a'"]
    {
        let calls = ["Read", "Edit"].map(|tool| Call::of(tool, text.trim_matches('\'')));
        assert_eq!(read(text), Some((CallKind::Path, calls.to_vec())), "{text}");
    }
    for (text, url) in [
        ("https://a.example/b?c=1&d", "https://a.example/b?c=1&d"),
        ("www.a.example", "https://www.a.example"),
        ("github.com/a/b", "https://github.com/a/b"),
    ] {
        assert_eq!(read(text), Some((CallKind::Url, vec![Call::of("WebFetch", url)])), "{text}");
    }
}

#[test]
fn a_call_is_read_in_each_of_its_forms() {
    for (text, tool, content) in [
        ("Bash(git push -f)", "Bash", "git push -f"),
        ("Bash(A=1 make, b: c)", "Bash", "A=1 make, b: c"),
        ("Bash({ ls; })", "Bash", "{ ls; }"),
        (r#"Bash {"command": "ls"}"#, "Bash", "ls"),
        (r#"Bash(command: "ls")"#, "Bash", "ls"),
        ("Read(./.env)", "Read", "./.env"),
        ("WebFetch(https://a.example/)", "WebFetch", "https://a.example/"),
        ("Agent(Explore)", "Agent", "Explore"),
    ] {
        assert_eq!(read(text), Some((CallKind::Call, vec![Call::of(tool, content)])), "{text}");
    }
}

#[test]
fn a_recorded_prompt_gives_its_call() {
    let long = format!("tool run {}end", "--option value ".repeat(12));
    let (chain, lines) = ("tool test && tool push origin main", "tool one\ntool two \\\n  --flag");
    for (name, tool, content) in [
        ("prompts/bash", "Bash", chain),
        ("prompts/bash-bare", "Bash", "tool test"),
        ("prompts/bash-check", "Bash", "tool run $(other) > out.txt"),
        ("prompts/bash-lines", "Bash", lines),
        ("prompts/bash-long", "Bash", &long),
        ("prompts/read", "Read", "/home/user/notes.md"),
        ("prompts/edit", "Edit", "src/app.js"),
        ("prompts/write", "Write", "src/new.js"),
        ("prompts/fetch", "WebFetch", "https://www.example.com/docs"),
        ("prompts-2.1.240/bash", "Bash", chain),
        ("prompts-2.1.240/bash-lines", "Bash", lines),
        ("prompts-2.1.240/bash-long", "Bash", &long),
        ("prompts-2.1.240/fetch", "WebFetch", "https://www.example.com/docs"),
    ] {
        let whole = sample(name);
        let padded = format!("\u{feff}{}", whole.replace('\n', "  \r\n"));
        let from_rule: String = whole.chars().skip_while(|it| *it != '─').collect();
        for text in [whole, padded, from_rule] {
            assert_eq!(
                read(&text),
                Some((CallKind::Prompt, vec![Call::of(tool, content)])),
                "{text}"
            );
        }
    }
}

#[test]
fn a_line_of_a_transcript_gives_its_call() {
    for (text, tool, content) in [
        ("⏺ Bash(npm test)\n  ⎿  Running…", "Bash", "npm test"),
        ("● Testing\n  ⎿  $ npm test", "Bash", "npm test"),
        ("● Read(a.js)\n\n● Update(src/app.js)", "Edit", "src/app.js"),
    ] {
        assert_eq!(read(text), Some((CallKind::Prompt, vec![Call::of(tool, content)])), "{text}");
    }
}

#[test]
fn a_call_of_an_alias_goes_to_its_target() {
    let scenario = scenario(&json!({
        "servers": [{"name": "sh", "tools": ["run"]}], "toolAliases": {"Bash": "mcp__sh__run"},
    }));
    let lookup = look_up(&Evaluation::new(&scenario), "rm -rf x");
    assert!(matches!(&lookup.found, Found::Tools { name, .. } if name == "mcp__sh__run"));
    assert_eq!(lookup.call(), Some(Call::of("Bash", "rm -rf x")));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_call_form_reads_back(command in r#"(command|[ (){}:,="'`\\\n天a]){0,8}"#) {
        let call = Call::of("Bash", &command);
        prop_assert_eq!(read(&call_form(&call)), Some((CallKind::Call, vec![call])));
    }
}
