//! The sizes above which input is refused.

use crate::error::{Error, Result};
use crate::message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Servers,
    Tools,
    Rules,
    Hooks,
    Subagents,
    Calls,
    Aliases,
    NameLength,
    MatcherLength,
    FileBytes,
    LinkBytes,
    Nesting,
    /// JSON values in one scenario. It bounds memory before anything is built.
    Values,
}

impl Limit {
    pub const fn max(self) -> usize {
        match self {
            Self::Servers => 2_000,
            Self::Tools | Self::Rules | Self::Calls => 20_000,
            Self::Hooks => 500,
            Self::Subagents => 2_000,
            Self::Aliases => 100,
            Self::NameLength => 1_024,
            Self::MatcherLength => 4_096,
            Self::FileBytes => 64 << 20,
            Self::LinkBytes => 4 << 20,
            Self::Nesting => 128,
            Self::Values => 1_000_000,
        }
    }

    pub fn check(self, amount: usize) -> Result<()> {
        if amount > self.max() { Err(self.exceeded()) } else { Ok(()) }
    }

    /// Checks a length in characters.
    pub fn check_text(self, text: &str) -> Result<()> {
        if text.len() <= self.max() { Ok(()) } else { self.check(text.chars().count()) }
    }

    pub fn exceeded(self) -> Error {
        let max = self.max();
        Error::new(match self {
            Self::Servers => message!("limit.servers", max),
            Self::Tools => message!("limit.tools", max),
            Self::Rules => message!("limit.rules", max),
            Self::Hooks => message!("limit.hooks", max),
            Self::Subagents => message!("limit.subagents", max),
            Self::Calls => message!("limit.calls", max),
            Self::Aliases => message!("limit.aliases", max),
            Self::NameLength => message!("limit.name", max),
            Self::MatcherLength => message!("limit.matcher", max),
            Self::FileBytes => message!("limit.file", max = max >> 20),
            Self::LinkBytes => message!("limit.link", max = max >> 20),
            Self::Nesting => message!("limit.nesting", max),
            Self::Values => message!("limit.values", max),
        })
    }
}
