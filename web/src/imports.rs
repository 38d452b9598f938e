//! Imports run one after another, each on the result of the one before.

use crate::app::Msg;
use crate::jobs::{self, Import, Imported, Job};
use crate::state::{Dialog, Document, Project, State};
use crate::words;
use js_sys::JsString;
use rulescope_core::{Scenario, json, message};
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use yew::Callback;

/// The scenario that was current when the import began, and the result with its project.
pub type Finished = (Rc<Scenario>, Option<(Imported, JsString)>);

/// Each import with the files that were picked for it.
#[derive(Default)]
pub struct Imports(VecDeque<(Import, JsValue)>);

impl Imports {
    pub fn is_running(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn add(&mut self, state: &State, send: &Callback<Msg>, import: Import, files: JsValue) {
        self.0.push_back((import, files));
        if self.0.len() == 1 {
            self.start(state, send);
        }
    }

    fn start(&self, state: &State, send: &Callback<Msg>) {
        let Some((import, files)) = self.0.front() else { return };
        let mut base = state.document.clone();
        let (send, asked) = (send.clone(), base.scenario.clone());
        // An example must not mix with the user's own files.
        if let Some(preset) = base.example {
            let own = preset.scenario(words::current()).ok().and_then(|it| it.version);
            let version = asked.version.filter(|version| Some(*version) != own);
            base.scenario = Rc::new(Scenario { version, ..Scenario::default() });
        }
        jobs::send(
            &Job::Import(import.clone()).to_json(),
            &base,
            files,
            Box::new(move |reply| {
                let answer = reply.and_then(|(answer, reply)| {
                    Some((json::read(&answer).ok()?, reply.get(1).unchecked_into()))
                });
                send.emit(Msg::Imported(Box::new((asked, answer))));
            }),
        );
    }

    /// If the user has typed on meanwhile, the import starts again from what is there now.
    pub fn finish(&mut self, state: &mut State, send: &Callback<Msg>, (asked, answer): Finished) {
        if Rc::ptr_eq(&asked, &state.document.scenario)
            && let Some((import, _)) = self.0.pop_front()
        {
            take_in(state, import, answer);
        }
        self.start(state, send);
    }
}

fn take_in(state: &mut State, import: Import, answer: Option<(Imported, JsString)>) {
    let failure = match answer {
        None => Some(message!("page.workbench-failed")),
        Some((Imported { failure: Some(failure), .. }, _)) => Some(failure),
        Some((Imported { scenario, files, .. }, json)) => {
            let scenario = Rc::new(scenario);
            if !files.is_changed {
                state.saved = scenario.clone();
            }
            let document = Document {
                scenario,
                project: Some(Rc::new(Project { json, files })),
                example: None,
            };
            match import {
                Import::Refresh => state.document = document,
                _ => state.load(document),
            }
            None
        }
    };
    if let Import::Pasted(text) = import {
        state.ui.dialog = failure.is_some().then_some(Dialog::Paste);
        state.ui.pasted = if failure.is_some() { text } else { String::new() };
    }
    state.ui.problem = failure;
}
