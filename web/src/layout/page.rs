//! The whole playground: inputs on one side, results on the other.

use super::header::{Header, Intro, Preferences};
use super::notices::{Lesson, Problem, SetAside, Toast};
use crate::browser::use_window_events;
use crate::context::use_dispatch;
use crate::editors::{Files, Folds, Rules, Servers};
use crate::state::{Action, Dialog};
use crate::views::{FindingList, SummaryLine, Tabs, TryBox};
use crate::widgets::{Deferred, Icon, IconButton, Part, use_deferred_code};
use crate::words::{Language, use_words};
use rulescope_core::message;
use rulescope_core::version::Version;
use rulescope_core::words::Message;
use rulescope_project::Project;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub can_undo: bool,
    pub can_redo: bool,
    pub is_importing: bool,
    pub pinned: Option<Project>,
    /// How many typed edits files have replaced.
    pub set_aside: usize,
    pub dialog: Option<Dialog>,
    pub problem: Option<Message>,
    pub status: Option<Message>,
    pub onlanguage: Callback<Language>,
}

#[component]
pub fn Page(props: &Props) -> Html {
    let (words, has_code) = (use_words(), use_deferred_code().draw.is_some());
    let (dispatch, is_dragging) = (use_dispatch(), use_window_events());
    let modal = html!(<Deferred part={Part::Modal(props.dialog.clone(), props.is_importing)} />);
    html! {
        <div class="page" spellcheck="false">
            <Header can_undo={props.can_undo} can_redo={props.can_redo} />
            <main>
                <Intro />
                <Preferences onlanguage={&props.onlanguage} />
                <div class="alerts">
                    <Problem message={props.problem.clone()} />
                    <SetAside count={props.set_aside} />
                </div>
                <div class="pane inputs">
                    <Files is_busy={props.is_importing} {is_dragging} />
                    <Servers />
                    <Rules />
                    <Folds />
                </div>
                <div class="pane results">
                    <TryBox />
                    <section class="card flush" aria-label={words.word("page.result")}>
                        <Lesson />
                        <SummaryLine />
                        <FindingList />
                    </section>
                    <Tabs pinned={props.pinned.clone()} />
                </div>
                <Toast message={props.status.clone()} />
            </main>
            <footer class="dotted hint">
                <span>{words.say(&message!("page.modelled", oldest = Version::OLDEST, newest = Version::NEWEST))}</span>
                <a class="link" href="docs/" target="_blank">{words.word("page.manual")}</a>
            </footer>
            if has_code {
                {modal}
            } else if props.dialog.is_some() {
                <div class="toast">
                    {modal}
                    <IconButton icon={Icon::Close} label={words.word("page.close")} onclick={dispatch.on(Action::ShowDialog(None))} />
                </div>
            }
        </div>
    }
}
