//! The result as JSON, with its words in English.

use crate::terminal::words;
use rulescope_analysis::replay::{PastCall, Replay, WrittenRule};
use serde_json::{Value, json};

pub fn replay(replay: &Replay, notices: &[String]) -> Value {
    let groups = replay.groups.iter().map(|group| {
        json!({
            "verdict": group.verdict,
            "subject": group.subject,
            "count": group.count,
            "unsure": group.unsure,
            "dependsOn": group.depends_on,
            "decidedBy": group.decider,
            "cause": words(&group.cause),
            "rule": group.rule.as_ref().map(rule),
            "calls": Value::from_iter(group.calls.iter().map(call)),
        })
    });
    let proposals = replay.proposals.iter().map(|it| {
        json!({
            "rule": it.rule,
            "count": it.count,
            "unsure": it.unsure,
            "also": words(&it.also),
            "safety": it.fix.safety,
        })
    });
    let heaps = replay.heaps.iter().map(|it| {
        json!({
            "rule": it.rule,
            "replaces": Value::from_iter(it.replaces.iter().map(rule)),
            "also": words(&it.also),
            "safety": it.fix.safety,
        })
    });
    json!({
        "transcripts": replay.files,
        "versions": replay.versions,
        "total": replay.total,
        "distinct": replay.distinct,
        "counts": replay.counts,
        "unsure": replay.unsure,
        "groups": Value::from_iter(groups),
        "ungrouped": replay.ungrouped,
        "proposals": Value::from_iter(proposals),
        "unused": Value::from_iter(replay.unused.iter().map(rule)),
        "heaps": Value::from_iter(heaps),
        "notices": notices,
    })
}

pub fn call(past: &PastCall) -> Value {
    json!({ "name": past.call.name, "input": past.call.input, "count": past.count })
}

fn rule(WrittenRule { place, text }: &WrittenRule) -> Value {
    json!({ "layer": place.origin(), "list": place.list, "index": place.index, "text": text })
}
