//! Changes to the work that is open.

use super::store::State;
use super::typed::Typed;
use super::ui::{Section, Target};
use super::work::Work;
use rulescope_core::message;
use rulescope_core::scenario::{
    Call, Edit, Hook, HookLayer, Place, Server, Setting, Subagent, SubagentKind,
};
use rulescope_core::words::Message;
use rulescope_project::Project;

impl State {
    fn edited(&self, work: &Work, edits: &[Edit]) -> Result<Work, Message> {
        if self.ui.embed.as_ref().is_some_and(|it| !edits.iter().all(|edit| it.permit(edit))) {
            return Err(message!("page.not-permitted"));
        }
        let mut work = work.clone();
        work.project.edit(edits)?;
        Ok(work)
    }

    fn push(&mut self, work: Work) {
        self.history.edit(&self.steps.present);
        self.steps.push(work);
        self.start_step();
    }

    /// Makes one step of the edits, and says whether they were taken.
    pub(super) fn edit(&mut self, edits: &[Edit]) -> bool {
        let result = self.edited(self.work(), edits);
        result.map(|work| self.push(work)).map_err(|why| self.fail(why)).is_ok()
    }

    pub(super) fn type_in(&mut self, typed: Typed) {
        let entered_with = self.steps.previous().filter(|_| self.is_typing && typed.starts_over());
        let base = entered_with.unwrap_or(self.work());
        let edits = typed.clone().edits(base.scenario());
        match self.edited(base, &edits) {
            Err(why) => self.ui.refused = Some((typed, why)),
            Ok(work) if self.is_typing => {
                // A text that is back as it was leaves its file untouched.
                let same = self.steps.previous().filter(|it| it.scenario() == work.scenario());
                (self.steps.present, self.ui.refused) = (same.cloned().unwrap_or(work), None);
            }
            Ok(_) if edits.is_empty() => self.ui.refused = None,
            Ok(work) => {
                self.push(work);
                self.is_typing = true;
            }
        }
    }

    /// Fixes for a project that has changed meanwhile would undo that change.
    pub(super) fn take_fixed(&mut self, (before, after): (Project, Project), done: Message) {
        let mut work = self.work().clone();
        if std::mem::replace(&mut work.project, after) != before {
            return self.fail(message!("page.fix-outdated"));
        }
        self.push(work);
        self.report(done);
    }

    pub(super) fn bring_back(&mut self, index: usize) {
        let mut accepted = self.work().scenario().accepted.clone();
        let code = (index < accepted.len()).then(|| accepted.remove(index).code);
        if let Some(code) = code
            && self.edit(&[Edit::Set(Setting::Accepted(accepted))])
        {
            self.report(message!("page.brought-back", code));
        }
    }

    pub(super) fn edit_calls(&mut self, change: impl FnOnce(&mut Vec<Call>)) {
        let mut calls = self.work().scenario().calls.clone();
        change(&mut calls);
        self.edit(&[Edit::Set(Setting::Calls(calls))]);
    }

    pub(super) fn add_server(&mut self) {
        let server = Server { source: self.work().source_of_new_servers(), ..Server::default() };
        let ids = |work: &Work| work.scenario().servers.keys().map(Place::Server).collect();
        self.add(Edit::AddServer(server), ids);
    }

    pub(super) fn add_hook(&mut self) {
        let layer = HookLayer::parse(self.ui.layer.as_str()).unwrap_or_default();
        let ids = |work: &Work| work.scenario().hooks.keys().map(Place::Matcher).collect();
        self.add(Edit::AddHook(Hook { layer, ..Hook::default() }), ids);
    }

    /// A new entry stands with the others of its file, which need not be at the end.
    fn add(&mut self, edit: Edit, places: fn(&Work) -> Vec<Place>) {
        let project = &self.work().project;
        let known: Vec<_> = places(self.work()).iter().map(|place| project.id(place)).collect();
        self.edit(&[edit]);
        let is_new = |place: &Place| !known.contains(&self.work().project.id(place));
        if let Some(place) = places(self.work()).into_iter().find(is_new) {
            self.ui.show(Target::Input(place));
        }
    }

    pub(super) fn add_subagent(&mut self, kind: SubagentKind) {
        let find = |state: &Self, name: &str| {
            state.work().scenario().subagents.position(|subagent| subagent.name == name)
        };
        let stem = if kind == SubagentKind::Skill { "/skill" } else { "agent" };
        let mut names = (1..).map(|number| format!("{stem}-{number}"));
        let name = names.find(|name| find(self, name).is_none()).unwrap_or_default();
        self.edit(&[Edit::AddSubagent(Subagent {
            name: name.clone(),
            kind,
            ..Subagent::default()
        })]);
        if let Some(id) = find(self, &name) {
            self.ui.show(Target::Subagent(id));
        }
    }

    /// The focus goes to the nearest thing that stays.
    pub(super) fn remove(&mut self, edit: Edit) {
        self.ui.show(match edit {
            Edit::RemoveServer(_) => Target::AddServer,
            Edit::RemoveHook(_) => Target::Section(Section::Hooks),
            Edit::RemoveSubagent(_) => Target::Section(Section::Subagents),
            _ => Target::Tab(self.ui.view),
        });
        self.edit(&[edit]);
    }
}
