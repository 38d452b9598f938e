//! What Claude Code makes of one simple command, from its words alone.

mod hazard;
mod reach;

pub use hazard::Hazard;
pub use reach::runs_any_code;

use crate::shell::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    Write,
    Remove,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Whether it runs with no rule. `None`: not known.
    pub read_only: Option<bool>,
    /// Whether `acceptEdits` mode approves it.
    pub is_edit: bool,
    /// The paths that Claude Code checks.
    pub files: Vec<(Action, Word)>,
    pub hazard: Option<Hazard>,
}

impl Usage {
    /// `words` start with the program, after any variables and wrappers.
    pub fn of(words: &[Word]) -> Self {
        let name = words.first().map_or("", |it| it.text.as_str());
        Self { read_only: matches!(name, "echo" | "pwd").then_some(true), ..Self::default() }
    }
}
