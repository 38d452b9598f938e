//! A call with its verdict. Each part of a command is underlined in the way of its own verdict.

use super::marks::code;
use super::outcome::{FirstRule, Judgement, Qualified};
use crate::context::use_dispatch;
use crate::state::{Action, Target};
use crate::words::use_words;
use rulescope_analysis::lookup::{call_form, rows_called};
use rulescope_core::scenario::{Call, Verdict};
use rulescope_core::verdicts::CallOutcome;
use rulescope_core::words::visible;
use rulescope_core::{Evaluation, message};
use std::ops::Range;
use yew::prelude::*;

/// In bytes. A longer text is cut.
const LONGEST_SHOWN: usize = 600;
const PARTS_SHOWN: usize = 8;

/// A call and its outcome as plain data, so that it is drawn again only when it changes.
#[derive(Clone, PartialEq)]
pub struct JudgedCall {
    tool: String,
    /// Its command, path or URL, or else its input.
    text: String,
    judgement: Judgement,
    parts: Vec<Part>,
}

#[derive(Clone, PartialEq)]
struct Part {
    span: Range<usize>,
    text: String,
    judgement: Judgement,
}

impl JudgedCall {
    /// One for each tool that could answer.
    pub fn all(evaluation: &Evaluation<'_>, call: &Call) -> Vec<Self> {
        if let Some(outcome) = evaluation.judge.builtin_call(call.into()) {
            return vec![Self::builtin(evaluation, call, &outcome)];
        }
        let rows = rows_called(evaluation, call);
        rows.iter().map(|row| Self::new(call, Judgement::of(evaluation, row), Vec::new())).collect()
    }

    pub fn builtin(evaluation: &Evaluation<'_>, call: &Call, outcome: &CallOutcome) -> Self {
        let parts = outcome.parts.iter().map(|part| Part {
            span: part.span.clone(),
            text: part.text.clone(),
            judgement: Judgement::of_part(evaluation, part),
        });
        let (parts, mut whole) =
            (Vec::from_iter(parts), Judgement::of_call(evaluation, &outcome.outcome));
        if let Some(part) =
            parts.iter().find(|part| parts.len() > 1 && part.judgement.decides(&whole))
        {
            whole = whole.with_rule_of(&part.judgement);
        }
        Self::new(call, whole, parts)
    }

    fn new(call: &Call, judgement: Judgement, parts: Vec<Part>) -> Self {
        let input = || (!call.input.is_empty()).then(|| serde_json::to_string(&call.input).ok())?;
        let text = call.text().map(str::to_owned).or_else(input).unwrap_or_default();
        Self { tool: call.name.clone(), text, judgement, parts }
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.state.verdict
    }

    /// The text in runs, each with the verdict of the innermost part around it.
    fn runs(&self) -> Vec<(&str, Option<Verdict>)> {
        let shown =
            self.text.get(..self.text.floor_char_boundary(LONGEST_SHOWN)).unwrap_or_default();
        let parts: Vec<_> = self.parts.iter().filter(|it| it.span.start < shown.len()).collect();
        let owner = |at: usize| {
            // A lone part is not listed, so its line must not differ from the verdict beside it.
            if self.parts.len() == 1 {
                return Some(self.verdict());
            }
            let around = parts.iter().filter(|part| part.span.contains(&at));
            around.min_by_key(|part| part.span.len()).map(|part| part.judgement.state.verdict)
        };
        let (mut runs, mut start) = (Vec::new(), 0);
        while start < shown.len() {
            let edges = parts.iter().flat_map(|part| [part.span.start, part.span.end]);
            let end = edges.filter(|edge| *edge > start).fold(shown.len(), usize::min);
            runs.extend(shown.get(start..end).map(|text| (text, owner(start))));
            start = end;
        }
        runs.extend((shown.len() < self.text.len()).then_some(("…", None)));
        runs
    }
}

/// A command keeps its lines.
fn underlined(text: &str, verdict: Option<Verdict>) -> Html {
    let text = text.split('\n').map(visible).collect::<Vec<_>>().join("\n");
    html!(<span class={verdict.map(|it| classes!("part", it.as_str()))}>{text}</span>)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub call: JudgedCall,
    #[prop_or_default]
    pub lists_parts: bool,
}

#[component]
pub fn CallLine(Props { call, lists_parts }: &Props) -> Html {
    let words = use_words();
    let lists_all = use_state(|| false);
    let parts = if *lists_parts && call.parts.len() > 1 { &*call.parts } else { &[] };
    // The part that is the cause is never among those left out.
    let cause = parts.iter().position(|it| it.judgement.decides(&call.judgement));
    let listed = parts.iter().enumerate();
    let listed: Vec<_> =
        listed.filter(|(at, _)| *lists_all || *at < PARTS_SHOWN || Some(*at) == cause).collect();
    let count = parts.len() - listed.len();
    let is_explained = cause.is_some() && !call.judgement.has_hooks();
    html! {
        <div class="judged-call">
            <div class="call-line">
                <code class="call-text">
                    <span class="tool-part">{&*visible(&call.tool)}</span>{" "}
                    for (text, verdict) in call.runs() { {underlined(text, verdict)} }
                </code>
                <Qualified judgement={call.judgement.clone()} />
                if !is_explained { <FirstRule judgement={call.judgement.clone()} /> }
            </div>
            if !parts.is_empty() {
                <ol class="parts" aria-label={words.word("page.parts")}>
                    for (_, Part { text, judgement, .. }) in listed {
                        <li class="call-line">
                            <code class="call-text">{underlined(text, Some(judgement.state.verdict))}</code>
                            <Qualified judgement={judgement.clone()} />
                            <FirstRule judgement={judgement.clone()} />
                        </li>
                    }
                </ol>
            }
            if count > 0 {
                <button class="link" onclick={move |_| lists_all.set(true)}>{words.say(&message!("page.more", count))}</button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct TryProps {
    pub call: Call,
}

/// A call's text, which a click puts in the Try box.
#[component]
pub fn TryLink(TryProps { call }: &TryProps) -> Html {
    let (words, dispatch, form) = (use_words(), use_dispatch(), call_form(call));
    let text = call.text().unwrap_or(&form);
    let shown = code(
        &text
            .get(..text.floor_char_boundary(LONGEST_SHOWN))
            .unwrap_or_default()
            .replace('\n', " ↵ "),
    );
    html! {
        <button class="plain try-link" title={words.word("page.try-this")} onclick={dispatch.on(Action::Reveal(Target::Try(Some(form))))}>
            {shown}
        </button>
    }
}
