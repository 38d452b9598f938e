//! The row of a tool, and that of the tools which a glob stands for.

use super::parts::row_number;
use super::tool_lines::{Group, Owner, is_any_other};
use crate::context::use_dispatch;
use crate::state::{Action, Pointed};
use crate::widgets::{Condition, FirstRule, FlatName, Icon, Judgement, Name, Qualified, icon};
use crate::words::use_words;
use rulescope_analysis::link::Focus;
use rulescope_core::scenario::{ServerId, Source};
use rulescope_core::verdicts::Row;
use rulescope_core::words::{Arg, Message, visible};
use rulescope_core::{Evaluation, message};
use yew::prelude::*;

/// A server as it was typed. One that only a rule names has no source.
#[derive(Clone, PartialEq)]
pub struct Origin(pub String, pub Option<Source>);

impl Origin {
    fn of(evaluation: &Evaluation<'_>, server: Option<ServerId>, segment: &str) -> Self {
        let server = server.and_then(|id| evaluation.scenario.servers.get(id));
        Self(visible(server.map_or(segment, |it| &it.name)).into(), server.map(|it| it.source))
    }

    fn unless_under(
        evaluation: &Evaluation<'_>,
        row: &Row<'_>,
        heading: Option<&Group>,
    ) -> Option<Self> {
        heading.is_none().then(|| Self::of(evaluation, row.tool.server, row.tool.key.segment()))
    }

    pub fn of_owner(evaluation: &Evaluation<'_>, owner: &Owner) -> Self {
        match owner {
            Owner::Supplied(id) => Self::of(evaluation, Some(*id), ""),
            Owner::Assumed(segment) => Self::of(evaluation, None, segment),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct RowProps {
    pub index: usize,
    pub position: usize,
    /// `None` under a heading.
    pub origin: Option<Origin>,
    /// How a link names it.
    pub focus: Focus,
    pub name: FlatName,
    /// What the row stands for, if that is not one tool.
    pub other: Option<Message>,
    pub judgement: Judgement,
    pub collision: Option<usize>,
    pub is_lit: bool,
    pub is_open: bool,
}

impl RowProps {
    pub fn of(evaluation: &Evaluation<'_>, position: usize, group: Option<&Group>) -> Option<Self> {
        let row = evaluation.row(position)?;
        let mut focus = Focus::default();
        focus.select(evaluation, position);
        Some(Self {
            index: 0,
            position,
            origin: Origin::unless_under(evaluation, row, group),
            focus,
            name: FlatName::of(&row.tool, evaluation.scenario),
            other: is_any_other(row).then(|| other_tools(evaluation, row)),
            judgement: judgement_under(evaluation, row, group),
            collision: row.collision,
            is_lit: false,
            is_open: false,
        })
    }
}

/// Without what the heading says.
fn judgement_under(
    evaluation: &Evaluation<'_>,
    row: &Row<'_>,
    heading: Option<&Group>,
) -> Judgement {
    let mut judgement = Judgement::of(evaluation, row);
    judgement.conditions.retain(|it| heading.is_none_or(|group| !group.conditions.contains(it)));
    judgement
}

fn exceptions(evaluation: &Evaluation<'_>, row: &Row<'_>) -> Option<Arg> {
    let globs = evaluation.exceptions(row).filter_map(|id| evaluation.judge.rules.get(id));
    let mut globs = globs.map(|rule| rule.text).peekable();
    globs.peek().is_some().then(|| Arg::names(globs))
}

fn other_tools(evaluation: &Evaluation<'_>, row: &Row<'_>) -> Message {
    exceptions(evaluation, row)
        .map_or(message!("page.other-tools"), |globs| message!("page.other-tools-except", globs))
}

#[derive(PartialEq, Properties)]
pub struct GlobProps {
    pub index: usize,
    pub origin: Option<Origin>,
    pub key_text: String,
    pub name: FlatName,
    pub about: Message,
    pub judgement: Judgement,
}

impl GlobProps {
    pub fn of(
        evaluation: &Evaluation<'_>,
        other: usize,
        number: usize,
        group: Option<&Group>,
    ) -> Option<Self> {
        let row = &evaluation.glob_rows(evaluation.row(other)?).into_iter().nth(number)?;
        let mut judgement = judgement_under(evaluation, row, group);
        judgement.conditions.retain(|it| *it != Condition::NameIsRight);
        Some(Self {
            index: 0,
            origin: Origin::unless_under(evaluation, row, group),
            key_text: row.tool.key.to_string(),
            name: FlatName::of(&row.tool, evaluation.scenario),
            about: exceptions(evaluation, row).map_or(message!("page.glob-tools"), |globs| {
                message!("page.glob-tools-except", globs)
            }),
            judgement,
        })
    }
}

/// The tools of a server with no list that one glob stands for.
#[component]
pub fn GlobRow(props: &GlobProps) -> Html {
    let words = use_words();
    html! {
        <tr class="tool glob" aria-rowindex={row_number(props.index)} data-glob={props.key_text.clone()} data-verdict={props.judgement.state.verdict.as_str()}>
            <td class="origin">if let Some(Origin(name, _)) = &props.origin { <bdi title={name.clone()}>{name}</bdi> }</td>
            <td class="flat"><div><Name name={props.name.clone()} />{" "}<span class="hint">{words.say(&props.about)}</span></div></td>
            <td class="outcome"><Qualified judgement={props.judgement.clone()} /></td>
            <td class="first"><FirstRule judgement={props.judgement.clone()} /></td>
        </tr>
    }
}

#[component]
pub fn ToolRow(props: &RowProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    let (here, nowhere) =
        (Action::Point(Pointed::Row(props.position)), Action::Point(Pointed::Nothing));
    html! {
        <tr
            class="tool"
            aria-rowindex={row_number(props.index)}
            data-name={props.focus.tool.clone().filter(|_| props.other.is_none())}
            data-other={props.focus.tool.clone().filter(|_| props.other.is_some())}
            data-verdict={props.judgement.state.verdict.as_str()}
            data-collision={props.collision.map(|number| number.to_string())}
            data-lit={props.is_lit.then_some("")}
            onclick={dispatch.on(Action::Select(if props.is_open { Focus::default() } else { props.focus.clone() }))}
            onmouseenter={dispatch.on(here.clone())}
            onfocusin={dispatch.on(here)}
            onmouseleave={dispatch.on(nowhere.clone())}
            onfocusout={dispatch.on(nowhere)}
        >
            <td class="origin">
                if let Some(Origin(name, source)) = &props.origin {
                    <bdi title={name.clone()}>{name}</bdi>
                    // Two servers of one name differ in nothing else.
                    if let Some(source) = source.filter(|_| props.collision.is_some()) {
                        {" "}<span class="hint">{source.as_str()}</span>
                    }
                }
            </td>
            <td class="flat">
                <button class="unfold" id={props.is_open.then_some("selected")} aria-expanded={props.is_open.to_string()}>
                    {icon(Icon::Chevron)}
                    <span>
                        <Name name={props.name.clone()} />
                        if let Some(other) = &props.other { {" "}<span class="hint">{words.say(other)}</span> }
                    </span>
                </button>
            </td>
            <td class="outcome"><Qualified judgement={props.judgement.clone()} /></td>
            <td class="first"><FirstRule judgement={props.judgement.clone()} /></td>
        </tr>
    }
}
