//! The one component: it reduces actions, evaluates the scenario, and draws the page.

use crate::address::Address;
use crate::jobs::{self, Found, Import, Imported, Job, Jobs};
use crate::page::{Findings, Page};
use crate::state::{Action, Document, Project, State};
use crate::{browser, layout, listeners, words};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::JsString;
use rulescope_core::{Error, Evaluation, Scenario, findings, json, message};
use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlDialogElement};
use yew::{Component, Context, Html};

/// Up to this many rules and tools, findings and the link are made within the keystroke.
const SMALL: usize = 120;
/// For more, they wait for a pause of this many milliseconds.
const PAUSE: u32 = 60;
/// Up to this many, the link is made straight after the keystroke. For more, it waits longer.
const MEDIUM: usize = 1_500;
const ADDRESS_PAUSE: u32 = 400;

thread_local! {
    static LATEST: RefCell<Rc<Scenario>> = RefCell::default();
}

pub fn mount() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<App>::with_root(root).render();
    }
}

pub fn latest_input() -> String {
    LATEST.with_borrow(|scenario| scenario.to_json())
}

self_cell::self_cell!(
    struct Judged {
        owner: Rc<Scenario>,
        #[covariant]
        dependent: Evaluation,
    }
);

pub(crate) enum Msg {
    Act(Action),
    /// With the files that were picked, if any.
    Import(Import, JsValue),
    Imported(Document, Option<(Box<Imported>, JsString)>),
    Navigated,
    Leaving(Event),
    Paused,
    WriteAddress,
    Redraw,
}

