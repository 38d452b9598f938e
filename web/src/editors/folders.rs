//! The folders that paths in rules and calls are anchored at.

use super::syntax::{read_name, write_name};
use crate::context::use_judged;
use crate::state::Typed;
use crate::widgets::{Field, Hint, use_text};
use crate::words::use_words;
use rulescope_core::message;
use rulescope_core::scenario::{self, Edit, Setting};
use rulescope_core::words::Arg;
use yew::prelude::*;

#[component]
pub fn Folders() -> Html {
    let (words, judged) = (use_words(), use_judged());
    let scenario = judged.scenario();
    let typed = |change: fn(&mut scenario::Folders, String)| {
        let folders = scenario.folders.clone();
        move |path| {
            let mut folders = folders.clone();
            change(&mut folders, path);
            Typed::Value(Edit::Set(Setting::Folders(folders)))
        }
    };
    let scenario::Folders { home, project } = scenario.folders.clone();
    let home = use_text(home, write_name, read_name, typed(|it, path| it.home = path));
    let project = use_text(project, write_name, read_name, typed(|it, path| it.project = path));
    let others = &scenario.additional_directories;
    html! {
        <div class="stack">
            <Hint message={message!("page.folders-what")} />
            <Field text={home} label={words.word("page.home-folder")} />
            <Field text={project} label={words.word("page.project-folder")} />
            if !others.is_empty() { <Hint message={message!("page.other-folders", folders = Arg::names(others))} /> }
        </div>
    }
}
