//! The compact view for a docs page.

use super::given::Given;
use super::notices::{Lesson, Problem};
use crate::browser::{address, use_host};
use crate::context::{use_dispatch, use_judged, use_ui};
use crate::editors::{ModePicker, NoPrefixSwitch, Rules, Servers, VersionPicker};
use crate::sharing::{Shared, Ticked};
use crate::state::{Action, Arrival, Control, Controls, View};
use crate::views::{CurrentView, FindingList, FiredHooks, SavedCalls, SummaryLine};
use crate::words::use_words;
use rulescope_core::message;
use rulescope_core::words::Message;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub controls: Controls,
    pub problem: Option<Message>,
    /// Its link could be read.
    pub is_open: bool,
}

#[component]
pub fn Embed(Props { controls, problem, is_open }: &Props) -> Html {
    let (judged, view) = (use_judged(), use_ui().view);
    use_host();
    let scenario = judged.scenario();
    html! {
        <main class="embed" spellcheck="false">
            <Problem message={problem.clone()} />
            <Lesson />
            if *is_open {
                <div class="row wrap inline switches">
                    if controls.has(Control::Version) { <VersionPicker version={scenario.version} /> }
                    if controls.has(Control::Mode) { <ModePicker mode={scenario.mode} /> }
                    if controls.has(Control::NoPrefix) { <NoPrefixSwitch checked={scenario.no_prefix} /> }
                </div>
                <Given controls={controls.clone()} />
                <div class="embed-inputs">
                    if controls.has(Control::Servers) { <Servers /> }
                    if controls.has(Control::Rules) { <Rules /> }
                </div>
                <div class="card flush">
                    <SummaryLine />
                    <CurrentView />
                    if view == View::Tools { <FiredHooks /> }
                    if !matches!(view, View::Tools | View::Calls) && !scenario.calls.is_empty() { <SavedCalls /> }
                    <FindingList />
                </div>
                <Footer />
            }
        </main>
    }
}

#[component]
fn Footer() -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let scenario = judged.scenario();
    let fragment = Shared::new(&judged.work, words.words, &Ticked::new()).fragment(&ui.focus());
    let reset =
        |_| Action::Arrive(Box::new(Arrival { entry: 0, link: address::link(), stored: None }));
    html! {
        <div class="row wrap embed-foot">
            <span class="hint">{words.say(&message!("page.judged-as", version = scenario.judged_version(), mode = scenario.mode.as_str()))}</span>
            <button class="button small" onclick={dispatch.with(reset)}>{words.word("page.reset")}</button>
            if let Ok(fragment) = fragment {
                <a class="button small primary" href={format!("{}?lang={}#{fragment}", address::site(), words.tag)} target="_blank" rel="noopener">
                    {words.word("page.open-full")}
                </a>
            }
        </div>
    }
}
