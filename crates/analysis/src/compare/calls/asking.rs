//! The three ways in which an ask rule gives access.

use super::cover::{CallRule, Cover};
use super::rules::{STEPS_TO_JUDGE, Search};
use super::{CallChange, Loosened};
use crate::compare::hooks::approves_prompts_in_auto;
use crate::compare::{Comparison, GainKind};
use rulescope_core::scenario::{Call, List, Verdict};
use rulescope_core::specifiers::CommandPattern;
use rustc_hash::FxHashSet;

impl<'a> Search<'_, 'a> {
    pub fn add_gains_by_asking(&self, comparison: &mut Comparison) {
        let new = self.new.rules;
        if approves_prompts_in_auto(self.trial.after) {
            let added = new.of(List::Ask).filter(|it| !self.old.has(it));
            comparison
                .loosened
                .extend(added.map(|it| Loosened::new(it.rule, false, GainKind::Broad)));
        }
        let denying: Vec<_> = new.of(List::Deny).filter_map(CallRule::command).collect();
        if denying.is_empty() {
            return;
        }
        let shown: FxHashSet<String> = comparison.calls.iter().map(CallChange::name).collect();
        let gains = new.of(List::Ask).filter_map(|ask| self.gain_by_naming(ask, &denying));
        comparison.calls.extend(gains.filter(|it| !shown.contains(&it.name())));
        if comparison.calls.iter().all(|it| it.kind != Some(GainKind::Lifted)) {
            let added = new.of(List::Ask).filter(|ask| {
                ask.command()
                    .is_some_and(|ask| denying.iter().any(|deny| may_be_piped_in(ask, deny)))
                    && !matches!(self.old.cover(ask, new, &[List::Ask]), Cover::Whole)
            });
            comparison
                .loosened
                .extend(added.map(|it| Loosened::new(it.rule, false, GainKind::Lifted)));
        }
    }

    /// An ask rule that names the very command comes before a deny rule that only matches it.
    fn gain_by_naming(
        &self,
        ask: &CallRule<'a>,
        denying: &[&CommandPattern],
    ) -> Option<CallChange> {
        let text = ask.command()?.text();
        let named = text.strip_suffix(":*").or(ask.is_exact_command().then_some(text))?;
        let is_new = !self.old.has(ask);
        // It is seen through a wrapper too, which a rule such as `sudo *` denies.
        let wrappers = denying.iter().filter(|_| is_new).filter_map(|it| it.globs().last());
        let wrappers = wrappers.take_while(|_| self.old.budget.spend(STEPS_TO_JUDGE));
        // Some wrappers take an operand, as `timeout 5`, and a rule may go on after one, as `CI=1 t *`.
        let wrapped = |glob: &String| {
            let within = |operand| glob.replacen('*', &[operand, named].concat(), 1);
            [
                within(""),
                within("5 "),
                [glob.split(' ').next().unwrap_or_default(), named].join(" "),
            ]
        };
        let commands = [named.to_owned()].into_iter().chain(wrappers.flat_map(wrapped));
        let own = if is_new { self.examples(ask) } else { Vec::new() };
        let calls = commands.map(|it| Call::of("Bash", &it)).chain(own);
        let gain = calls
            .filter_map(|call| self.trial.witness([call]))
            .find(|it| it.before == Verdict::Deny)?;
        let cause = is_new.then(|| Loosened::new(ask.rule, false, GainKind::Lifted));
        Some(CallChange { cause, kind: Some(GainKind::Lifted), ..gain })
    }
}

/// A pipeline is no longer denied once one of its parts asks, and a star can hide any part.
fn may_be_piped_in(ask: &CommandPattern, deny: &CommandPattern) -> bool {
    let deny = deny.text();
    deny.contains('|') && (deny.contains('*') || ask.program().is_none_or(|it| deny.contains(it)))
}
