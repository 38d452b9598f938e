//! Edits to servers, and to the lists that name them.

use super::homes::Home;
use super::{Done, Editor, gone, refuse_unless};
use crate::content::ListKey;
use crate::derive::{Slot, describe};
use crate::entries::{Entries, Entry, EntryId, State};
use crate::kind::Kind;
use crate::project::Project;
use rulescope_core::message;
use rulescope_core::naming::{Part, full_name};
use rulescope_core::scenario::{Server, ServerId, Source, ToolsFrom};
use std::collections::BTreeMap;
use std::sync::Arc;

const NAME_LISTS: [ListKey; 4] = [
    ListKey::DeniedServers,
    ListKey::AllowedServers,
    ListKey::DisabledServers,
    ListKey::ApprovedServers,
];

/// Policy goes by a server's full name. Approvals go by a project server's normalised one.
fn goes_by_full_name(key: ListKey) -> bool {
    matches!(key, ListKey::DeniedServers | ListKey::AllowedServers)
}

impl Project {
    /// A rename follows these links, and not the text, which may pass through another server's name.
    pub(crate) fn find_mentions(&mut self) {
        let mut mentions = BTreeMap::new();
        for key in NAME_LISTS {
            let mut entries = self.all().flat_map(|it| it.content.list(key).live()).peekable();
            if entries.peek().is_some() {
                let named = self.servers_by_name(key);
                let found =
                    |entry: &Entry<String>| named.get(&as_listed(key, &entry.value)).cloned();
                mentions.extend(entries.filter_map(|(_, entry)| Some((entry.id, found(entry)?))));
            }
        }
        self.mentions = Arc::new(mentions);
    }

    fn servers_by_name(&self, key: ListKey) -> BTreeMap<String, Vec<EntryId>> {
        let mut named: BTreeMap<String, Vec<EntryId>> = BTreeMap::new();
        for (_, Entry { id, value, .. }) in self.in_use().flat_map(|it| it.content.servers.live()) {
            if goes_by_full_name(key) || value.source == Source::Project {
                named.entry(as_listed(key, &full_name(value))).or_default().push(*id);
            }
        }
        named
    }
}

fn as_listed(key: ListKey, name: &str) -> String {
    if goes_by_full_name(key) { name.to_owned() } else { Part::of(name).to_string() }
}

impl Editor {
    pub(super) fn note_mentions(&mut self, key: ListKey, entry: &Entry<String>) {
        if NAME_LISTS.contains(&key) {
            let named = self.project.servers_by_name(key).remove(&as_listed(key, &entry.value));
            Arc::make_mut(&mut self.project.mentions).insert(entry.id, named.unwrap_or_default());
        }
    }

    fn server(&self, slot: Slot) -> Done<&Entry<Server>> {
        self.document(slot.document)?.content.servers.get(slot.position).ok_or_else(gone)
    }

    fn server_mut(&mut self, slot: Slot) -> Done<&mut Entry<Server>> {
        self.content(slot.document)?.servers.get_mut(slot.position).ok_or_else(gone)
    }

    /// The slot of a server that is about to change.
    fn changing(&mut self, id: ServerId) -> Done<Slot> {
        let slot = *self.before.sources.servers.get(id.0).ok_or_else(gone)?;
        let (id, descriptions) = (self.server(slot)?.id, &self.project.descriptions);
        let is_described = descriptions.servers.contains_key(&id);
        if descriptions.listed.contains_key(&id) {
            self.take_over_listings()?;
        } else if is_described {
            self.touch_descriptions()?;
        }
        Ok(slot)
    }

    pub(super) fn add_server(&mut self, server: Server) -> Done {
        let is_it = |it: &Server| {
            (it.source, &it.owner) == (server.source, &server.owner)
                && full_name(it) == full_name(&server)
        };
        let same = self.before.scenario.servers.iter().position(is_it).map(ServerId);
        if let Some(id) = same.filter(|id| self.project.is_configured(*id)) {
            let mut known = self.before.scenario.servers.get(id).ok_or_else(gone)?.clone();
            describe(&mut known, &server);
            return self.set_server(id, known);
        }
        self.place(None, server)
    }

    /// Puts a server that no text has yet into the document for its source.
    fn place(&mut self, id: Option<EntryId>, server: Server) -> Done {
        let at = self.home(if server.owner.is_some() {
            Home::Scenario
        } else {
            Home::Server(server.source)
        })?;
        refuse_unless(self.before.gates.loads(self.document(at)?.kind(), server.source))?;
        let Server { name, source, plugin, owner, .. } = server.clone();
        let bare = Server { name, source, plugin, owner, ..Server::default() };
        let slot = self.push(at, |it| &mut it.servers, bare.clone())?;
        let entry = self.server_mut(slot)?;
        entry.id = id.unwrap_or(entry.id);
        self.set_facts(slot, &bare, server)
    }

