//! A part of the page whose code is not in the first download.

use super::marks::Note;
use crate::state::{Dialog, Section, View};
use crate::words::use_words;
use crate::worker::offers::Wish;
use rulescope_analysis::findings::{Finding, Severity};
use rulescope_core::message;
use rulescope_core::scenario::ServerId;
use rulescope_project::Project;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    /// With whether an import is under way.
    Modal(Option<Dialog>, bool),
    /// With the Before side of Compare.
    View(View, Option<Project>),
    Fold(Section),
    ServerOptions(ServerId),
    ToolPanel(usize),
    Offers(Wish),
    Accept(Finding),
    AcceptedList,
}

#[derive(Clone, Default, PartialEq)]
pub struct DeferredCode {
    /// `None` until the code has arrived.
    pub draw: Option<Callback<Part, Html>>,
    pub has_failed: bool,
    pub fetch: Callback<()>,
}

#[hook]
pub fn use_deferred_code() -> DeferredCode {
    use_context().unwrap_or_default()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub part: Part,
}

#[component]
pub fn Deferred(Props { part }: &Props) -> Html {
    let (words, DeferredCode { draw, has_failed, fetch }) = (use_words(), use_deferred_code());
    use_effect_with(draw.is_none().then(|| part.clone()), move |wanted| {
        wanted.iter().for_each(|_| fetch.emit(()));
    });
    html! {
        if let Some(draw) = draw {
            {draw.emit(part.clone())}
        } else if has_failed {
            <div class="deferred" role="alert"><Note severity={Severity::Error} message={message!("page.worker-failed")} /></div>
        } else {
            <div class="deferred" aria-busy="true"><p class="working" role="status">{words.word("page.working")}</p></div>
        }
    }
}
