//! The heading of a server's rows.

use super::parts::row_number;
use super::tool_lines::{Group, Owner};
use super::tool_rows::Origin;
use crate::context::use_ui;
use crate::widgets::{Condition, Deferred, Icon, Part, Toggle, VerdictBadge, icon};
use crate::words::use_words;
use crate::worker::offers::Wish;
use rulescope_core::message;
use rulescope_core::scenario::{ServerId, Source};
use rulescope_core::verdicts::Unknown;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct HeadingProps {
    pub index: usize,
    pub group: Rc<Group>,
    pub origin: Origin,
    pub is_lit: bool,
    pub ontoggle: Callback<(Owner, bool)>,
}

#[component]
pub fn HeadingRow(HeadingProps { index, group, origin, is_lit, ontoggle }: &HeadingProps) -> Html {
    let words = use_words();
    let Origin(name, source) = origin;
    let toggle = (group.owner.clone(), !group.is_open);
    let count: usize = group.tallies.iter().map(|(_, count)| count).sum();
    let label = |condition: &Condition| match condition {
        Condition::Terminal => words.word("page.if-terminal-no-rule"),
        Condition::NameIsRight => words.word("page.if-names"),
        Condition::Unknown(Unknown::Approval) => words.word("page.waits-for-approval"),
        other => other.label(words),
    };
    html! {
        <tr class="group" aria-rowindex={row_number(*index)} data-server={name.clone()} data-lit={is_lit.then_some("")}>
            <td colspan="4">
                <button class="unfold" aria-expanded={group.is_open.to_string()} onclick={ontoggle.reform(move |_| toggle.clone())}>
                    {icon(Icon::Chevron)}
                    <span class="about">
                        <bdi>{name}</bdi>
                        <span class="hint">{source.map_or(words.word("page.not-supplied"), Source::as_str)}</span>
                        if let [(state, 2..)] = *group.tallies {
                            <span>{words.say(&message!("page.all-tools", count))}{" "}<VerdictBadge {state} /></span>
                        } else {
                            for (state, count) in group.tallies.iter().copied() {
                                <span>{words.say(&message!("summary.tools", count))}{" "}<VerdictBadge {state} /></span>
                            }
                        }
                        if let Some(state) = group.other.filter(|_| !group.is_open) {
                            <span>{words.word("page.other-tools")}{" "}<VerdictBadge {state} /></span>
                        }
                        for condition in &group.conditions { <span class="condition">{label(condition)}</span> }
                    </span>
                </button>
                if let (Owner::Supplied(server), true) = (&group.owner, group.has_hints) { <ReadOnlyRules server={*server} /> }
            </td>
        </tr>
    }
}

#[derive(PartialEq, Properties)]
struct ServerProps {
    server: ServerId,
}

#[component]
fn ReadOnlyRules(&ServerProps { server }: &ServerProps) -> Html {
    let (words, ui) = (use_words(), use_ui());
    let is_open = use_state(|| false);
    html! {
        if !ui.is_embed() {
            <Toggle is_open={is_open.clone()}>{words.word("page.allow-read-only")}</Toggle>
            if *is_open { <Deferred part={Part::Offers(Wish::ReadOnly(server, ui.layer))} /> }
        }
    }
}
