//! Which tools a subagent's `tools` and `disallowedTools` leave it.

use crate::naming::{NamedTool, builtins};
use crate::rules::matches_server_part;
use crate::rules::syntax::{name_and_content, rules_in};
use crate::scenario::{Mode, Scenario, Subagent};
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
    name_and_content(entry).0
}

/// One entry may hold several names, which are cut like those of the cli layer.
fn names_in(entry: &str) -> impl Iterator<Item = &str> {
    rules_in(entry, true).map(entry_name)
}

/// Whether an entry holds a bare `*`. That takes in every tool under `tools`, and voids the whole
/// list under `disallowedTools`.
pub fn has_star(entry: &str) -> bool {
    rules_in(entry, true).any(|part| part == "*")
}

/// Whether an entry of `tools` takes this tool in.
pub fn includes(entry: &str, tool: &NamedTool<'_>, version: Version) -> bool {
    let is_server = |name: &str| match name.strip_prefix(tool.key.own()) {
        _ if !version.has(Change::RulesKnowTheServer) => matches_server_part(name, &tool.key),
        Some("") => matches_server_part(name, &tool.key),
        rest => rest == Some("__*"),
    };
    has_star(entry) || names_in(entry).any(|name| name == tool.shown() || is_server(name))
}

/// Whether an entry of `disallowedTools` takes this tool away.
pub fn excludes(entry: &str, tool: &NamedTool<'_>, version: Version) -> bool {
    names_in(entry).any(|name| {
        let is_own = matches!(name.strip_prefix(tool.key.own()), Some("" | "__*"));
        [tool.shown(), &tool.key, "mcp__*", "mcp__*__*"].contains(&name)
            || matches_server_part(name, &tool.key)
            || (is_own && version.has(Change::RulesKnowTheServer))
    })
}

/// The mode in which the judged agent's calls are decided.
pub(super) fn mode(scenario: &Scenario) -> Mode {
    let (main, version) = (scenario.mode, scenario.judged_version());
    let Some(own) = scenario.agent().and_then(|agent| agent.permission_mode) else { return main };
    match (main, own) {
        (Mode::BypassPermissions | Mode::AcceptEdits | Mode::Auto, _) => main,
        (_, Mode::BypassPermissions) if version.has(Change::SubagentsCannotBypass) => main,
        (Mode::Plan, _) if own != Mode::DontAsk && version.has(Change::PlanBindsSubagents) => main,
        _ => own,
    }
}

pub fn left_out(subagent: &Subagent, tool: &NamedTool<'_>, version: Version) -> Option<LeftOut> {
    why_left_out(subagent, &|it| includes(it, tool, version), &|it| excludes(it, tool, version))
}

pub fn keeps_builtin(subagent: &Subagent, builtin: &str) -> bool {
    let is_named = |entry: &str| names_in(entry).any(|it| builtins::current_name(it) == builtin);
    !builtins::MAIN_AGENT_ONLY.contains(&builtin)
        && why_left_out(subagent, &|entry| has_star(entry) || is_named(entry), &is_named).is_none()
}

fn why_left_out(
    subagent: &Subagent,
    includes: &dyn Fn(&str) -> bool,
    excludes: &dyn Fn(&str) -> bool,
) -> Option<LeftOut> {
    let is_void = || subagent.disallowed_tools.iter().any(|entry| has_star(entry));
    let disallowed =
        subagent.disallowed_tools.iter().position(|entry| excludes(entry)).filter(|_| !is_void());
    let is_listed = subagent.tools.as_ref().is_none_or(|it| it.iter().any(|entry| includes(entry)));
    disallowed.map(LeftOut::Disallowed).or((!is_listed).then_some(LeftOut::NotListed))
}
