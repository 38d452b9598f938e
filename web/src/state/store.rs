//! The state. `reducer`, `editing` and `opening` say what happens to it.

use super::history::{EntryKey, History};
use super::imports::Imports;
use super::transcripts::Transcripts;
use super::ui::{Dialog, Pointed, Target, Ui};
use super::undo::Steps;
use super::work::Work;
use rulescope_core::message;
use rulescope_core::scenario::Edit;
use rulescope_core::words::Message;

#[derive(Clone, Debug, Default)]
pub struct State {
    pub(super) steps: Steps,
    pub(super) history: History,
    /// The last step is a visit to a field that has not ended.
    pub is_typing: bool,
    pub imports: Imports,
    pub transcripts: Transcripts,
    /// What had been typed when files replaced it, until the user says whether to keep it.
    pub set_aside: Vec<Edit>,
    pub ui: Ui,
    pub pointed: Pointed,
    pub dialog: Option<Dialog>,
    /// Why the last link, file or action failed.
    pub problem: Option<Message>,
    /// What was just done.
    pub status: Option<Message>,
}

impl State {
    pub fn work(&self) -> &Work {
        &self.steps.present
    }

    pub fn entry(&self) -> EntryKey {
        self.history.current
    }

    pub fn can_undo(&self) -> bool {
        self.steps.previous().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.steps.can_redo()
    }

    /// Ends the typing, and takes away what was said about the step before.
    pub(super) fn start_step(&mut self) {
        self.is_typing = false;
        (self.problem, self.status, self.ui.refused) = (None, None, None);
    }

    /// Says what was just done, with the way back.
    pub(super) fn report(&mut self, done: Message) {
        (self.dialog, self.status) = (None, Some(message!("page.applied", done)));
        self.ui.show(Target::Summary);
    }

    pub(super) fn fail(&mut self, problem: Message) {
        self.problem = Some(problem);
        // An embed leaves its host's focus and scrolling alone.
        if !self.ui.is_embed() {
            self.dialog = None;
            self.ui.show(Target::Problem);
        }
    }
}
