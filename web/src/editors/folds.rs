//! What most set-ups do without.

use super::options;
use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::{Action, Section};
use crate::widgets::{Deferred, Icon, Part, icon};
use crate::words::use_words;
use yew::prelude::*;

/// A longer list starts folded, so that the sections below it stay in reach.
const SHORT: usize = 4;

#[component]
pub fn Folds() -> Html {
    let (words, judged) = (use_words(), use_judged());
    let scenario = judged.scenario();
    html! {
        <div class="card folds">
            <Fold section={Section::Hooks} title={words.word("page.hooks")} count={scenario.hooks.len()} />
            <Fold section={Section::Subagents} title={words.word("page.subagents")} count={scenario.subagents.len()} />
            <Fold section={Section::Folders} title={words.word("page.folders")} count={scenario.additional_directories.len()} />
            <Fold section={Section::Options} title={words.word("page.options")} count={options::in_use(scenario)} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    section: Section,
    title: &'static str,
    count: usize,
}

#[component]
fn Fold(&FoldProps { section, title, count }: &FoldProps) -> Html {
    let (dispatch, ui) = (use_dispatch(), use_ui());
    let is_open = ui.folds.get(&section).copied().unwrap_or((1..=SHORT).contains(&count));
    html! {
        <section class="fold" id={section.as_str()}>
            <h2>
                <button class="fold-head" aria-expanded={is_open.to_string()} onclick={dispatch.on(Action::Fold(section, !is_open))}>
                    {icon(Icon::Chevron)}{title}
                    if count > 0 { <span class="count">{count}</span> }
                </button>
            </h2>
            if is_open {
                // Once the user works in it, it stays open whatever becomes of its length.
                <div class="fold-body" onfocusin={dispatch.on(Action::Fold(section, true))}>
                    <Deferred part={Part::Fold(section)} />
                </div>
            }
        </section>
    }
}
