//! Try: a tool, a call or a prompt's line, with its verdict and why it prompts.

use crate::context::{Dispatch, use_dispatch, use_judged, use_ui};
use crate::state::{Action, Side, Target, View};
use crate::widgets::{
    AddButton, FilePicker, FirstRule, FlatName, Hint, Judgement, Name, Qualified, code, trace,
    use_scratch,
};
use crate::words::{Language, use_words};
use rulescope_analysis::lookup::{Answer, Found, Split, look_up};
use rulescope_core::scenario::{Call, Edit, Input, List, Setting, TextList};
use rulescope_core::{Evaluation, message};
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
            <div class="row">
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
            </div>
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
    html! {
        <div class="stack tried">
            if let Some(message) = lookup.found.message() { <p>{words.say(&message)}</p> }
            <div class="row wrap">{for names.iter().take(MOST_SHOWN).map(suggestion)}</div>
            if let Found::Tools { name, splits, answers } = &lookup.found {
                for answer in answers.iter().take(MOST_SHOWN) {
                    <div class="offer stack">
                        {outcome(words, evaluation, answer, input)}
                        {advice(words, &dispatch, answer)}
                    </div>
                }
                if splits.len() > 1 || splits.iter().any(|split| split.servers.is_empty()) {
                    <ul class="splits">{for splits.iter().take(MOST_SHOWN).map(|it| reading(words, it))}</ul>
                }
                <SaveCall call={Call { name: call_name(evaluation, text, name), input: input.cloned().unwrap_or_default(), expect: None }} />
                if is_example { <Hint message={message!("page.try-on-example")} /> }
            }
        </div>
    }
}

/// A call of an alias is saved as one, since rules on the alias apply to it.
fn call_name(evaluation: &Evaluation<'_>, text: &str, found: &str) -> String {
    let mut aliases = evaluation.scenario.tool_aliases.iter();
    let alias =
        aliases.find(|(name, target)| *target == found && text.trim_start().starts_with(*name));
    alias.map_or(found, |(name, _)| name).to_owned()
}

fn reading(words: Language, Split { segment, tool, servers }: &Split) -> Html {
    let message = match servers.is_empty() {
        true => message!("page.split", segment, tool),
        false => message!("page.split-supplied", segment, tool),
    };
    html!(<li class="hint">{words.say(&message)}</li>)
}

/// One tool's verdict for a call, which unfolds into its trace.
pub fn outcome(
    words: Language,
    evaluation: &Evaluation<'_>,
    answer: &Answer<'_>,
    input: Option<&Input>,
) -> Html {
    let (row, judgement) = (&answer.row, Judgement::of(evaluation, &answer.row));
    let server = row.tool.server.and_then(|id| evaluation.scenario.servers.get(id));
    let server =
        message!("page.on-server", server = server.map_or(row.tool.key.segment(), |it| &it.name));
    html! {
        <details class="outcome-line">
            <summary title={words.word("page.trace")}>
                <span class="change">
                    <span>
                        <Name name={FlatName::of(&row.tool, evaluation.scenario)} />
                        {" "}<span class="hint">{words.say(&server)}</span>
                    </span>
                    <Qualified judgement={judgement.clone()} />
                    <FirstRule {judgement} />
                </span>
            </summary>
            {trace(words, evaluation, row, input)}
        </details>
    }
}

fn advice(words: Language, dispatch: &Dispatch, answer: &Answer<'_>) -> Html {
    html! {
        <div class="advice">
            for (number, cause) in answer.causes.iter().enumerate() {
                <p>
                    if number == 0 && answer.is_about_a_prompt() { <strong>{words.word("page.why-asked")}</strong>{" "} }
                    {words.say(&cause.message)}{" "}
                    if let Some(place) = cause.place.clone() {
                        <button class="link" onclick={dispatch.on(Action::Reveal(Target::Input(place)))}>{words.word("page.show-cause")}</button>
                    }
                </p>
            }
            if let Some((rule, layer)) = &answer.rule {
                <div class="offer-head">
                    <p>{words.say(&message!("page.rule-to-paste", rule, layer = layer.as_str()))}</p>
                    <AddButton
                        label={words.word("page.add-rule")}
                        action={Action::Apply(
                            vec![Edit::InsertText(TextList::Rules(*layer, List::Allow).item(usize::MAX), rule.clone())],
                            message!("page.rule-added", rule, layer = layer.as_str()),
                        )}
                    />
                </div>
            }
            if !answer.not_supplied.is_empty() {
                <ul>for gap in &answer.not_supplied { <li>{words.say(gap)}</li> }</ul>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SaveProps {
    call: Call,
}

#[component]
fn SaveCall(SaveProps { call }: &SaveProps) -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let calls = &judged.scenario().calls;
    let is_saved = calls.contains(call);
    let action = match is_saved {
        true => Action::ShowView(View::Calls),
        false => {
            Action::Edit(Edit::Set(Setting::Calls([calls, std::slice::from_ref(call)].concat())))
        }
    };
    html! {
        <div>
            <button class="link" onclick={dispatch.on(action)}>
                {if is_saved { words.word("page.call-saved") } else { words.word("page.save-call") }}
            </button>
        </div>
    }
}
