//! Other work in place of the present one: a link, an example, files, or another step.

use super::action::Arrival;
use super::controls::Controls;
use super::history::History;
use super::imports::Outcome;
use super::store::State;
use super::ui::{Dialog, Target, View};
use super::undo::Steps;
use super::work::Work;
use rulescope_analysis::link::{Content, Focus};
use rulescope_analysis::presets;
use rulescope_core::scenario::{Layer, List};
use rulescope_core::{Evaluation, message};
use rulescope_project::Document;

impl State {
    pub fn new(Arrival { entry, link, stored }: Arrival, embed: Option<Controls>) -> Self {
        let mut state = Self { history: History::at(entry), ..Self::default() };
        // A damaged link still leaves something to work with, but an embed shows only its own.
        let first = presets::find(presets::FIRST).ok().filter(|_| embed.is_none());
        state.ui.embed = embed;
        state.steps.present = first.map(|it| Work::open(&Content::Preset(it))).unwrap_or_default();
        state.show(Arrival { entry, link, stored });
        state.steps = Steps::at(state.work().clone());
        state
    }

    pub(super) fn arrive(&mut self, arrival: Arrival) {
        let left = self.history.go(&self.steps.present, arrival.entry);
        self.show(Arrival { stored: left.or(arrival.stored), ..arrival });
    }

    fn show(&mut self, Arrival { link, stored, .. }: Arrival) {
        let (work, focus) = match (stored, link) {
            (Some(work), link) => (work, link.map(|link| link.focus).unwrap_or_default()),
            (None, Ok(link)) => (Work::open(&link.content), link.focus),
            (None, Err(problem)) => return self.fail(problem),
        };
        self.take(work);
        self.restore(focus);
    }

    /// Opens the view and the row that a link names, or says that there is none such.
    fn restore(&mut self, mut focus: Focus) {
        let view = focus.view.take();
        self.ui.view = view.as_deref().and_then(View::parse).unwrap_or_default();
        self.ui.folds.clear();
        self.ui.selection = Focus::default();
        if let Some(name) = focus.tool.clone() {
            let scenario = self.work().scenario();
            if scenario.validate().is_err() || focus.position(&Evaluation::new(scenario)).is_none()
            {
                return self.fail(message!("page.no-such-row", name));
            }
            self.ui.selection = focus;
            if !self.ui.is_embed() {
                self.ui.show(Target::SelectedRow);
            }
        }
        if let Some(view) = view.filter(|view| View::parse(view).is_none()) {
            self.fail(message!("page.no-such-view", view));
        }
    }

    pub(super) fn start_afresh(&mut self, work: Work) {
        if !self.warns_of_loss(&work, names(self.work().project.unexported())) {
            self.open(work);
            self.restore(Focus::default());
        }
    }

    fn warns_of_loss(&mut self, next: &Work, lost: Vec<String>) -> bool {
        let warns = !lost.is_empty();
        if warns {
            self.dialog = Some(Dialog::Replace(Box::new(next.clone()), lost));
        }
        warns
    }

    pub(super) fn take_in(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Unchanged => {}
            Outcome::Refreshed(project) => {
                (self.steps.present.project, self.is_typing) = (project, false);
            }
            Outcome::Read(project) => {
                let old = &self.steps.present.project;
                let (lost, typed) =
                    (names(old.edits_lost_in(&project)), old.typed_lost_in(&project));
                let work = Work::from(project);
                if !self.warns_of_loss(&work, lost) {
                    // A second import does not answer the question that the first one raised.
                    let set_aside = [std::mem::take(&mut self.set_aside), typed].concat();
                    self.open(work);
                    self.set_aside = set_aside;
                    self.transcripts.has_unlisted_tools = true;
                }
            }
            Outcome::Prompt(text) => {
                self.dialog = None;
                self.ui.show(Target::Try(Some(text)));
            }
            Outcome::PasteRefused(text, why) => {
                self.dialog = Some(Dialog::Paste(Some((text, why))))
            }
            Outcome::Failed(why) => self.fail(why),
        }
    }

    /// One step to undo, and one entry in the history.
    pub(super) fn open(&mut self, work: Work) {
        self.history.open(&self.steps.present);
        self.take(work);
    }

    fn take(&mut self, work: Work) {
        self.steps.push(work);
        self.ui.openings += 1;
        self.dialog = None;
        self.settle();
    }

    pub(super) fn travel(&mut self, step: fn(&mut Steps)) {
        self.history.edit(&self.steps.present);
        step(&mut self.steps);
        self.settle();
    }

    /// Lets go of what belonged to the work before, and shows a layer that has rules.
    fn settle(&mut self) {
        self.start_step();
        self.set_aside.clear();
        let rules = &self.steps.present.scenario().rules;
        let size = |layer: &Layer| -> usize {
            List::ALL.iter().map(|list| rules.list(*layer, *list).len()).sum()
        };
        if size(&self.ui.layer) == 0 {
            let usual = if self.work().project.has_files() { Layer::Project } else { Layer::User };
            let layers = Layer::ALL.iter().rev().copied().chain([usual]);
            self.ui.layer = layers.max_by_key(size).unwrap_or(usual);
        }
    }
}

fn names<'d>(documents: impl IntoIterator<Item = &'d Document>) -> Vec<String> {
    documents.into_iter().map(|document| document.short_name().to_owned()).collect()
}
