//! The root component: it holds the state, and hands out what is derived from it.

use crate::browser::{self, address};
use crate::context::{Dispatch, Findings, Judged};
use crate::deferred::use_deferred;
use crate::layout::{Embed, Page};
use crate::state::{Action, Arrival, Controls, Import, Pointed, Refusal, State, Transcripts, Ui};
use crate::widgets::DeferredCode;
use crate::words::Language;
use crate::worker::{self, PAUSE, jobs, use_answer_after};
use rulescope_analysis::findings::{self, Review};
use rulescope_core::message;
use std::rc::Rc;
use wasm_split_helpers::SplitLoaderError;
use yew::prelude::*;

/// Up to this many rules, tools and calls, findings are worked out within the keystroke.
const SMALL: usize = 120;
const LARGE: usize = 2_000;

pub async fn start(language: Language) -> Result<(), SplitLoaderError> {
    let props = Props { language, arrival: browser::arrival().await? };
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<App>::with_root_and_props(root, props).render();
    }
    Ok(())
}

#[derive(PartialEq, Properties)]
struct Props {
    language: Language,
    arrival: Arrival,
}

#[component]
fn App(props: &Props) -> Html {
    let language = use_state(|| props.language);
    let state = use_reducer(|| State::new(props.arrival.clone(), embed_controls()));
    let dispatch = use_memo(state.dispatcher(), |dispatcher| {
        let dispatcher = dispatcher.clone();
        Dispatch(Callback::from(move |action| dispatcher.dispatch(action)))
    });
    let judged = use_memo(state.work().clone(), Judged::new);
    let findings = use_findings_of(&judged);
    let ui = use_memo(state.ui.clone(), Ui::clone);
    let onlanguage = use_callback(language.setter(), |language, setter| setter.set(language));

    use_import(state.imports.next(state.work()), &dispatch);
    use_called_tools(&state, &judged, &dispatch);
    let code = use_deferred();
    // At the first sign of use, so that the network may be cut before any file is dropped.
    let (fetch, is_embed) = (code.fetch.clone(), ui.is_embed());
    browser::use_first_use(Callback::from(move |()| {
        fetch.emit(());
        if !is_embed {
            worker::preload();
        }
    }));
    browser::use_history(&state, *language, &dispatch);
    browser::use_reveal(ui.reveal.clone(), code.draw.is_some());

    html! {
        <ContextProvider<Dispatch> context={Dispatch::clone(&dispatch)}>
        <ContextProvider<DeferredCode> context={code}>
        <ContextProvider<Language> context={*language}>
        <ContextProvider<Rc<Ui>> context={ui}>
        <ContextProvider<Rc<Judged>> context={judged.clone()}>
        <ContextProvider<Findings> context={findings}>
        <ContextProvider<Pointed> context={state.pointed}>
        <ContextProvider<Transcripts> context={state.transcripts}>
            if let Some(controls) = state.ui.embed.clone() {
                <Embed {controls} problem={state.problem.clone()} is_open={state.ui.openings > 0} />
            } else {
                <Page
                    can_undo={state.can_undo()}
                    can_redo={state.can_redo()}
                    is_importing={state.imports.is_busy(state.work())}
                    pinned={state.imports.pinned.clone()}
                    set_aside={state.set_aside.len()}
                    dialog={state.dialog.clone()}
                    problem={state.problem.clone()}
                    status={state.status.clone()}
                    {onlanguage}
                />
            }
        </ContextProvider<Transcripts>>
        </ContextProvider<Pointed>>
        </ContextProvider<Findings>>
        </ContextProvider<Rc<Judged>>>
        </ContextProvider<Rc<Ui>>>
        </ContextProvider<Language>>
        </ContextProvider<DeferredCode>>
        </ContextProvider<Dispatch>>
    }
}

fn embed_controls() -> Option<Controls> {
    let controls =
        || address::query("controls").map_or_else(Controls::default, |it| Controls::parse(&it));
    address::is_embed().then(controls)
}

/// The worker keeps typing free in a large scenario. If it fails, the page does the work.
#[hook]
fn use_findings_of(judged: &Rc<Judged>) -> Findings {
    let evaluation = judged.evaluation();
    let entries = evaluation.tools.len() + evaluation.judge.rules.all().len();
    let size = entries + evaluation.scenario.calls.len() + 4 * evaluation.scenario.hooks.len();
    // Thousands of findings take the page a while to read, so they wait for a longer pause.
    let pause = if entries > LARGE { 3 * PAUSE } else { PAUSE };
    let answer =
        use_answer_after(pause, (size > SMALL).then(|| jobs::Findings(judged.valid_scenario())));
    // While the worker is busy, its last answer stays.
    let review = use_memo((!answer.is_busy).then(|| judged.clone()), |_| {
        let found = answer.value.as_deref().cloned();
        let own = || if answer.is_busy { Review::default() } else { findings::review(evaluation) };
        let Review { findings, accepted } = judged.work.project.review(found.unwrap_or_else(own));
        (Rc::new(findings), accepted)
    });
    Findings { list: review.0.clone(), accepted: review.1, is_busy: answer.is_busy }
}

#[hook]
fn use_import(next: Option<Import>, dispatch: &Dispatch) {
    let dispatch = dispatch.clone();
    use_effect_with(next, move |next| {
        let running = next.clone().map(|import| {
            let job = jobs::Read(import.project.clone(), import.request.clone());
            worker::start(job, 0, move |answer| {
                let result =
                    answer.unwrap_or_else(|| Err(Refusal::Failed(message!("page.worker-failed"))));
                dispatch.send(Action::Imported(Box::new(import), result));
            })
        });
        move || drop(running)
    });
}

/// The MCP tools in the transcripts join the lists of the user's own servers.
#[hook]
fn use_called_tools(state: &State, judged: &Judged, dispatch: &Dispatch) {
    let (work, transcripts, dispatch) = (state.work(), state.transcripts, dispatch.clone());
    let revision = transcripts.revision().filter(|_| {
        transcripts.has_unlisted_tools && !state.imports.is_busy(work) && work.example().is_none()
    });
    let job = revision.map(|revision| jobs::CalledTools(judged.valid_scenario(), revision));
    use_effect_with(job, move |job| {
        let list = move |edits: Option<_>| {
            dispatch.send(Action::ListCalledTools(edits.unwrap_or_default()))
        };
        let running = job.clone().map(|job| worker::start(job, 0, list));
        move || drop(running)
    });
}
