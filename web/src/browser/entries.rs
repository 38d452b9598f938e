//! Reads and writes one entry of the history: its address, and what the tab stores for it.

use super::address::{self, current_entry, is_embed, rewrite};
use crate::sharing::{Shared, Ticked};
use crate::state::{Arrival, EntryKey, Work};
use crate::words::Language;
use gloo::storage::{SessionStorage, Storage};
use gloo::utils::window;
use rulescope_analysis::link::Focus;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::Callback;

/// The user's settings can block the storage, and gloo would then throw.
fn has_storage() -> bool {
    matches!(window().session_storage(), Ok(Some(_)))
}

fn storage_key(entry: EntryKey) -> String {
    format!("rulescope-{entry}")
}

pub fn is_stored(entry: EntryKey) -> bool {
    has_storage() && matches!(SessionStorage::raw().get(&storage_key(entry)), Ok(Some(_)))
}

#[wasm_split(deferred, fallible)]
fn restore(entry: EntryKey) -> Result<Option<Work>, SplitLoaderError> {
    Ok(SessionStorage::get(storage_key(entry)).ok())
}

/// Reads the current entry, and gives it a key if it is new. An embed has no entries of its own.
pub async fn arrival() -> Result<Arrival, SplitLoaderError> {
    let (link, known) = (address::link(), current_entry().filter(|_| !is_embed()));
    let entry = known.unwrap_or_else(|| (js_sys::Math::random() * 1e9) as EntryKey);
    let stored = if is_stored(entry) { restore(entry).await? } else { None };
    Ok(Arrival { entry, link, stored })
}

/// What one entry should hold.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub entry: EntryKey,
    pub work: Work,
    pub focus: Focus,
    pub language: Language,
}

/// Only deferred code makes one, which keeps masking and encoding out of the first download.
#[derive(Clone, PartialEq)]
pub struct Saver {
    /// Says whether a reload would bring back all that was typed.
    pub(super) write: Callback<Content, bool>,
    /// The same, but it leaves the address alone.
    pub(super) store: Callback<Content, bool>,
    /// What would follow the `#`.
    pub fragment: Callback<(Work, Focus, Language), Option<String>>,
}

impl Saver {
    pub fn new() -> Self {
        Self {
            write: Callback::from(|content| write(&content)),
            store: Callback::from(|content| store(&content)),
            fragment: Callback::from(|(work, focus, language): (Work, Focus, Language)| {
                Shared::new(&work, language.words, &Ticked::new()).fragment(&focus).ok()
            }),
        }
    }
}

fn write(content: &Content) -> bool {
    let shared = Shared::new(&content.work, content.language.words, &Ticked::new());
    let fragment = shared.fragment(&content.focus);
    if let (Ok(fragment), true) = (&fragment, current_entry() == Some(content.entry)) {
        rewrite(content.entry, |url| url.set_hash(fragment));
    }
    store(content) || (fragment.is_ok() && shared.mask.hidden().next().is_none())
}

fn store(content: &Content) -> bool {
    let work = content.work.without_files();
    let store = || SessionStorage::set(storage_key(content.entry), &work).is_ok();
    has_storage()
        && (store() || {
            // It is full, and the other entries still have their addresses.
            let storage = SessionStorage::raw();
            let keys = (0..SessionStorage::length()).filter_map(|at| storage.key(at).ok()?);
            let own: Vec<_> = keys.filter(|key| key.starts_with("rulescope-")).collect();
            own.iter().for_each(SessionStorage::delete);
            store()
        })
}
