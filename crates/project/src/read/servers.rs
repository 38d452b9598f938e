//! Maps of servers. Only names are taken, and the package or the URL that the catalogue knows.

use super::schema::{SERVER, mismatches};
use super::{Context, Reading};
use crate::file::Origin;
use crate::span::Span;
use crate::syntax::literal::Cause;
use crate::syntax::{Member, Node};
use rulescope_analysis::catalogue;
use rulescope_analysis::findings::Severity::{self, Error, Warning};
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::scenario::{Layer, Server, Source, ToolsFrom};
use rulescope_core::words::Arg;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Other hosts' keys, which Claude Code passes over in a server's entry.
const MISPLACED: &[(&str, Severity, &str)] = &[
    ("allowedTools", Warning, "permissions.allow"),
    ("alwaysAllow", Warning, "permissions.allow"),
    ("autoApprove", Warning, "permissions.allow"),
    ("disallowedTools", Error, "permissions.deny"),
    ("disabledTools", Error, "permissions.deny"),
    ("excludeTools", Error, "permissions.deny"),
    ("includeTools", Warning, "permissions.deny"),
    ("tools", Warning, "permissions.deny"),
    ("permissions", Warning, "settings.json"),
];

pub fn is_entry(node: &Node<'_>) -> bool {
    node.has_any(&["command", "url"]) || node.text_of("type") == Some("sdk")
}

pub fn source_of(layer: Layer) -> Source {
    Source::parse(layer.as_str()).unwrap_or_default()
}

pub fn read_file(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    reading.repeated_keys(root, &[("mcpServers", Warning)]);
    let map =
        root.get("mcpServers").or(root.get("servers").filter(|it| !is_entry(it))).unwrap_or(root);
    if let plugin @ Some(_) = context.plugin() {
        return read(root.get("mcpServers").unwrap_or(root), Source::Plugin, plugin, reading);
    }
    let known = context.known_layer();
    let layer = known.unwrap_or(Layer::Project);
    (reading.about.layer, reading.about.is_layer_guessed) = (Some(layer), known.is_none());
    read(map, source_of(layer), None, reading);
    if root.has("mcpServers") || reading.content.servers.is_empty() || context.path.is_empty() {
        return;
    }
    // A file on its own may be a plugin's, which needs no wrapper.
    if context.file.origin == Origin::Named && layer != Layer::Cli {
        reading.misplaced(Warning, Span::at(root.span.start), message!("import.no-wrapper"));
    } else if let Some(member) = root.member("servers").filter(|it| it.node.span == map.span) {
        reading.void(Cause::Wrapper, member.key_span, Some("\"mcpServers\"".into()));
    } else {
        let repair = format!("{{ \"mcpServers\": {} }}", root.span.slice(context.text()));
        reading.void(Cause::Wrapper, root.span, Some(repair));
    }
}

pub fn read(map: &Node<'_>, source: Source, plugin: Option<&str>, reading: &mut Reading) {
    read_members(&map.members(), source, plugin, reading);
}

pub fn read_members(
    members: &[&Member<'_>],
    source: Source,
    plugin: Option<&str>,
    reading: &mut Reading,
) {
    let (mut sdk, mut invalid) = (Vec::new(), Vec::new());
    for Member { key, key_span, node } in members {
        if node.text_of("type") == Some("sdk") {
            sdk.push(key);
        } else if !node.is_object() {
            invalid.extend((!key.starts_with('$')).then_some(key));
        } else if let Some(mismatch) = mismatches(node, &SERVER, "mcpServers.*").first() {
            // Without a command or a URL, the key may be anything but a server's name.
            let name = if is_entry(node) { Arg::plain(&**key) } else { Arg::from(&**key) };
            let message = message!("settings.server-skipped", name, cause = mismatch.message());
            reading.misplaced(Warning, mismatch.node.span, message);
        } else if reading.content.servers.len() <= Limit::Servers.max() {
            let address = node.get("command").or(node.get("url"));
            let words = address.into_iter().chain(node.items_of("args"));
            let command: Vec<&str> = words.clone().filter_map(Node::text).collect();
            let server = Server {
                name: key.to_string(),
                source,
                plugin: plugin.map(str::to_owned),
                ..Server::default()
            };
            add(server, *key_span, &command, reading);
            if !command.is_empty() && command.len() == words.count() {
                note_address(&command, plugin, reading);
            }
            report_misplaced(node, reading);
        }
    }
    if !sdk.is_empty() {
        reading.about.notices.push(message!("import.sdk-skipped", names = Arg::plain_names(sdk)));
    }
    if !invalid.is_empty() {
        reading.about.notices.push(message!("import.invalid-servers", names = Arg::names(invalid)));
    }
}

/// Adds a server, with its tools if the catalogue knows its command or URL.
pub fn add(mut server: Server, span: Span, command: &[&str], reading: &mut Reading) {
    if let Some(entry) = catalogue::for_command(command) {
        let (name, source) = (Arg::plain(&server.name), entry.label());
        reading.about.notices.push(message!("import.catalogue", name, source));
        (server.tools, server.tools_from) = (Some(entry.tools), Some(ToolsFrom::Catalogue));
    }
    reading.add_server(server, span);
}

/// Two servers with one command or URL are the same. It may be secret, so only a hash is kept.
fn note_address(command: &[&str], plugin: Option<&str>, reading: &mut Reading) {
    let own_folder = plugin.filter(|_| command.iter().any(|it| it.contains("${CLAUDE_PLUGIN_")));
    let hash = FxBuildHasher.hash_one((command, own_folder));
    reading.about.addresses.extend(reading.content.servers.last().map(|it| (it.id, hash)));
}

fn report_misplaced(entry: &Node<'_>, reading: &mut Reading) {
    reading.misplaced_keys(entry, MISPLACED);
    for (key, switches_off) in [("disabled", true), ("enabled", false)] {
        if entry.flag_of(key) == Some(switches_off) {
            reading.misplaced_keys(entry, &[(key, Warning, "disabledMcpjsonServers")]);
        }
    }
}
