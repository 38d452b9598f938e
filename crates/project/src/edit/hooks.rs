//! Edits to hooks.

use super::homes::Home;
use super::texts::refuse_masked;
use super::{Done, Editor, gone, refuse_unless};
use crate::content::Handler;
use crate::derive::Slot;
use crate::entries::State;
use rulescope_core::message;
use rulescope_core::scenario::{Hook, HookId};
use std::sync::Arc;

impl Editor {
    pub(super) fn add_hook(&mut self, hook: Hook) -> Done {
        refuse_unless(self.before.gates.runs(hook.layer))?;
        let at =
            self.home(if hook.owner.is_some() { Home::Scenario } else { Home::Hook(hook.layer) })?;
        let slot = self.push(at, |it| &mut it.hooks, Handler::new(Hook::default()))?;
        self.write_hook(slot, Some(hook))
    }

    pub(super) fn set_hook(&mut self, id: HookId, hook: Option<Hook>) -> Done {
        let slot = *self.before.sources.hooks.get(id.0).ok_or_else(gone)?;
        let old = self.before.scenario.hooks.get(id).ok_or_else(gone)?;
        let moves =
            hook.as_ref().is_some_and(|it| (it.layer, &it.owner) != (old.layer, &old.owner));
        if moves && self.document(slot.document)?.is_configuration() {
            return Err(message!("edit.stays-in-file"));
        }
        self.write_hook(slot, hook)
    }

    fn write_hook(&mut self, slot: Slot, mut hook: Option<Hook>) -> Done {
        let document = self.document(slot.document)?;
        let old = document.content.hooks.get(slot.position).ok_or_else(gone)?.clone();
        let mut decision = None;
        if let Some(hook) = hook.as_mut().filter(|_| document.is_configuration()) {
            refuse_masked(hook.matcher.as_deref(), old.value.hook.matcher.as_deref())?;
            refuse_masked(hook.condition.as_deref(), old.value.hook.condition.as_deref())?;
            hook.event.take_if(|event| event == Hook::BEFORE_CALL);
            decision = hook.decision.take();
        }
        let decisions = &mut Arc::make_mut(&mut self.project.descriptions).decisions;
        let was_described = decisions.remove(&old.id).is_some();
        decisions.extend(decision.map(|it| (old.id, it)));
        if was_described || decision.is_some() {
            self.touch_descriptions()?;
        }
        if hook.as_ref() != Some(&old.value.hook) {
            let entry =
                self.content(slot.document)?.hooks.get_mut(slot.position).ok_or_else(gone)?;
            match hook {
                Some(hook) => entry.edit().hook = hook,
                None => entry.state = State::Removed,
            }
        }
        Ok(())
    }
}
