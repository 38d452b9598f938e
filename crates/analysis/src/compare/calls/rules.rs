//! The rules on built-in tools that came or went, each with its witness.

use super::cover::{CallRule, CallRules, Cover, Index, in_force};
use super::trial::{Trial, approves};
use super::{CallChange, Loosened, examples};
use crate::compare::patterns::Budget;
use crate::compare::{Comparison, Doubt, GainKind};
use rulescope_core::calls::Ground;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Call, List, Mode, RulePlace};
use rulescope_core::specifiers::{Access, CommandPattern, Specifier};
use rulescope_core::verdicts::Judge;
use rustc_hash::FxHashSet;

/// For proofs, and as many again for witnesses that need two rules.
const STEPS: usize = 10_000_000;
pub const STEPS_TO_JUDGE: usize = 500;

pub struct Search<'r, 'a> {
    pub trial: Trial<'a>,
    pub old: Index<'r, 'a>,
    pub new: Index<'r, 'a>,
    guesses: Budget,
}

pub fn add<'a>(trial: Trial<'a>, comparison: &mut Comparison) {
    let Trial { before, after } = trial;
    let essence = |it: &'a Rule<'a>| (RulePlace { index: 0, ..it.place }, it.text);
    let setting = |it: &'a Judge<'a>| {
        (it.version, it.mode, &it.scenario.folders, &it.scenario.additional_directories)
    };
    if in_force(before).map(essence).eq(in_force(after).map(essence))
        && setting(before) == setting(after)
    {
        return;
    }
    let (old, new, budget) = (CallRules::new(before), CallRules::new(after), Budget::new(STEPS));
    let (old_index, new_index) = (Index::new(&old, &budget), Index::new(&new, &budget));
    let search = Search { trial, old: old_index, new: new_index, guesses: Budget::new(STEPS) };

    let guards = old.all.iter().filter(|it| it.list() != List::Allow);
    let grants = new.of(List::Allow);
    let mut reported = FxHashSet::default();
    for rule in guards.chain(grants).filter(|it| !it.is_negated()) {
        let is_back = rule.specifier.is_none()
            && rule.list() == List::Deny
            && comparison.builtins_gained.iter().any(|it| it == rule.tool);
        let suspects = match search.cover(rule) {
            _ if is_back => continue,
            Cover::Whole => {
                comparison.calls.extend(search.gain_between(rule));
                continue;
            }
            Cover::Except(negations) => negations,
            Cover::Missing => vec![rule],
        };
        for suspect in suspects {
            if reported.insert((suspect.list(), suspect.tool, suspect.content())) {
                search.report(suspect, comparison);
            }
        }
    }
    search.add_gains_by_asking(comparison);
    comparison.loosened.dedup();
    comparison.doubts.extend(budget.is_spent().then_some(Doubt::Limit));
}

impl<'r, 'a> Search<'r, 'a> {
    /// Whether an allow rule after the change, or another rule before it, is known to open nothing.
    fn cover(&self, rule: &CallRule<'a>) -> Cover<'r, 'a> {
        let lists: &[List] = match rule.list() {
            List::Deny => &[List::Deny],
            List::Ask => &[List::Ask, List::Deny],
            List::Allow => {
                let cover = self.old.cover(rule, self.new.rules, &[List::Allow]);
                return match (self.is_harmless(rule, matches!(cover, Cover::Whole)), cover) {
                    (true, _) => Cover::Whole,
                    (false, Cover::Whole) => Cover::Missing,
                    (false, other) => other,
                };
            }
        };
        // An exact rule is held against a whole line, and a pattern only against its commands.
        let slips =
            || rule.is_exact_command() && !self.new.has(rule) && self.plainest_gain(rule).is_some();
        match self.new.cover(rule, self.old.rules, lists) {
            Cover::Whole if slips() => Cover::Missing,
            cover => cover,
        }
    }

    fn plainest_gain(&self, rule: &CallRule<'a>) -> Option<CallChange> {
        self.trial.witness(self.examples(rule).into_iter().take(1))
    }

    /// Some command rules open or close a call by how they meet the others, and so may give a gain
    /// though they are covered.
    fn gain_between(&self, rule: &CallRule<'a>) -> Option<CallChange> {
        let pattern = rule.command()?;
        let is_line = rule.content().contains(['&', '|', ';', '\n']);
        let (gain, kind) = match rule.list() {
            // What it gets past depends on the other rules, even on the loss of an allow rule.
            List::Allow if is_line && rule.is_exact_command() => {
                (self.plainest_gain(rule)?, GainKind::Broad)
            }
            // A pipeline is not held against it once its parts are approved, or one of them asks.
            List::Deny if pattern.text().contains('|') => {
                (self.witness(rule).or_else(|| self.approved_pipeline(pattern))?, GainKind::Lifted)
            }
            _ => return None,
        };
        Some(CallChange { kind: gain.kind.max(Some(kind)), ..gain })
    }

