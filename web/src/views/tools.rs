//! The Tools view: one line for each tool.

use super::builtins::{Builtins, with_rules};
use super::parts::{empty, row_number};
use super::saved_calls::SavedCalls;
use super::tool_heading::HeadingRow;
use super::tool_lines::{LONG, Line, Owner, Table};
use super::tool_rows::{GlobProps, GlobRow, Origin, RowProps, ToolRow};
use crate::context::{use_judged, use_pointed, use_ui};
use crate::state::Pointed;
use crate::widgets::{Deferred, Hint, Icon, Part, Windowed, icon, use_scratch};
use crate::words::use_words;
use rulescope_core::naming::builtins;
use rulescope_core::verdicts::trace::who_answers;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Evaluation, message};
use std::collections::BTreeMap;
use yew::prelude::*;

/// A rule that sets tools apart on more folded servers than this leaves them folded.
const MOST_OPENED: usize = 3;

#[component]
pub fn Tools() -> Html {
    let (words, judged, ui) = (use_words(), use_judged(), use_ui());
    let evaluation = judged.evaluation();
    let has_rows = evaluation.rows().next().is_some();
    // A lesson may be about its calls, so they do not wait in their view.
    let shows_calls = !judged.scenario().calls.is_empty()
        && (ui.is_embed() || judged.work.lesson(words.words).is_some());
    let with_rules = if shows_calls { Vec::new() } else { with_rules(evaluation) };
    html! {
        <>
            if has_rows { <ToolTable /> }
            if shows_calls {
                <SavedCalls />
            } else if !with_rules.is_empty() {
                <Builtins builtins={with_rules} />
            } else if !has_rows {
                {empty(words, &message!("page.no-rows"))}
            }
            if let Some(message) = builtins_taken_away(evaluation) { <div class="toolbar"><Hint {message} /></div> }
        </>
    }
}

#[component]
fn ToolTable() -> Html {
    let (words, judged, ui, pointed) = (use_words(), use_judged(), use_ui(), use_pointed());
    let filter = use_scratch("");
    // A server that starts open stays so, or the table would jump as a rule is typed.
    let toggled = use_state(|| open_at_first(judged.evaluation()));
    let ontoggle = use_callback(toggled.clone(), |(owner, is_open), toggled| {
        toggled.set(BTreeMap::clone(toggled).into_iter().chain([(owner, is_open)]).collect());
    });
    let selected = ui.selection.position(judged.evaluation());
    let inputs = (judged.clone(), filter.shown.clone(), selected, toggled);
    let lines = use_memo(inputs, |(judged, filter, selected, toggled)| {
        Table { evaluation: judged.evaluation(), filter, selected: *selected, toggled }
            .lines(MOST_OPENED)
    });

    let (total, count) = (judged.evaluation().rows().count(), lines.len());
    let needed = selected.and_then(|selected| {
        lines.iter().position(|it| matches!(it, Line::Tool(at, _) if *at == selected))
    });
    let lit =
        if let Pointed::Rule(_) = pointed { judged.rules_lit_by(pointed) } else { Vec::new() };
    let item = move |index: usize| {
        let evaluation = judged.evaluation();
        let is_lit = |position: &usize| {
            let reaches = |id| {
                evaluation
                    .row(*position)
                    .is_some_and(|row| evaluation.judge.rules.reaches(id, &row.tool.key))
            };
            lit.iter().copied().any(reaches)
        };
        let wide = |class, content: Html| html!(<tr key={index} {class} aria-rowindex={row_number(index)}><td colspan="4">{content}</td></tr>);
        match lines.get(index) {
            Some(Line::Tool(position, group)) => html! {
                <key={index}>
                    if let Some(row) = RowProps::of(evaluation, *position, group.as_deref()) {
                        <ToolRow {index} is_lit={is_lit(position)} is_open={selected == Some(*position)} ..row />
                    }
                    if selected == Some(*position) {
                        <tr class="unfolded"><td colspan="4"><Deferred part={Part::ToolPanel(*position)} /></td></tr>
                    }
                </>
            },
            Some(Line::Glob(other, number, group)) => html! {
                if let Some(row) = GlobProps::of(evaluation, *other, *number, group.as_deref()) { <GlobRow key={index} {index} ..row /> }
            },
            Some(Line::Heading(group)) => html! {
                <HeadingRow
                    key={index}
                    {index}
                    group={group.clone()}
                    origin={Origin::of_owner(evaluation, &group.owner)}
                    is_lit={!group.is_open && group.positions.iter().any(is_lit)}
                    ontoggle={&ontoggle}
                />
            },
            Some(Line::Collision(number)) => wide(
                "collision-note",
                html!(<p>{icon(Icon::Collide)}<span>{words.say(&who_answers(evaluation, *number))}</span></p>),
            ),
            Some(Line::Assumed) | None => {
                wide("heading", html!(<Hint message={message!("page.assumed")} />))
            }
        }
    };
    let heads = [
        words.word("page.server"),
        words.word("page.flattened"),
        words.word("page.verdict"),
        words.word("page.first-rule"),
    ];
    html! {
        <>
            if total >= LONG || !filter.shown.is_empty() {
                <div class="toolbar">
                    <input type="search" aria-label={words.word("page.filter")} placeholder={words.word("page.filter")} value={&filter.shown} oninput={&filter.oninput} />
                </div>
            }
            <Windowed class="tools" heads={heads.map(AttrValue::from).to_vec()} {count} height=35 {needed} {item} />
            if count == 0 { {empty(words, &message!("page.no-match"))} }
        </>
    }
}

fn open_at_first(evaluation: &Evaluation<'_>) -> BTreeMap<Owner, bool> {
    let lines = Table { evaluation, filter: "", selected: None, toggled: &BTreeMap::new() }
        .lines(usize::MAX);
    let open = |line| match line {
        Line::Heading(group) if group.is_open => Some((group.owner.clone(), true)),
        _ => None,
    };
    lines.into_iter().filter_map(open).collect()
}

fn builtins_taken_away(Evaluation { builtins: offered, .. }: &Evaluation<'_>) -> Option<Message> {
    let removed: Vec<&str> = builtins::all()
        .filter(|name| builtins::is_usual(name) && !offered.contains(name))
        .collect();
    Some(match removed.len() {
        0 => return None,
        _ if offered.is_empty() => message!("page.builtins-none"),
        count if count > offered.len() => {
            message!("page.builtins-only", names = Arg::names(offered))
        }
        _ => message!("page.builtins-removed", names = Arg::names(&removed)),
    })
}
