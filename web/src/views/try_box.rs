//! Try: a tool, a command, a path, a URL or a prompt, with its verdict and why it prompts.

use super::advice::Advisor;
use super::saved_calls::SaveCall;
use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::{Action, Side, Target};
use crate::widgets::{CallLine, FilePicker, Hint, JudgedCall, code, use_scratch};
use crate::words::{Language, use_words};
use rulescope_analysis::lookup::{Found, Split, look_up};
use rulescope_core::message;
use yew::prelude::*;

const MOST_SHOWN: usize = 12;

#[component]
pub fn TryBox() -> Html {
    let (words, ui) = (use_words(), use_ui());
    let text = use_scratch("");
    let set = text.set.clone();
    use_effect_with(ui.reveal.clone(), move |reveal| {
        if let Some(Target::Try(Some(given))) = reveal.as_ref().map(|it| &it.target) {
            set.emit(given.clone());
        }
    });
    html! {
        <section class="card try">
            // A form of its own, as for the rules.
            <form class="row">
                <h2><label for="try">{words.word("page.try")}</label></h2>
                <textarea
                    id="try"
                    rows="1"
                    placeholder={words.word("page.try-how")}
                    autocomplete="off"
                    autocapitalize="off"
                    value={&text.shown}
                    oninput={&text.oninput}
                />
            </form>
            <div aria-live="polite">
                if !text.shown.trim().is_empty() { <Tried text={&text.shown} /> }
            </div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct TriedProps {
    text: AttrValue,
}

#[component]
fn Tried(TriedProps { text }: &TriedProps) -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let evaluation = judged.evaluation();
    if let Some(error) = &judged.error {
        return html!(<Hint message={message!("page.not-evaluated", cause = error.message())} />);
    }
    let lookup = look_up(evaluation, text);
    let is_example = judged.work.example().is_some();
    // The example's rules say nothing about the user's own session.
    if is_example && lookup.is_pasted {
        return html! {
            <div class="offer stack advice">
                <p>{words.say(&message!("page.try-needs-files"))}</p>
                <div class="row wrap">
                    <FilePicker label={words.word("page.choose-project")} side={Side::After} takes_folder=true />
                </div>
            </div>
        };
    }

    let input = lookup.input.as_ref();
    let suggestion = |name: &String| {
        let input = input.and_then(|input| serde_json::to_string(input).ok());
        let text = input.map_or(name.clone(), |input| format!("{name} {input}"));
        let onclick = dispatch.on(Action::Reveal(Target::Try(Some(text))));
        html!(<button class="chip" {onclick}>{code(name)}</button>)
    };
    let names = match &lookup.found {
        Found::WhichTool { candidates, .. } => candidates,
        Found::NotAName { normalised } => normalised.as_slice(),
        _ => &[],
    };
    let advisor = Advisor { words, dispatch: Some(&dispatch) };
    html! {
        <div class="stack tried">
            if let Some(message) = lookup.found.message() { <p>{words.say(&message)}</p> }
            <div class="row wrap">{for names.iter().take(MOST_SHOWN).map(suggestion)}</div>
            if let Found::Calls { kind, answers } = &lookup.found {
                <Hint message={kind.label()} />
                for answer in answers {
                    <div class="offer stack">
                        <CallLine call={JudgedCall::builtin(evaluation, &answer.call, &answer.outcome)} lists_parts=true />
                        {advisor.on_call(answer)}
                        <SaveCall call={answer.call.clone()} verdict={answer.outcome.outcome.verdict} />
                    </div>
                }
            }
            if let Found::Tools { splits, answers, .. } = &lookup.found {
                for answer in answers.iter().take(MOST_SHOWN) {
                    <div class="offer stack">{advisor.on_tool(evaluation, answer, input)}</div>
                }
                if splits.len() > 1 || splits.iter().any(|split| split.servers.is_empty()) {
                    <ul class="splits">{for splits.iter().take(MOST_SHOWN).map(|it| reading(words, it))}</ul>
                }
                if let Some((call, verdict)) = lookup.call().zip(answers.iter().map(|it| it.row.outcome.verdict).max()) {
                    <SaveCall {call} {verdict} />
                }
            }
            if is_example && matches!(lookup.found, Found::Calls { .. } | Found::Tools { .. }) {
                <Hint message={message!("page.try-on-example")} />
            }
        </div>
    }
}

fn reading(words: Language, Split { segment, tool, servers }: &Split) -> Html {
    let message = match servers.is_empty() {
        true => message!("page.split", segment, tool),
        false => message!("page.split-supplied", segment, tool),
    };
    html!(<li class="hint">{words.say(&message)}</li>)
}
