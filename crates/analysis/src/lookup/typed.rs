//! Calls of built-in tools, as people type them.

use super::arguments;
use rulescope_core::naming::builtins;
use rulescope_core::scenario::{Call, Input};
use rulescope_core::words::Message;
use rulescope_core::{Result, message};
use serde::Serialize;

/// Endings that make a word a host. Those that files have too, such as `.rs`, are left out.
const TOP_LEVEL_DOMAINS: &[&str] = &["ai", "com", "dev", "edu", "gov", "io", "net", "org"];

/// What a text was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallKind {
    Command,
    Path,
    Url,
    /// Such as `Bash(git push)`.
    Call,
    Prompt,
}

impl CallKind {
    pub fn label(self) -> Message {
        match self {
            Self::Command => message!("lookup.as-command"),
            Self::Path => message!("lookup.as-path"),
            Self::Url => message!("lookup.as-url"),
            Self::Call => message!("lookup.as-call"),
            Self::Prompt => message!("lookup.as-prompt"),
        }
    }
}

/// `Bash(git push)`, or a name and JSON where the input holds more. A lookup reads both back.
pub fn call_form(call: &Call) -> String {
    let short = call.text().map(|_| call.written());
    let reads_back =
        |form: &String| matches!(call_in(form), Some(Ok(it)) if it.input == call.input);
    match short.filter(reads_back) {
        Some(form) => form,
        None if call.input.is_empty() => call.name.clone(),
        None => format!("{} {}", call.name, serde_json::Value::from(call.input.clone())),
    }
}

/// Reads `Bash(git push)`, `Bash(command: "git push")` and `Bash {"command": "git push"}`.
pub fn call_in(text: &str) -> Option<Result<Call>> {
    let (name, rest) = text.split_at(text.find(['(', '{'])?);
    let name = Some(name.trim_end()).filter(|name| builtins::is_known(name))?;
    let with = |input: Option<Input>| Call {
        name: name.to_owned(),
        input: input.unwrap_or_default(),
        expect: None,
    };
    let main = Call::main_parameter(builtins::current_name(name));
    let content = rest.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    Some(match (main, content, arguments::parse(rest)) {
        (Some(main), _, Ok(Some(input))) if input.get(main).is_some_and(|it| it.is_string()) => {
            Ok(with(Some(input)))
        }
        (Some(_), Some(content), _) => {
            Ok(with(Some(Call::of(builtins::current_name(name), content).input)))
        }
        (None, Some(_), Err(_)) => Ok(with(None)),
        (_, None, Err(_)) if rest.starts_with('(') => Err(message!("lookup.unclosed", name).into()),
        (.., input) => input.map(with),
    })
}

/// A bare command, URL or path. A path stands for reading it and for editing it.
pub fn bare(text: &str) -> (CallKind, Vec<Call>) {
    let word = ['"', '\''].into_iter().find_map(|quote| enclosed(text, quote));
    let word = word.or(Some(text).filter(|it| !it.contains(char::is_whitespace)));
    let word = word.unwrap_or_default();
    let first = word.split(['/', '?', '#']).next().unwrap_or_default();
    let (stem, ending) = first.rsplit_once('.').unwrap_or_default();
    let has_syntax = word.contains(['|', '&', ';', '<', '>', '$', '`']);
    let is_host = !stem.is_empty()
        && !stem.starts_with('.')
        && (first.starts_with("www.") || TOP_LEVEL_DOMAINS.contains(&ending));
    if matches!(&*first.to_ascii_lowercase(), "http:" | "https:") {
        (CallKind::Url, vec![Call::of("WebFetch", word)])
    } else if is_host && first.chars().all(|it| it.is_alphanumeric() || "-.".contains(it)) {
        (CallKind::Url, vec![Call::of("WebFetch", &format!("https://{word}"))])
    } else if !has_syntax && !first.contains(['=', ' ']) && word.contains(['/', '.', '~']) {
        (CallKind::Path, vec![Call::of("Read", word), Call::of("Edit", word)])
    } else {
        (CallKind::Command, vec![Call::of("Bash", text.strip_prefix("$ ").unwrap_or(text))])
    }
}

/// What stands between two quotes that hold the whole text.
pub fn enclosed(text: &str, quote: char) -> Option<&str> {
    text.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote))
}
