//! The changes that a comparison of scenarios cannot see.

use crate::document::Document;
use crate::entries::Entries;
use crate::kind::Kind;
use crate::project::Project;
use crate::read::{front_matter, is_permissions_alone, listed_entries};
use crate::syntax::{Node, Value, literal};
use crate::unjudged::{Effect, Notes, Unjudged};
use rulescope_analysis::compare::{Comparison, Doubt, FileLine, Setting};
use rulescope_core::scenario::Layer;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// Adds each setting that came or went, and may have given access by that.
pub fn add(before: &Project, after: &Project, comparison: &mut Comparison) {
    let (old, mut new) = (notes_of(before), notes_of(after));
    let scenario = after.scenario();
    // The working directories that the scenario has are judged, and need only their lines.
    let written = |directory: &String| serde_json::json!(directory).to_string();
    let judged: FxHashSet<String> = scenario.additional_directories.iter().map(written).collect();
    let is_judged = |Note { unjudged, .. }: &mut Note<'_>| {
        unjudged.key == "permissions.additionalDirectories" && judged.contains(&unjudged.value)
    };
    let directories = new.extract_if(.., is_judged);
    let directories: FxHashMap<_, _> =
        directories.map(|it| (it.unjudged.value.clone(), it.place(after))).collect();
    for change in &mut comparison.calls {
        change.directory_at =
            change.directory.as_ref().and_then(|it| directories.get(&written(it)).cloned());
    }

    let servers = scenario.servers.iter().map(|it| &it.name);
    let owners: FxHashSet<&String> =
        servers.chain(scenario.subagents.iter().map(|it| &it.name)).collect();
    // A first list of allowed servers only takes access away.
    let is_list = |note: &Note<'_>| note.unjudged.key == "allowedMcpServers";
    let had_list = old.iter().any(is_list);

    let come = missing(&new, &old)
        .filter(|it| it.unjudged.effect != Effect::Limits && (had_list || !is_list(it)));
    let gone = missing(&old, &new).filter(|Note { document, unjudged }| {
        // A misplaced key does nothing.
        let mut misplaced = document.about.faults.iter().filter(|it| it.destination.is_some());
        unjudged.effect != Effect::Grants
            && misplaced.all(|it| it.span != unjudged.span)
            && unjudged.owner.as_ref().is_none_or(|it| owners.contains(it))
    });
    let mut named = FxHashSet::default();
    let changed = come.map(|it| (it, after, false)).chain(gone.map(|it| (it, before, true)));
    let changed =
        changed.filter(|(it, ..)| named.insert((&it.unjudged.key, it.document.short_name())));
    comparison.doubts.extend(changed.map(|(note, project, is_removed)| {
        let FileLine { file, line } = note.place(project);
        Doubt::Setting(Setting { key: note.unjudged.key.clone(), file, line, is_removed })
    }));
}

struct Note<'p> {
    document: &'p Document,
    unjudged: Unjudged,
}

impl Note<'_> {
    fn place(&self, project: &Project) -> FileLine {
        let line = project.location(self.document, self.unjudged.span).map_or(1, |it| it.line);
        FileLine { file: self.document.short_name().to_owned(), line }
    }

    /// A setting is the same in any file of its layer.
    fn identity(&self) -> impl Eq + Hash {
        let Unjudged { key, value, owner, .. } = &self.unjudged;
        (key, value, owner, self.document.layer().map(Layer::as_str), &self.document.role.plugin)
    }
}

fn missing<'n, 'p>(
    these: &'n [Note<'p>],
    those: &'n [Note<'p>],
) -> impl Iterator<Item = &'n Note<'p>> {
    let known: FxHashSet<_> = those.iter().map(Note::identity).collect();
    these.iter().filter(move |it| !known.contains(&it.identity()))
}

fn notes_of(project: &Project) -> Vec<Note<'_>> {
    let loaded: FxHashSet<usize> =
        project.derived().sources.subagents.iter().map(|it| it.document).collect();
    let is_outranked =
        |at, it: &Document| !it.content.subagents.is_empty() && !loaded.contains(&at);
    let counts = |(at, it): &(usize, &Document)| {
        it.in_use && !it.is_ignored() && !(it.kind().is_markdown() && is_outranked(*at, it))
    };
    let documents = project.all().enumerate().filter(counts).map(|(_, it)| it);
    let notes = documents.flat_map(|document| {
        let all = in_file(document).into_iter().chain(document.about.unjudged.iter().cloned());
        all.map(move |unjudged| Note { document, unjudged })
    });
    notes.collect()
}

/// Only a comparison needs these, so the readers do not keep them.
fn in_file(document: &Document) -> Vec<Unjudged> {
    let (text, start) = (&*document.file.text, document.about.root);
    let mut notes = Notes::new(text);
    let name = document.content.subagents.values().next().map_or("", |it| &it.name);
    let json = || literal::value_at(text, start);
    let front_matter = || front_matter(text, start).ok().flatten().unwrap_or_default();
    match document.kind() {
        Kind::Settings => match json() {
            root if is_permissions_alone(&document.name, &root) => notes.permissions(&root),
            root => notes.settings(&root),
        },
        Kind::Servers => match json() {
            root if root.has("mcpServers") => notes.package(&root),
            root => notes.servers(root.get("servers").unwrap_or(&root)),
        },
        Kind::UserConfig => user_config(document, &json(), &mut notes),
        Kind::Manifest if !document.role.listed.is_empty() => {
            listed_entries(&json(), &document.role.listed).for_each(|(_, it)| notes.package(it));
        }
        Kind::Manifest | Kind::Hooks => notes.package(&json()),
        Kind::Subagent => notes.subagent(name, &front_matter()),
        Kind::Skill => notes.skill(name, &front_matter()),
        Kind::Command
        | Kind::Workflow
        | Kind::SdkOptions
        | Kind::Scenario
        | Kind::ToolNames
        | Kind::Unknown => {}
    }
    notes.found
}

/// The rest of the file is Claude Code's own notes and caches.
fn user_config(document: &Document, root: &Node<'_>, notes: &mut Notes<'_>) {
    root.get("mcpServers").into_iter().for_each(|servers| notes.servers(servers));
    let key = document.content.switches.project_key.as_deref();
    if let Some(entry) = key.and_then(|key| root.get("projects")?.get(key)) {
        let is_read = |key: &str| key.contains("Mcp") || key == "mcpServers";
        let members = entry.written_members().iter().filter(|it| is_read(&it.key)).cloned();
        notes.settings(&Node { span: entry.span, value: Value::Object(members.collect()) });
    }
}
