//! Walks settings, servers, hooks and front matter for what is not judged.

use super::keys::{self, Keys};
use super::{Effect, Unjudged};
use crate::span::Span;
use crate::syntax::{Member, Node, Value};
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::scenario::ELLIPSIS;
use std::collections::{BTreeMap, BTreeSet};

pub struct Notes<'t> {
    text: &'t str,
    owner: Option<String>,
    pub found: Vec<Unjudged>,
}

impl<'t> Notes<'t> {
    /// `text` is what the nodes were read from.
    pub fn new(text: &'t str) -> Self {
        Self { text, owner: None, found: Vec::new() }
    }

    pub fn settings(&mut self, root: &Node<'_>) {
        for member in others(root, &keys::SETTINGS) {
            let (key, node) = (&*member.key, &member.node);
            match (key, &node.value) {
                ("permissions", Value::Object(_)) => self.permissions(node),
                ("hooks", _) => self.hooks(node),
                ("enabledMcpjsonServers", _) => self.items("", member, Effect::Grants),
                ("deniedMcpServers" | "disabledMcpServers", _) => {
                    self.items("", member, Effect::Limits)
                }
                ("allowedMcpServers", Value::List(_)) => {
                    self.note(key, String::new(), member.key_span, Effect::Limits);
                    self.items("", member, Effect::Grants);
                }
                ("enableAllProjectMcpServers", Value::Bool(true)) => {
                    self.whole("", member, Effect::Grants)
                }
                ("enableAllProjectMcpServers" | "disableAutoMode", _) => {
                    self.whole("", member, Effect::Limits)
                }
                ("mcpServers", _) => self.servers(node),
                _ => self.leaves("", member),
            }
        }
    }

    pub fn permissions(&mut self, permissions: &Node<'_>) {
        const PATH: &str = "permissions.";
        for member in others(permissions, &keys::PERMISSIONS) {
            match &*member.key {
                "additionalDirectories" => self.items(PATH, member, Effect::Grants),
                "disableBypassPermissionsMode" | "disableAutoMode" | "denyInsteadOfPrompting" => {
                    self.whole(PATH, member, Effect::Limits)
                }
                // The mode is judged, but with none set a terminal may start in `auto`.
                "defaultMode"
                    if matches!(member.node.text(), Some("auto" | "bypassPermissions")) => {}
                "defaultMode" => self.note(
                    "permissions.defaultMode",
                    String::new(),
                    member.key_span,
                    Effect::Limits,
                ),
                _ => self.leaves(PATH, member),
            }
        }
    }

    /// A map from names to servers.
    pub fn servers(&mut self, map: &Node<'_>) {
        self.unless_object("mcpServers", map);
        for Member { key, node, .. } in map.members() {
            self.owner = Some(key.to_string());
            // Without a command or a URL, the key may be anything but a server's name.
            let path = match node.has_any(&["command", "url"]) {
                true => format!("mcpServers.{key}"),
                false => shown("mcpServers.", key),
            };
            self.unless_object(&path, node);
            let is_default = |it: &&Member<'_>| it.key == "type" && it.node.text() == Some("stdio");
            for member in others(node, &keys::SERVER).filter(|it| !is_default(it)) {
                self.leaves(&format!("{path}."), member);
            }
        }
        self.owner = None;
    }

    /// A handler is noted with its matcher, since a scenario does not tell two handlers apart.
    pub fn hooks(&mut self, events: &Node<'_>) {
        self.unless_object("hooks", events);
        for event in events.members() {
            let key = shown("hooks.", &event.key);
            if !event.node.is_list() {
                self.whole("hooks.", event, Effect::Unknown);
            }
            for group in event.node.items() {
                let rest = group
                    .members()
                    .into_iter()
                    .filter(|it| it.key != "hooks" && it.key != "matcher");
                let around = (&event.key, self.matcher(group), self.members(rest));
                let handlers = group.get("hooks").filter(|it| it.is_list());
                for handler in handlers.map_or(std::slice::from_ref(group), Node::items) {
                    let own = match handler.is_object() {
                        true => self.members(others(handler, &keys::HANDLER)),
                        false => self.value(handler),
                    };
                    self.note(
                        &key,
                        serde_json::json!((&around, own)).to_string(),
                        handler.span,
                        Effect::Unknown,
                    );
                }
            }
        }
    }

    /// A plugin's manifest, its `hooks.json`, or a file of servers.
    pub fn package(&mut self, root: &Node<'_>) {
        for member in others(root, &keys::PACKAGING) {
            match (&*member.key, &member.node.value) {
                ("mcpServers", Value::Object(_)) => self.servers(&member.node),
                ("hooks", Value::Object(_)) => self.hooks(&member.node),
                _ => self.leaves("", member),
            }
        }
    }

    /// A map from names to subagents.
    pub fn subagents(&mut self, map: &Node<'_>) {
        self.unless_object("agents", map);
        for Member { key, node, .. } in map.members() {
            self.unless_object(&shown("agents.", key), node);
            self.subagent(key, node);
        }
    }

    pub fn subagent(&mut self, name: &str, definition: &Node<'_>) {
        self.definition(name, definition, &keys::SUBAGENT);
    }

