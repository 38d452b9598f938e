//! The few fields of a record that are read. The parser skips the rest without copying it.

use super::records::without_lead;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess};
use serde_json::Value;
use std::fmt;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Record {
    #[serde(rename = "type")]
    pub kind: String,
    pub cwd: Option<String>,
    #[serde(alias = "claude_code_version")]
    pub version: Option<String>,
    #[serde(rename = "sessionId")]
    pub session: Option<String>,
    /// As `stream-json` spells it. Some transcripts have both.
    pub session_id: Option<String>,
    #[serde(rename = "isSidechain")]
    pub is_subagents: Option<bool>,
    #[serde(rename = "attributionAgent", alias = "subagent_type")]
    pub agent: Option<String>,
    #[serde(rename = "attributionSkill")]
    pub skill: Option<String>,
    pub message: Option<Turn>,
}

/// Enough of a record of another shape to see that it holds no call.
#[derive(Deserialize)]
struct Other {
    #[serde(rename = "type")]
    kind: Option<String>,
}

/// The kind of record that holds calls. Others only quote them.
pub const MODELS_TURN: &str = "assistant";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Turn {
    #[serde(deserialize_with = "blocks")]
    pub content: Vec<Block>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Block {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: Option<String>,
    pub name: String,
    pub input: Value,
}

/// Content is a list of blocks, or plain text.
fn blocks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Block>, D::Error> {
    struct Blocks;

    impl<'de> de::Visitor<'de> for Blocks {
        type Value = Vec<Block>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("content")
        }

        fn visit_str<E>(self, _: &str) -> Result<Vec<Block>, E> {
            Ok(Vec::new())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, blocks: A) -> Result<Vec<Block>, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(blocks))
        }
    }

    deserializer.deserialize_any(Blocks)
}

/// The records in one line: most often one, and a list from `--output-format json --verbose`.
/// The flag says whether all of the line could be read.
pub fn parse(line: &str) -> (Vec<Record>, bool) {
    let text = without_lead(line);
    match parse_text(text) {
        (_, false) if text.contains("\\ud") => parse_text(&without_lone_surrogates(text)),
        parsed => parsed,
    }
}

fn parse_text(text: &str) -> (Vec<Record>, bool) {
    let mut rest = text.trim_start().strip_prefix('[').unwrap_or(text);
    let (mut records, mut is_whole) = (Vec::new(), true);
    loop {
        rest = rest.trim_start_matches(|it: char| it.is_whitespace() || matches!(it, ',' | ']'));
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
        let length = match stream.next() {
            None => return (records, is_whole),
            Some(Ok(record)) => {
                records.push(record);
                stream.byte_offset()
            }
            Some(Err(_)) => {
                let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
                let Some(Ok(Other { kind })) = stream.next() else { return (records, false) };
                is_whole &= kind.as_deref() != Some(MODELS_TURN);
                stream.byte_offset()
            }
        };
        rest = rest.get(length..).unwrap_or_default();
    }
}

/// JavaScript writes half of an emoji where it cuts a text there, and Rust cannot hold one.
fn without_lone_surrogates(text: &str) -> String {
    let half = |text: &str| {
        let unit = u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
        (0xd800..0xe000).contains(&unit).then_some(unit < 0xdc00)
    };
    let (mut mended, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, escape)) = rest.find('\\').map(|at| rest.split_at(at)) {
        let (length, instead) = match (half(escape), escape.get(6..).and_then(half)) {
            (Some(true), Some(false)) => (12, None),
            (Some(_), _) => (6, Some("\u{fffd}")),
            _ => (if escape.starts_with(r"\\") { 2 } else { 1 }, None),
        };
        let (escape, after) = escape.split_at(length);
        mended.extend([before, instead.unwrap_or(escape)]);
        rest = after;
    }
    mended + rest
}
