//! Events of the whole window: navigation, dropping, pasting and shortcuts.

use crate::app::Msg;
use crate::jobs::Import;
use crate::state::{Action, RULE_FIELDS};
use crate::{browser, unsaved};
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::Reflect;
use rulescope_core::message;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, DragEvent, Event, KeyboardEvent};
use yew::Callback;

type Send = Callback<Msg>;

pub fn chunks(send: &Send) -> Closure<dyn Fn(String, bool, usize)> {
    let send = send.clone();
    Closure::new(move |id: String, is_near, height| {
        send.emit(Msg::Act(Action::ui(move |ui| {
            ui.chunks.insert(id.clone(), (is_near, height));
        })));
    })
}

pub fn window(send: &Send, is_embed: bool) -> Vec<EventListener> {
    let listen = |name: &'static str, handle: fn(&Send, &Event)| {
        let (send, options) = (send.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&gloo::utils::window(), name, options, move |it| {
            handle(&send, it)
        })
    };
    let mut listeners = vec![listen("hashchange", |send, _| send.emit(Msg::Navigated))];
    if is_embed {
        browser::join_host();
        return listeners;
    }
    // Fetched at the first sign of use, so that the network may be cut before any file is dropped.
    for name in ["pointermove", "pointerdown", "keydown", "dragenter", "focusin"] {
        listeners
            .push(EventListener::once(&gloo::utils::window(), name, |_| browser::open_workbench()));
    }
    listeners.extend([
        listen("beforeunload", |_, event| {
            if unsaved::would_be_lost() {
                event.prevent_default()
            }
        }),
        listen("dragover", |send, event| drag(send, event, true)),
        listen("dragleave", |send, event| drag(send, event, false)),
        listen("drop", dropped),
        listen("paste", pasted),
        listen("keydown", shortcut),
    ]);
    listeners
}

fn has_files(event: &Event) -> bool {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
    transfer.is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}

fn drag(send: &Send, event: &Event, is_over: bool) {
    if has_files(event) {
        event.prevent_default();
        send.emit(Msg::Act(Action::ui(move |ui| ui.is_dragging = is_over)));
    }
}

fn dropped(send: &Send, event: &Event) {
    if has_files(event) {
        drag(send, event, false);
        import_files(send, event);
    }
}

/// For a drop, or a change of a file input.
pub fn import_files(send: &Send, event: &Event) {
    let send = send.clone();
    browser::when_settled(
        browser::picked_files(event),
        Box::new(move |files| {
            send.emit(match files {
                Some(files) => Msg::Import(Import::Picked, files),
                None => Msg::Act(Action::problem(message!("page.workbench-failed"))),
            });
        }),
    );
}

fn is_in_field(event: &Event) -> bool {
    matches!(browser::field(event).tag_name().as_str(), "TEXTAREA" | "INPUT")
}

/// A paste outside the fields is imported. So is a whole file pasted among the rules.
fn pasted(send: &Send, event: &Event) {
    let Ok(clipboard) = Reflect::get(event, &"clipboardData".into()) else { return };
    let text =
        clipboard.unchecked_into::<DataTransfer>().get_data("text/plain").unwrap_or_default();
    let is_file_among_rules =
        browser::field(event).id().starts_with(RULE_FIELDS) && text.trim_start().starts_with('{');
    if !text.trim().is_empty() && (is_file_among_rules || !is_in_field(event)) {
        event.prevent_default();
        send.emit(Msg::Import(Import::Pasted(text), JsValue::UNDEFINED));
    }
}

/// Inside a field, undo stays the browser's own.
fn shortcut(send: &Send, event: &Event) {
    let key: &KeyboardEvent = event.unchecked_ref();
    if (key.ctrl_key() || key.meta_key()) && !is_in_field(event) {
        match (key.key().as_str(), key.shift_key()) {
            ("z", false) => send.emit(Msg::Act(Action::Undo)),
            ("z" | "Z", true) | ("y", _) => send.emit(Msg::Act(Action::Redo)),
            _ => {}
        }
    }
}