    pub fn skill(&mut self, name: &str, definition: &Node<'_>) {
        self.definition(name, definition, &keys::SKILL);
    }

    fn definition(&mut self, name: &str, definition: &Node<'_>, known: &Keys) {
        self.owner = Some(name.to_owned());
        for member in others(definition, known) {
            match &*member.key {
                "tools" | "disallowedTools" => self.specifiers(member),
                "hooks" => self.hooks(&member.node),
                _ => self.leaves("", member),
            }
        }
        self.owner = None;
    }

    /// In a list of tools only the names are judged, and not what follows one in parentheses.
    fn specifiers(&mut self, Member { key, key_span, node }: &Member<'_>) {
        let mut by_tool: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for item in node.one_or_many() {
            if item.is_opaque() {
                self.note(key, self.value(item), item.span, Effect::Unknown);
            }
            for entry in rules_in(item.text().unwrap_or_default(), true) {
                by_tool
                    .entry(entry.split_once('(').map_or(entry, |it| it.0))
                    .or_default()
                    .insert(entry);
            }
        }
        for entries in by_tool.into_values().filter(|all| all.iter().any(|it| it.contains('('))) {
            self.note(key, serde_json::json!(entries).to_string(), *key_span, Effect::Unknown);
        }
    }

    /// Each value within the member, under its own path.
    fn leaves(&mut self, path: &str, member: &Member<'_>) {
        if member.node.is_object() {
            let (path, from) = (shown(path, &member.key) + ".", self.found.len());
            member.node.members().into_iter().for_each(|inner| self.leaves(&path, inner));
            // The key that is shown may stand for several.
            self.found
                .iter_mut()
                .skip(from)
                .for_each(|it| it.value.insert_str(0, &serde_json::json!(member.key).to_string()));
        } else if member.node.is_list() && path.starts_with("sandbox.") && member.key != "args" {
            self.items(path, member, Effect::Unknown);
        } else if !(member.node.is_list() && member.key == "args" && member.node.items().is_empty())
        {
            self.whole(path, member, Effect::Unknown);
        }
    }

    /// A list whose order says nothing.
    fn items(&mut self, path: &str, member: &Member<'_>, effect: Effect) {
        if !member.node.is_list() {
            self.whole(path, member, Effect::Unknown);
        }
        for item in member.node.items() {
            self.note(&shown(path, &member.key), self.value(item), item.span, effect);
        }
    }

    fn whole(&mut self, path: &str, member: &Member<'_>, effect: Effect) {
        self.note(&shown(path, &member.key), self.members([member]), member.key_span, effect);
    }

    fn unless_object(&mut self, key: &str, node: &Node<'_>) {
        if !node.is_object() {
            self.note(key, self.value(node), node.span, Effect::Unknown);
        }
    }

    fn note(&mut self, key: &str, value: String, span: Span, effect: Effect) {
        self.found.push(Unjudged {
            key: key.to_owned(),
            value,
            span,
            effect,
            owner: self.owner.clone(),
        });
    }

    /// Names between bars match the same in any order.
    fn matcher(&self, group: &Node<'_>) -> BTreeSet<String> {
        let is_names =
            |it: &&str| it.chars().all(|it| it.is_ascii_alphanumeric() || "_|".contains(it));
        match group.text_of("matcher").filter(is_names) {
            Some(names) => names.split('|').map(str::to_owned).collect(),
            None => group.get("matcher").map(|it| self.value(it)).into_iter().collect(),
        }
    }

    fn members<'m>(&self, members: impl IntoIterator<Item = &'m Member<'m>>) -> String {
        let members = members.into_iter().map(|it| (&it.key, self.value(&it.node)));
        let members: BTreeMap<_, _> = members.collect();
        let written =
            members.into_iter().map(|(key, value)| format!("{}:{value}", serde_json::json!(key)));
        format!("{{{}}}", written.collect::<Vec<_>>().join(","))
    }

    /// The same for every way of writing the value.
    pub fn value(&self, node: &Node<'_>) -> String {
        match &node.value {
            Value::Null => "null".to_owned(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => serde_json::json!(text).to_string(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(|it| self.value(it)).collect::<Vec<_>>().join(","))
            }
            Value::Object(_) => self.members(node.members()),
            Value::Opaque => {
                node.span.slice(self.text).split_whitespace().collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn others<'n, 't>(node: &'n Node<'t>, known: &Keys) -> impl Iterator<Item = &'n Member<'t>> {
    node.members().into_iter().filter(|member| !known.has(&member.key))
}

/// A setting's key is a name, even one that we do not know. A variable's or a header's is the
/// user's own text, unless it is one of Claude Code's variables.
pub fn shown(path: &str, key: &str) -> String {
    let is_word =
        key.len() <= 48 && key.chars().all(|it| it.is_ascii_alphabetic() || "_-".contains(it));
    let is_name = match path.ends_with("env.") || path.ends_with("headers.") {
        true => key.starts_with("CLAUDE_") || key.starts_with("ANTHROPIC_"),
        false => key.contains(|it: char| it.is_ascii_lowercase()),
    };
    if is_word && is_name { [path, key].concat() } else { format!("{path}{ELLIPSIS}") }
}
