//! The result of a comparison, and its words.

use super::{CallChange, GainKind, Loosened, ToolChange};
use rulescope_core::message;
use rulescope_core::scenario::{Mode, SubagentKind};
use rulescope_core::words::{Arg, Message};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The listed, inferred and assumed tools that gain or lose access, gains first.
    pub tools: Vec<ToolChange>,
    /// Examples of other names and calls that gain or lose access, gains first.
    pub witnesses: Vec<ToolChange>,
    /// Calls of built-in tools that gain or lose access: gains first, and the worst of them first.
    pub calls: Vec<CallChange>,
    /// The built-in tools that are offered only after the change.
    pub builtins_gained: Vec<String>,
    pub builtins_lost: Vec<String>,
    pub subagents: Vec<SubagentGain>,
    /// What gains in the folder's other set-ups.
    pub set_ups: Vec<SetUpGain>,
    /// Rules that are not known to be harmless, and for which no witness was found.
    pub loosened: Vec<Loosened>,
    /// Why more may gain than is shown.
    pub doubts: Vec<Doubt>,
    /// Those of all the gains and loosened rules, ascending.
    pub kinds: Vec<GainKind>,
}

/// A subagent or a skill that gains by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubagentGain {
    pub name: String,
    pub kind: SubagentKind,
    pub tools: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Doubt {
    /// A limit on work was reached.
    Limit,
    /// This name may gain, depending on which hooks fire and what they answer.
    Hook(String),
    /// This project server no longer waits for approval.
    Approved(String),
    Renamed(String, String),
    /// Calls of this name go to another tool.
    Alias(String),
    /// The new mode may let built-in tools do more.
    Mode(Mode, Mode),
    /// This key of the scenario has changed, and may let built-in tools do more.
    Changed(String),
    /// A setting that is not judged has changed.
    Setting(Setting),
    /// This file has changed, and cannot be read.
    Unread(String),
    /// The first file may have been meant to replace the second, but both count.
    Beside(String, String),
    /// These masked texts could hide a gain.
    Masked(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    pub key: String,
    pub file: String,
    pub line: usize,
    /// If so, the line is that of the earlier file.
    pub is_removed: bool,
}

/// A workflow, an app, a plugin or a nested project in which more is allowed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetUpGain {
    pub name: String,
    pub tools: Vec<String>,
}

/// Whether anything gains access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Opens {
    Nothing,
    Undecided,
    Something,
}

impl Comparison {
    pub fn gains(&self) -> impl Iterator<Item = &ToolChange> {
        self.tools.iter().chain(&self.witnesses).filter(|change| change.is_gain())
    }

    pub fn losses(&self) -> impl Iterator<Item = &ToolChange> {
        self.tools.iter().chain(&self.witnesses).filter(|change| !change.is_gain())
    }

    pub fn call_gains(&self) -> impl Iterator<Item = &CallChange> {
        self.calls.iter().filter(|change| change.is_gain())
    }

    pub fn call_losses(&self) -> impl Iterator<Item = &CallChange> {
        self.calls.iter().filter(|change| !change.is_gain())
    }

    /// Each rule on a built-in tool that gives access, or may.
    pub fn changed_rules(&mut self) -> impl Iterator<Item = &mut Loosened> {
        self.calls.iter_mut().filter_map(|it| it.cause.as_mut()).chain(&mut self.loosened)
    }

    /// One sentence for each subagent and each set-up that gains.
    pub fn gains_elsewhere(&self) -> impl Iterator<Item = Message> {
        let set_ups = self.set_ups.iter().map(|SetUpGain { name, tools }| {
            message!("compare.set-up", name = Arg::plain(name), tools = Arg::names(tools))
        });
        self.subagents.iter().map(SubagentGain::message).chain(set_ups)
    }

    /// Adds what the comparison of another set-up shows, and this one does not.
    pub fn add_set_up(&mut self, name: &str, other: Self) {
        let known: BTreeSet<&String> = self.gained_names().collect();
        let inner = other.set_ups.iter().filter(|it| !self.set_ups.contains(it));
        let names = other.gained_names().chain(inner.flat_map(|it| &it.tools));
        let tools: BTreeSet<&String> = names.filter(|it| !known.contains(it)).collect();
        if !tools.is_empty() {
            let tools = tools.into_iter().cloned().collect();
            self.set_ups.push(SetUpGain { name: name.to_owned(), tools });
        }
        self.add_calls_and_doubts(name, other);
    }

