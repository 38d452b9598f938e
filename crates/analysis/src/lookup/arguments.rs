//! A call's input, as people type it and as Claude Code prints it.

use rulescope_core::naming::is_kept;
use rulescope_core::scenario::Input;
use rulescope_core::{Result, json, message};
use serde_json::Value;

/// Reads `{"id": 7}`, `({"id": 7})` or `(id: 7, state: "open")`.
pub fn parse(text: &str) -> Result<Option<Input>> {
    let text = text.trim();
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    match inner.map_or(text, str::trim) {
        "" if inner.is_none() => Ok(None),
        object if object.starts_with('{') => json::read(&json::parse(object)?).map(Some),
        pairs => {
            let input = inner.and_then(|_| from_pairs(outside_values(pairs), ","));
            input.map(Some).ok_or_else(|| message!("lookup.bad-input").into())
        }
    }
}

/// Reads pieces such as `id: 7`. One without a key continues the value before it.
pub fn from_pairs<'t>(pieces: impl IntoIterator<Item = &'t str>, separator: &str) -> Option<Input> {
    let mut pairs: Vec<(&str, String)> = Vec::new();
    for piece in pieces.into_iter().filter(|piece| !piece.trim().is_empty()) {
        match key_and_value(piece) {
            Some((key, value)) => pairs.push((key, value.to_owned())),
            None => pairs.last_mut()?.1.extend([separator, piece]),
        }
    }
    let mut input = Input::default();
    input.extend(pairs.into_iter().map(|(key, text)| (key.to_owned(), value(text.trim()))));
    Some(input)
}

fn key_and_value(piece: &str) -> Option<(&str, &str)> {
    let (key, value) = piece.split_once([':', '='])?;
    let key = key.trim().trim_matches('"');
    (!key.is_empty() && key.chars().all(|it| is_kept(it) || it == '.')).then_some((key, value))
}

fn value(text: &str) -> Value {
    let unquoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    json::parse(text).unwrap_or_else(|_| unquoted.unwrap_or(text).into())
}

/// Cuts at each comma that is in no string, list or object.
fn outside_values(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    text.split(move |character| {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    })
}
