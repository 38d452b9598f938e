//! Notes what a command, a workflow or an app says that only a comparison can use.

use super::Reading;
use crate::span::Span;
use crate::unjudged::{Effect, Unjudged, shown};
use rulescope_core::scenario::Mode;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Stands for the code around a value, so that no note has to hold it all.
pub fn digest(words: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    words
        .into_iter()
        .filter(|it| !it.as_ref().is_empty())
        .for_each(|it| it.as_ref().hash(&mut hasher));
    hasher.finish()
}

pub fn note(path: &str, name: &str, value: impl serde::Serialize, span: Span) -> Unjudged {
    let key = shown(path, name);
    Unjudged {
        key,
        value: serde_json::json!((name, value)).to_string(),
        span,
        ..Unjudged::default()
    }
}

impl Reading {
    pub(super) fn note(&mut self, key: &str, value: impl serde::Serialize, span: Span) {
        self.about.unjudged.push(note("", key, value, span));
    }

    /// Notes something whose removal may give access.
    pub(super) fn note_limit(&mut self, key: &str, span: Span) {
        self.about.unjudged.push(Unjudged { effect: Effect::Limits, ..note("", key, (), span) });
    }

    /// The mode is judged, but with none set Claude Code may start in `auto`.
    pub(super) fn note_mode(&mut self, key: &str, span: Span) {
        if !matches!(self.content.mode(), Some(Mode::Auto | Mode::BypassPermissions)) {
            self.note_limit(key, span);
        }
    }
}