    /// Of another set-up, a subagent or a skill.
    pub(super) fn add_calls_and_doubts(&mut self, name: &str, other: Self) {
        let Self { mut calls, mut loosened, doubts, kinds, .. } = other;
        // A rule is shown once, with the first witness that was found for it.
        let seen = |it: &CallChange| match &it.cause {
            Some(cause) => (Some(cause.clone()), None),
            None => (None, Some((it.name(), it.before, it.after))),
        };
        let known: FxHashSet<_> = self.calls.iter().map(seen).collect();
        calls.retain(|it| it.is_gain() && !known.contains(&seen(it)));
        for change in calls.iter_mut() {
            let inner = change.within.take();
            change.within = Some(inner.map_or(name.to_owned(), |it| format!("{name}, {it}")));
        }
        self.calls.append(&mut calls);
        self.loosened.append(&mut loosened);
        let causes = self.calls.iter().filter_map(|it| it.cause.clone());
        let mut shown: FxHashSet<Loosened> = causes.collect();
        self.loosened.retain(|it| shown.insert(it.clone()));
        doubts.into_iter().for_each(|doubt| self.add_doubt(doubt));
        self.add_kinds(kinds);
    }

    pub fn add_doubt(&mut self, doubt: Doubt) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    pub(super) fn add_kinds(&mut self, kinds: Vec<GainKind>) {
        for kind in kinds {
            if let Err(at) = self.kinds.binary_search(&kind) {
                self.kinds.insert(at, kind);
            }
        }
    }

    /// Puts the worst gains first, and the losses last.
    pub fn rank_calls(&mut self) {
        let mut left = std::mem::take(&mut self.calls);
        for kind in self.kinds.iter().rev() {
            self.calls.extend(left.extract_if(.., |it| it.kind == Some(*kind)));
        }
        self.calls.append(&mut left);
    }

    fn gained_names(&self) -> impl Iterator<Item = &String> {
        let of_subagents = self.subagents.iter().flat_map(|it| &it.tools);
        self.gains().map(|it| &it.name).chain(&self.builtins_gained).chain(of_subagents)
    }

    pub fn opens(&self) -> Opens {
        if self.gains().next().is_some()
            || self.call_gains().next().is_some()
            || !self.builtins_gained.is_empty()
            || !self.subagents.is_empty()
            || !self.set_ups.is_empty()
        {
            Opens::Something
        } else if self.doubts.is_empty() && self.loosened.is_empty() {
            Opens::Nothing
        } else {
            Opens::Undecided
        }
    }
}

impl Opens {
    pub fn message(self) -> Message {
        match self {
            Self::Nothing => message!("compare.nothing"),
            Self::Undecided => message!("compare.undecided"),
            Self::Something => message!("compare.something"),
        }
    }
}

impl SubagentGain {
    pub fn message(&self) -> Message {
        let (name, tools) = (&self.name, Arg::names(&self.tools));
        match self.kind {
            SubagentKind::Subagent => message!("compare.subagent", name, tools),
            SubagentKind::Skill => message!("compare.skill", name, tools),
        }
    }
}

impl Doubt {
    pub fn message(&self) -> Message {
        match self {
            Self::Limit => message!("compare.doubt.limit"),
            Self::Hook(name) => message!("compare.doubt.hook", name),
            Self::Approved(server) => message!("compare.doubt.approved", server),
            Self::Renamed(before, after) => message!("compare.doubt.renamed", before, after),
            Self::Setting(Setting { key, file, line, is_removed }) => {
                let (key, file, line) = (Arg::plain(key), Arg::plain(file), *line);
                match is_removed {
                    true => message!("compare.doubt.removed", key, file, line),
                    false => message!("compare.doubt.changed", key, file, line),
                }
            }
            Self::Unread(file) => message!("compare.doubt.unread", file = Arg::plain(file)),
            Self::Beside(new, old) => message!("compare.doubt.beside", new, old),
            Self::Masked(texts) => message!("compare.doubt.masked", texts = Arg::names(texts)),
            Self::Changed(key) => message!("compare.doubt.built-ins", key = Arg::plain(key)),
            Self::Alias(name) => message!("compare.doubt.alias", name),
            Self::Mode(before, after) => {
                message!("compare.doubt.mode", before = before.as_str(), after = after.as_str())
            }
        }
    }
}
