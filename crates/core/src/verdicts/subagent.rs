//! Which tools a subagent's `tools` and `disallowedTools` leave it.

use crate::naming::{NamedTool, builtins};
use crate::rules::matches_server_part;
use crate::scenario::Subagent;
use crate::version::{Change, Version};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LeftOut {
    NotListed,
    /// By this entry of `disallowedTools`.
    Disallowed(usize),
}

/// An entry is compared without its `(…)`.
pub fn entry_name(entry: &str) -> &str {
    entry.split_once('(').map_or(entry, |(name, _)| name)
}

/// Whether an entry of `tools` takes this tool in.
pub fn includes(entry: &str, tool: &NamedTool<'_>, version: Version) -> bool {
    let name = entry_name(entry);
    let is_server = || match name.strip_prefix(tool.key.own()) {
        _ if !version.has(Change::RulesKnowTheServer) => matches_server_part(name, &tool.key),
        Some("") => matches_server_part(name, &tool.key),
        rest => rest == Some("__*"),
    };
    name == "*" || name == tool.shown() || is_server()
}

/// Whether an entry of `disallowedTools` takes this tool away.
pub fn excludes(entry: &str, tool: &NamedTool<'_>, version: Version) -> bool {
    let name = entry_name(entry);
    let is_own = matches!(name.strip_prefix(tool.key.own()), Some("" | "__*"));
    [tool.shown(), &tool.key, "mcp__*"].contains(&name)
        || matches_server_part(name, &tool.key)
        || (is_own && version.has(Change::RulesKnowTheServer))
}

pub fn left_out(subagent: &Subagent, tool: &NamedTool<'_>, version: Version) -> Option<LeftOut> {
    why_left_out(subagent, &|it| includes(it, tool, version), &|it| excludes(it, tool, version))
}

pub fn keeps_builtin(subagent: &Subagent, builtin: &str) -> bool {
    let is_named = |entry: &str| builtins::current_name(entry_name(entry)) == builtin;
    why_left_out(subagent, &|entry| entry == "*" || is_named(entry), &is_named).is_none()
}

fn why_left_out(
    subagent: &Subagent,
    includes: &dyn Fn(&str) -> bool,
    excludes: &dyn Fn(&str) -> bool,
) -> Option<LeftOut> {
    let disallowed = subagent.disallowed_tools.iter().position(|entry| excludes(entry));
    let is_listed = subagent.tools.as_ref().is_none_or(|it| it.iter().any(|entry| includes(entry)));
    disallowed.map(LeftOut::Disallowed).or((!is_listed).then_some(LeftOut::NotListed))
}
