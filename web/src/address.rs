//! Keeps the address bar and the page in step, with one history entry for each run of edits.

use crate::browser;
use crate::state::{Document, State};
use rulescope_core::link::{self, Focus};
use rulescope_core::{Result, presets};
use std::rc::Rc;

const ENTRIES_KEPT: usize = 30;

/// The state's link, from the `#` on.
pub fn fragment(state: &State) -> Result<String> {
    Ok(content(state)? + &state.focus().encode())
}

pub fn content(state: &State) -> Result<String> {
    match state.untouched_example() {
        Some(preset) => Ok(["preset=", preset.id].concat()),
        None => {
            state.document.scenario.validate().and_then(|()| link::encode(&state.document.scenario))
        }
    }
}

#[derive(Default)]
pub struct Address {
    /// What the address bar stands for.
    written: (Document, Focus, usize),
    /// Whether the current entry holds edits, and may be written over.
    is_draft: bool,
    /// The scenario was past a limit, so it got no link.
    has_failed: bool,
    /// A link is masked and holds no files, so Back and Forward restore from here if they can.
    entries: Vec<(String, Document)>,
}

impl Address {
    /// Opens what the address bar holds. A damaged link leaves the page as it was.
    pub fn read(&mut self, state: &mut State) {
        let hash = gloo::utils::window().location().hash().unwrap_or_default();
        let fragment = hash.strip_prefix('#').unwrap_or(&hash);
        let first = ["preset=", presets::FIRST].concat();
        match link::decode(if fragment.is_empty() { &first } else { fragment }) {
            Ok(link) => {
                state.open(link);
                let content = fragment.split('&').next();
                if let Some((_, document)) =
                    self.entries.iter().rfind(|(it, _)| Some(&**it) == content)
                {
                    state.document = document.clone();
                }
            }
            Err(error) => {
                if let Ok(link) = link::decode(&first)
                    && state.loads == 0
                {
                    state.open(link);
                }
                state.ui.problem = Some(error.message());
            }
        }
        self.written = (state.document.clone(), state.focus(), state.loads);
        (self.is_draft, self.has_failed) = (false, false);
    }

    pub fn is_stale(&self, state: &State) -> bool {
        self.is_edited(state) || self.written.1 != state.focus()
    }

    /// Whether there are edits that the address bar does not hold yet, or cannot hold.
    pub fn is_behind(&self, state: &State) -> bool {
        self.has_failed || self.is_edited(state)
    }

    fn is_edited(&self, state: &State) -> bool {
        !Rc::ptr_eq(&self.written.0.scenario, &state.document.scenario)
    }

    pub fn write(&mut self, state: &State) {
        let (is_edited, is_loaded) = (self.is_edited(state), self.written.2 != state.loads);
        self.written = (state.document.clone(), state.focus(), state.loads);
        let content = content(state);
        self.has_failed = content.is_err();
        let Ok(content) = content else { return };
        let fragment = content.clone() + &self.written.1.encode();
        let is_same =
            gloo::utils::window().location().hash().is_ok_and(|it| it.get(1..) == Some(&fragment));
        let is_new_entry = is_edited && !is_same && (is_loaded || !self.is_draft);
        browser::write_fragment(&fragment, is_new_entry);
        if !is_edited {
            return;
        }
        if self.is_draft && !is_new_entry {
            self.entries.pop();
        } else if self.entries.len() == ENTRIES_KEPT {
            self.entries.remove(0);
        }
        self.is_draft = !is_loaded;
        if state.untouched_example().is_none() || self.is_draft {
            self.entries.push((content, state.document.clone()));
        }
    }
}
