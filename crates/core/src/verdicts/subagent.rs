//! Which tools a subagent's `tools` and `disallowedTools` leave it.

use crate::naming::{NamedTool, PREFIX, builtins, split};
use crate::rules::glob;
use crate::rules::matches_server_part;
use crate::rules::syntax::{name_and_content, rules_in};
use crate::scenario::{Mode, Scenario, Subagent, is_masked};
use crate::text::masked::as_glob;
use crate::version::{Change, Version};
use rustc_hash::FxHashMap;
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

/// A subagent's two lists, by the names in them.
#[derive(Debug)]
pub struct ToolFilter<'s> {
    tools: Option<NameList<'s>>,
    disallowed: NameList<'s>,
    has_all: bool,
    version: Version,
}

#[derive(Debug)]
struct NameList<'s> {
    entries: &'s [String],
    /// Each name, with the index of the first entry that holds it.
    first: FxHashMap<&'s str, usize>,
    /// Masked names, as globs.
    masked: Vec<String>,
}

impl<'s> NameList<'s> {
    fn new(entries: &'s [String]) -> Self {
        let mut first = FxHashMap::default();
        for (index, entry) in entries.iter().enumerate() {
            for name in names_in(entry) {
                first.entry(builtins::current_name(name)).or_insert(index);
                first.entry(name).or_insert(index);
            }
        }
        let masked =
            first.keys().filter(|name| is_masked(name)).map(|name| as_glob(name)).collect();
        Self { entries, first, masked }
    }

    fn may_hide(&self, tool: &NamedTool<'_>) -> bool {
        self.masked.iter().any(|it| glob::matches(it, &tool.key) || glob::matches(it, tool.shown()))
    }

    /// The first entry that passes `test`, among those that could be about this tool.
    fn find(&self, tool: &NamedTool<'_>, test: impl Fn(&str) -> bool) -> Option<usize> {
        let key = &tool.key;
        let server = [PREFIX, split(key).map_or("", |(server, _)| server)].concat();
        let (all_of_own, all_of_server) = ([key.own(), "__*"].concat(), [&server, "__*"].concat());
        let names = [
            tool.shown(),
            key,
            key.own(),
            &all_of_own,
            &server,
            &all_of_server,
            "mcp__*",
            "mcp__*__*",
        ];
        let indexes = names.iter().filter_map(|name| self.first.get(name).copied());
        indexes.filter(|index| self.entries.get(*index).is_some_and(|entry| test(entry))).min()
    }
}

impl<'s> ToolFilter<'s> {
    pub fn new(subagent: &'s Subagent, version: Version) -> Self {
        let any_star = |entries: &[String]| entries.iter().any(|entry| has_star(entry));
        let is_void = any_star(&subagent.disallowed_tools);
        Self {
            tools: subagent.tools.as_deref().map(NameList::new),
            disallowed: NameList::new(if is_void { &[] } else { &subagent.disallowed_tools }),
            has_all: subagent.tools.as_deref().is_none_or(any_star),
            version,
        }
    }

    /// The names in both lists.
    pub(super) fn names(&self) -> impl Iterator<Item = &'s str> {
        let lists = self.tools.iter().chain([&self.disallowed]);
        lists.flat_map(|list| list.entries).flat_map(|entry| names_in(entry))
    }

    pub fn left_out(&self, tool: &NamedTool<'_>) -> Option<LeftOut> {
        let disallowed = self.disallowed.find(tool, |entry| excludes(entry, tool, self.version));
        disallowed.map(LeftOut::Disallowed).or((!self.lists(tool)).then_some(LeftOut::NotListed))
    }

    fn lists(&self, tool: &NamedTool<'_>) -> bool {
        let includes = |entry: &str| includes(entry, tool, self.version);
        // Its own servers are not held against the list.
        self.has_all
            || tool.is_owned
            || self.tools.as_ref().is_some_and(|it| it.find(tool, includes).is_some())
    }

    /// Whether a masked entry could be about a built-in tool.
    pub(super) fn may_hide_builtin(&self, name: &str) -> bool {
        let lists = self.tools.iter().chain([&self.disallowed]);
        lists.flat_map(|list| &list.masked).any(|it| glob::matches(it, name))
    }

    /// Whether a masked entry could take the tool away, or bring it in.
    pub(super) fn is_in_doubt(&self, tool: &NamedTool<'_>) -> bool {
        let may_list = || self.tools.as_ref().is_some_and(|tools| tools.may_hide(tool));
        let may_be_void = || self.disallowed.masked.iter().any(|it| it == "*");
        match self.left_out(tool) {
            None => self.disallowed.may_hide(tool),
            Some(LeftOut::NotListed) => may_list(),
            Some(LeftOut::Disallowed(_)) => may_be_void() && (self.lists(tool) || may_list()),
        }
    }

    pub fn keeps_builtin(&self, builtin: &str) -> bool {
        !self.disallowed.first.contains_key(builtin)
            && (self.has_all
                || self.tools.as_ref().is_some_and(|it| it.first.contains_key(builtin)))
    }
}
