//! Changes to the list of documents. Each writes the edits into the texts, and reads those again.

mod add;
mod counterparts;
mod descriptions;
mod enabled;
mod files;
mod flag_files;
mod layout;
mod listings;
mod places;
mod plugins;
mod reach;

pub use plugins::wanted;

use crate::document::{Document, Progress};
use crate::entries::DocumentId;
use crate::file::File;
use crate::project::Project;
use crate::write::misplaced;
use crate::{read, write};
use rulescope_core::scenario::Layer;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// A file that was imported before replaces what it gave then.
    Add(Vec<File>),
    /// Each file replaces its counterpart, whatever it is called.
    Replace(Vec<File>),
    Remove(DocumentId),
    SetLayer(DocumentId, Layer),
    /// Answers the question with this key.
    Answer {
        key: String,
        value: String,
    },
    /// Switches to the set-up with this id.
    Choose(String),
    /// Changes the text of a file that Claude Code ignores, so that it counts.
    Repair(DocumentId),
    /// Moves the key that a document's fault is about to where it counts.
    Move(DocumentId, usize),
    /// Reads the files again as the scenario's version of Claude Code would.
    Refresh,
}

impl Project {
    /// The project after a change. A file that cannot be read gets an error of its own.
    #[must_use]
    pub fn read(&self, request: Request) -> Self {
        let mut next = self.clone();
        next.set_descriptions_aside();
        let repaired = if let Request::Repair(id) = request { Some(id) } else { None };
        if next.write_edits(repaired) && matches!(request, Request::Repair(_) | Request::Move(..)) {
            // The edits have shifted the faults.
            next.read_files();
        }
        match request {
            Request::Add(files) => return next.add(files, self, false),
            Request::Replace(files) => return next.add(files, self, true),
            Request::Remove(id) => next.documents.retain(|document| document.id != id),
            Request::SetLayer(id, layer) => next.change(id, |document| {
                (document.file.layer, document.counterparts) = (Some(layer), Vec::new());
            }),
            Request::Answer { key, value } => {
                next.choose_counterpart(&key, &value);
                next.answers.insert(key, value);
            }
            Request::Choose(id) => next.set_up = Some(id),
            Request::Repair(id) => next.change(id, |document| {
                if let Some(repair) = &document.about.repair {
                    document.rewrite(read::repaired(&document.file, &repair.splices));
                    document.progress = Progress::Edited;
                }
            }),
            Request::Move(id, index) => {
                let fault =
                    next.document(id).and_then(|it| Some((it, it.about.faults.get(index)?)));
                if let Some((text, _)) = fault.and_then(|(it, fault)| misplaced::moved(it, fault)) {
                    next.set_text(id, text);
                }
            }
            Request::Refresh => {}
        }
        next.read_files();
        next
    }

    /// It takes effect at the next reading.
    pub(crate) fn set_text(&mut self, id: DocumentId, text: String) {
        self.change(id, |document| {
            document.rewrite(File { text: text.into(), ..document.file.clone() });
            document.progress = Progress::Edited;
        });
    }

    fn change(&mut self, id: DocumentId, change: impl FnOnce(&mut Document)) {
        if let Some(document) = self.documents.iter_mut().find(|it| it.id == id) {
            change(Arc::make_mut(document));
        }
    }

    /// Says whether any text changed. A document whose edits cannot all be read back keeps them,
    /// and is not read again, unless it is being `repaired`, which shifts their places.
    fn write_edits(&mut self, repaired: Option<DocumentId>) -> bool {
        let has_edits =
            |it: &&Document| it.is_configuration() && it.content.has_edits() && !it.is_deleted();
        let written =
            self.all().filter(has_edits).map(|it| (it.id, write::configuration(it, self.reader())));
        let written: Vec<_> =
            written.filter(|(id, it)| it.unwritten.is_empty() || repaired == Some(*id)).collect();
        if written.is_empty() {
            return false;
        }
        let typed = self.edited_texts();
        Arc::make_mut(&mut self.written_texts).extend(typed);
        for (id, written) in written {
            self.change(id, |document| {
                document.rewrite(written.file);
                document.content = written.content;
            });
        }
        true
    }
}

impl Document {
    fn rewrite(&mut self, file: File) {
        self.original.get_or_insert(std::mem::replace(&mut self.file, file));
    }
}
