//! Subagents: Markdown with front matter, or definitions in SDK options and `--agents`.

use super::markdown::{self, entries, report_unread};
use super::reading::mode;
use super::{Context, Reading, servers};
use crate::content::{Agent, ListKey};
use crate::kind::Kind;
use crate::span::Span;
use crate::syntax::front_matter::{FrontMatter, typed};
use crate::syntax::{At, Member, Node};
use rulescope_analysis::findings::Severity::{Error, Note, Warning};
use rulescope_core::scenario::{HookLayer, Layer, SubagentList};
use rulescope_core::words::Message;
use rulescope_core::{Result, message};

pub fn read(context: &Context<'_>, body: Span, reading: &mut Reading) -> Result<()> {
    let text = context.text();
    let front_matter = markdown::open(context, Kind::Subagent, body, reading)?;
    let root = match (front_matter, context.plugin()) {
        (FrontMatter::Keys(root), _) => root,
        (FrontMatter::Invalid(line), Some(_)) => markdown::lost(text, line, reading),
        (FrontMatter::Absent, Some(_)) => markdown::lost(text, Span::at(0), reading),
        (FrontMatter::Invalid(line), None) => {
            return unloaded(line, message!("import.front-matter-invalid"), reading);
        }
        (FrontMatter::Absent, None) => {
            let cause = match markdown::is_utf8(context) {
                true => message!("import.subagent-not-loaded"),
                false => message!("import.subagent-encoding"),
            };
            // Such as a README among the subagents.
            let is_prose = !text.trim_start().starts_with("---") && markdown::is_utf8(context);
            reading.misplaced(if is_prose { Note } else { Warning }, Span::at(body.start), cause);
            return Ok(());
        }
    };
    if let Some(plugin) = context.plugin() {
        // Claude Code takes no mode, servers or hooks from a plugin's subagent.
        let name = name_in_plugin(context, plugin, &root);
        reading.add_subagent(name.at(Agent::named(&name.value)), |it| list(&root, it.key(), text));
        let unread = ["permissionMode", "mcpServers", "hooks"];
        report_unread(&root, &unread, |key| message!("import.not-in-plugin", key), reading);
    } else {
        let root = typed(&root, text);
        let name = match own_name(&root) {
            Ok(name) => name,
            Err(At { value, span }) => return unloaded(span, value, reading),
        };
        let layer = reading.about.layer.unwrap_or_default();
        let hook_layer = HookLayer::parse(layer.as_str()).unwrap_or_default();
        if let Some(span) = markdown::read_hooks(context, &root, &name.value, hook_layer, reading) {
            return unloaded(span, message!("import.subagent-bad-hook"), reading);
        }
        add(&name, &root, text, layer, reading);
    }
    let (tools, disallowed) = ("tools", "disallowedTools");
    let keys = [
        ("allowedTools", Error, tools),
        ("allowed-tools", Error, tools),
        ("disallowed-tools", Error, disallowed),
    ];
    reading.misplaced_keys(&root, &keys);
    Ok(())
}

/// The fault of a file that gives no subagent is reported as `subagent-not-loaded`.
#[expect(clippy::unnecessary_wraps, reason = "it ends the reading")]
fn unloaded(span: Span, cause: Message, reading: &mut Reading) -> Result<()> {
    reading.misplaced(Warning, span, cause);
    Ok(())
}

fn own_name(root: &Node<'_>) -> std::result::Result<At<String>, At<Message>> {
    let is_described = root.text_of("description").is_some_and(|it| !it.is_empty());
    match root.get("name").and_then(Node::string).filter(|it| is_described && !it.value.is_empty())
    {
        Some(name) if name.value.starts_with('-') || name.value.contains(':') => {
            Err(name.at(message!("import.subagent-bad-name")))
        }
        Some(name) => Ok(name),
        None => Err(At {
            value: message!("import.subagent-not-loaded"),
            span: Span::at(root.span.start),
        }),
    }
}

/// Such as `kit:sub:x`, for `agents/sub/x.md`.
fn name_in_plugin(context: &Context<'_>, plugin: &str, root: &Node<'_>) -> At<String> {
    let mut steps = markdown::steps(context);
    let stem = steps.pop().unwrap_or_default();
    let name = root.get("name").and_then(Node::string).filter(|it| !it.value.is_empty());
    let name = name.unwrap_or(At { value: stem.to_owned(), span: Span::at(0) });
    name.at([&[plugin], &steps[..], &[&name.value]].concat().join(":"))
}

/// A map from names to definitions.
pub fn read_definitions(agents: &Node<'_>, reading: &mut Reading) {
    for Member { key, key_span, node } in agents.members() {
        let is_literal = |key| {
            node.get(key).is_none_or(|it| it.is_list() && !it.children().any(Node::is_opaque))
        };
        if node.is_object() && is_literal("tools") && is_literal("disallowedTools") {
            let name = At { value: key.to_string(), span: *key_span };
            add(&name, node, "", Layer::Cli, reading);
            if let Some(events) = node.get("hooks") {
                reading
                    .owned_by(key, |reading| super::hooks::read(events, HookLayer::Cli, reading));
            }
            let in_code = ["mcpServers", "hooks"]
                .into_iter()
                .filter(|it| node.get(it).is_some_and(Node::is_partly_opaque));
            reading.not_literal.extend(in_code.map(|it| format!("agents.{key}.{it}")));
        } else {
            reading.not_literal.push(format!("agents.{key}"));
        }
    }
}

fn list(node: &Node<'_>, key: &str, text: &str) -> Option<Vec<At<String>>> {
    node.get(key).map(|list| entries(list, text))
}

fn add(name: &At<String>, node: &Node<'_>, text: &str, layer: Layer, reading: &mut Reading) {
    let mode = node.text_of("permissionMode").and_then(mode);
    let agent = Agent { mode, ..Agent::named(&name.value) };
    reading.add_subagent(name.at(agent), |it| list(node, it.key(), text));
    let position = reading.content.subagents.len() - 1;
    reading.add_texts(
        ListKey::Subagent(position, SubagentList::Servers),
        node.strings_of("mcpServers"),
    );
    for item in node.items_of("mcpServers").iter().filter(|it| it.is_object()) {
        if item.members().len() == 1 {
            reading.owned_by(&name.value, |it| {
                servers::read(item, servers::source_of(layer), None, it)
            });
        } else {
            reading.misplaced(Warning, Span::at(item.span.start), message!("import.own-servers"));
        }
    }
    if node.get("mcpServers").is_some_and(Node::is_object) {
        report_unread(node, &["mcpServers"], |_| message!("import.own-servers"), reading);
    }
}
