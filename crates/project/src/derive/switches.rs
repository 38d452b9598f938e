//! Settings that are weighed against each other.

use super::gates::{Gates, rank};
use super::{Counting, Parts, call_settings};
use crate::content::{ListKey, Switches};
use crate::document::Document;
use crate::entries::Entries;
use crate::kind::Kind;
use crate::read::is_server_name;
use rulescope_core::message;
use rulescope_core::naming::{Part, full_name};
use rulescope_core::scenario::{Layer, List, Mode, Source};
use rulescope_core::version::Change;
use rulescope_core::words::Arg;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

pub fn enabled_plugins<'d>(documents: impl Iterator<Item = &'d Document>) -> Vec<String> {
    let mut ranked: Vec<&Document> = documents.collect();
    ranked.sort_by_key(|it| rank(it));
    let mut plugins = BTreeMap::new();
    plugins.extend(ranked.iter().flat_map(|it| it.content.switches.plugins.iter().cloned()));
    plugins.into_iter().filter_map(|(id, is_enabled)| is_enabled.then_some(id)).collect()
}

/// Sets the values for which the documents compete, and adds what follows from them.
pub(super) fn weigh(counting: &[Counting<'_>], gates: &Gates, parts: &mut Parts) {
    let mut ranked = counting.to_vec();
    ranked.sort_by_key(|(_, it)| rank(it));
    Ranked { ranked, gates }.apply(parts);
}

struct Ranked<'d> {
    ranked: Vec<Counting<'d>>,
    gates: &'d Gates,
}

impl<'d> Ranked<'d> {
    fn apply(&self, parts: &mut Parts) {
        let scenario = &mut parts.scenario;
        scenario.trusted = self.highest(|it| it.trusted).unwrap_or(true);
        scenario.no_prefix = self.highest(|it| it.no_prefix).unwrap_or(false);
        scenario.managed_rules_only = self.highest(|it| it.managed_rules_only).unwrap_or(false);
        // An ignored file's servers are shown as disabled.
        let ignored = self.documents().filter(|it| it.is_ignored());
        let ignored = ignored.flat_map(|it| it.content.servers.values());
        scenario.disabled_project_servers.extend(ignored.map(|it| it.name.clone()));
        let left_out = |key| message!("import.left-out", key = Arg::plain(key));
        parts.notices.extend(self.gates.is_strict.then(|| left_out("--strict-mcp-config")));
        parts.notices.extend(self.gates.is_exclusive.then(|| left_out("managed-mcp.json")));
        self.set_mode(parts);
        self.set_starting_mode(parts);
        self.set_main_agent(parts);
        let mut hooks = self.documents().flat_map(|it| it.content.hooks.values());
        let stop = self.gates.hook_stop.filter(|_| hooks.any(|it| !self.gates.runs(it.hook.layer)));
        parts.notices.extend(stop.map(|(key, _)| left_out(key)));
        self.block_unlisted_servers(parts);
        self.approve_servers(parts);
        let ranked = Vec::from_iter(self.documents());
        call_settings::apply(&ranked, &mut parts.scenario);
        parts.notices.extend(call_settings::mark_classified(&ranked, &mut parts.scenario));
        let is_local =
            |it: &Document| (it.kind(), it.layer()) == (Kind::Settings, Some(Layer::Local));
        let allows = |it: &Document| {
            it.content.list(ListKey::Rules(Layer::Local, List::Allow)).live().next().is_some()
                || !it.content.switches.directories.is_empty()
        };
        if !parts.scenario.trusted && self.documents().any(|it| is_local(it) && allows(it)) {
            parts.scenario.unmodelled = true;
            parts.notices.push(message!("import.tracked-local"));
        }
        let version = parts.scenario.judged_version();
        let depends = self.documents().any(|it| it.about.depends_on_version);
        parts.notices.extend(depends.then(|| message!("import.version", version)));
    }