pub(crate) struct App {
    state: State,
    /// The scenario that `judged` is for. One past a limit is judged as empty.
    source: Rc<Scenario>,
    judged: Judged,
    error: Option<Error>,
    local_findings: OnceCell<Rc<Vec<Found>>>,
    jobs: Jobs,
    imports: VecDeque<(Import, JsValue)>,
    address: Address,
    /// What a reader may change, in an embed.
    controls: Option<String>,
    pause: Option<Timeout>,
    address_pause: Option<Timeout>,
    report_chunk: Closure<dyn Fn(String, bool, usize)>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Msg;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|msg| msg);
        let is_embed = browser::query_value("embed").as_deref() == Some("1");
        let controls =
            is_embed.then(|| browser::query_value("controls").unwrap_or_else(|| "rules".into()));
        let mut app = Self {
            state: State::default(),
            source: Rc::default(),
            judged: Judged::new(Rc::default(), |scenario| Evaluation::new(scenario)),
            error: None,
            local_findings: OnceCell::new(),
            jobs: Jobs::new(send.reform(|()| Msg::Redraw)),
            imports: VecDeque::new(),
            address: Address::default(),
            controls,
            pause: None,
            address_pause: None,
            report_chunk: listeners::chunks(&send),
            _listeners: listeners::window(&send, is_embed),
        };
        app.address.read(&mut app.state);
        app.state.forget_history();
        if app.state.ui.selection.is_some() && !is_embed {
            app.state.ui.focus("selected");
        }
        app.evaluate(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, msg: Msg) -> bool {
        let (version, loads) = (self.source.judged_version(), self.state.loads);
        match msg {
            Msg::Act(action) => self.state.reduce(action),
            Msg::Import(import, files) => self.queue_import(context, import, files),
            Msg::Imported(asked, answer) => self.finish_import(context, &asked, answer),
            Msg::Navigated => self.address.read(&mut self.state),
            Msg::Paused => self.pause = None,
            Msg::Redraw => {}
            Msg::WriteAddress => {
                self.address.write(&self.state);
                return false;
            }
            Msg::Leaving(event) => {
                // A reload has already taken the address, so an edit that is not in it would be lost.
                if self.address.is_behind(&self.state) || self.state.has_unsaved_edits() {
                    event.prevent_default();
                }
                return false;
            }
        }
        if self.state.loads != loads {
            self.jobs.forget();
        }
        self.evaluate(context);
        let project = self.state.document.project.as_ref();
        if self.source.judged_version() != version
            && self.state.loads == loads
            && project.is_some_and(|project| project.files.depends_on_version)
        {
            self.queue_import(context, Import::Refresh, JsValue::UNDEFINED);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let page = Page {
            state: &self.state,
            ui: &self.state.ui,
            scenario: &self.state.document.scenario,
            evaluation: self.judged.borrow_dependent(),
            error: self.error.as_ref(),
            findings: self.findings(),
            jobs: &self.jobs,
            is_paused: self.pause.is_none(),
            is_importing: !self.imports.is_empty(),
            is_embed: self.controls.is_some(),
            send: context.link().callback(|msg| msg),
        };
        match &self.controls {
            Some(controls) => layout::embed(&page, controls).into(),
            None => layout::full(&page).into(),
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _first_render: bool) {
        browser::watch_chunks(self.report_chunk.as_ref().unchecked_ref());
        if let Some(dialog) = gloo::utils::document().get_element_by_id("dialog") {
            let dialog: HtmlDialogElement = dialog.unchecked_into();
            match (self.state.ui.dialog.is_some(), dialog.open()) {
                (true, false) => drop(dialog.show_modal()),
                (false, true) => dialog.close(),
                _ => {}
            }
        }
        if let Some((id, line)) = self.state.ui.reveal.take() {
            browser::reveal(&id, line);
        }
        if self.controls.is_none() && self.address.is_stale(&self.state) {
            if self.is_small() {
                self.address_pause = None;
                self.address.write(&self.state);
            } else {
                let pause = if self.size() <= MEDIUM { 0 } else { ADDRESS_PAUSE };
                self.address_pause = Some(after(pause, context, Msg::WriteAddress));
            }
        }
    }
}

fn after(milliseconds: u32, context: &Context<App>, msg: Msg) -> Timeout {
    let link = context.link().clone();
    Timeout::new(milliseconds, move || link.send_message(msg))
}

impl App {
    fn evaluate(&mut self, context: &Context<Self>) {
        let scenario = &self.state.document.scenario;
        if Rc::ptr_eq(scenario, &self.source) {
            return;
        }
        self.source = scenario.clone();
        LATEST.set(scenario.clone());
        self.error = scenario.validate().err();
        let judged = if self.error.is_none() { scenario.clone() } else { Rc::default() };
        self.judged = Judged::new(judged, |scenario| Evaluation::new(scenario));
        self.local_findings = OnceCell::new();
        self.pause = (!self.is_small()).then(|| after(PAUSE, context, Msg::Paused));
    }

    fn size(&self) -> usize {
        let evaluation = self.judged.borrow_dependent();
        evaluation.tools.len() + evaluation.judge.rules.all().len() + 4 * self.source.hooks.len()
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    /// The workbench knows the files and keeps typing free. Without it, the page does the work.
    fn findings(&self) -> Findings {
        let document = &self.state.document;
        if self.error.is_none() && (document.project.is_some() || !self.is_small()) {
            let answer = self.jobs.ask("findings", &Job::Findings, document, self.pause.is_none());
            if answer.is_busy || answer.value.is_some() {
                return Findings {
                    list: answer.value.unwrap_or_default(),
                    is_busy: answer.is_busy,
                };
            }
        }
        let list = self.local_findings.get_or_init(|| {
            let found = findings::find(self.judged.borrow_dependent()).into_iter();
            Rc::new(found.map(|finding| Found { finding, place: None }).collect())
        });
        Findings { list: list.clone(), is_busy: false }
    }

    fn queue_import(&mut self, context: &Context<Self>, import: Import, files: JsValue) {
        self.imports.push_back((import, files));
        if self.imports.len() == 1 {
            self.start_import(context);
        }
    }

    fn start_import(&self, context: &Context<Self>) {
        let Some((import, files)) = self.imports.front() else { return };
        let asked = self.state.document.clone();
        // An example must not mix with the user's own files.
        let base = match asked.example {
            Some(preset) => {
                let own = preset.scenario(words::current()).ok().and_then(|it| it.version);
                let version = asked.scenario.version.filter(|version| Some(*version) != own);
                Document {
                    scenario: Rc::new(Scenario { version, ..Scenario::default() }),
                    ..Document::default()
                }
            }
            None => asked.clone(),
        };
        let link = context.link().clone();
        jobs::send(
            &Job::Import(import.clone()).to_json(),
            &base,
            files,
            Box::new(move |reply| {
                let answer =
                    reply.and_then(|(answer, project)| Some((json::read(&answer).ok()?, project)));
                link.send_message(Msg::Imported(asked, answer));
            }),
        );
    }

    fn finish_import(
        &mut self,
        context: &Context<Self>,
        asked: &Document,
        answer: Option<(Box<Imported>, JsString)>,
    ) {
        // If the user has typed on meanwhile, the import starts again from what is there now.
        if Rc::ptr_eq(&asked.scenario, &self.state.document.scenario) {
            let import = self.imports.pop_front().map(|(import, _)| import);
            let state = &mut self.state;
            match answer.map(|(imported, json)| (*imported, json)) {
                None => state.ui.problem = Some(message!("page.workbench-failed")),
                Some((Imported { failure: Some(failure), .. }, _)) => {
                    state.ui.problem = Some(failure);
                    if let Some(Import::Pasted(text)) = import {
                        (state.ui.pasted, state.ui.dialog) =
                            (text, Some(crate::state::Dialog::Paste));
                    }
                }
                Some((Imported { scenario, files, .. }, json)) => {
                    let scenario = Rc::new(scenario);
                    if !files.is_changed {
                        state.saved = scenario.clone();
                    }
                    let project = Some(Rc::new(Project { json, files }));
                    let document = Document { scenario, project, example: None };
                    if matches!(import, Some(Import::Refresh)) {
                        state.document = document;
                    } else {
                        state.load(document);
                    }
                    if matches!(import, Some(Import::Pasted(_))) {
                        (state.ui.pasted, state.ui.dialog) = (String::new(), None);
                    }
                }
            }
        }
        self.start_import(context);
    }
}
