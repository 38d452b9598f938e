//! Tells a transcript from its first bytes.

use super::records::without_lead;
use crate::paths;
use rulescope_core::message;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use std::fmt;

/// How much of a file [`recognise`] needs.
pub const HEAD_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A session's or a subagent's file under `~/.claude/projects`. It holds no configuration.
    Transcript,
    /// The output of `claude -p --verbose` as JSON. Its init message also lists the tools.
    Stream,
}

/// Each is in the records of one format, beside `type`.
const KEYS: &[(&str, Format)] = &[
    ("sessionId", Format::Transcript),
    ("leafUuid", Format::Transcript),
    ("messageId", Format::Transcript),
    ("session_id", Format::Stream),
];

pub fn recognise(head: &[u8]) -> Option<Format> {
    let (text, ..) = encoding_rs::UTF_8.decode(head.get(..HEAD_BYTES).unwrap_or(head));

    let starts = [0].into_iter().chain(memchr::memmem::find_iter(text.as_bytes(), "\n{")).take(20);
    starts.filter_map(|start| text.get(start..)).find_map(|record| {
        let record = without_lead(record);
        let mut keys = Keys::default();
        // The keys that came before an error count, since the head may end within a record.
        let record = record.strip_prefix('[').unwrap_or(record);
        _ = serde_json::Deserializer::from_str(record).deserialize_map(&mut keys);
        let has = |key: &str| keys.0.iter().any(|it| it == key);
        let by_id = KEYS.iter().find(|(key, _)| has("type") && has(key)).map(|it| it.1);
        let is_turn = has("isSidechain") || (has("type") && has("message") && has("cwd"));
        let is_queued = has("type") && has("operation") && has("timestamp");
        let by_shape = (has("type") && has("message")).then_some(Format::Stream);
        (is_turn || is_queued).then_some(Format::Transcript).or(by_id).or(by_shape)
    })
}

/// Points to `replay`, where a transcript is given in the place of settings.
pub fn refuse_as_configuration(head: &[u8]) -> rulescope_core::Result<()> {
    match recognise(head) {
        Some(Format::Transcript) => Err(message!("replay.not-configuration").into()),
        _ => Ok(()),
    }
}

#[derive(Default)]
struct Keys(Vec<String>);

impl<'de> Visitor<'de> for &mut Keys {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key()? {
            self.0.push(key);
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

/// Whether a file in a folder is named as Claude Code names a session's or a subagent's transcript.
pub fn is_transcript_path(path: &str) -> bool {
    let name = paths::name(path).strip_suffix(".jsonl");
    let is_id =
        |it: &str| it.len() == 36 && it.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-');
    name.is_some_and(|name| is_id(name) || name.starts_with("agent-"))
}
