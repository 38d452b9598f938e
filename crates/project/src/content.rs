//! What one document says, with the user's edits, before it is weighed against the others.

use crate::entries::{DocumentId, Entries, Entry, EntryId, State};
use crate::kind::Kind;
use crate::span::Span;
use rulescope_core::Scenario;
use rulescope_core::scenario::{
    Folders, Hook, Layer, List, Mode, Rules, Server, Source, Subagent, SubagentKind, SubagentList,
    TextList,
};
use serde::{Deserialize, Serialize};

pub type Texts = Vec<Entry<String>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub servers: Vec<Entry<Server>>,
    pub hooks: Vec<Entry<Handler>>,
    pub subagents: Vec<Entry<Agent>>,
    pub aliases: Vec<Entry<(String, String)>>,
    /// Only the lists that the document has.
    pub lists: Vec<(ListKey, Texts)>,
    pub mode: Option<Entry<Mode>>,
    /// Whether the document picks the built-in tools, even if it picks none.
    pub picks_builtins: Option<Entry<()>>,
    pub switches: Switches,
    /// The values that are no entries, such as a scenario file's words, calls and version.
    pub rest: Scenario,
    pub next_id: EntryId,
}

/// One of a document's lists of texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ListKey {
    Rules(Layer, List),
    /// By the subagent's position in the document.
    Subagent(usize, SubagentList),
    BuiltinTools,
    DeniedServers,
    DisabledServers,
    ApprovedServers,
    AllowedServers,
}

impl ListKey {
    /// The lists that several documents fill together, with their place in a scenario.
    pub fn shared() -> impl Iterator<Item = (Self, TextList)> {
        let rules = Rules::order()
            .map(|(list, layer)| (Self::Rules(layer, list), TextList::Rules(layer, list)));
        rules.chain([
            (Self::BuiltinTools, TextList::BuiltinTools),
            (Self::DeniedServers, TextList::DeniedServers),
            (Self::DisabledServers, TextList::DisabledServers),
        ])
    }
}

/// One handler of a hook. Its entry's span is the handler's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handler {
    pub hook: Hook,
    /// The matcher, or the event where there is none.
    pub matcher: Option<Span>,
    pub condition: Option<Span>,
}

/// A subagent or a skill, whose two lists are among the document's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    pub name: String,
    pub mode: Option<Mode>,
    pub inherits_tools: bool,
    pub kind: SubagentKind,
    pub fork: Option<String>,
    pub plugin: Option<String>,
}

/// Settings whose effect depends on what other documents say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Switches {
    pub trusted: Option<bool>,
    pub no_prefix: Option<bool>,
    pub managed_rules_only: Option<bool>,
    pub managed_hooks_only: bool,
    pub managed_servers_only: bool,
    pub disables_bypass: bool,
    pub disables_auto: bool,
    /// The mode that a run writes to the user's settings, where it is the lowest.
    pub users_mode: Option<EntryId>,
    pub disables_hooks: Option<bool>,
    /// Whether the allowed servers include one by command or URL.
    pub allows_by_address: bool,
    pub approves_all_servers: Option<bool>,
    /// The key of the project whose approvals and local servers `~/.claude.json` gave.
    pub project_key: Option<String>,
    pub plugins: Vec<(String, bool)>,
    pub setting_sources: Option<Vec<Layer>>,
    pub strict_servers: bool,
    /// Working directories beside the project.
    pub directories: Vec<String>,
    pub sandbox: Option<bool>,
    pub sandbox_approves: Option<bool>,
    pub plans_in_auto: Option<bool>,
    /// Whether `auto` mode sets every allow rule on commands aside.
    pub classifies_commands: bool,
}

impl Content {
    pub fn new(document: DocumentId) -> Self {
        Self { next_id: EntryId::first_in(document), ..Self::default() }
    }

    /// With every entry as read, and written nowhere.
    pub fn of(document: DocumentId, scenario: &Scenario) -> Self {
        let mut content = Self::new(document);
        content.servers = content.entries(scenario.servers.iter().cloned());
        content.hooks = content.entries(scenario.hooks.iter().cloned().map(Handler::new));
        content.subagents = content.entries(scenario.subagents.iter().map(Agent::of));
        content.aliases = content.entries(scenario.tool_aliases.clone());
        let of_subagents = (0..scenario.subagents.len()).flat_map(|at| {
            SubagentList::ALL
                .map(|it| (ListKey::Subagent(at, it), TextList::Subagent(at.into(), it)))
        });
        for (key, list) in ListKey::shared().chain(of_subagents) {
            let entries = content.entries(scenario.texts(list).iter().cloned());
            content.lists.extend((!entries.is_empty()).then_some((key, entries)));
        }
        content.mode = (scenario.mode != Mode::Default).then(|| content.entry(scenario.mode));
        content.picks_builtins = scenario.builtin_tools.as_ref().map(|_| content.entry(()));
        content.switches.trusted = (!scenario.trusted).then_some(false);
        content.switches.no_prefix = scenario.no_prefix.then_some(true);
        content.switches.managed_rules_only = scenario.managed_rules_only.then_some(true);
        add_rest(&mut content.rest, scenario);
        content
    }

    pub fn entry<T>(&mut self, value: T) -> Entry<T> {
        Entry { state: State::AsRead, ..Entry::added(self.next_id.take(), value) }
    }

    fn entries<T>(&mut self, values: impl IntoIterator<Item = T>) -> Vec<Entry<T>> {
        values.into_iter().map(|value| self.entry(value)).collect()
    }

