//! Puts the documents together into one scenario, with the source of each of its parts.

mod call_settings;
mod descriptions;
mod gates;
mod project_file;
mod subagents;
mod superseded;
mod switches;

pub use descriptions::{Described, Descriptions, describe};
pub use gates::Gates;
pub use project_file::open_lists;
pub use switches::enabled_plugins;

use crate::content::{Content, ListKey, add_rest};
use crate::document::Document;
use crate::entries::{Entries, EntryId};
use crate::kind::Kind;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Folders, IgnoredFile, List, Setting, TextList};
use rulescope_core::words::Message;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug)]
pub struct Derived {
    pub scenario: Arc<Scenario>,
    pub sources: Sources,
    pub notices: Vec<Message>,
    pub gates: Gates,
}

/// Where an entry is kept: the position of its document, and its own there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub document: usize,
    pub position: usize,
}

/// The source map. Each list runs beside the scenario's list of that name.
#[derive(Debug, Default)]
pub struct Sources {
    pub servers: Vec<Slot>,
    pub hooks: Vec<Slot>,
    pub subagents: Vec<Slot>,
    /// A list may go on past these, with names that only follow from a switch.
    pub texts: BTreeMap<TextList, Vec<Slot>>,
    pub aliases: BTreeMap<String, Slot>,
    /// The rest are positions of documents.
    pub ignored_files: Vec<usize>,
    pub mode: Option<usize>,
    pub allowed_servers: Option<usize>,
}

impl Sources {
    /// The list in a document that fills this list of the scenario.
    pub fn key(&self, list: TextList) -> Option<ListKey> {
        match list {
            TextList::Subagent(id, which) => {
                Some(ListKey::Subagent(self.subagents.get(id.0)?.position, which))
            }
            _ => ListKey::shared().find(|(_, shared)| *shared == list).map(|(key, _)| key),
        }
    }

    pub fn texts(&self, list: TextList) -> &[Slot] {
        self.texts.get(&list).map_or(&[], Vec::as_slice)
    }
}

/// A document that counts, with its position.
type Counting<'d> = (usize, &'d Document);

pub fn derive(
    documents: &[Arc<Document>],
    descriptions: &Descriptions,
    folders: Folders,
    overrides: &[Setting],
) -> Derived {
    let gates = Gates::of(documents.iter().map(Arc::as_ref).filter(|it| it.in_use));
    let counting = counting(documents, &gates);
    let (superseded, notices) = superseded::entries(&counting, &gates);
    let parts = Parts { notices, ..Parts::default() };
    let mut derivation = Derivation { descriptions, gates: &gates, superseded, parts };
    subagents::add(&counting, &mut derivation.parts);
    for &(at, document) in &counting {
        derivation.add(at, document);
    }
    let mut parts = derivation.parts;
    parts.scenario.folders = folders;
    // The user's choice of a version outweighs what a session printed.
    let (listings, others): (Vec<_>, Vec<_>) =
        counting.iter().partition(|(_, it)| it.kind() == Kind::ToolNames);
    for (_, document) in listings.into_iter().chain(others) {
        add_rest(&mut parts.scenario, &document.content.rest);
    }
    if parts.scenario.viewed().is_none() {
        parts.scenario.run_as = None;
    }
    overrides.iter().for_each(|setting| parts.scenario.set(setting.clone()));
    switches::weigh(&counting, &gates, &mut parts);
    parts.notices.extend(counting.iter().flat_map(|(_, it)| project_file::notices(it)));
    let Parts { scenario, sources, notices } = parts;
    Derived { scenario: Arc::new(scenario), sources, notices, gates }
}

