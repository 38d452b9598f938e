//! Edits to the values of which a scenario has one.

use super::homes::Home;
use super::{Done, Editor};
use crate::content::ListKey;
use crate::document::Document;
use crate::entries::{Entry, State};
use crate::kind::Kind;
use rulescope_core::scenario::{Layer, Mode, Setting};
use std::mem::discriminant;

impl Editor {
    pub(super) fn set(&mut self, setting: Setting) -> Done {
        self.project.chosen.retain(|earlier| match (earlier, &setting) {
            (Setting::Expectation(one, _), Setting::Expectation(other, _)) => one != other,
            _ => discriminant(earlier) != discriminant(&setting),
        });
        self.project.chosen.push(setting.clone());
        match setting {
            Setting::Mode(mode) => self.set_mode(mode),
            Setting::PicksBuiltins(true) => self.pick_builtins().map(drop),
            Setting::PicksBuiltins(false) => self.keep_all_builtins(),
            _ => self.set_in_scenario_file(setting),
        }
    }

    fn positions(&self, is_wanted: impl Fn(&Document) -> bool) -> Vec<usize> {
        let all = self.project.all().enumerate();
        all.filter(|(_, it)| it.in_use && is_wanted(it)).map(|(at, _)| at).collect()
    }

    fn set_in_scenario_file(&mut self, setting: Setting) -> Done {
        let home = self.home(Home::Scenario)?;
        for at in self.positions(|it| it.kind() == Kind::Scenario) {
            let content = match setting {
                // These say how to look at the files, and are no reason to export.
                Setting::Version(_) | Setting::RunAs(_) => &mut self.document_mut(at)?.content,
                _ => self.content(at)?,
            };
            match &setting {
                Setting::Trusted(is_on) => content.switches.trusted = Some(*is_on),
                Setting::NoPrefix(is_on) => content.switches.no_prefix = Some(*is_on),
                Setting::ManagedRulesOnly(is_on) => {
                    content.switches.managed_rules_only = Some(*is_on)
                }
                // The lists of several files add up.
                Setting::Calls(_) if at != home => content.rest.calls.clear(),
                Setting::Accepted(_) if at != home => content.rest.accepted.clear(),
                Setting::IgnoredFiles(_) if at != home => content.rest.ignored_files.clear(),
                _ => content.rest.set(setting.clone()),
            }
        }
        Ok(())
    }

    /// The file that sets the mode takes the new one, if Claude Code would heed it there.
    fn set_mode(&mut self, mode: Mode) -> Done {
        self.mode = Some(mode);
        let is_heeded = |document: &Document| {
            let is_shared = matches!(document.layer(), Some(Layer::Project | Layer::Local));
            document.kind() != Kind::ToolNames
                && !(is_shared && matches!(mode, Mode::Auto | Mode::BypassPermissions))
        };
        let setting = self.before.sources.mode.filter(|at| self.document(*at).is_ok_and(is_heeded));
        let at = setting.map_or_else(|| self.home(Home::Scenario), Ok)?;
        let content = match self.document(at)?.is_new() {
            true => &mut self.document_mut(at)?.content,
            false => self.content(at)?,
        };
        *content.mode.get_or_insert(Entry::added(content.next_id.take(), mode)).edit() = mode;
        Ok(())
    }

    /// The position of the document that picks the built-in tools.
    pub(super) fn pick_builtins(&mut self) -> Done<usize> {
        let picking = self.positions(|it| it.content.picks_builtins.is_some()).pop();
        let at = picking.map_or_else(|| self.home(Home::Scenario), Ok)?;
        let content = self.content(at)?;
        content.picks_builtins.get_or_insert(Entry::added(content.next_id.take(), ())).edit();
        Ok(at)
    }

    fn keep_all_builtins(&mut self) -> Done {
        for at in self.positions(|it| it.content.picks_builtins()) {
            self.set_list(at, ListKey::BuiltinTools, &[])?;
            self.content(at)?.picks_builtins.iter_mut().for_each(|it| it.state = State::Removed);
        }
        Ok(())
    }
}
