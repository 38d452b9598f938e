//! A saved scenario, with the place of each of its entries.

use super::{Context, Reading, project_file};
use crate::content::{Content, ListKey};
use crate::entries::Entry;
use crate::paths;
use crate::span::Span;
use crate::syntax::Node;
use rulescope_core::scenario::Place;
use rulescope_core::{Result, Scenario, json};
use serde_json::Value;

/// The keys of a tool in a `tools/list` result that have no say in a verdict.
const DESCRIPTIVE: [&str; 6] =
    ["description", "execution", "icons", "inputSchema", "outputSchema", "title"];

pub fn read(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) -> Result<()> {
    let written = root.span.slice(context.text());
    // Blank lines keep the line numbers of errors right inside a fence.
    let padding = "\n".repeat(root.span.line(context.text()) - 1);
    let (opening, closing) = if written.starts_with('{') { ("", "") } else { ("{", "}") };
    let mut value = json::parse(&[&padding, opening, written, closing].concat())?;
    if let Some(members) = value.as_object_mut() {
        let servers = members.entry("servers").or_insert(Value::Array(Vec::new())).as_array_mut();
        servers.into_iter().flatten().filter_map(|it| it.get_mut("tools")).for_each(tidy_tools);
    }
    let scenario = Scenario::from_value(&value)?;
    let mut content = if paths::is_project_file(context.file) {
        let scenario = project_file::restricted(scenario, root, reading);
        reading.about.described = scenario.servers.iter().map(|it| it.name.clone()).collect();
        Content::of(context.id, &scenario)
    } else {
        with_explicit_defaults(Content::of(context.id, &scenario), &scenario, root)
    };

    place(&mut content.servers, root.items_of("servers"), "name");
    place(&mut content.subagents, root.items_of("subagents"), "name");
    for (entry, hook) in content.hooks.iter_mut().zip(root.items_of("hooks")) {
        entry.span = Some(hook.span);
        entry.value.matcher = Some(span_of(hook, "matcher"));
        entry.value.condition = hook.get("if").map(|it| it.span);
    }
    for entry in &mut content.aliases {
        entry.span = root.get("toolAliases").map(|aliases| span_of(aliases, &entry.value.0));
    }
    for (key, texts) in &mut content.lists {
        let list = match *key {
            ListKey::Rules(layer, list) => {
                ["rules", layer.as_str(), list.as_str()].into_iter().try_fold(root, Node::get)
            }
            ListKey::Subagent(at, list) => {
                root.items_of("subagents").get(at).and_then(|it| it.get(list.key()))
            }
            ListKey::BuiltinTools => root.get("builtinTools"),
            ListKey::DeniedServers => root.get("deniedServers"),
            ListKey::DisabledServers => root.get("disabledProjectServers"),
            ListKey::ApprovedServers | ListKey::AllowedServers => None,
        };
        for (entry, item) in texts.iter_mut().zip(list.map_or(&[][..], Node::items)) {
            entry.span = Some(item.span);
        }
    }
    reading.content = content;

    let spans = &mut reading.about.spans;
    let ignored = root.items_of("ignoredFiles").iter().enumerate();
    spans.extend(ignored.map(|(at, it)| (Place::IgnoredFile(at), span_of(it, "cause"))));
    let expected = root.members_of("expect");
    spans.extend(expected.iter().map(|it| (Place::Expectation(it.key.to_string()), it.key_span)));
    let calls = root.items_of("calls").iter().enumerate();
    spans.extend(calls.map(|(at, it)| (Place::Call(at), span_of(it, "name"))));
    let accepted = root.items_of("accepted").iter().enumerate();
    spans.extend(accepted.map(|(at, it)| (Place::Accepted(at), span_of(it, "code"))));
    spans.extend(root.get("version").map(|it| (Place::Version, it.span)));
    spans.sort();
    Ok(())
}

/// Written out, even a default overrules the other documents.
fn with_explicit_defaults(mut content: Content, scenario: &Scenario, root: &Node<'_>) -> Content {
    content.mode =
        root.get("mode").map(|it| Entry { span: Some(it.span), ..content.entry(scenario.mode) });
    content.switches.trusted = root.flag_of("trusted");
    content.switches.no_prefix = root.flag_of("noPrefix");
    content.switches.managed_rules_only = root.flag_of("managedRulesOnly");
    content
}

/// A server's tools may be pasted straight from its answer to `tools/list`.
fn tidy_tools(tools: &mut Value) {
    for wrapper in ["result", "tools"] {
        // One page of a longer list stays as it is, and is refused.
        if tools.get("nextCursor").is_none_or(Value::is_null)
            && let Some(inner) = tools.get_mut(wrapper)
        {
            *tools = inner.take();
        }
    }
    for tool in tools.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        if tool.contains_key("inputSchema") {
            tool.entry("annotations").or_insert(Value::Object(Default::default()));
        }
        tool.retain(|key, _| !DESCRIPTIVE.contains(&key.as_str()));
    }
}

fn span_of(node: &Node<'_>, key: &str) -> Span {
    node.get(key).map_or(Span::at(node.span.start), |it| it.span)
}

fn place<T>(entries: &mut [Entry<T>], items: &[Node<'_>], key: &str) {
    entries.iter_mut().zip(items).for_each(|(entry, item)| entry.span = Some(span_of(item, key)));
}
