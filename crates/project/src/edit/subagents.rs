//! Edits to subagents and skills.

use super::homes::Home;
use super::{Done, Editor, gone};
use crate::content::{Agent, ListKey};
use crate::derive::Slot;
use crate::entries::State;
use rulescope_core::message;
use rulescope_core::scenario::{Setting, Subagent, SubagentId, SubagentList};
use std::sync::Arc;

impl Editor {
    fn refuse_taken_name(&self, name: &str, own: Option<SubagentId>) -> Done {
        let mut subagents = self.before.scenario.subagents.iter().enumerate();
        match subagents.any(|(at, it)| it.name == name && own != Some(at.into())) {
            true => Err(message!("edit.name-taken", name)),
            false => Ok(()),
        }
    }

    pub(super) fn add_subagent(&mut self, subagent: &Subagent) -> Done {
        self.refuse_taken_name(&subagent.name, None)?;
        let at = self.home(if subagent.is_skill() { Home::Skill } else { Home::Subagent })?;
        let slot = self.push(at, |it| &mut it.subagents, Agent::of(subagent))?;
        self.write_subagent(slot, subagent)
    }

    pub(super) fn set_subagent(&mut self, id: SubagentId, subagent: Option<&Subagent>) -> Done {
        let slot = *self.before.sources.subagents.get(id.0).ok_or_else(gone)?;
        let old = &self.before.scenario.subagents.get(id).ok_or_else(gone)?.name.clone();
        let (is_viewed, name) =
            (self.before.scenario.run_as.as_ref() == Some(old), subagent.map(|it| it.name.clone()));
        if let Some(name) = name.as_ref().filter(|name| *name != old) {
            self.refuse_taken_name(name, Some(id))?;
            let document = self.document(slot.document)?;
            if subagent.is_some_and(Subagent::is_skill)
                && document.is_configuration()
                && !document.is_new()
            {
                return Err(message!("edit.named-by-path"));
            }
            self.hand_over(slot.document, old, Some(name));
        }
        if is_viewed {
            self.set(Setting::RunAs(name))?;
        }
        if let Some(subagent) = subagent {
            return self.write_subagent(slot, subagent);
        }
        let entry =
            self.content(slot.document)?.subagents.get_mut(slot.position).ok_or_else(gone)?;
        entry.state = State::Removed;
        self.hand_over(slot.document, old, None);
        Ok(())
    }

    /// Hooks and servers follow their owner to its new name. Without one they go, which takes no
    /// edit where they are written inside it.
    fn hand_over(&mut self, home: usize, old: &str, new: Option<&String>) {
        let documents = self.project.documents.iter_mut().enumerate();
        for (_, document) in documents.filter(|(at, it)| *at == home || !it.is_configuration()) {
            let document = Arc::make_mut(document);
            let (is_inside, content) = (document.is_configuration(), &mut document.content);
            let hooks =
                content.hooks.iter_mut().map(|it| (&mut it.value.hook.owner, &mut it.state));
            let servers = content.servers.iter_mut().map(|it| (&mut it.value.owner, &mut it.state));
            for (owner, state) in hooks.chain(servers).filter(|it| it.0.as_deref() == Some(old)) {
                match new {
                    Some(new) => *owner = Some(new.clone()),
                    None if is_inside => {}
                    None => *state = State::Removed,
                }
            }
        }
    }

    fn write_subagent(&mut self, Slot { document, position }: Slot, subagent: &Subagent) -> Done {
        let entry = self.content(document)?.subagents.get_mut(position).ok_or_else(gone)?;
        *entry.edit() = Agent::of(subagent);
        for which in SubagentList::ALL {
            let texts = subagent.list(which).map_or(&[][..], Vec::as_slice);
            self.set_list(document, ListKey::Subagent(position, which), texts)?;
        }
        self.name_subagent_file(document, &subagent.name)
    }
}