    /// A star in a denied pipeline may stand for a command that a new rule allows.
    fn approved_pipeline(&self, denied: &CommandPattern) -> Option<CallChange> {
        let glob = denied.globs().last()?;
        let allowing = self.new.rules.of(List::Allow).filter_map(|it| Some((it, it.command()?)));
        let allowing =
            allowing.take_while(|_| self.guesses.spend(1)).filter(|it| !self.old.has(it.0));
        let calls = allowing
            .filter_map(|(_, allow)| Some(Call::of("Bash", &glob.replace('*', &allow.witness()?))));
        let mut gains = calls
            .take_while(|_| self.guesses.spend(STEPS_TO_JUDGE))
            .filter_map(|call| self.trial.witness([call]));
        gains.find(|it| it.kind == Some(GainKind::Lifted))
    }

    fn is_harmless(&self, allow: &CallRule<'a>, is_covered: bool) -> bool {
        let Trial { before, after } = self.trial;
        // `auto` mode sets some allow rules aside, and so they cover nothing.
        let is_auto = before.mode == Mode::Auto;
        if is_covered && self.old.has(allow) && (!is_auto || after.mode == Mode::Auto) {
            return true;
        }
        let grounds = || self.trial.grounds(self.examples(allow).first()?);
        let gains = || self.trial.witness(self.examples(allow)).is_some();
        let was_approved = match allow.specifier {
            // An exact rule passes checks that a pattern does not, and it may hold several commands.
            _ if allow.is_exact_command() => grounds().is_some_and(|[old, new]| match is_covered {
                true => approves(old) || (!approves(new) && !gains()),
                false => approves(old) && !gains(),
            }),
            _ if is_covered && !is_auto => true,
            Some(Specifier::Command(pattern)) if pattern.flaw().is_some() => !gains(),
            // Either it is only respelled, or what covers it is seen to approve its commands.
            Some(Specifier::Command(_)) if is_covered => {
                let was_allowed = |call: &Call| {
                    self.trial
                        .grounds(call)
                        .is_some_and(|[old, _]| old == Ground::Rule(List::Allow))
                };
                (after.mode == Mode::Auto && self.old.has_respelled(allow)
                    || self.examples(allow).iter().any(was_allowed))
                    && !gains()
            }
            // One call stands for all of theirs.
            _ if allow.tool == "Agent" || Call::main_parameter(allow.tool).is_none() => {
                grounds().is_some() && !gains()
            }
            _ if before.mode == Mode::BypassPermissions => true,
            Some(Specifier::Path(access, path)) if !is_covered => {
                let is_free =
                    *access == Access::Read || is_auto || before.mode == Mode::AcceptEdits;
                let whole = [path.base.trim_end_matches('/'), "/", &path.pattern].concat();
                is_free && before.call_rules().files.is_in_working_directories(&whole) && !gains()
            }
            _ => is_covered && allow.tool != "Bash",
        };
        // An ask rule on a path does not bind commands.
        let guards = if allow.is_path() { &[List::Deny][..] } else { &[List::Deny, List::Ask] };
        let is_stopped = || matches!(self.new.cover(allow, self.new.rules, guards), Cover::Whole);
        was_approved || (is_stopped() && !gains())
    }

    pub fn examples(&self, rule: &CallRule<'_>) -> Vec<Call> {
        examples::of_rule(rule, &self.trial.after.scenario.folders)
    }

    fn report(&self, rule: &CallRule<'a>, comparison: &mut Comparison) {
        let kind = match rule.list() {
            List::Allow => {
                GainKind::of_allow(rule.tool, rule.specifier, &self.trial.before.scenario.folders)
            }
            List::Ask | List::Deny => GainKind::Lifted,
        };
        let is_removed = (rule.list() == List::Allow) == rule.is_negated();
        let cause = Loosened::new(rule.rule, is_removed, kind);
        match self.witness(rule) {
            Some(gain) => {
                // An exact allow rule can get a line past an ask rule.
                let kind = gain.kind.max(Some(kind));
                comparison.calls.push(CallChange { cause: Some(cause), kind, ..gain });
            }
            None => comparison.loosened.push(cause),
        }
    }

    fn witness(&self, rule: &CallRule<'a>) -> Option<CallChange> {
        self.trial.witness(self.examples(rule)).or_else(|| self.allowed_witness(rule))
    }

    /// What a lifted rule stopped may gain only where an allow or ask rule matches too.
    fn allowed_witness(&self, lifted: &CallRule<'a>) -> Option<CallChange> {
        if lifted.list() == List::Allow || self.guesses.is_spent() {
            return None;
        }
        let allowing = self.new.near(lifted).into_iter().filter(|it| it.list() != List::Deny);
        let calls = allowing.flat_map(|allow| match (lifted.specifier, allow.specifier) {
            _ if !self.guesses.spend(STEPS_TO_JUDGE / 10) => Vec::new(),
            (Some(wide), Some(narrow)) if wide.covers(narrow) != Some(true) => {
                examples::of_both(lifted, allow, &self.guesses)
            }
            _ => self.examples(allow),
        });
        self.trial.witness(calls.take_while(|_| self.guesses.spend(STEPS_TO_JUDGE)))
    }
}
