//! The line that takes files.

use super::imported::shown_documents;
use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::{Action, Dialog, Section, Side};
use crate::widgets::{Deferred, FilePicker, Icon, Part, icon};
use crate::words::use_words;
use rulescope_core::message;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct FilesProps {
    pub is_busy: bool,
    pub is_dragging: bool,
}

#[component]
pub fn Files(props: &FilesProps) -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let project = &judged.work.project;
    let shown: Vec<_> = shown_documents(project).collect();
    let troubled = shown.iter().filter(|it| it.error().is_some() || it.is_ignored()).count();
    let guessed = shown.iter().filter(|it| it.is_layer_guessed()).count();
    let is_open = ui.folds.get(&Section::Files) == Some(&true);
    let count = shown.len();

    html! {
        <section class={classes!("card", "files", props.is_dragging.then_some("over"))} id="files" aria-busy={props.is_busy.to_string()}>
            <div class="drop-zone">
                <h2>
                    if count == 0 || props.is_busy {
                        {icon(Icon::Upload)}
                        {if props.is_busy { words.word("page.reading") } else { words.word("page.drop") }}
                    } else {
                        <button class="fold-head" aria-expanded={is_open.to_string()} onclick={dispatch.on(Action::Fold(Section::Files, !is_open))}>
                            {icon(Icon::Chevron)}
                            {words.say(&message!("page.file-count", count))}
                            if troubled > 0 {
                                <span class="tag bad">{words.say(&message!("page.files-troubled", count = troubled))}</span>
                            } else if guessed > 0 {
                                <span class="tag caution">{words.word("page.layer-guessed")}</span>
                            }
                        </button>
                    }
                </h2>
                <div class="row wrap">
                    <FilePicker label={words.word("page.choose-files")} side={Side::After} />
                    <FilePicker label={words.word("page.choose-folder")} side={Side::After} takes_folder=true />
                    <button class="button small" onclick={dispatch.on(Action::ShowDialog(Some(Dialog::Paste(None))))}>
                        {words.word("page.paste")}
                    </button>
                </div>
            </div>
            if count > 0 { <Deferred part={Part::Fold(Section::Files)} /> }
        </section>
    }
}
