//! A change to a scenario, as data that can also be applied to the documents it came from.

use super::{
    Accepted, Call, Folders, Hook, HookId, IgnoredFile, Item, Mode, Scenario, Server, ServerId,
    Subagent, SubagentId, TextList, TiVec, Verdict, full_name,
};
use crate::error::Result;
use crate::message;
use crate::text::names::Part;
use crate::version::Version;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// In a list of edits, every id and index is that of the scenario before the first edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Goes before the entry at this index, or at the end if there is none. Several at one index
    /// keep their order.
    InsertText(Item, String),
    SetText(Item, String),
    RemoveText(Item),
    AddServer(Server),
    /// The lists of denied and disabled servers follow: an entry that names only this server is
    /// rewritten, and one that it shares with another server is copied.
    RenameServer(ServerId, String),
    /// Sets all but the name.
    SetServer(ServerId, Server),
    RemoveServer(ServerId),
    AddHook(Hook),
    SetHook(HookId, Hook),
    RemoveHook(HookId),
    AddSubagent(Subagent),
    /// `runAs`, and the hooks and servers that it owns, follow a new name.
    SetSubagent(SubagentId, Subagent),
    /// `runAs` lets go of it, and its hooks and servers go with it.
    RemoveSubagent(SubagentId),
    /// `None` removes it.
    SetAlias(String, Option<String>),
    Set(Setting),
}

/// A value of which a scenario has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Title(Option<String>),
    Lesson(Option<String>),
    Version(Option<Version>),
    Mode(Mode),
    Trusted(bool),
    ManagedRulesOnly(bool),
    NoPrefix(bool),
    /// Whether `builtinTools` is there, as a list that starts empty.
    PicksBuiltins(bool),
    IgnoredFiles(Vec<IgnoredFile>),
    RunAs(Option<String>),
    Folders(Folders),
    Calls(Vec<Call>),
    Accepted(Vec<Accepted>),
    /// `None` removes it.
    Expectation(String, Option<Verdict>),
}

impl Scenario {
    /// The scenario after these edits, validated.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self> {
        let mut editor = Editor { before: self, after: self.clone(), moves: Moves::default() };
        for edit in edits {
            editor.apply(edit.clone()).ok_or_else(|| message!("refusal.no-such"))?;
        }
        let after = editor.finish();
        after.validate()?;
        Ok(after)
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Title(title) => self.title = title,
            Setting::Lesson(lesson) => self.lesson = lesson,
            Setting::Version(version) => self.version = version,
            Setting::Mode(mode) => (self.mode, self.no_mode_set) = (mode, false),
            Setting::Trusted(is_on) => self.trusted = is_on,
            Setting::ManagedRulesOnly(is_on) => self.managed_rules_only = is_on,
            Setting::NoPrefix(is_on) => self.no_prefix = is_on,
            Setting::PicksBuiltins(true) => _ = self.builtin_tools.get_or_insert_default(),
            Setting::PicksBuiltins(false) => self.builtin_tools = None,
            Setting::IgnoredFiles(files) => self.ignored_files = files,
            Setting::RunAs(name) => self.run_as = name,
            Setting::Folders(folders) => self.folders = folders,
            Setting::Accepted(accepted) => self.accepted = accepted,
            Setting::Calls(calls) => self.calls = calls,
            Setting::Expectation(name, Some(verdict)) => _ = self.expect.insert(name, verdict),
            Setting::Expectation(name, None) => _ = self.expect.remove(&name),
        }
    }

    /// What [`Edit::RenameServer`] does to the lists of denied and disabled servers.
    fn edits_following_rename(&self, id: ServerId, name: &str) -> Vec<Edit> {
        let Some(old) = self.servers.get(id).filter(|it| it.name != name) else {
            return Vec::new();
        };
        let new = Server { name: name.to_owned(), ..old.clone() };
        let mut edits = Vec::new();
        for list in [TextList::DeniedServers, TextList::DisabledServers] {
            for (index, entry) in self.texts(list).iter().enumerate() {
                let is_named = |server: &Server| match list {
                    TextList::DeniedServers => full_name(server) == **entry,
                    _ => server.is_shared() && Part::segment(server) == Part::of(entry),
                };
                if is_named(old) {
                    let text = full_name(&new).into_owned();
                    edits.push(match self.servers.iter().filter(|it| is_named(it)).count() {
                        1 => Edit::SetText(list.item(index), text),
                        _ => Edit::InsertText(list.item(index + 1), text),
                    });
                }
            }
        }
        edits
    }
}

