//! Takes each edit of the scenario to the entry that it is about.

mod homes;
mod hooks;
mod servers;
mod settings;
mod subagents;
mod texts;

pub use homes::{Home, TO_COMPLETE};

use crate::content::Content;
use crate::derive::{Derived, Slot};
use crate::document::{Document, Progress};
use crate::entries::{Entry, State};
use crate::project::Project;
use rulescope_core::scenario::{Edit, Mode};
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};
use std::sync::Arc;
use texts::Insertion;

type Done<T = ()> = Result<T, Message>;

fn gone() -> Message {
    message!("edit.gone")
}

/// Refuses an edit that a switch in the files would undo, since it would vanish with no message.
fn refuse_unless(is_in_force: bool) -> Done {
    if is_in_force { Ok(()) } else { Err(message!("edit.switched-off")) }
}

/// Refuses an entry that would count in the scenario, although Claude Code ignores its file.
fn refuse_if_ignored(document: &Document) -> Done {
    let content = &document.content;
    match document.is_ignored() && content.clone().when_ignored(document.kind()) != *content {
        true => Err(message!("edit.file-ignored", name = Arg::plain(document.short_name()))),
        false => Ok(()),
    }
}

/// Whether edits made the file, and then took out all that it said.
fn is_needless(document: &Document) -> bool {
    document.is_new()
        && document.is_configuration()
        && (document.is_deleted() || document.content.to_scenario() == Scenario::default())
}

/// Entries keep their slots until `finish`, so that all edits can speak of one scenario.
struct Editor {
    project: Project,
    before: Arc<Derived>,
    insertions: Vec<Insertion>,
    mode: Option<Mode>,
    takes_over_listings: bool,
}

impl Project {
    /// Makes all of the edits, or none and says why.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), Message> {
        let mut editor = Editor {
            project: self.clone(),
            before: self.derived().clone(),
            insertions: Vec::new(),
            mode: None,
            takes_over_listings: false,
        };
        edits.iter().try_for_each(|edit| editor.apply(edit.clone()))?;
        *self = editor.finish()?;
        Ok(())
    }
}

impl Editor {
    fn apply(&mut self, edit: Edit) -> Done {
        match edit {
            Edit::InsertText(item, text) => self.insert_text(item, text),
            Edit::SetText(item, text) => self.set_text(item, Some(text)),
            Edit::RemoveText(item) => self.set_text(item, None),
            Edit::AddServer(server) => self.add_server(server),
            Edit::RenameServer(id, name) => self.rename_server(id, name),
            Edit::SetServer(id, server) => self.set_server(id, server),
            Edit::RemoveServer(id) => self.remove_server(id),
            Edit::AddHook(hook) => self.add_hook(hook),
            Edit::SetHook(id, hook) => self.set_hook(id, Some(hook)),
            Edit::RemoveHook(id) => self.set_hook(id, None),
            Edit::AddSubagent(subagent) => self.add_subagent(&subagent),
            Edit::SetSubagent(id, subagent) => self.set_subagent(id, Some(&subagent)),
            Edit::RemoveSubagent(id) => self.set_subagent(id, None),
            Edit::SetAlias(name, target) => self.set_alias(name, target),
            Edit::Set(setting) => self.set(setting),
        }
    }

    fn finish(mut self) -> Done<Project> {
        self.insert_all()?;
        if self.takes_over_listings {
            self.drop_listings()?;
        }
        let Self { mut project, mode, .. } = self;
        project.documents.retain(|it| !is_needless(it));
        project.changed();
        project.in_use().try_for_each(refuse_if_ignored)?;
        refuse_unless(mode.is_none_or(|mode| mode == project.scenario().mode))?;
        Ok(project)
    }

    fn document(&self, at: usize) -> Done<&Document> {
        self.project.documents.get(at).map(Arc::as_ref).ok_or_else(gone)
    }

    fn document_mut(&mut self, at: usize) -> Done<&mut Document> {
        self.project.documents.get_mut(at).map(Arc::make_mut).ok_or_else(gone)
    }

    /// The content of a document, which then counts as edited.
    fn content(&mut self, at: usize) -> Done<&mut Content> {
        let document = self.document_mut(at)?;
        document.progress = Progress::Edited;
        Ok(&mut document.content)
    }

    /// Descriptions are exported with the scenario file.
    fn touch_descriptions(&mut self) -> Done {
        let at = self.home(Home::Scenario)?;
        self.content(at).map(drop)
    }

    fn push<T>(
        &mut self,
        at: usize,
        list: fn(&mut Content) -> &mut Vec<Entry<T>>,
        value: T,
    ) -> Done<Slot> {
        let content = self.content(at)?;
        let id = content.next_id.take();
        list(content).push(Entry::added(id, value));
        let position = list(content).len() - 1;
        Ok(Slot { document: at, position })
    }

    fn set_alias(&mut self, name: String, target: Option<String>) -> Done {
        let Some(slot) = self.before.sources.aliases.get(&name).copied() else {
            let Some(target) = target else { return Ok(()) };
            let at = self.home(Home::Alias)?;
            return self.push(at, |it| &mut it.aliases, (name, target)).map(drop);
        };
        let entry = self.content(slot.document)?.aliases.get_mut(slot.position).ok_or_else(gone)?;
        match target {
            Some(target) => entry.edit().1 = target,
            None => entry.state = State::Removed,
        }
        Ok(())
    }
}
