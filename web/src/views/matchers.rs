//! The Matchers view: one text, read as a rule, as a hook matcher and as a subagent entry.

use super::parts::{ToolNames, row_number};
use crate::context::use_judged;
use crate::widgets::{Field, FlatName, Hint, Icon, Name, Windowed, code, icon, use_scratch};
use crate::words::{Language, use_words};
use rulescope_analysis::guards;
use rulescope_core::message;
use rulescope_core::scenario::HookId;
use rulescope_core::verdicts::hooks::Matcher;
use rulescope_core::verdicts::trace::hook_reading;
use yew::prelude::*;

#[component]
pub fn Matchers() -> Html {
    let (words, judged) = (use_words(), use_judged());
    let tried = use_scratch("");
    let own = judged
        .evaluation()
        .rows()
        .next()
        .map_or("mcp__server", |row| row.tool.key.own())
        .to_owned();
    let text = if tried.shown.is_empty() { own.clone() } else { tried.shown.to_string() };
    let examples = [own.clone(), format!("{own}__*"), format!("{own}__.*"), "mcp__*".to_owned()];
    let reading =
        message!("page.as-matcher", text = &text, reading = hook_reading(&Matcher::new(&text)));
    let reaches = use_memo((judged.clone(), text), |(judged, text)| {
        judged.evaluation().rows().map(judged.evaluation().reach_of(text)).collect::<Vec<_>>()
    });
    let count = reaches.len();
    let item = move |index: usize| {
        let Some((row, reach)) = judged.evaluation().row(index).zip(reaches.get(index)) else {
            return Html::default();
        };
        html! {
            <tr key={index} aria-rowindex={row_number(index)}>
                <th scope="row"><Name name={FlatName::of(&row.tool, judged.scenario())} /></th>
                {cell(words, Some(reach.allow_rule))}
                {cell(words, Some(reach.deny_rule))}
                {cell(words, reach.hook)}
                {cell(words, Some(reach.subagent_tools))}
                {cell(words, Some(reach.subagent_disallowed))}
            </tr>
        }
    };
    let heads = [
        words.word("page.flattened"),
        words.word("page.as-allow"),
        words.word("page.as-deny"),
        words.word("page.as-hook"),
        words.word("page.as-tools"),
        words.word("page.as-disallowed"),
    ];
    html! {
        <>
            <div class="toolbar stack">
                <Field text={tried.clone()} label={words.word("page.same-text")} placeholder={own} />
                <div class="row wrap">
                    for example in examples {
                        <button class="chip" onclick={let text = example.clone(); tried.set.reform(move |_| text.clone())}>{code(&example)}</button>
                    }
                </div>
                <Hint message={reading} />
            </div>
            <FiredHooks />
            <div class="scroller" tabindex="0" role="group" aria-label={words.word("page.matchers")}>
                <Windowed class="grid" heads={heads.map(AttrValue::from).to_vec()} {count} height=36 {item} />
            </div>
        </>
    }
}

fn cell(words: Language, matches: Option<bool>) -> Html {
    let (class, shape, label) = match matches {
        Some(true) => ("verdict classifier", Icon::Check, words.word("page.yes")),
        Some(false) => ("hint", Icon::Dash, words.word("page.no")),
        None => ("verdict ask", Icon::Question, words.word("page.not-known")),
    };
    html!(<td><span {class}>{icon(shape)}{label}</span></td>)
}

/// Each hook of a tool event, with the tools that it fires for.
#[component]
pub fn FiredHooks() -> Html {
    let judged = use_judged();
    let hooks = judged.evaluation().scenario.hooks.iter_enumerated();
    let ids: Vec<HookId> =
        hooks.filter(|(_, hook)| hook.is_tool_event()).map(|(id, _)| id).collect();
    let count = ids.len();
    let item = move |index: usize| {
        let evaluation = judged.evaluation();
        let Some((id, hook)) =
            ids.get(index).and_then(|id| Some((*id, evaluation.scenario.hooks.get(*id)?)))
        else {
            return Html::default();
        };
        let (event, matcher) = (hook.event(), hook.matcher.as_deref().unwrap_or("*"));
        // A list of every tool says nothing.
        let rows = evaluation.rows().enumerate().filter(|_| !matches!(matcher, "" | "*"));
        let fired = rows.filter(|(_, row)| row.outcome.hooks.fired.contains(&id));
        let label = message!(
            "page.hook-fires-for",
            event,
            matcher,
            tools = guards::of_hook(evaluation, id).label()
        );
        html! {
            <div class="toolbar" key={index}>
                <ToolNames {label} positions={fired.map(|(position, _)| position).collect::<Vec<_>>()} />
            </div>
        }
    };
    html!(<Windowed class="fired" {count} height=50 {item} />)
}
