//! Files as people really have them.

use crate::{PROJECT, bash, history, listed, read, read_text, record, transcript};
use rulescope_core::limits::Limit;
use rulescope_core::words::Words;
use rulescope_project::transcript::Reader;
use serde_json::{Value, json};

fn clean() -> String {
    transcript(PROJECT, &[bash("echo 🙂 é", 2), ("Read", "/srv/日本".into(), 1)])
}

#[test]
fn every_way_of_saving_and_slicing_gives_the_same_calls() {
    let text = clean();
    let values: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    let units = || [0xfeff].into_iter().chain(text.encode_utf16());
    let variants: [Vec<u8>; 11] = [
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        format!("\nWarning: no input\n{}", text.replace('\n', "\n\n\0\0")).into(),
        text.repeat(2).into(),
        values.iter().map(|value| format!("{value:#}\r\n")).collect::<String>().into(),
        json!(values).to_string().into(),
        format!("{:#}", json!(values)).into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ];
    assert_eq!(listed(&read_text(&text)), ["echo 🙂 é ×2", "/srv/日本 ×1"]);
    for (number, bytes) in variants.iter().enumerate() {
        for size in [1, 3, 64, usize::MAX] {
            let mut reader = Reader::default();
            reader.start_file("session.jsonl");
            bytes.chunks(size).for_each(|slice| reader.feed(slice));
            assert_eq!(reader.history(), read_text(&text), "variant {number} in slices of {size}");
        }
    }
}

#[test]
fn a_cut_off_line_is_named_and_spoils_no_other() {
    let text = clean();
    let cut = &text.as_bytes()[..text.len() - 20];
    let next = transcript("/srv/other", &[bash("ls", 1)]);
    let history = read(&[("logs/a.jsonl", cut), ("b.jsonl", next.as_bytes())]);
    assert_eq!(listed(&history), ["echo 🙂 é ×2", "ls ×1"]);
    assert!(Words::english().text(&history.notes[0]).ends_with("was skipped: `a.jsonl:3`."));
}

#[test]
fn a_line_past_the_limit_is_skipped_and_a_long_one_is_read() {
    let mut reader = Reader::default();
    reader.start_file("session.jsonl");
    let megabyte = vec![b'x'; 1 << 20];
    (0..=Limit::FileBytes.max() >> 20).for_each(|_| reader.feed(&megabyte));
    let input = json!({"file_path": "/srv/big", "content": "y".repeat(1 << 20)});
    reader.feed(format!("\n{}", record("a", PROJECT, "Write", &input)).as_bytes());
    let history = reader.history();
    assert_eq!((listed(&history), history.notes.len()), (vec!["/srv/big ×1".to_owned()], 1));
}

#[test]
fn half_an_emoji_or_a_stray_byte_loses_no_call() {
    let text = transcript(PROJECT, &[bash("echo HALF \\ud83d", 1), bash("echo BYTE", 1)]);
    let text = text.replace("HALF", r"\ud83d\ude42\ud83d").replace("BYTE", "\u{1}");
    let bytes: Vec<u8> = text.bytes().map(|byte| if byte == 1 { 0xff } else { byte }).collect();
    assert_eq!(listed(&read(&[("a", &bytes)])), ["echo 🙂\u{fffd} \\ud83d ×1", "echo \u{fffd} ×1"]);
}

#[test]
fn what_only_looks_like_a_call_is_none() {
    let call = record("a", PROJECT, "Bash", &json!({"command": "ls"}));
    let block = &call["message"]["content"][0];
    let lines = [
        json!({"type": "user", "message": {"content": call.to_string()}}),
        json!({"type": "user", "message": call["message"], "toolUseResult": call}),
        json!({"type": "system", "message": "tool_use"}),
        json!({"type": "stream_event", "event": {"content_block": block}}),
        json!({"type": "assistant", "message": {"content": [{"type": "text", "text": block.to_string()}], "stop_reason": "tool_use"}}),
        json!({"type": "assistant", "message": {"content": [{"type": "other", "input": block}]}}),
    ];
    let history = read_text(&lines.map(|line| format!("{line}\n")).concat());
    assert_eq!((history.total(), history.notes), (0, Vec::new()));
}

#[test]
fn one_id_counts_once_unless_it_was_given_to_another_call() {
    let line = |command: &str| {
        format!("{}\n", record("call_0", PROJECT, "Bash", &json!({"command": command})))
    };
    assert_eq!(listed(&read_text(&["ls", "ls", "pwd"].map(line).concat())), ["ls ×1", "pwd ×1"]);
}

#[test]
fn prose_and_content_are_not_kept() {
    let history = history(&[
        ("Bash", json!({"command": "ls", "description": "PRIVATE one"}), 1),
        ("Bash", json!({"command": "ls", "description": "PRIVATE two"}), 1),
        ("MultiEdit", json!({"file_path": "/a", "edits": [{"new_string": "PRIVATE"}]}), 1),
        ("Task", json!({"subagent_type": "Explore", "prompt": "PRIVATE", "model": "opus"}), 1),
        (
            "mcp__a__b",
            json!({"id": 7, "body": "PRIVATE ".repeat(99), "more": {"key": "PRIVATE"}}),
            1,
        ),
    ]);
    let calls: Vec<_> =
        history.calls.iter().map(|it| json!([it.call.name, it.call.input, it.count])).collect();
    let expected = json!([
        ["Bash", {"command": "ls"}, 2],
        ["Edit", {"file_path": "/a"}, 1],
        ["Agent", {"subagent_type": "Explore", "model": "opus"}, 1],
        ["mcp__a__b", {"id": 7, "body": "…", "more": {}}, 1],
    ]);
    assert_eq!(json!(calls), expected);
}

#[test]
fn a_session_that_starts_in_a_subfolder_of_its_project_is_placed_there() {
    let main = transcript("/srv/app", &[bash("ls", 1)]);
    let below = transcript("/srv/app/web", &[bash("pwd", 1)]);
    let subagents = below.replace(r#""cwd""#, r#""isSidechain":true,"cwd""#);
    let projects = |files: &[(&str, &[u8])]| {
        let calls = read(files).calls.into_iter();
        calls.map(|it| it.project.unwrap().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        projects(&[("agent-a.jsonl", subagents.as_bytes()), ("a", main.as_bytes())]),
        ["/srv/app"; 2]
    );
    assert_eq!(projects(&[("projects/-srv-app/a.jsonl", below.as_bytes())]), ["/srv/app"]);
    assert_eq!(
        projects(&[("a", main.as_bytes()), ("b", below.as_bytes())]),
        ["/srv/app", "/srv/app/web"]
    );
}

#[test]
fn reading_stops_at_the_limit_and_says_so() {
    let mut reader = Reader::default();
    for number in 0..3_000 {
        reader.start_file("session.jsonl");
        reader.feed(transcript(&format!("/srv/{number}"), &[bash("ls", 1)]).as_bytes());
    }
    assert!(reader.is_full());
    let history = reader.history();
    assert_eq!(history.total(), 2_001);
    assert!(Words::english().text(&history.notes[0]).starts_with("Reading stopped"));
}
