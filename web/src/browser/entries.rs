//! Reads and writes one entry of the history: its address, and what the tab stores for it.

use super::address::{self, current_entry, is_embed, rewrite};
use crate::sharing::{Shared, Ticked};
use crate::state::{Arrival, EntryKey, Work};
use crate::words::Language;
use gloo::storage::{SessionStorage, Storage};
use gloo::utils::window;
use rulescope_analysis::link::Focus;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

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

impl Content {
    /// Says whether a reload would bring back all that was typed.
    pub fn write(&self) -> bool {
        let shared = Shared::new(&self.work, self.language.words, &Ticked::new());
        let fragment = shared.fragment(&self.focus);
        if let (Ok(fragment), true) = (&fragment, current_entry() == Some(self.entry)) {
            rewrite(self.entry, |url| url.set_hash(fragment));
        }
        self.store() || (fragment.is_ok() && shared.mask.hidden().next().is_none())
    }

    pub fn store(&self) -> bool {
        let work = self.work.without_files();
        let store = || SessionStorage::set(storage_key(self.entry), &work).is_ok();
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
}
