//! A value that does not fit its type: what to say about it, and its repair.

use super::table::CHANGED;
use super::types::Type;
use crate::span::{Span, Splice};
use crate::syntax::{Node, Value};
use rulescope_core::message;
use rulescope_core::spelling::squash;
use rulescope_core::words::{Arg, Message};

pub struct Mismatch<'n> {
    /// Such as `sandbox.excludedCommands[]`. The user's own keys are `*`.
    pub(super) path: String,
    pub(super) parent: Option<&'n Node<'n>>,
    pub node: &'n Node<'n>,
    pub(super) problem: Problem,
}

pub(super) enum Problem {
    /// It is none of these.
    Wrong(Vec<&'static Type>),
    /// It has the right shape, but is out of range or malformed.
    Refused,
    /// It lacks this key, which each of these objects needs.
    Missing(&'static str, Vec<&'static Type>),
}

impl Mismatch<'_> {
    pub fn message(&self) -> Message {
        let key = Arg::plain(&self.path);
        match &self.problem {
            Problem::Wrong(options) => message!("settings.wrong", key, expected = name(options)),
            Problem::Refused => message!("settings.refused", key),
            Problem::Missing(field, _) => {
                message!("settings.missing", key, field = Arg::plain(*field))
            }
        }
    }

    /// Whether older versions may check this value differently.
    pub fn has_changed(&self) -> bool {
        let path = self.path.replace("[]", "");
        CHANGED.iter().any(|changed| path.starts_with(changed))
    }

    /// The repair, if the value has only one reading. `text` is what it was read from.
    pub fn repair(&self, text: &str) -> Option<Splice> {
        let (node, span) = (self.node, self.node.span);
        match &self.problem {
            Problem::Refused => None,
            Problem::Wrong(options) => {
                let meant = options.iter().find_map(|it| rewritten(node, it, span.slice(text)));
                let is_off = options.iter().any(|it| it.words() == ["disable"])
                    && meaning(node) == Some(false);
                let removal = || self.member().filter(|_| node.is_null() || is_off);
                meant.map(|it| (span, it)).or_else(|| Some((removal()?, String::new())))
            }
            Problem::Missing(key, options) => {
                let is_complete = |option: &&&Type| {
                    option
                        .fields()
                        .iter()
                        .all(|it| !it.is_required || it.key == *key || node.has(it.key))
                };
                let complete = options.iter().filter(is_complete);
                let words: Vec<_> = complete
                    .filter_map(|it| it.field(key))
                    .flat_map(|it| it.holds.words())
                    .collect();
                let ([word], [first, ..]) = (&words[..], node.written_members()) else {
                    return None;
                };
                Some((Span::at(first.key_span.start), format!("\"{key}\": \"{word}\", ")))
            }
        }
    }

    /// The value with its key and one of the commas beside them.
    fn member(&self) -> Option<Span> {
        let members = self.parent?.written_members();
        let at = members.binary_search_by_key(&self.node.span, |it| it.node.span).ok()?;
        let (start, end) = (members.get(at)?.key_span.start, self.node.span.end);
        let previous = at.checked_sub(1).and_then(|at| members.get(at));
        Some(match (previous, members.get(at + 1)) {
            (Some(previous), _) => Span::new(previous.node.span.end, end),
            (None, Some(next)) => Span::new(start, next.key_span.start),
            (None, None) => Span::new(start, end),
        })
    }
}

/// What a value would be called that has one of these types.
fn name(options: &[&Type]) -> Message {
    let words: Vec<_> = options.iter().flat_map(|it| it.words()).collect();
    match options.first() {
        Some(Type::Flag) => message!("settings.type.flag"),
        Some(Type::Number | Type::NumberThat(_)) => message!("settings.type.number"),
        Some(Type::Text | Type::TextThat(_)) => message!("settings.type.text"),
        Some(Type::List(_)) => message!("settings.type.list"),
        Some(Type::Words(_)) => {
            let quoted: Vec<_> = words.iter().map(|word| format!("`\"{word}\"`")).collect();
            match quoted.split_last() {
                Some((last, [])) => message!("settings.type.word", word = Arg::plain(last)),
                _ => message!("settings.type.words", words = Arg::plain(quoted.join(", "))),
            }
        }
        _ => message!("settings.type.object"),
    }
}

/// What `node` stands for, as JSON of the expected type.
fn rewritten(node: &Node<'_>, expected: &Type, written: &str) -> Option<String> {
    let is_blank = node.is_null() || node.is_empty();
    match expected {
        Type::Flag => meaning(node).map(|flag| flag.to_string()),
        Type::Number | Type::NumberThat(_) => {
            node.text()?.parse::<serde_json::Number>().ok().map(|number| number.to_string())
        }
        Type::Words(["disable"]) if meaning(node) == Some(true) => Some("\"disable\"".into()),
        Type::Words(words) => {
            let given = squash(node.text()?.trim());
            words.iter().find(|word| squash(word) == given).map(|word| format!("\"{word}\""))
        }
        Type::List(_) if is_blank => Some("[]".into()),
        // Only a rule or a hook's handler is meant as a list of one.
        Type::List(Type::Any) if node.text().is_none() && !node.has("type") => None,
        Type::List(item) => item.has_shape_of(node).then(|| format!("[{written}]")),
        Type::Map(_) | Type::Object(_) if is_blank => Some("{}".into()),
        _ => None,
    }
}

/// Whether a value says yes or no.
fn meaning(node: &Node<'_>) -> Option<bool> {
    if let Value::Bool(flag) = node.value {
        return Some(flag);
    }
    match &*node.text()?.to_ascii_lowercase() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}
