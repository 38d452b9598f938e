//! Writes a scenario file. It holds all that its entries say, so it is patched by value.

use super::literal::{Patch, parse};
use super::style::{Item, render};
use crate::content::Content;
use crate::derive::Described;
use crate::document::Document;
use crate::paths;
use crate::read::Reader;
use crate::syntax::Node;
use rulescope_core::words::visible_json;
use serde_json::{Map, Value, json};

/// `described` are the servers and hooks of other documents that this one has more to say about.
pub fn scenario_file(document: &Document, described: Described, reader: Reader<'_>) -> String {
    let (text, content) = (&*document.file.text, &document.content);
    // Reading takes the most memory, so nothing else is built before it.
    let read = (!document.is_new()).then(|| reader.read(document, &document.file).content);
    let Some((root, read)) = parse(text, document.about.root, None).zip(read) else {
        return visible_json(&as_value(content, described, true)) + "\n";
    };
    // There may be thousands, and few edits touch them.
    let with_calls = read.rest.calls != content.rest.calls;
    let old = as_value(&read, Default::default(), with_calls);
    let mut new = as_value(content, described, with_calls);
    match_servers(&old, &mut new, paths::is_project_file(&document.file));
    let mut patch = Patch::new(text);
    change(&root, &old, &new, &mut patch);
    patch.finish(document.about.root, None)
}

/// Those that describe another document's come back in its order, and with its source.
fn match_servers(old: &Value, new: &mut Value, goes_by_name: bool) {
    let old = old.get("servers").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let Some(new) = new.get_mut("servers").and_then(Value::as_array_mut) else { return };
    let position = |server: &Value| old.iter().position(|it| it.get("name") == server.get("name"));
    if new.iter().filter_map(position).count() >= old.len() {
        new.sort_by_cached_key(|server| position(server).unwrap_or(usize::MAX));
    }
    let pairs = old.iter().zip(new.iter_mut().filter_map(Value::as_object_mut));
    for (old, new) in pairs.filter(|(old, _)| goes_by_name && old.get("source").is_none()) {
        if old.get("name") == new.get("name") {
            new.retain(|key, _| !["source", "plugin", "owner"].contains(&key.as_str()));
        }
    }
}

fn as_value(content: &Content, Described { servers, hooks }: Described, with_calls: bool) -> Value {
    let mut scenario = content.to_scenario();
    scenario.servers.extend(servers);
    scenario.hooks.extend(hooks);
    scenario.calls.retain(|_| with_calls);
    let (mut value, switches) = (json!(scenario), &content.switches);
    // Written out, even a default overrules the other documents.
    let explicit = [
        ("mode", json!(content.mode())),
        ("trusted", json!(switches.trusted)),
        ("noPrefix", json!(switches.no_prefix)),
        ("managedRulesOnly", json!(switches.managed_rules_only)),
    ];
    if let Some(members) = value.as_object_mut() {
        let given = explicit.into_iter().filter(|(_, value)| !value.is_null());
        members.extend(given.map(|(key, value)| (key.to_owned(), value)));
    }
    value
}

/// `old` is what `node` says, with its defaults left out as they are in `new`.
fn change(node: &Node<'_>, old: &Value, new: &Value, patch: &mut Patch<'_>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) if node.is_object() => {
            change_members(node, old, new, patch)
        }
        (Value::Array(old), Value::Array(new)) if node.is_list() && old.len() == new.len() => {
            for (item, (old, new)) in node.items().iter().zip(old.iter().zip(new)) {
                change(item, old, new, patch);
            }
        }
        (Value::Array(old), Value::Array(new)) if node.is_list() && !old.is_empty() => {
            change_items(node, old, new, patch)
        }
        (_, Value::String(new)) => patch.respell(node.span, new),
        _ => patch.replace(node.span, render(new, patch.text, node.span)),
    }
}

fn change_members(
    node: &Node<'_>,
    old: &Map<String, Value>,
    new: &Map<String, Value>,
    patch: &mut Patch<'_>,
) {
    let mut members: Vec<(&str, Option<Value>)> = Vec::new();
    for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
        match (node.get(key), old.get(key), new.get(key)) {
            (_, old, new) if old == new => {}
            (Some(inner), Some(old), Some(new)) => change(inner, old, new, patch),
            (.., new) => members.push((key, new.cloned())),
        }
    }
    patch.set_members(node, &members);
}

/// Each item that is still there keeps its text.
fn change_items(list: &Node<'_>, old: &[Value], new: &[Value], patch: &mut Patch<'_>) {
    let (text, nodes) = (patch.text, list.items());
    let (last, mut next) = (nodes.last().map_or(list.span, |it| it.span), 0);
    let items = new.iter().map(|value| {
        let origin = old.iter().skip(next).position(|it| it == value).map(|at| next + at);
        next = origin.map_or(next, |at| at + 1);
        let kept = origin.and_then(|at| nodes.get(at)).map(|it| it.span.slice(text).to_owned());
        Item { origin, written: kept.unwrap_or_else(|| render(value, text, last)) }
    });
    patch.write_items(list, &items.collect::<Vec<_>>());
}
