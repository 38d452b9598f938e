//! Keeps the browser's history in step with the state.

use super::address::{current_entry, keep_preferences, rewrite, url};
use super::entries::{Content, arrival, is_stored};
use crate::context::Dispatch;
use crate::rescue;
use crate::state::{Action, State};
use crate::words::Language;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::history::{BrowserHistory, History};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use rulescope_core::message;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// Browsers refuse addresses that come too fast, so each waits this many milliseconds for the next.
const PAUSE: u32 = 50;
const TYPING_PAUSE: u32 = 500;

/// The last content, and how far it has got.
#[derive(Default)]
struct Writer {
    content: Option<Content>,
    is_pending: bool,
    is_lossy: bool,
    /// The next content comes from the address, which is left as it was given.
    has_arrived: bool,
}

impl Writer {
    fn flush(&mut self) {
        if let (true, Some(content)) = (std::mem::take(&mut self.is_pending), &self.content) {
            self.is_lossy = !content.write();
        }
    }

    fn take(&mut self, content: Content) {
        let entry = content.entry;
        if self.content.as_ref().is_some_and(|last| last.entry != entry) {
            self.flush();
        }
        let has_arrived = std::mem::take(&mut self.has_arrived) || self.content.is_none();
        match url() {
            _ if has_arrived => rewrite(entry, |_| ()),
            Some(url) if current_entry() != Some(entry) => {
                BrowserHistory::new().push_with_state(url.href(), entry);
            }
            _ => {}
        }
        // An entry that was left straight after a key has the key stored, but not in its address.
        (self.content, self.is_pending) = (Some(content), !has_arrived || is_stored(entry));
    }

    fn would_lose_work(&mut self) -> bool {
        // A reload that is under way keeps the old address, and loses the entry's key if it changes.
        if let Some(content) = self.content.as_ref().filter(|_| self.is_pending) {
            self.is_lossy = !content.store();
        }
        let project = self.content.as_ref().map(|content| &content.work.project);
        // After a slow render Yew yields, so the last key may not have got here yet.
        let is_behind = project.is_some_and(|it| rescue::is_ahead_of(it.scenario()));
        self.is_lossy || is_behind || project.is_some_and(|it| it.unexported().next().is_some())
    }
}

#[hook]
pub fn use_history(state: &State, language: Language, dispatch: &Dispatch) {
    let writer = use_mut_ref(Writer::default);
    let is_embed = state.ui.is_embed();

    let (shared, dispatch) = (writer.clone(), dispatch.clone());
    use_effect_with((), move |()| {
        let writer = shared.clone();
        let navigation = EventListener::new(&window(), "popstate", move |_| {
            let (writer, dispatch) = (writer.clone(), dispatch.clone());
            spawn_local(async move {
                let Ok(arrival) = arrival().await else {
                    return dispatch.send(Action::Fail(message!("page.worker-failed")));
                };
                if !is_embed {
                    let mut writer = writer.borrow_mut();
                    writer.flush();
                    writer.has_arrived =
                        writer.content.as_ref().is_some_and(|it| it.entry != arrival.entry);
                    keep_preferences(arrival.entry);
                }
                dispatch.send(Action::Arrive(Box::new(arrival)));
            });
        });
        let leaving = ["beforeunload", "pagehide"].map(|name| {
            let (writer, options) =
                (shared.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), name, options, move |event| {
                if writer.borrow_mut().would_lose_work() {
                    event.prevent_default();
                }
            })
        });
        move || drop((navigation, leaving))
    });

    let content = (!is_embed).then(|| Content {
        entry: state.entry(),
        work: state.work().clone(),
        focus: state.ui.focus(),
        language,
    });
    let pause = if state.is_typing { TYPING_PAUSE } else { PAUSE };
    use_effect_with(content, move |content| {
        let timer = content.clone().map(|content| {
            writer.borrow_mut().take(content);
            Timeout::new(pause, move || writer.borrow_mut().flush())
        });
        move || drop(timer)
    });
}