    pub fn has_list(&self, key: ListKey) -> bool {
        self.lists.iter().any(|(known, _)| *known == key)
    }

    pub fn list(&self, key: ListKey) -> &[Entry<String>] {
        self.lists.iter().find(|(known, _)| *known == key).map_or(&[], |(_, texts)| texts)
    }

    /// Adds the list if the document lacks it.
    pub fn edit_list<R>(&mut self, key: ListKey, edit: impl FnOnce(&mut Texts) -> R) -> R {
        match self.lists.iter_mut().find(|(known, _)| *known == key) {
            Some((_, texts)) => edit(texts),
            None => edit(&mut self.lists.push_mut((key, Vec::new())).1),
        }
    }

    pub fn subagent(&self, position: usize) -> Option<Subagent> {
        let agent = &self.subagents.get(position)?.value;
        let texts = |list| self.list(ListKey::Subagent(position, list)).values().cloned().collect();
        Some(Subagent {
            name: agent.name.clone(),
            tools: (!agent.inherits_tools).then(|| texts(SubagentList::Tools)),
            kind: agent.kind,
            fork: agent.fork.clone(),
            plugin: agent.plugin.clone(),
            mcp_servers: texts(SubagentList::Servers),
            allowed_tools: texts(SubagentList::AllowedTools),
            disallowed_tools: texts(SubagentList::DisallowedTools),
            permission_mode: agent.mode,
        })
    }

    pub fn mode(&self) -> Option<Mode> {
        self.mode.as_slice().values().next().copied()
    }

    pub fn picks_builtins(&self) -> bool {
        self.picks_builtins.as_ref().is_some_and(Entry::is_live)
    }

    /// All that it says, as if there were no other document.
    pub fn to_scenario(&self) -> Scenario {
        let mut scenario = Scenario {
            servers: self.servers.values().cloned().collect(),
            hooks: self.hooks.values().map(|handler| handler.hook.clone()).collect(),
            subagents: self.subagents.live().filter_map(|(at, _)| self.subagent(at)).collect(),
            tool_aliases: self.aliases.values().cloned().collect(),
            builtin_tools: self.picks_builtins().then(Vec::new),
            mode: self.mode().unwrap_or_default(),
            trusted: self.switches.trusted.unwrap_or(true),
            no_prefix: self.switches.no_prefix.unwrap_or(false),
            managed_rules_only: self.switches.managed_rules_only.unwrap_or(false),
            ..self.rest.clone()
        };
        for (key, list) in ListKey::shared() {
            for text in self.list(key).values() {
                scenario.texts_mut(list).into_iter().for_each(|texts| texts.push(text.clone()));
            }
        }
        scenario
    }

    /// What is left if Claude Code ignores the file: what a scenario can show as not in force.
    pub fn when_ignored(mut self, kind: Kind) -> Self {
        let mut left = Self { next_id: self.next_id, ..Self::default() };
        if kind == Kind::Settings {
            self.lists.retain(|(key, _)| matches!(key, ListKey::Rules(..)));
            (left.lists, left.hooks) = (self.lists, self.hooks);
        } else if self.servers.iter().all(|server| server.value.source == Source::Project) {
            left.servers = self.servers;
        }
        left
    }

    /// Whether the text must change to say what the entries do.
    pub fn has_edits(&self) -> bool {
        fn any<T>(entries: &[Entry<T>]) -> bool {
            entries.iter().any(Entry::is_edited)
        }
        any(&self.servers)
            || any(&self.hooks)
            || any(&self.subagents)
            || any(&self.aliases)
            || any(self.mode.as_slice())
            || any(self.picks_builtins.as_slice())
            || self.lists.iter().any(|(_, texts)| any(texts))
    }
}

/// Adds what only a scenario file can say. Of two single values, the later wins.
pub fn add_rest(to: &mut Scenario, from: &Scenario) {
    to.schema = from.schema.clone().or(to.schema.take());
    to.title = from.title.clone().or(to.title.take());
    to.lesson = from.lesson.clone().or(to.lesson.take());
    to.run_as = from.run_as.clone().or(to.run_as.take());
    to.main_agent = from.main_agent.clone().or(to.main_agent.take());
    to.unmodelled |= from.unmodelled;
    to.unmodelled_tools.extend_from_slice(&from.unmodelled_tools);
    to.no_mode_set |= from.no_mode_set;
    to.deny_instead_of_prompting |= from.deny_instead_of_prompting;
    to.version = from.version.or(to.version);
    to.ignored_files.extend_from_slice(&from.ignored_files);
    if from.folders != Folders::default() {
        to.folders = from.folders.clone();
    }
    to.additional_directories.extend_from_slice(&from.additional_directories);
    to.sandbox |= from.sandbox;
    to.accepted.extend_from_slice(&from.accepted);
    to.calls.extend_from_slice(&from.calls);
    to.expect.extend(from.expect.clone());
}

impl Handler {
    pub fn new(hook: Hook) -> Self {
        Self { hook, matcher: None, condition: None }
    }
}

impl Agent {
    pub fn of(subagent: &Subagent) -> Self {
        let Subagent { name, kind, tools, permission_mode: mode, fork, plugin, .. } =
            subagent.clone();
        Self { name, mode, inherits_tools: tools.is_none(), kind, fork, plugin }
    }

    pub fn named(name: &str) -> Self {
        Self::of(&Subagent { name: name.to_owned(), ..Subagent::default() })
    }
}
