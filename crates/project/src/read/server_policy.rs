//! The settings that approve, allow and deny servers.

use super::schema::is_server_name;
use super::{Context, Reading, Void};
use crate::content::ListKey;
use crate::syntax::literal::Cause;
use crate::syntax::{At, Node};
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::version::Change;
use rulescope_core::words::Arg;

const ALLOWED: &str = "allowedMcpServers";
const DENIED: &str = "deniedMcpServers";

pub fn read(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    read_approvals(root, reading);
    for (key, list) in [
        ("enabledMcpjsonServers", ListKey::ApprovedServers),
        ("disabledMcpjsonServers", ListKey::DisabledServers),
    ] {
        let Some(At { value, span }) = root.get(key).and_then(Node::string) else { continue };
        if reading.has(context, Change::ServerListsForgiven) {
            reading.add_texts(list, [At { value, span }]);
        } else {
            let (key, expected) = (Arg::plain(key), message!("settings.type.list"));
            let why = Some(message!("settings.wrong", key, expected));
            let splice = Some((span, format!("[{}]", span.slice(context.text()))));
            reading.voids.push(Void { cause: Cause::WrongType, span, why, splice });
        }
    }
    let name = |entry: &&Node<'_>| entry.get("serverName")?.string();
    let [allowed, denied] = [ALLOWED, DENIED].map(|key| sound_entries(root, key, reading));
    reading.add_texts(ListKey::DeniedServers, denied.iter().filter_map(name));
    if root.get(ALLOWED).is_some_and(Node::is_list) {
        reading.add_texts(ListKey::AllowedServers, allowed.iter().filter_map(name));
        reading.content.switches.allows_by_address = allowed.iter().any(|it| name(it).is_none());
    }
    if allowed.iter().chain(&denied).any(|it| it.has_any(&["serverCommand", "serverUrl"])) {
        reading.say_unmodelled(message!("import.policy-not-judged"));
    }
}

/// These keys stand in settings and in a project's entry of `~/.claude.json`.
pub fn read_approvals(node: &Node<'_>, reading: &mut Reading) {
    reading.add_texts(ListKey::DisabledServers, node.strings_of("disabledMcpjsonServers"));
    reading.add_texts(ListKey::ApprovedServers, node.strings_of("enabledMcpjsonServers"));
    let approves_all = &mut reading.content.switches.approves_all_servers;
    *approves_all = node.flag_of("enableAllProjectMcpServers").or(*approves_all);
}

/// Reports the entries that Claude Code drops, and gives the others.
fn sound_entries<'n>(root: &'n Node<'n>, key: &str, reading: &mut Reading) -> Vec<&'n Node<'n>> {
    let (sound, dropped): (Vec<_>, Vec<_>) =
        root.items_of(key).iter().partition(|entry| is_sound(entry, key));
    let no_list = root.get(key).filter(|it| !it.is_list() && !it.is_null() && !it.is_opaque());
    for node in dropped.into_iter().chain(no_list) {
        let (severity, message) = match key {
            DENIED => (Severity::Error, message!("settings.denied-server-dropped")),
            _ => (Severity::Warning, message!("settings.allowed-server-dropped")),
        };
        reading.misplaced(severity, node.span, message);
    }
    sound
}

/// An entry has exactly one of a name, a command and a URL.
fn is_sound(entry: &Node<'_>, list: &str) -> bool {
    let is_text = |node: &Node<'_>| node.text().is_some();
    match ["serverName", "serverCommand", "serverUrl"].map(|key| entry.get(key)) {
        _ if entry.is_partly_opaque() => true,
        [Some(name), None, None] => name.text().is_some_and(|name| match list {
            DENIED => !name.is_empty() && name == name.trim(),
            _ => is_server_name(name),
        }),
        [None, Some(words), None] => !words.items().is_empty() && words.items().iter().all(is_text),
        [None, None, Some(url)] => is_text(url),
        _ => false,
    }
}
