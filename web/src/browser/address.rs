//! The address bar, and the key of its entry in the history.

use crate::state::EntryKey;
use gloo::history::{BrowserHistory, History};
use gloo::utils::{document_element, window};
use rulescope_analysis::link::{self, Link};
use rulescope_analysis::presets;
use rulescope_core::words::Message;
use web_sys::Url;

pub(super) fn url() -> Option<Url> {
    Url::new(&window().location().href().ok()?).ok()
}

pub fn query(name: &str) -> Option<String> {
    url()?.search_params().get(name)
}

pub fn is_embed() -> bool {
    query("embed").as_deref() == Some("1")
}

/// The address of this site, without a file name, a query or a fragment.
pub fn site() -> String {
    url()
        .and_then(|url| Url::new_with_base(".", &url.href()).ok())
        .map_or_else(String::new, |it| it.href())
}

pub(super) fn current_entry() -> Option<EntryKey> {
    BrowserHistory::new().location().state()
}

/// Changes the address of the current entry.
pub(super) fn rewrite(entry: EntryKey, change: impl FnOnce(&Url)) {
    if let Some(url) = url() {
        change(&url);
        BrowserHistory::new().replace_with_state(url.href(), entry);
    }
}

/// Sets `lang` or `theme`, on the root element and in the address for the next reload.
pub fn set_preference(name: &str, value: &str) {
    document_element().set_attribute(&format!("data-{name}"), value).ok();
    keep_preferences(current_entry().unwrap_or_default());
}

/// An earlier entry's address may name another language or theme than the user has chosen since.
pub(super) fn keep_preferences(entry: EntryKey) {
    rewrite(entry, |url| {
        for name in ["lang", "theme"] {
            if let Some(value) = document_element().get_attribute(&format!("data-{name}")) {
                url.search_params().set(name, &value);
            }
        }
    });
}

pub fn link() -> Result<Link, Message> {
    let link = match BrowserHistory::new().location().hash() {
        "" | "#" => link::decode(&format!("preset={}", presets::FIRST)),
        fragment => link::decode(fragment),
    };
    link.map_err(|error| error.message())
}
