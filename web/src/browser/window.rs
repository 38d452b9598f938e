//! Events of the whole window: dropping, pasting and shortcuts.

use super::files::{import_files, import_text};
use crate::context::{Dispatch, use_dispatch};
use crate::state::{Action, Side};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element};
use yew::prelude::*;

/// The class of a rule editor's text area.
pub const RULE_FIELD: &str = "rule-field";
const TEXT_FIELDS: &str = "textarea, input:not([type=checkbox], [type=file])";

/// Says whether files are being dragged over the page.
#[hook]
pub fn use_window_events() -> bool {
    let dispatch = use_dispatch();
    let is_dragging = use_state_eq(|| false);
    let set_dragging = is_dragging.setter();
    use_effect_with(dispatch, move |dispatch| {
        let listen = |name: &'static str, handle: fn(&Event, &Dispatch)| {
            let (dispatch, options) =
                (dispatch.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), name, options, move |it| {
                handle(it, &dispatch)
            })
        };
        let mut listeners =
            vec![listen("drop", dropped), listen("paste", pasted), listen("keydown", shortcut)];
        listeners.extend(["dragover", "dragleave", "drop"].map(|name| {
            let (setter, options) =
                (set_dragging.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), name, options, move |event| {
                if has_files(event) {
                    event.prevent_default();
                    setter.set(name == "dragover");
                }
            })
        }));
        move || drop(listeners)
    });
    *is_dragging
}

/// Calls back at each kind of sign that somebody is at the page.
#[hook]
pub fn use_first_use(onuse: Callback<()>) {
    use_effect_with((), move |()| {
        let listeners =
            ["pointermove", "pointerdown", "keydown", "dragenter", "focusin"].map(|name| {
                let onuse = onuse.clone();
                EventListener::once(&window(), name, move |_| onuse.emit(()))
            });
        move || drop(listeners)
    });
}

fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

fn has_files(event: &Event) -> bool {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
    transfer.is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}

fn dropped(event: &Event, dispatch: &Dispatch) {
    if has_files(event) {
        let side = if is_within(event, "#before") { Side::Before } else { Side::After };
        import_files(event, side, dispatch);
    }
}

/// A paste outside the fields is imported. So is a whole file pasted among the rules.
fn pasted(event: &Event, dispatch: &Dispatch) {
    let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
    let text = clipboard.and_then(|it| it.get_data("text/plain").ok()).unwrap_or_default();
    let is_file_among_rules =
        is_within(event, &format!(".{RULE_FIELD}")) && text.trim_start().starts_with('{');
    if !text.trim().is_empty() && (is_file_among_rules || !is_within(event, TEXT_FIELDS)) {
        event.prevent_default();
        import_text(text, dispatch);
    }
}

/// Inside a field, undo stays the browser's own. Outside, the browser's would change a field too.
fn shortcut(event: &Event, dispatch: &Dispatch) {
    let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
    if !(key.ctrl_key() || key.meta_key()) || is_within(event, TEXT_FIELDS) {
        return;
    }
    let action = match (key.key().to_ascii_lowercase().as_str(), key.shift_key()) {
        ("z", false) => Action::Undo,
        ("z", true) | ("y", false) => Action::Redo,
        _ => return,
    };
    event.prevent_default();
    dispatch.send(action);
}
