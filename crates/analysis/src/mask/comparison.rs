//! Masks a comparison.

use super::forms::Kind;
use super::{Mask, places};
use crate::compare::{
    CallChange, Comparison, Doubt, Loosened, SetUpGain, SubagentGain, ToolChange,
};
use rulescope_core::scenario::{Call, Input};

impl Mask {
    /// Use a mask [`Mask::over`] both sides.
    pub fn comparison(&self, comparison: &Comparison) -> Comparison {
        let Comparison {
            tools,
            witnesses,
            calls,
            builtins_gained,
            builtins_lost,
            subagents,
            set_ups,
            loosened,
            doubts,
            kinds,
        } = comparison;
        let subagent = |SubagentGain { name, kind, tools }: &SubagentGain| SubagentGain {
            kind: *kind,
            name: self.owned(name),
            tools: self.all(tools),
        };
        let set_up =
            |it: &SetUpGain| SetUpGain { name: it.name.clone(), tools: self.all(&it.tools) };
        Comparison {
            tools: tools.iter().map(|change| self.change(change)).collect(),
            witnesses: witnesses.iter().map(|change| self.change(change)).collect(),
            builtins_gained: builtins_gained.clone(),
            builtins_lost: builtins_lost.clone(),
            subagents: subagents.iter().map(subagent).collect(),
            set_ups: set_ups.iter().map(set_up).collect(),
            loosened: loosened.iter().map(|it| self.loosened(it)).collect(),
            calls: calls.iter().map(|change| self.call_change(change)).collect(),
            kinds: kinds.clone(),
            doubts: doubts.iter().map(|doubt| self.doubt(doubt)).collect(),
        }
    }

    pub fn change(&self, change: &ToolChange) -> ToolChange {
        let (rule_before, rule_after) =
            (self.optional(&change.rule_before), self.optional(&change.rule_after));
        let are_whole = (&rule_before, &rule_after) == (&change.rule_before, &change.rule_after);
        ToolChange {
            server: self.owned(&change.server),
            tool: self.owned(&change.tool),
            name: self.owned(&change.name),
            old_name: self.optional(&change.old_name),
            rule_before,
            rule_after,
            input: change.input.clone().map(|input| self.witness_input(input, are_whole)),
            ..*change
        }
    }

    fn call_change(&self, change: &CallChange) -> CallChange {
        let CallChange { call, rule_before, rule_after, cause, directory, .. } = change;
        let rules = rule_before.iter().chain(rule_after).chain(cause.iter().map(|it| &it.rule));
        let are_whole = rules.chain(directory).all(|text| self.text(text) == *text);
        let input = self.witness_input(call.input.clone(), are_whole);
        CallChange {
            call: Call { input, ..call.clone() },
            rule_before: self.optional(rule_before),
            rule_after: self.optional(rule_after),
            cause: cause.as_ref().map(|it| self.loosened(it)),
            directory: self.optional(directory),
            ..change.clone()
        }
    }

    fn optional(&self, text: &Option<String>) -> Option<String> {
        text.as_ref().map(|text| self.owned(text))
    }

    fn loosened(&self, loosened: &Loosened) -> Loosened {
        Loosened { rule: self.owned(&loosened.rule), ..loosened.clone() }
    }

    /// It spells out what a rule holds, so it may show no more than the rule does.
    fn witness_input(&self, mut input: Input, are_rules_whole: bool) -> Input {
        places::rewrite_input(&mut input, &mut |_, text| match are_rules_whole {
            true => Some(self.owned(text)).filter(|form| form != text),
            false => self.form(Kind::Words, text),
        });
        input
    }

    fn doubt(&self, doubt: &Doubt) -> Doubt {
        match doubt {
            Doubt::Masked(texts) => Doubt::Masked(self.all(texts)),
            Doubt::Hook(name) => Doubt::Hook(self.owned(name)),
            Doubt::Alias(name) => Doubt::Alias(self.owned(name)),
            // These hold only the names of servers, files and settings.
            Doubt::Limit
            | Doubt::Approved(_)
            | Doubt::Renamed(..)
            | Doubt::Mode(..)
            | Doubt::Changed(_)
            | Doubt::Setting(_)
            | Doubt::Unread(_)
            | Doubt::Beside(..) => doubt.clone(),
        }
    }
}
