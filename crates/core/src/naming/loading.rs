//! Which servers and tools load at all.

use super::{Part, full_name};
use crate::scenario::{Organization, Scenario, Server, Source};
use crate::version::{Change, Version};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::borrow::Cow;

/// Segments that Claude Code keeps for its own servers.
pub const RESERVED: &[&str] =
    &["workspace", "claude-in-chrome", "computer-use", "Claude_Preview", "Claude_Browser"];
pub const IDE: &str = "ide";
pub const LONGEST_NAME: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NotLoaded {
    Reserved,
    /// By the server with this index, which has the same name.
    Overridden(usize),
    Denied,
    Disabled,
    TooLong,
    IdeTool,
    Blocked,
}

#[derive(Clone, Debug)]
pub struct NamedServer {
    pub segment: Part,
    pub not_loaded: Option<NotLoaded>,
}

pub fn load_servers(scenario: &Scenario) -> Vec<NamedServer> {
    let denied: FxHashSet<&str> = scenario.denied_servers.iter().map(String::as_str).collect();
    let disabled: Vec<Part> =
        scenario.disabled_project_servers.iter().map(|name| Part::of(name)).collect();
    let mut winners: FxHashMap<(Option<Source>, Cow<'_, str>), (Source, usize)> =
        FxHashMap::default();
    let mut named = Vec::with_capacity(scenario.servers.len());
    for (index, server) in scenario.servers.iter().enumerate() {
        let segment = Part::segment(server);
        let not_loaded = match server.source {
            Source::Sdk => None,
            _ if RESERVED.contains(&&*segment) => Some(NotLoaded::Reserved),
            _ if denied.contains(&*full_name(server)) => Some(NotLoaded::Denied),
            Source::Project if disabled.contains(&segment) => Some(NotLoaded::Disabled),
            _ => None,
        };
        if not_loaded.is_none() {
            // Within one source the last wins, as it does among equal keys in a file.
            let winner = winners.entry(identity(server)).or_insert((server.source, index));
            *winner = (server.source, index).max(*winner);
        }
        named.push(NamedServer { segment, not_loaded });
    }
    for (index, (server, named)) in scenario.servers.iter().zip(&mut named).enumerate() {
        if let Some(&(_, winner)) = winners.get(&identity(server))
            && winner != index
        {
            named.not_loaded.get_or_insert(NotLoaded::Overridden(winner));
        }
    }
    named
}

/// Plugins and connectors have names of their own, and override nothing else.
fn identity(server: &Server) -> (Option<Source>, Cow<'_, str>) {
    let is_apart = matches!(server.source, Source::Plugin | Source::Connector);
    (is_apart.then_some(server.source), full_name(server))
}

/// A name's length as Claude Code counts it.
pub fn length(name: &str) -> usize {
    if name.is_ascii() { name.len() } else { name.encode_utf16().count() }
}

pub(super) fn why_dropped(
    shown: &str,
    organization: Option<Organization>,
    version: Version,
) -> Option<NotLoaded> {
    let ide_tool = shown.strip_prefix("mcp__ide__");
    if organization == Some(Organization::Blocked) {
        Some(NotLoaded::Blocked)
    } else if version.has(Change::LongNamesDropped) && length(shown) > LONGEST_NAME {
        Some(NotLoaded::TooLong)
    } else if ide_tool.is_some_and(|tool| !matches!(tool, "getDiagnostics" | "executeCode")) {
        Some(NotLoaded::IdeTool)
    } else {
        None
    }
}