    fn documents(&self) -> impl DoubleEndedIterator<Item = &'d Document> + Clone {
        self.ranked.iter().map(|(_, document)| *document)
    }

    fn highest(&self, get: impl Fn(&Switches) -> Option<bool>) -> Option<bool> {
        self.documents().rev().find_map(|it| get(&it.content.switches))
    }

    fn set_mode(&self, Parts { scenario, sources, notices }: &mut Parts) {
        let (version, mut is_uneven) = (scenario.judged_version(), false);
        let disables_bypass = self.documents().any(|it| it.content.switches.disables_bypass);
        let mut ranked = self.ranked.clone();
        ranked.sort_by_key(|(_, it)| {
            let users_mode = it.content.switches.users_mode;
            let is_users =
                users_mode.is_some() && users_mode == it.content.mode.as_ref().map(|it| it.id);
            if is_users { Some(Layer::User) } else { rank(it).0 }
        });
        for (at, document) in ranked.into_iter().rev() {
            let Some(mode) = document.content.mode() else { continue };
            let is_shared = document.kind() == Kind::Settings
                && matches!(document.layer(), Some(Layer::Project | Layer::Local));
            let skipped_since = match mode {
                Mode::BypassPermissions if is_shared => Some(Change::ProjectBypassSkipped),
                Mode::Auto if is_shared => Some(Change::ProjectAutoSkipped),
                _ => None,
            };
            is_uneven |= skipped_since.is_some();
            let is_skipped = skipped_since.is_some_and(|change| version.has(change));
            if is_skipped || (is_shared && mode == Mode::Auto) {
                notices.push(message!("import.mode-skipped", mode = mode.as_str()));
            } else if mode == Mode::BypassPermissions && disables_bypass {
                let key = Arg::plain("disableBypassPermissionsMode");
                notices.push(message!("import.left-out", key));
            } else if mode == Mode::Auto && self.disables_auto() {
                notices.push(message!("import.left-out", key = Arg::plain("disableAutoMode")));
            } else {
                (scenario.mode, sources.mode) = (mode, Some(at));
            }
            if !is_skipped {
                break;
            }
        }
        let is_told = self.documents().any(|it| it.about.depends_on_version);
        notices.extend((is_uneven && !is_told).then(|| message!("import.version", version)));
    }

    fn disables_auto(&self) -> bool {
        self.documents().any(|it| it.content.switches.disables_auto)
    }

    fn set_starting_mode(&self, Parts { scenario, sources, notices }: &mut Parts) {
        let own = self.documents().filter(|it| it.role.plugin.is_none());
        let has = |kinds: &[Kind]| own.clone().any(|it| kinds.contains(&it.kind()));
        scenario.no_mode_set = (scenario.no_mode_set || has(&[Kind::Settings, Kind::Servers]))
            && sources.mode.is_none()
            && !has(&[Kind::Command, Kind::Workflow, Kind::SdkOptions])
            && !self.disables_auto()
            && scenario.judged_version().has(Change::TerminalStartsInAuto);
        notices.extend(scenario.no_mode_set.then(|| message!("import.starts-in-auto")));
    }

    fn set_main_agent(&self, Parts { scenario, notices, .. }: &mut Parts) {
        // A plugin's subagent is also found without the plugin's name.
        let in_full = |name: &String| {
            let names = || scenario.subagents.iter().filter(|it| !it.is_skill()).map(|it| &it.name);
            let of_plugin =
                || names().find(|it| it.split_once(':').is_some_and(|(_, own)| own == name));
            names().find(|it| *it == name).or_else(of_plugin).unwrap_or(name).clone()
        };
        scenario.main_agent =
            self.documents().rev().find_map(|it| it.content.rest.main_agent.as_ref()).map(in_full);
        if let Some(name) = scenario
            .main_agent
            .take_if(|name| !scenario.subagents.iter().any(|it| it.name == *name))
        {
            notices.push(message!("import.main-agent-missing", name));
        } else if let Some(name) = &scenario.main_agent {
            notices.push(message!("import.main-agent", name));
        }
    }

    fn block_unlisted_servers(&self, Parts { scenario, sources, notices }: &mut Parts) {
        let is_managed_only = self.documents().any(|it| it.content.switches.managed_servers_only);
        let listing = self.ranked.iter().filter(|(_, it)| {
            it.content.has_list(ListKey::AllowedServers)
                && (!is_managed_only || it.layer() == Some(Layer::Managed))
        });
        sources.allowed_servers = listing.clone().next_back().map(|(at, _)| *at);
        // An entry by command or URL may let any server in, and the file's own notice says so.
        let mut contents = listing.clone().map(|(_, it)| &it.content);
        if sources.allowed_servers.is_none() || contents.any(|it| it.switches.allows_by_address) {
            return;
        }
        let allowed = listing.flat_map(|(_, it)| it.content.list(ListKey::AllowedServers).values());
        // An edit may have written a name that Claude Code drops from the list.
        let allowed: FxHashSet<&str> =
            allowed.map(String::as_str).filter(|name| is_server_name(name)).collect();
        let servers = scenario
            .servers
            .iter()
            .filter(|it| !matches!(it.source, Source::Sdk | Source::Managed))
            .map(full_name);
        let blocked: Vec<String> =
            servers.filter(|name| !allowed.contains(&**name)).map(String::from).collect();
        if !blocked.is_empty() {
            notices.push(message!("import.not-allowed", names = Arg::names(&blocked)));
        }
        scenario.denied_servers.extend(blocked);
    }

    fn approve_servers(&self, Parts { scenario, .. }: &mut Parts) {
        let is_trusted = scenario.trusted;
        let heard = self.documents().filter(|it| is_trusted || it.layer() != Some(Layer::Project));
        let mut heard = heard.map(|it| &it.content);
        let approves_all = heard.clone().rev().find_map(|it| it.switches.approves_all_servers);
        let approved = heard.clone().flat_map(|it| it.list(ListKey::ApprovedServers).values());
        let approved: FxHashSet<Part> = approved.map(|name| Part::of(name)).collect();
        let is_known = heard.any(|it| it.switches.project_key.is_some());
        for server in &mut scenario.servers {
            if server.is_shared() && server.approved.is_none() {
                let is_approved =
                    approves_all == Some(true) || approved.contains(&Part::of(&server.name));
                server.approved = (is_approved || is_known).then_some(is_approved);
            }
        }
    }
}
