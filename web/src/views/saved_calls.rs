//! The scenario's calls, which follow the rules as they change.

use super::advice::Advisor;
use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::{Action, Target};
use crate::widgets::{
    CallLine, Checkbox, Hint, Icon, IconButton, JudgedCall, RemoveButton, Select, VerdictBadge,
    Windowed, code,
};
use crate::words::use_words;
use rulescope_analysis::lookup::{Found, answer_call, call_form, look_up_with};
use rulescope_core::scenario::{Call, Place, Verdict};
use rulescope_core::verdicts::timeline::ToolState;
use rulescope_core::verdicts::trace::verdict_label;
use yew::prelude::*;

/// In a longer list, a command's parts wait until it is unfolded.
const SHORT: usize = 6;
const MOST_RIVALS: usize = 12;

#[component]
pub fn SavedCalls() -> Html {
    let (words, judged, ui) = (use_words(), use_judged(), use_ui());
    let count = judged.scenario().calls.len();
    let needed =
        if let Some(Target::Input(Place::Call(index))) = ui.target() { Some(*index) } else { None };
    let item = move |index: usize| {
        let Some(call) = judged.scenario().calls.get(index) else { return Html::default() };
        let mut answers = JudgedCall::all(judged.evaluation(), call);
        answers.truncate(MOST_RIVALS);
        html!(<SavedCall key={index} {index} call={call.clone()} {answers} is_short={count <= SHORT} />)
    };
    html! {
        <section class="saved" id="calls">
            <h2 class={if ui.is_embed() { "sr-only" } else { "toolbar" }}>
                {words.word("page.saved-calls")}
                if count > SHORT { {" "}<span class="count">{count}</span> }
            </h2>
            <Windowed class="calls" {count} height=40 {needed} {item} />
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct CallProps {
    index: usize,
    call: Call,
    /// One for each tool that could answer.
    answers: Vec<JudgedCall>,
    is_short: bool,
}

#[component]
fn SavedCall(CallProps { index, call, answers, is_short }: &CallProps) -> Html {
    let (words, dispatch, ui, index) = (use_words(), use_dispatch(), use_ui(), *index);
    // By its text, since the next call moves up when this one is removed.
    let (opened, form) = (use_state(|| None), call_form(call));
    let is_open = opened.as_ref() == Some(&form);
    let toggle = {
        let form = form.clone();
        move |_| opened.set((!is_open).then(|| form.clone()))
    };
    let verdict = answers.iter().map(JudgedCall::verdict).max().unwrap_or(Verdict::Absent);
    html! {
        <div class="call" id={format!("calls-{index}")}>
            <IconButton icon={Icon::Chevron} label={words.word("page.trace")} is_expanded={is_open} onclick={toggle} />
            <div>
                for answer in answers { <CallLine call={answer.clone()} lists_parts={*is_short || is_open} /> }
                if answers.is_empty() {
                    <div class="call-line">{code(&form)}<div><VerdictBadge state={ToolState { verdict, offered: false }} /></div></div>
                }
                if let Some(wanted) = call.expect.filter(|wanted| *wanted != verdict) {
                    <p class="row hint failed">
                        <span class="tag bad">{words.word("page.fails")}</span>
                        {words.word("page.must-keep")}
                        <VerdictBadge state={ToolState { verdict: wanted, offered: true }} />
                    </p>
                }
            </div>
            if !ui.is_embed() {
                <div class="row call-actions">
                    <Checkbox checked={call.expect.is_some()} onchange={dispatch.with(move |is_on: bool| Action::Expect(index, is_on.then_some(verdict)))}>
                        {words.word("page.keep-verdict")}
                    </Checkbox>
                    <RemoveButton label={words.word("page.remove-call")} action={Action::RemoveCall(index)} />
                </div>
            }
            if is_open { <CallPanel {index} /> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PanelProps {
    index: usize,
}

#[component]
fn CallPanel(&PanelProps { index }: &PanelProps) -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let Some(call) = judged.scenario().calls.get(index) else { return Html::default() };
    let evaluation = judged.evaluation();
    let advisor = Advisor { words, dispatch: (!ui.is_embed()).then_some(&dispatch) };
    let on_tools = || {
        let found = look_up_with(evaluation, &call.name, Some(call.input.clone())).found;
        html! {
            <>
                if let Some(message) = found.message() { <Hint {message} /> }
                if let Found::Tools { answers, .. } = &found {
                    for answer in answers.iter().take(MOST_RIVALS) { {advisor.on_tool(evaluation, answer, Some(&call.input))} }
                }
            </>
        }
    };
    let verdicts = Verdict::ALL
        .iter()
        .rev()
        .map(|it| (it.as_str().into(), words.text(&verdict_label(*it, true)).into()));
    let options: Vec<_> =
        [(AttrValue::default(), "—".into())].into_iter().chain(verdicts).collect();
    html! {
        <div class="panel">
            {answer_call(evaluation, call).map_or_else(on_tools, |answer| advisor.on_call(&answer))}
            if !ui.is_embed() {
                <div class="inline">
                    <Select
                        label={words.word("page.must-keep")}
                        {options}
                        value={call.expect.map_or("", Verdict::as_str)}
                        onchange={dispatch.with(move |word: String| Action::Expect(index, Verdict::parse(&word)))}
                    />
                </div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SaveProps {
    pub call: Call,
    /// What it gets now.
    pub verdict: Verdict,
}

#[component]
pub fn SaveCall(SaveProps { call, verdict }: &SaveProps) -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let calls = &judged.scenario().calls;
    let saved = calls.iter().position(|it| it.name == call.name && it.input == call.input);
    let save = |expect| Action::SaveCall(Call { expect, ..call.clone() });
    // One button does both, so that it keeps the focus.
    let (label, action) = match saved {
        Some(index) => {
            (words.word("page.call-saved"), Action::Reveal(Target::Input(Place::Call(index))))
        }
        None => (words.word("page.save-call"), save(None)),
    };
    let keep = match saved {
        Some(index) => dispatch.with({
            let verdict = *verdict;
            move |is_on: bool| Action::Expect(index, is_on.then_some(verdict))
        }),
        None => dispatch.on(save(Some(*verdict))),
    };
    html! {
        <div class="row wrap inline save-call">
            <button class="link" onclick={dispatch.on(action)}>{label}</button>
            <Checkbox checked={saved.and_then(|index| calls.get(index)?.expect).is_some()} onchange={keep}>
                {words.word("page.keep-verdict")}
            </Checkbox>
        </div>
    }
}
