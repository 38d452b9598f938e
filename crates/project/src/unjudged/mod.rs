//! What reaches Claude Code, but has no place in a scenario.
//!
//! Every key is noted, unless [`keys`] lists it as judged or as harmless.

pub mod keys;
mod notes;

pub use notes::{Notes, shown};

use crate::span::Span;
use crate::syntax::literal;
use serde::{Deserialize, Serialize};

/// A setting, a flag or an option that is neither judged nor known to be harmless.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unjudged {
    /// Such as `--add-dir`, `sandbox.enabled` or `canUseTool`. It may be shown.
    pub key: String,
    /// Without its layout and its quoting. It may hold secrets, so it is compared and never shown.
    pub value: String,
    pub span: Span,
    pub effect: Effect,
    /// The server, subagent or skill that it goes away with.
    pub owner: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    /// Its coming and its going may both give access.
    #[default]
    Unknown,
    /// Only its coming can.
    Grants,
    /// Only its going can.
    Limits,
}

/// Whether the text of a settings file has a key that may give access, and that is not judged.
pub fn may_give_access(settings: &str) -> bool {
    let mut notes = Notes::new(settings);
    notes.settings(&literal::value_at(settings, 0));
    notes.found.iter().any(|it| it.effect != Effect::Limits)
}