    pub(super) fn set_server(&mut self, id: ServerId, server: Server) -> Done {
        let (slot, before) = (self.changing(id)?, self.before.clone());
        let old = before.scenario.servers.get(id).ok_or_else(gone)?;
        let entry = self.server(slot)?;
        let (server, id) = (Server { name: entry.value.name.clone(), ..server }, entry.id);
        let is_written = entry.span.is_some();
        let document = self.document(slot.document)?;
        if is_written
            && document.is_configuration()
            && (server.source, &server.plugin, &server.owner)
                != (old.source, &old.plugin, &old.owner)
        {
            return Err(message!("edit.stays-in-file"));
        }
        if !is_written
            && server.source != old.source
            && self.home(Home::Server(server.source))? != slot.document
        {
            self.server_mut(slot)?.state = State::Removed;
            Arc::make_mut(&mut self.project.descriptions).servers.remove(&id);
            return self.place(Some(id), server);
        }
        refuse_unless(before.gates.loads(self.document(slot.document)?.kind(), server.source))?;
        self.set_facts(slot, old, server)
    }

    /// A scenario holds a server whole. For any other document, what is new becomes a description.
    fn set_facts(&mut self, slot: Slot, old: &Server, new: Server) -> Done {
        let id = self.server(slot)?.id;
        if !self.document(slot.document)?.is_configuration() {
            Arc::make_mut(&mut self.project.descriptions).servers.remove(&id);
            *self.server_mut(slot)?.edit() = new;
            return Ok(());
        }
        if self.server(slot)?.value.source != new.source {
            self.server_mut(slot)?.edit().source = new.source;
        }
        let mut news = Server {
            approved: new.approved.filter(|_| new.approved != old.approved),
            ..Server::default()
        };
        if (&new.tools, new.tools_from) != (&old.tools, old.tools_from) {
            news.tools_from =
                if new.tools.is_some() { new.tools_from } else { Some(ToolsFrom::Partial) };
            news.tools = Some(new.tools.unwrap_or_default());
        }
        if news != Server::default() {
            describe(
                Arc::make_mut(&mut self.project.descriptions).servers.entry(id).or_default(),
                &news,
            );
            self.touch_descriptions()?;
        }
        Ok(())
    }

    pub(super) fn remove_server(&mut self, id: ServerId) -> Done {
        let slot = self.changing(id)?;
        self.server_mut(slot)?.state = State::Removed;
        Ok(())
    }

    pub(super) fn rename_server(&mut self, id: ServerId, name: String) -> Done {
        let slot = self.changing(id)?;
        let entry = self.server_mut(slot)?;
        entry.edit().name = name;
        let (id, name) = (entry.id, full_name(&entry.value).into_owned());
        let mut naming = Vec::new();
        for (document, key) in
            (0..self.project.documents.len()).flat_map(|at| NAME_LISTS.map(|key| (at, key)))
        {
            for (position, entry) in self.document(document)?.content.list(key).live() {
                let named = self.project.mentions.get(&entry.id).filter(|it| it.contains(&id));
                naming.extend(
                    named.map(|it| (key, Slot { document, position }, entry.id, it.len() > 1)),
                );
            }
        }
        for (key, slot, mention, is_shared) in naming {
            if is_shared {
                // The name goes on holding for the other server.
                self.insert(key, Slot { position: slot.position + 1, ..slot }, name.clone())?;
                let mentions = Arc::make_mut(&mut self.project.mentions);
                mentions.entry(mention).or_default().retain(|it| *it != id);
                mentions.extend(self.insertions.last().map(|copy| (copy.entry.id, vec![id])));
            } else {
                self.write_text(key, slot, Some(name.clone()))?;
            }
        }
        Ok(())
    }

    /// What Claude Code printed cannot be edited, so the scenario file takes over all that it says.
    fn take_over_listings(&mut self) -> Done {
        self.takes_over_listings = true;
        let descriptions = Arc::make_mut(&mut self.project.descriptions);
        for (id, listed) in std::mem::take(&mut descriptions.listed) {
            describe(descriptions.servers.entry(id).or_default(), &listed);
        }
        self.touch_descriptions()
    }

    pub(super) fn drop_listings(&mut self) -> Done {
        let at = self.home(Home::Scenario)?;
        let sets_mode = self.before.sources.mode;
        let all = self.project.documents.clone().into_iter().enumerate();
        let mut dropped = Vec::new();
        for (position, listing) in all.filter(|(_, it)| it.in_use && it.kind() == Kind::ToolNames) {
            let content = self.content(at)?;
            let servers = listing.content.servers.live();
            content.servers.extend(servers.map(|(_, it)| Entry::added(it.id, it.value.clone())));
            content.rest.version = content.rest.version.or(listing.content.rest.version);
            if let Some(mode) = listing.content.mode().filter(|_| sets_mode == Some(position)) {
                content.mode.get_or_insert(Entry::added(content.next_id.take(), mode));
            }
            dropped.push(listing.id);
        }
        self.project.documents.retain(|it| !dropped.contains(&it.id));
        let descriptions = Arc::make_mut(&mut self.project.descriptions);
        for document in self.project.documents.iter_mut().filter(|it| it.kind() == Kind::Scenario) {
            for entry in
                Arc::make_mut(document).content.servers.iter_mut().filter(|it| it.is_live())
            {
                if descriptions.servers.contains_key(&entry.id) {
                    *entry.edit() = descriptions.server(entry);
                    descriptions.servers.remove(&entry.id);
                }
            }
        }
        Ok(())
    }
}
