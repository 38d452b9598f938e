//! What the user typed, apart from what came in a link, an example or a file.

use crate::content::{Content, ListKey};
use crate::document::Document;
use crate::entries::{Entries, Entry, State};
use crate::project::Project;
use rulescope_analysis::mask::{self, Mask};
use rulescope_core::Scenario;
use rulescope_core::scenario::{Edit, Setting, SubagentList, is_masked};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Project {
    /// For a link, an example or a blank page. Its texts are public already.
    pub fn from_link(scenario: &Scenario) -> Self {
        let mut project = Self { public: Arc::new(mask::texts(scenario)), ..Self::default() };
        project.make_scenario_file();
        for document in project.documents.iter_mut().map(Arc::make_mut) {
            document.content = Content::of(document.id, scenario);
        }
        project.find_mentions();
        project
    }

    /// Where there are no files: what the user added or changed, as edits that any project takes.
    pub(crate) fn typed(&self) -> Vec<Edit> {
        if !self.is_typed_only() {
            return Vec::new();
        }
        let is_kept = |setting: &&Setting| match setting {
            Setting::Version(_) | Setting::Mode(_) | Setting::RunAs(_) => false,
            Setting::Title(text) | Setting::Lesson(text) => text.is_some(),
            _ => true,
        };
        let settings = self.chosen.iter().filter(is_kept).cloned().map(Edit::Set);
        let entries = self.all().flat_map(|document| self.additions(document));
        settings.chain(entries).filter(|edit| !is_masked_text(edit)).collect()
    }

    /// What was typed, if `next` has left it out.
    pub fn typed_lost_in(&self, next: &Self) -> Vec<Edit> {
        if next.is_typed_only() { Vec::new() } else { self.typed() }
    }

    /// What a tab may keep across a reload: typed text whole, and imported text masked.
    pub fn without_files(&self) -> Self {
        if !self.has_files() {
            return self.clone();
        }
        let scenario = self.scenario();
        let mut revealed = self.edited_texts();
        revealed.extend(self.public.iter().chain(self.written_texts.iter()).cloned());
        let shown = Mask::new(scenario, &revealed).scenario(scenario);
        let mut kept = Self { public: self.public.clone(), ..Self::from_link(&shown) };
        let sources = &self.derived().sources;
        let owner = |at: usize| self.documents.get(at).map(|it| &it.content);
        for Document { content, .. } in kept.documents.iter_mut().map(Arc::make_mut) {
            for (entry, slot) in content.servers.iter_mut().zip(&sources.servers) {
                follow(entry, owner(slot.document).and_then(|it| it.servers.get(slot.position)));
            }
            for (entry, slot) in content.hooks.iter_mut().zip(&sources.hooks) {
                follow(entry, owner(slot.document).and_then(|it| it.hooks.get(slot.position)));
            }
            for (key, list) in
                ListKey::shared().filter(|(_, list)| !sources.texts(*list).is_empty())
            {
                content.edit_list(key, |texts| {
                    for (entry, slot) in texts.iter_mut().zip(sources.texts(list)) {
                        follow(
                            entry,
                            owner(slot.document).and_then(|it| it.list(key).get(slot.position)),
                        );
                    }
                });
            }
        }
        kept
    }

    /// The texts of the entries that are edited, and of the calls that were typed.
    pub(crate) fn edited_texts(&self) -> BTreeSet<String> {
        let calls = self.chosen.iter().filter(|it| matches!(it, Setting::Calls(_)));
        let additions = self.all().flat_map(|document| self.additions(document));
        let edits: Vec<Edit> = calls.cloned().map(Edit::Set).chain(additions).collect();
        Scenario::default().edited(&edits).map(|typed| mask::texts(&typed)).unwrap_or_default()
    }

    /// The edits that would give another project this document's added and changed entries.
    fn additions(&self, Document { content, .. }: &Document) -> Vec<Edit> {
        fn edited<T>(entries: &[Entry<T>]) -> impl Iterator<Item = &Entry<T>> {
            entries.iter().filter(|entry| entry.state == State::Edited)
        }
        let servers =
            edited(&content.servers).map(|it| Edit::AddServer(self.descriptions.server(it)));
        let hooks = edited(&content.hooks).map(|it| Edit::AddHook(self.descriptions.hook(it)));
        let subagents = content.subagents.live().filter(|(at, entry)| {
            let lists = SubagentList::ALL.map(|which| content.list(ListKey::Subagent(*at, which)));
            entry.is_edited() || lists.into_iter().flatten().any(Entry::is_edited)
        });
        let subagents = subagents.filter_map(|(at, _)| content.subagent(at)).map(Edit::AddSubagent);
        let aliases = edited(&content.aliases).map(|it| it.value.clone());
        let aliases = aliases.map(|(name, target)| Edit::SetAlias(name, Some(target)));
        let texts = ListKey::shared().flat_map(|(key, list)| {
            edited(content.list(key))
                .map(move |it| Edit::InsertText(list.item(usize::MAX), it.value.clone()))
        });
        servers.chain(hooks).chain(subagents).chain(aliases).chain(texts).collect()
    }
}

fn follow<T>(entry: &mut Entry<T>, original: Option<&Entry<T>>) {
    entry.state = original.map_or(entry.state, |it| it.state);
}

fn is_masked_text(edit: &Edit) -> bool {
    match edit {
        Edit::InsertText(_, text) => is_masked(text),
        Edit::AddHook(hook) => hook.matcher.iter().chain(&hook.condition).any(|it| is_masked(it)),
        _ => false,
    }
}
