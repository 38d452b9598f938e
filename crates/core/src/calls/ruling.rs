//! What the rules and a tool's own checks say of a call, before hooks and the mode have their say.

use super::bash::Check;
use crate::scenario::{List, RuleId};
use crate::unknown::Unknown;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// A rule of this list decides.
    Rule(List),
    /// Nothing approves the call.
    NoRule,
    /// A command that runs with no rule.
    ReadOnly,
    /// A read inside the working directories.
    WorkingDirectory,
    /// An edit inside the working directories, in `acceptEdits` mode.
    AcceptEdits,
    /// The tool, or this host, needs no approval.
    PreApproved,
    /// A path outside the working directories.
    OutsideDirectories,
    /// A write to a file that no rule can approve.
    ProtectedPath,
    /// One of Claude Code's own checks on a command asks.
    Check(Check),
}

impl From<Option<List>> for Ground {
    fn from(first_rule: Option<List>) -> Self {
        first_rule.map_or(Self::NoRule, Self::Rule)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// Where Claude Code's behaviour is not known, the one that lets the most through.
    pub ground: Ground,
    /// The first matching rule, even where something else decides.
    pub rule: Option<RuleId>,
    /// What the ground could be instead, and on what that depends. The verdict is unsure only if
    /// the decision table gives another one there.
    pub doubts: Vec<(Unknown, Ground)>,
    /// The absolute path that the ground is about, where a command names it.
    pub path: Option<String>,
}

impl Ruling {
    pub fn on(ground: Ground, rule: Option<RuleId>) -> Self {
        Self { ground, rule, doubts: Vec::new(), path: None }
    }

    /// Takes in a rule that may or may not match.
    pub(super) fn allow_for(&mut self, unknown: Unknown, id: RuleId, list: List) {
        let mut other = Ground::Rule(list);
        let would_ask = matches!(self.ground, Ground::NoRule | Ground::OutsideDirectories);
        if list == List::Allow && unknown == Unknown::Unmodelled && would_ask {
            std::mem::swap(&mut self.ground, &mut other);
            self.rule = Some(id);
        }
        self.doubts.push((unknown, other));
    }

    #[must_use]
    pub fn or_else(mut self, unknown: Unknown, ground: Ground) -> Self {
        self.doubts.push((unknown, ground));
        self
    }
}

/// One of the simple commands that a command line falls into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// In bytes of the command line. A substitution's lies within its parent's.
    pub span: Range<usize>,
    pub text: String,
    pub ruling: Ruling,
}
