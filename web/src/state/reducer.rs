//! What each action does.

use super::action::{Action, Side};
use super::store::State;
use super::ui::{Dialog, Target, View};
use super::undo::Steps;
use super::work::Work;
use rulescope_analysis::link::Content;
use rulescope_core::message;
use rulescope_project::File;

impl State {
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Edit(edit) => _ = self.edit(&[edit]),
            Action::Type(typed) => self.type_in(typed),
            Action::EnterField => self.is_typing = false,
            Action::AddServer => self.add_server(),
            Action::AddHook => self.add_hook(),
            Action::AddSubagent(kind) => self.add_subagent(kind),
            Action::Remove(edit) => self.remove(edit),
            Action::Apply(edits, done) => {
                if self.edit(&edits) {
                    self.report(done);
                }
            }
            Action::Fixed(projects, done) => self.take_fixed(*projects, done),
            Action::BringBack(index) => self.bring_back(index),
            Action::SaveCall(call) => self.edit_calls(|calls| calls.push(call)),
            Action::Expect(index, verdict) => self.edit_calls(|calls| {
                calls.get_mut(index).into_iter().for_each(|call| call.expect = verdict);
            }),
            Action::RemoveCall(index) => {
                self.ui.show(Target::Tab(self.ui.view));
                self.edit_calls(|calls| _ = (index < calls.len()).then(|| calls.remove(index)));
            }
            Action::Undo if self.can_undo() => self.travel(Steps::undo),
            Action::Redo if self.can_redo() => self.travel(Steps::redo),
            Action::Undo | Action::Redo => {}

            Action::New => {
                self.start_afresh(Work::default());
                self.ui.show(Target::AddServer);
            }
            Action::OpenExample(preset) => self.start_afresh(Work::open(&Content::Preset(preset))),
            Action::Arrive(arrival) => self.arrive(*arrival),

            Action::StartReading => self.imports.is_reading = true,
            Action::AddFiles(_, files) if files.is_empty() => self.imports.is_reading = false,
            Action::AddFiles(side, files) => self.imports.add(side, files),
            Action::Paste(text) => self.imports.add(Side::After, vec![File::pasted(&text)]),
            Action::Import(side, request) => self.imports.queue(side, request),
            Action::Imported(import, result) => {
                let outcome = self.imports.finish(&self.steps.present, *import, result);
                self.take_in(outcome);
            }
            Action::Replace => {
                if let Some(Dialog::Replace(work, _)) = self.dialog.take() {
                    self.open(*work);
                }
            }
            Action::KeepTyped(keeps) => {
                let typed = std::mem::take(&mut self.set_aside);
                self.ui.show(Target::Summary);
                if keeps {
                    self.edit(&typed);
                }
            }
            Action::Exported(documents) => {
                self.steps.present.project.mark_exported(&documents);
                self.is_typing = false;
            }
            Action::ReplayProgress(percent) => self.transcripts.progress = Some(percent),
            Action::EndReplay(is_held) => self.transcripts.end_reading(is_held),
            Action::ListCalledTools(edits) => {
                self.transcripts.has_unlisted_tools = false;
                if !edits.is_empty() && self.edit(&edits) {
                    self.status = Some(message!("page.tools-joined"));
                }
            }
            Action::Pin | Action::Unpin => {
                self.imports.pinned = (action == Action::Pin).then(|| self.work().project.clone());
                self.ui.show(Target::Tab(View::Compare));
            }

            Action::ShowView(view) => self.ui.show(Target::Tab(view)),
            Action::ShowDialog(dialog) => self.dialog = dialog,
            Action::ShowLayer(layer) => self.ui.layer = layer,
            Action::Fold(section, is_open) => _ = self.ui.folds.insert(section, is_open),
            Action::Select(selection) => self.ui.selection = selection,
            Action::Point(pointed) => self.pointed = pointed,
            Action::Reveal(target) => {
                self.dialog = None;
                self.ui.show(target);
            }
            Action::Fail(problem) => {
                self.imports.is_reading = false;
                self.fail(problem);
            }
            Action::DismissStatus => self.status = None,
        }
    }
}