struct Editor<'s> {
    before: &'s Scenario,
    after: Scenario,
    moves: Moves,
}

/// What would shift an index, and so waits until the other edits are made.
#[derive(Default)]
struct Moves {
    texts: BTreeMap<TextList, ListMoves>,
    servers: BTreeSet<ServerId>,
    hooks: BTreeSet<HookId>,
    subagents: BTreeSet<SubagentId>,
}

#[derive(Default)]
struct ListMoves {
    inserted: BTreeMap<usize, Vec<String>>,
    removed: BTreeSet<usize>,
}

impl Editor<'_> {
    /// `None` where the edit's target is not there.
    fn apply(&mut self, edit: Edit) -> Option<()> {
        let Self { before, after, moves } = self;
        match edit {
            Edit::InsertText(Item { list, index }, text) => {
                let index = index.min(after.texts_mut(list)?.len());
                moves.texts.entry(list).or_default().inserted.entry(index).or_default().push(text);
            }
            Edit::SetText(item, text) => *after.texts_mut(item.list)?.get_mut(item.index)? = text,
            Edit::RemoveText(item) => {
                after.text(item)?;
                moves.texts.entry(item.list).or_default().removed.insert(item.index);
            }
            Edit::AddServer(server) => after.servers.push(server),
            Edit::RenameServer(id, name) => {
                let following = before.edits_following_rename(id, &name);
                after.servers.get_mut(id)?.name = name;
                following.into_iter().try_for_each(|edit| self.apply(edit))?;
            }
            Edit::SetServer(id, server) => {
                let old = after.servers.get_mut(id)?;
                *old = Server { name: old.name.clone(), ..server };
            }
            Edit::RemoveServer(id) => _ = moves.servers.insert(after.servers.get(id).map(|_| id)?),
            Edit::AddHook(hook) => after.hooks.push(hook),
            Edit::SetHook(id, hook) => *after.hooks.get_mut(id)? = hook,
            Edit::RemoveHook(id) => _ = moves.hooks.insert(after.hooks.get(id).map(|_| id)?),
            Edit::AddSubagent(subagent) => after.subagents.push(subagent),
            Edit::SetSubagent(id, subagent) => {
                let name = subagent.name.clone();
                let old = std::mem::replace(after.subagents.get_mut(id)?, subagent).name;
                let of_hooks = after.hooks.iter_mut().map(|it| &mut it.owner);
                let of_servers = after.servers.iter_mut().map(|it| &mut it.owner);
                let mentions = of_hooks.chain(of_servers).chain([&mut after.run_as]).flatten();
                mentions.filter(|it| **it == old).for_each(|it| it.clone_from(&name));
            }
            Edit::RemoveSubagent(id) => {
                let name = Some(after.subagents.get(id)?.name.clone());
                moves.subagents.insert(id);
                let hooks = after.hooks.iter_enumerated().filter(|(_, it)| it.owner == name);
                moves.hooks.extend(hooks.map(|(id, _)| id));
                let servers = after.servers.iter_enumerated().filter(|(_, it)| it.owner == name);
                moves.servers.extend(servers.map(|(id, _)| id));
                if after.run_as == name {
                    after.run_as = None;
                }
            }
            Edit::SetAlias(alias, Some(target)) => _ = after.tool_aliases.insert(alias, target),
            Edit::SetAlias(alias, None) => _ = after.tool_aliases.remove(&alias),
            Edit::Set(setting) => after.set(setting),
        }
        Some(())
    }

    fn finish(self) -> Scenario {
        let Self { mut after, moves, .. } = self;
        for (list, ListMoves { mut inserted, removed }) in moves.texts {
            let Some(texts) = after.texts_mut(list) else { continue };
            for (index, text) in std::mem::take(texts).into_iter().enumerate() {
                texts.extend(inserted.remove(&index).unwrap_or_default());
                texts.extend((!removed.contains(&index)).then_some(text));
            }
            texts.extend(inserted.into_values().flatten());
        }
        remove(&mut after.servers, moves.servers);
        remove(&mut after.hooks, moves.hooks);
        remove(&mut after.subagents, moves.subagents);
        after
    }
}

fn remove<Id: Into<usize>, T>(items: &mut TiVec<Id, T>, ids: BTreeSet<Id>) {
    ids.into_iter().rev().for_each(|id| _ = items.raw.remove(id.into()));
}
