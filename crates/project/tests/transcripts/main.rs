//! Reading transcripts and replaying them.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test fails by panicking")]

mod advice;
mod judging;
mod reading;
mod recorded;

use rulescope_analysis::replay::History;
use rulescope_core::Scenario;
use rulescope_project::transcript::Reader;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const PROJECT: &str = "/home/me/project";

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/samples/transcripts")
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn read(files: &[(&str, &[u8])]) -> History {
    let mut reader = Reader::default();
    for (path, bytes) in files {
        reader.start_file(path);
        reader.feed(bytes);
    }
    reader.history()
}

fn read_text(text: &str) -> History {
    read(&[("session.jsonl", text.as_bytes())])
}

fn record(id: &str, folder: &str, name: &str, input: &Value) -> Value {
    let call = json!({"type": "tool_use", "id": id, "name": name, "input": input});
    json!({"type": "assistant", "sessionId": "s", "cwd": folder, "message": {"content": [call]}})
}

/// Each call is a tool's name, its input or main parameter, and how often it is made.
fn transcript(folder: &str, calls: &[(&str, Value, usize)]) -> String {
    let mut text = String::new();
    for (name, input, count) in calls {
        let main =
            input.as_str().map(|it| rulescope_core::scenario::Call::of(name, it).input.into());
        for _ in 0..*count {
            let id = format!("{folder}{}", text.len());
            text += &format!("{}\n", record(&id, folder, name, main.as_ref().unwrap_or(input)));
        }
    }
    text
}

fn history(calls: &[(&str, Value, usize)]) -> History {
    read_text(&transcript(PROJECT, calls))
}

fn bash(command: &str, count: usize) -> (&'static str, Value, usize) {
    ("Bash", command.into(), count)
}

fn with_rules(local: Value) -> Scenario {
    Scenario::from_value(&json!({"servers": [], "rules": {"local": local}})).unwrap()
}

/// Each call's text, or else its tool, with its count.
fn listed(history: &History) -> Vec<String> {
    let calls = history.calls.iter();
    calls.map(|it| format!("{} ×{}", it.call.text().unwrap_or(&it.call.name), it.count)).collect()
}
