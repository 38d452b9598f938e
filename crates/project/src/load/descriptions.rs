//! Descriptions follow their servers and hooks through a new reading, and into the scenario file.

use crate::content::Content;
use crate::derive::{Described, describe};
use crate::document::Document;
use crate::entries::{Entries, EntryId};
use crate::kind::Kind;
use crate::paths;
use crate::project::Project;
use rulescope_core::naming::full_name;
use rulescope_core::scenario::{Hook, Server, Source};
use rustc_hash::FxHashMap;
use std::sync::Arc;

fn identity(server: &Server) -> (Source, Option<String>, String) {
    (server.source, server.owner.clone(), full_name(server).into_owned())
}

/// Hooks that are alike in all of this are told apart by their order.
fn is_alike(one: &Hook, other: &Hook) -> bool {
    (one.event(), one.layer, &one.owner, &one.matcher, &one.condition)
        == (other.event(), other.layer, &other.owner, &other.matcher, &other.condition)
}

impl Project {
    /// The descriptions to export with a scenario file. The one that edits go to takes all of
    /// them, and any file keeps those that it came with.
    pub(crate) fn described_in(&self, document: &Document) -> Described {
        let scenario_files = self.in_use().filter(|it| it.kind() == Kind::Scenario);
        let is_home =
            scenario_files.min_by_key(|it| it.is_new()).is_some_and(|it| it.id == document.id);
        let Content { servers, hooks, .. } = self.reader().read(document, &document.file).content;
        let has_server = |server: &Server| servers.values().any(|it| it.name == server.name);
        let has_hook = |hook: &Hook| hooks.values().any(|it| is_alike(&it.hook, hook));

        let (mut described, waiting) = (self.described(), &self.descriptions.waiting);
        described.servers.retain(|it| is_home || has_server(it));
        described.hooks.retain(|it| is_home || has_hook(it));
        described.servers.extend(waiting.servers.iter().filter(|it| has_server(it)).cloned());
        described.hooks.extend(waiting.hooks.iter().filter(|it| has_hook(it)).cloned());
        described
    }

    /// The descriptions of the servers and hooks that are configured now.
    fn described(&self) -> Described {
        let configuration = || self.in_use().filter(|it| it.is_configuration());
        let servers =
            configuration().flat_map(|it| it.content.servers.live()).filter_map(|(_, entry)| {
                let Server { name, source, plugin, owner, .. } = entry.value.clone();
                Some(Server {
                    name,
                    source,
                    plugin,
                    owner,
                    ..self.descriptions.servers.get(&entry.id)?.clone()
                })
            });
        let hooks = configuration().flat_map(|it| it.content.hooks.live());
        let mut hooks: Vec<Hook> = hooks.map(|(_, entry)| self.descriptions.hook(entry)).collect();
        let decided: Vec<Hook> = hooks.iter().filter(|it| it.decision.is_some()).cloned().collect();
        hooks.retain(|hook| decided.iter().any(|it| is_alike(it, hook)));
        Described { servers: servers.collect(), hooks }
    }

    /// Reading gives the entries new ids, so until then their descriptions go by name.
    pub(super) fn set_descriptions_aside(&mut self) {
        let Described { servers, hooks } = self.described();
        let descriptions = Arc::make_mut(&mut self.descriptions);
        descriptions.waiting.servers.extend(servers);
        descriptions.waiting.hooks.extend(hooks);
        (descriptions.servers, descriptions.listed, descriptions.decisions) = Default::default();
    }

    /// A scenario file's server or hook that another document configures describes that one.
    pub(super) fn attach_descriptions(&mut self) {
        let configuration = self.in_use().filter(|it| it.is_configuration());
        let servers = configuration.clone().flat_map(|it| it.content.servers.live());
        // A project cannot know where each of its users configures a server. Its own come first.
        let (own, others): (Vec<_>, Vec<_>) =
            servers.clone().map(|(_, it)| it).partition(|it| it.value.is_shared());
        let by_name: FxHashMap<String, EntryId> =
            others.iter().chain(&own).map(|it| (it.value.name.clone(), it.id)).collect();
        let servers: FxHashMap<_, EntryId> =
            servers.map(|(_, it)| (identity(&it.value), it.id)).collect();
        let hooks = configuration.flat_map(|it| it.content.hooks.live());
        let hooks: Vec<(EntryId, Hook)> =
            hooks.map(|(_, it)| (it.id, it.value.hook.clone())).collect();

        let descriptions = Arc::make_mut(&mut self.descriptions);
        let mut takes_server = |server: &Server, goes_by_name: bool| {
            let id = match goes_by_name && server.source == Source::default() {
                true => by_name.get(&server.name),
                false => servers.get(&identity(server)),
            };
            id.map(|id| describe(descriptions.servers.entry(*id).or_default(), server)).is_some()
        };
        let mut takes_hook = |hook: &Hook, free: &mut Vec<(EntryId, Hook)>| {
            let id = free.iter().position(|(_, it)| is_alike(it, hook)).map(|at| free.remove(at).0);
            descriptions.decisions.extend(id.zip(hook.decision));
            id.is_some()
        };
        descriptions.waiting.servers.retain(|server| !takes_server(server, false));
        let mut free = hooks.clone();
        descriptions.waiting.hooks.retain(|hook| !takes_hook(hook, &mut free));
        let has_describers = |it: &&mut Arc<Document>| {
            it.in_use && it.kind() == Kind::Scenario && !(servers.is_empty() && hooks.is_empty())
        };
        for document in self.documents.iter_mut().filter(has_describers).map(Arc::make_mut) {
            let mut free = hooks.clone();
            let is_projects = paths::is_project_file(&document.file);
            document.content.servers.retain(|it| {
                !(it.is_live() && takes_server(&it.value, is_projects && it.span.is_some()))
            });
            document
                .content
                .hooks
                .retain(|it| !(it.is_live() && takes_hook(&it.value.hook, &mut free)));
        }
    }
}
