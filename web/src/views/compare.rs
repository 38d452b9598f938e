//! The Compare view: what gains or loses access between Before and After.

use crate::context::{use_dispatch, use_judged, use_transcripts};
use crate::editors::Questions;
use crate::state::{Action, Side};
use crate::widgets::{Changes, FilePicker, Hint, Pending};
use crate::words::use_words;
use crate::worker::{jobs, use_answer};
use rulescope_core::message;
use rulescope_core::words::{Arg, Message};
use rulescope_project::Project;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pinned: Option<Project>,
}

fn contents(project: &Project) -> Message {
    let files = project.documents().filter(|it| it.in_use).map(|it| it.short_name());
    let (scenario, has_files) = (project.scenario(), project.has_files());
    let files = if has_files {
        message!("page.side-files", files = Arg::names(files))
    } else {
        message!("page.side-typed")
    };
    message!(
        "page.side-holds",
        files,
        servers = scenario.servers.len(),
        rules = scenario.rules.count()
    )
}

#[component]
pub fn Compare(Props { pinned }: &Props) -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let (after, past_calls) = (&judged.work.project, use_transcripts().revision());
    let answer =
        use_answer(pinned.clone().map(|before| jobs::Compare(before, after.clone(), past_calls)));
    let result = answer.value.map(|sections| {
        html! {
            <div class="stack loose">
                for (number, section) in sections.iter().enumerate() {
                    <section>
                        <div class={classes!((number == 0).then_some("conclusion"))} role={(number == 0).then_some("status")}>
                            <h3>{words.say(&section.title)}</h3>
                        </div>
                        <Changes section={section.clone()} />
                    </section>
                }
            </div>
        }
    });
    html! {
        <div class="padded stack loose">
            <div class="sides">
                <section class="side" id="before" aria-label={words.word("page.before")}>
                    <h2>{words.word("page.before")}</h2>
                    <Hint message={pinned.as_ref().map_or(message!("page.before-how"), contents)} />
                    if let Some(project) = pinned.clone() { <Questions side={Side::Before} {project} shows_all=false /> }
                    <div class="row wrap">
                        if pinned.is_some() {
                            <button class="button small" onclick={dispatch.on(Action::Pin)}>{words.word("page.pin-again")}</button>
                            <button class="button small" onclick={dispatch.on(Action::Unpin)}>{words.word("page.unpin")}</button>
                        } else {
                            <button class="button small primary" onclick={dispatch.on(Action::Pin)}>{words.word("page.pin")}</button>
                        }
                        <FilePicker label={words.word("page.old-files")} side={Side::Before} />
                        <FilePicker label={words.word("page.old-folder")} side={Side::Before} takes_folder=true />
                    </div>
                </section>
                <section class="side" aria-label={words.word("page.after")}>
                    <h2>{words.word("page.after")}</h2>
                    <Hint message={contents(after)} />
                    if pinned.is_some() {
                        <Hint message={message!("page.after-how")} />
                        <div class="row wrap">
                            <FilePicker label={words.word("page.new-files")} side={Side::After} />
                            <FilePicker label={words.word("page.new-folder")} side={Side::After} takes_folder=true />
                        </div>
                    }
                </section>
            </div>
            if pinned.is_some() {
                <Pending is_busy={answer.is_busy} answer={result} />
            } else {
                <Hint message={message!("page.compare-how")} />
            }
        </div>
    }
}
