//! The whole playground: inputs on one side, results on the other.

use super::header::{Header, Intro, Preferences};
use super::notices::{Lesson, Problem, SetAside, Toast};
use crate::browser::use_window_events;
use crate::dialogs::Modal;
use crate::editors::{Files, Folds, Rules, Servers};
use crate::state::Dialog;
use crate::views::{FindingList, SummaryLine, Tabs, TryBox};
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
    let words = use_words();
    let is_dragging = use_window_events();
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
            <Modal dialog={props.dialog.clone()} is_importing={props.is_importing} />
        </div>
    }
}