/// The documents that show in the scenario, in its order.
fn counting<'d>(documents: &'d [Arc<Document>], gates: &Gates) -> Vec<Counting<'d>> {
    let in_use = documents.iter().map(Arc::as_ref).enumerate().filter(|(_, it)| it.in_use);
    let in_force = || in_use.clone().map(|(_, it)| it).filter(|it| !it.is_ignored());
    let fills = |content: &Content, layer| {
        List::ALL.iter().any(|it| content.list(ListKey::Rules(layer, *it)).live().next().is_some())
            || content
                .hooks
                .values()
                .any(|it| it.hook.owner.is_none() && it.hook.layer.settings() == Some(layer))
    };
    // A scenario marks only whole layers as ignored, and servers as disabled only by name. So an
    // ignored file is left out where its mark would fall on the entries of another.
    let clashes = |document: &Document| match (document.kind(), document.layer()) {
        (Kind::Settings, Some(layer)) => in_force().any(|it| fills(&it.content, layer)),
        _ => in_force().flat_map(|it| it.content.servers.values()).any(|it| it.is_shared()),
    };
    let stopping = in_use.clone().filter(|(_, it)| it.about.stops_plugin);
    let stopped: Vec<_> = stopping.filter_map(|(_, it)| it.role.plugin.as_ref()).collect();
    let counts = |(_, it): &Counting<'_>| {
        it.layer().is_none_or(|layer| gates.reads(layer))
            && !(it.is_ignored() && clashes(it))
            && !it.role.plugin.as_ref().is_some_and(|name| stopped.contains(&name))
    };
    let mut counting: Vec<_> = in_use.clone().filter(counts).collect();
    counting.sort_by_key(|(_, it)| (it.kind() == Kind::ToolNames, it.role.rank, it.role.standing));
    counting
}

#[derive(Default)]
struct Parts {
    scenario: Scenario,
    sources: Sources,
    notices: Vec<Message>,
}

struct Derivation<'a> {
    descriptions: &'a Descriptions,
    gates: &'a Gates,
    superseded: FxHashSet<EntryId>,
    parts: Parts,
}

impl Derivation<'_> {
    fn add(&mut self, at: usize, document: &Document) {
        let Parts { scenario, sources, .. } = &mut self.parts;
        let (content, slot) = (&document.content, |position| Slot { document: at, position });
        let cause = document.about.faults.iter().find_map(|fault| fault.cause.clone());
        if let (Kind::Settings, Some(layer), Some(cause)) =
            (document.kind(), document.layer(), cause)
            && !scenario.is_ignored(layer)
        {
            scenario.ignored_files.push(IgnoredFile { layer, cause });
            sources.ignored_files.push(at);
        }
        // What a subagent or a skill brings goes with it, when another takes its name.
        let is_there = |owner: &Option<String>| {
            let mut owners = scenario.subagents.iter().zip(&sources.subagents);
            owner.as_ref().is_none_or(|name| {
                owners.any(|(it, slot)| {
                    it.name == *name && (slot.document == at || !document.is_configuration())
                })
            })
        };
        for (position, entry) in content.servers.live() {
            if is_there(&entry.value.owner)
                && !project_file::only_describes(document, entry)
                && self.gates.loads(document.kind(), entry.value.source)
                && !self.superseded.contains(&entry.id)
            {
                scenario.servers.push(self.descriptions.server(entry));
                sources.servers.push(slot(position));
            }
        }
        for (position, entry) in content.hooks.live() {
            if is_there(&entry.value.hook.owner)
                && self.gates.runs(entry.value.hook.layer)
                && !self.superseded.contains(&entry.id)
            {
                scenario.hooks.push(self.descriptions.hook(entry));
                sources.hooks.push(slot(position));
            }
        }
        for (position, entry) in content.aliases.live() {
            let (name, target) = entry.value.clone();
            scenario.tool_aliases.insert(name.clone(), target);
            sources.aliases.insert(name, slot(position));
        }
        if content.picks_builtins() {
            scenario.builtin_tools.get_or_insert_default();
        }
        for (key, list) in ListKey::shared().filter(|(key, _)| content.has_list(*key)) {
            let mut entries = content.list(key).live().peekable();
            if let Some(texts) = entries.peek().and_then(|_| scenario.texts_mut(list)) {
                texts.extend(content.list(key).values().cloned());
                sources.texts.entry(list).or_default().extend(entries.map(|(at, _)| slot(at)));
            }
        }
    }
}
