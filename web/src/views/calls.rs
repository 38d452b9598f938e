//! The Calls view: past calls, saved calls and assertions, which follow the rules as they change.

use super::replay::Replay;
use super::saved_calls::SavedCalls;
use crate::context::{use_findings, use_judged, use_ui};
use crate::state::Action;
use crate::widgets::{Hint, RemoveButton, Windowed, code};
use crate::words::use_words;
use rulescope_core::message;
use rulescope_core::scenario::{Edit, Place, Setting};
use yew::prelude::*;

#[component]
pub fn Calls() -> Html {
    let (words, judged, ui) = (use_words(), use_judged(), use_ui());
    let scenario = judged.scenario();
    html! {
        <>
            if !ui.is_embed() { <Replay /> }
            if !scenario.calls.is_empty() { <SavedCalls /> }
            if !scenario.expect.is_empty() { <Assertions /> }
            if scenario.calls.is_empty() && scenario.expect.is_empty() {
                <section class="padded saved">
                    <h2>{words.word("page.saved-calls")}</h2>
                    <Hint message={message!("page.no-calls")} />
                </section>
            }
        </>
    }
}

#[component]
fn Assertions() -> Html {
    let (words, judged, findings, ui) = (use_words(), use_judged(), use_findings(), use_ui());
    let (count, is_busy) = (judged.scenario().expect.len(), findings.is_busy);
    let item = move |index: usize| {
        let Some((name, wanted)) = judged.scenario().expect.iter().nth(index) else {
            return Html::default();
        };
        let fails =
            findings.first(|place| matches!(place, Place::Expectation(it) if it == name)).is_some();
        html! {
            <div class="change" key={index}>
                {code(name)}
                <div class="row">
                    {code(&format!("= {}", wanted.as_str()))}
                    if is_busy || judged.error.is_some() {
                        <span class="tag">{words.word("page.not-known")}</span>
                    } else if fails {
                        <span class="tag bad">{words.word("page.fails")}</span>
                    } else {
                        <span class="tag good">{words.word("page.holds")}</span>
                    }
                    if !ui.is_embed() {
                        <RemoveButton
                            label={words.text(&message!("page.remove", name))}
                            action={Action::Remove(Edit::Set(Setting::Expectation(name.clone(), None)))}
                        />
                    }
                </div>
            </div>
        }
    };
    html! {
        <section class="padded saved" id="expect" aria-busy={is_busy.to_string()}>
            <h2>{words.word("page.assertions")}</h2>
            <Windowed class="changes" {count} height=42 {item} />
        </section>
    }
}
