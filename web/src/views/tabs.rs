//! The choice of a view.

use super::calls::Calls;
use super::compare::Compare;
use super::hosts::Hosts;
use super::matchers::Matchers;
use super::rules::Rules;
use super::tools::Tools;
use super::versions::Versions;
use crate::context::{use_dispatch, use_ui};
use crate::state::{Action, View};
use crate::widgets::{Deferred, Part};
use crate::words::{Language, use_words};
use rulescope_project::Project;
use yew::prelude::*;

pub fn title(words: Language, view: View) -> &'static str {
    match view {
        View::Tools => words.word("page.tools"),
        View::Calls => words.word("page.calls"),
        View::Rules => words.word("page.rules"),
        View::Matchers => words.word("page.matchers"),
        View::Versions => words.word("page.versions"),
        View::Compare => words.word("page.compare"),
        View::Hosts => words.word("page.hosts"),
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The Before side of Compare.
    #[prop_or_default]
    pub pinned: Option<Project>,
}

#[component]
pub fn CurrentView(Props { pinned }: &Props) -> Html {
    let ui = use_ui();
    match ui.view {
        View::Tools => html!(<Tools key={ui.openings} />),
        // A reader has nothing to pin.
        View::Compare if ui.is_embed() => html!(<Tools />),
        view => html!(<Deferred part={Part::View(view, pinned.clone())} />),
    }
}

#[derive(PartialEq, Properties)]
pub struct OtherProps {
    pub view: View,
    pub pinned: Option<Project>,
}

#[component]
pub fn OtherView(OtherProps { view, pinned }: &OtherProps) -> Html {
    let ui = use_ui();
    match view {
        View::Tools => html!(<Tools key={ui.openings} />),
        View::Calls => html!(<Calls />),
        View::Rules => html!(<Rules key={ui.openings} />),
        View::Matchers => html!(<Matchers />),
        View::Versions => html!(<Versions />),
        View::Compare => html!(<Compare pinned={pinned.clone()} />),
        View::Hosts => html!(<Hosts />),
    }
}

#[component]
pub fn Tabs(Props { pinned }: &Props) -> Html {
    let (words, dispatch, open) = (use_words(), use_dispatch(), use_ui().view);
    let onkeydown = dispatch.0.filter_reform(move |event: KeyboardEvent| {
        let (position, count) = (open as usize, View::ALL.len());
        let next = match event.key().as_str() {
            "ArrowRight" => position + 1,
            "ArrowLeft" => position + count - 1,
            "Home" => 0,
            "End" => count - 1,
            _ => return None,
        };
        event.prevent_default();
        View::ALL.get(next % count).copied().map(Action::ShowView)
    });
    html! {
        <section class="card flush views">
            <div class="tabs" role="tablist" aria-label={words.word("page.views")} onkeydown={move |event| _ = onkeydown.emit(event)}>
                for view in View::ALL.iter().copied() {
                    <button
                        class="tab"
                        role="tab"
                        id={format!("tab-{}", view.as_str())}
                        aria-selected={(view == open).to_string()}
                        tabindex={if view == open { "0" } else { "-1" }}
                        onclick={dispatch.on(Action::ShowView(view))}
                    >
                        {title(words, view)}
                    </button>
                }
            </div>
            <div role="tabpanel" aria-labelledby={format!("tab-{}", open.as_str())}>
                <CurrentView pinned={pinned.clone()} />
            </div>
        </section>
    }
}
