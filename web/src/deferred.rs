//! Fetches the code that the first screen does without.

use crate::state::Section;
use crate::widgets::{DeferredCode, Offers, Part};
use crate::{dialogs, editors, views};
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::prelude::*;

#[wasm_split(deferred, fallible)]
fn load() -> Result<Callback<Part, Html>, SplitLoaderError> {
    Ok(Callback::from(draw))
}

fn draw(part: Part) -> Html {
    match part {
        Part::Modal(dialog, is_importing) => html!(<dialogs::Modal {dialog} {is_importing} />),
        Part::View(view, pinned) => html!(<views::OtherView {view} {pinned} />),
        Part::Fold(Section::Hooks) => html!(<editors::Hooks />),
        Part::Fold(Section::Subagents) => html!(<editors::Subagents />),
        Part::Fold(Section::Folders) => html!(<editors::Folders />),
        Part::Fold(Section::Options) => html!(<editors::Options />),
        Part::Fold(Section::Files) => html!(<editors::ImportedFiles />),
        Part::ServerOptions(id) => html!(<editors::ServerOptions {id} />),
        Part::ToolPanel(position) => html!(<views::ToolPanel {position} />),
        Part::Offers(wish) => html!(<Offers {wish} />),
        Part::Accept(finding) => html!(<views::Accept {finding} />),
        Part::AcceptedList => html!(<views::AcceptedList />),
    }
}

/// A fetch that has failed is tried again at the next request.
#[hook]
pub fn use_deferred() -> DeferredCode {
    let (loaded, has_failed) = (use_state(|| None), use_state_eq(|| false));
    let is_asked = use_mut_ref(|| false);
    let setters = (loaded.setter(), has_failed.setter());
    let fetch = use_callback(setters, move |(), (loaded, has_failed)| {
        if is_asked.replace(true) {
            return;
        }
        let (loaded, has_failed, is_asked) = (loaded.clone(), has_failed.clone(), is_asked.clone());
        has_failed.set(false);
        spawn_local(async move {
            let code = load().await.ok();
            is_asked.replace(code.is_some());
            has_failed.set(code.is_none());
            loaded.set(code);
        });
    });
    DeferredCode { draw: Option::clone(&loaded), has_failed: *has_failed, fetch }
}
