//! What a replay finds. It is small, however long the history is.

use super::history::PastCall;
use crate::fixes::Fix;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{RulePlace, Verdict};
use rulescope_core::verdicts::{Decider, Unknown};
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub files: usize,
    /// The versions of Claude Code that made the calls.
    pub versions: Vec<String>,
    /// How many calls were made, and how many of them differ.
    pub total: usize,
    pub distinct: usize,
    pub counts: Counts,
    /// How many of `counts` depend on something that is not known.
    pub unsure: Counts,
    /// Prompts, then refusals, then what runs. In each, the commonest cause is first.
    pub groups: Vec<Group>,
    /// The calls of the rarer groups, which are left out.
    pub ungrouped: Counts,
    pub proposals: Vec<Proposal>,
    /// The allow rules in force that no call used.
    pub unused: Vec<WrittenRule>,
    pub heaps: Vec<Heap>,
    /// What could not be read or judged.
    pub notes: Vec<Message>,
}

/// A call of a tool that is gone or hidden counts as refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub allow: usize,
    pub ask: usize,
    pub deny: usize,
    pub classifier: usize,
}

impl Counts {
    pub fn add(&mut self, verdict: Verdict, count: usize) {
        *match verdict {
            Verdict::Allow => &mut self.allow,
            Verdict::Ask => &mut self.ask,
            Verdict::Deny | Verdict::Absent => &mut self.deny,
            Verdict::Classifier => &mut self.classifier,
        } += count;
    }

    pub fn of(self, verdict: Verdict) -> usize {
        match verdict {
            Verdict::Allow => self.allow,
            Verdict::Ask => self.ask,
            Verdict::Deny | Verdict::Absent => self.deny,
            Verdict::Classifier => self.classifier,
        }
    }

    pub fn total(self) -> usize {
        self.allow + self.ask + self.deny + self.classifier
    }
}

/// The calls that get one verdict for one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub verdict: Verdict,
    /// What the calls have in common, such as `Bash(npm test)`, `Edit` or the rule that decides.
    pub subject: String,
    pub cause: Message,
    #[serde(skip)]
    pub decider: Option<Decider>,
    /// The rule that decides.
    pub rule: Option<WrittenRule>,
    pub count: usize,
    /// How many of `count` depend on something in `depends_on`.
    pub unsure: usize,
    pub depends_on: Vec<Unknown>,
    /// The commonest few.
    pub calls: Vec<PastCall>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrittenRule {
    pub place: RulePlace,
    pub text: String,
}

impl From<&Rule<'_>> for WrittenRule {
    fn from(rule: &Rule<'_>) -> Self {
        Self { place: rule.place, text: rule.text.to_owned() }
    }
}

/// An allow rule that would remove prompts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub rule: String,
    /// How many past prompts it removes by itself.
    pub count: usize,
    /// For how many of those the new verdict is not sure.
    pub unsure: usize,
    /// What else it would let through.
    pub also: Message,
    /// Always unsafe.
    pub fix: Fix,
}

/// One-off allow rules, and the one that would replace them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heap {
    pub rule: String,
    pub replaces: Vec<WrittenRule>,
    /// What else it would let through.
    pub also: Message,
    /// Always unsafe.
    pub fix: Fix,
}

/// The past calls that two scenarios treat differently.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PastChanges {
    /// How many calls were made, and how many of them gain or lose access.
    pub total: usize,
    pub gained: usize,
    pub lost: usize,
    /// Gains, then losses. In each, the commonest few.
    pub changes: Vec<PastChange>,
    /// How many more distinct calls change.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastChange {
    pub past: PastCall,
    pub before: Verdict,
    pub after: Verdict,
    pub rule_before: Option<String>,
    pub rule_after: Option<String>,
    /// What either verdict depends on.
    pub depends_on: Vec<Unknown>,
}
