//! Switching findings off, and back on.

use crate::context::{use_dispatch, use_judged};
use crate::state::Action;
use crate::widgets::{Hint, Windowed, code};
use crate::words::use_words;
use rulescope_analysis::findings::{Finding, accept_code, accept_rule};
use rulescope_core::message;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub finding: Finding,
}

/// For the finding's rule, or for its code.
#[component]
pub fn Accept(Props { finding }: &Props) -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let code = finding.code.as_str();
    let own =
        accept_rule(judged.scenario(), finding).map(|edit| (message!("page.accept-rule"), edit));
    let all = (message!("page.accept-code", code), accept_code(judged.scenario(), finding.code));
    html! {
        <div class="answer offer stack">
            <Hint message={message!("page.accept-what")} />
            <div class="row wrap">
                for (label, edit) in own.into_iter().chain([all]) {
                    <button class="button small" onclick={dispatch.on(Action::Apply(vec![edit], message!("page.accepted-now", code)))}>{words.text(&label)}</button>
                }
            </div>
        </div>
    }
}

#[component]
pub fn AcceptedList() -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let count = judged.scenario().accepted.len();
    let item = move |index: usize| {
        let Some(entry) = judged.scenario().accepted.get(index) else { return Html::default() };
        html! {
            <div class="change" key={index}>
                <span>
                    {code(&entry.code)}{" "}
                    <span class="hint">{entry.rule.as_deref().map_or_else(|| words.word("page.everywhere").into(), code)}</span>
                </span>
                <button class="button small" onclick={dispatch.on(Action::BringBack(index))}>{words.word("page.bring-back")}</button>
            </div>
        }
    };
    html!(<Windowed class="changes accepted" {count} height=42 {item} />)
}
