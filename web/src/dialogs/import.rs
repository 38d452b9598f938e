//! Taking things in: a pasted text, a well-known server, or another project.

use crate::browser::import_text;
use crate::context::{use_dispatch, use_judged};
use crate::state::{Action, Dialog};
use crate::widgets::{Hint, Note, Offers, use_scratch};
use crate::words::use_words;
use crate::worker::offers::Wish;
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::words::{Arg, Message};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct PasteProps {
    /// The last text, and why it was not taken.
    pub refused: Option<(String, Message)>,
    pub is_busy: bool,
}

#[component]
pub fn Paste(PasteProps { refused, is_busy }: &PasteProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    let text = use_scratch(refused.as_ref().map_or("", |(text, _)| text));
    html! {
        <div class="stack" aria-busy={is_busy.to_string()}>
            <Hint message={message!("page.paste-what")} />
            <textarea aria-label={words.word("page.paste-label")} rows="12" autofocus=true value={&text.shown} oninput={&text.oninput} />
            <div role="alert">
                if let Some((_, why)) = refused.clone() { <Note severity={Severity::Error} message={why} /> }
            </div>
            <div>
                <button class="button primary" disabled={*is_busy || text.shown.trim().is_empty()} onclick={let text = text.shown.clone(); move |_| import_text(text.to_string(), &dispatch)}>
                    {words.word("page.import")}
                </button>
            </div>
        </div>
    }
}

#[component]
pub fn Catalogue() -> Html {
    let source = use_judged().work.source_of_new_servers();
    html! {
        <div class="stack">
            <Hint message={message!("page.catalogue-what")} />
            <Offers wish={Wish::Catalogue(source)} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ReplaceProps {
    pub files: Vec<String>,
}

#[component]
pub fn Replace(ReplaceProps { files }: &ReplaceProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    html! {
        <div class="stack loose">
            <p>{words.say(&message!("page.replace-what", files = Arg::names(files)))}</p>
            <div class="row wrap">
                <button class="button primary" autofocus=true onclick={dispatch.on(Action::ShowDialog(Some(Dialog::Export)))}>
                    {words.word("page.export-first")}
                </button>
                <button class="button" onclick={dispatch.on(Action::Replace)}>{words.word("page.replace")}</button>
                <button class="button" onclick={dispatch.on(Action::ShowDialog(None))}>{words.word("page.cancel")}</button>
            </div>
        </div>
    }
}
