//! The rules on built-in tools that came or went, each with its witness.

use super::cover::{CallRule, CallRules, Cover, Index, in_force};
use super::trial::{Trial, approves};
use super::{CallChange, Loosened, examples};
use crate::compare::patterns::Budget;
use crate::compare::{Comparison, Doubt, GainKind};
use rulescope_core::calls::Ground;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Call, Folders, Layer, List, Mode, RulePlace, Scenario};
use rulescope_core::specifiers::{Access, PathPattern, Specifier};
use rulescope_core::verdicts::Judge;
use rustc_hash::FxHashSet;

/// For proofs, and as many again for witnesses that need two rules.
const STEPS: usize = 10_000_000;
const STEPS_TO_JUDGE: usize = 500;

struct Search<'r, 'a> {
    trial: Trial<'a>,
    old: Index<'r, 'a>,
    new: Index<'r, 'a>,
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

    let guards = old.all.iter().filter(|it| it.list() != List::Allow).map(|it| (it, true));
    let grants = new.all.iter().filter(|it| it.list() == List::Allow).map(|it| (it, false));
    let mut reported = FxHashSet::default();
    for (rule, is_removed) in guards.chain(grants).filter(|(it, _)| !it.is_negated()) {
        let is_back = rule.specifier.is_none()
            && rule.list() == List::Deny
            && comparison.builtins_gained.iter().any(|it| it == rule.tool);
        let suspects = match search.cover(rule) {
            _ if is_back => continue,
            Cover::Whole => {
                comparison.calls.extend(search.gain_of_line(rule));
                continue;
            }
            Cover::Except(negations) => negations.into_iter().map(|it| (it, !is_removed)).collect(),
            Cover::Missing => vec![(rule, is_removed)],
        };
        for (suspect, is_removed) in suspects {
            if reported.insert((suspect.list(), suspect.tool, suspect.content(), is_removed)) {
                search.report(suspect, is_removed, comparison);
            }
        }
    }
    comparison.loosened.dedup();
    comparison.doubts.extend(budget.is_spent().then_some(Doubt::Limit));
}

impl<'r, 'a> Search<'r, 'a> {
    /// Whether an allow rule after the change, or another rule before it, is known to open nothing.
    fn cover(&self, rule: &CallRule<'a>) -> Cover<'r, 'a> {
        let lists: &[List] = match rule.list() {
            List::Deny => &[List::Deny],
            List::Ask => &[List::Ask, List::Deny],
            List::Allow => return self.cover_of_allow(rule),
        };
        match self.new.cover(rule, self.old.rules, lists) {
            // An exact rule is held against a whole line, and a pattern only against its commands.
            Cover::Whole if !self.new.has(rule) && self.gains(rule) => Cover::Missing,
            cover => cover,
        }
    }

    /// A check of what the patterns have shown.
    fn gains(&self, rule: &CallRule<'a>) -> bool {
        self.trial.witness(self.examples(rule)).is_some()
    }

    /// What an exact rule for several commands gets past depends on the other rules. So it may
    /// gain though it stays, and even by the loss of an allow rule.
    fn gain_of_line(&self, rule: &CallRule<'a>) -> Option<CallChange> {
        let is_line = rule.is_exact_command() && rule.content().contains(['&', '|', ';', '\n']);
        let gain = (is_line && rule.list() == List::Allow)
            .then(|| self.trial.witness(self.examples(rule)))??;
        Some(CallChange { kind: Some(GainKind::Broad), ..gain })
    }

    fn cover_of_allow(&self, rule: &CallRule<'a>) -> Cover<'r, 'a> {
        let cover = self.old.cover(rule, self.new.rules, &[List::Allow]);
        let is_covered = matches!(cover, Cover::Whole);
        if is_covered && self.old.has(rule) {
            return cover;
        }
        // An ask rule on a path does not bind commands, and an exact rule can get past one.
        let is_unbound = rule.is_path() || rule.is_exact_command();
        let guards = if is_unbound { &[List::Deny][..] } else { &[List::Deny, List::Ask] };
        let is_stopped = || matches!(self.new.cover(rule, self.new.rules, guards), Cover::Whole);
        // A mode may pass over the wider rule, so even a covered one is tried.
        let is_harmless =
            (self.was_approved(rule, is_covered) || is_stopped()) && !self.gains(rule);
        match cover {
            _ if is_harmless => Cover::Whole,
            Cover::Whole => Cover::Missing,
            other => other,
        }
    }

    /// Whether all that an allow rule approves was approved before.
    fn was_approved(&self, rule: &CallRule<'a>, is_covered: bool) -> bool {
        let before = self.trial.before;
        let grounds = |calls: Vec<Call>| self.trial.grounds(calls.first()?);
        match rule.specifier {
            // An exact rule passes checks that a pattern does not, and it may hold several commands.
            _ if rule.is_exact_command() => grounds(self.examples(rule))
                .is_some_and(|[old, new]| approves(old) || (is_covered && !approves(new))),
            _ if is_covered || before.mode == Mode::BypassPermissions => true,
            Some(Specifier::Command(pattern)) => pattern.flaw().is_some(),
            Some(Specifier::Path(Access::Read, path)) => {
                let (folders, more) =
                    (&before.scenario.folders, &before.scenario.additional_directories);
                let mut all = [&folders.project].into_iter().chain(more);
                all.any(|it| is_inside(path, &folders.resolve(&folders.project, it)))
            }
            _ if rule.tool == "Agent" || Call::main_parameter(rule.tool).is_none() => {
                matches!(grounds(examples::of_tool(rule.tool)), Some([Ground::PreApproved, _]))
            }
            _ => false,
        }
    }

    fn examples(&self, rule: &CallRule<'_>) -> Vec<Call> {
        examples::of_rule(rule, &self.trial.after.scenario.folders, self.trial.after.version)
    }

    fn report(&self, rule: &CallRule<'a>, is_removed: bool, comparison: &mut Comparison) {
        let kind = match rule.list() {
            List::Allow => {
                GainKind::of_allow(rule.tool, rule.specifier, &self.trial.before.scenario.folders)
            }
            List::Ask | List::Deny => GainKind::Lifted,
        };
        let cause = Loosened::new(rule.rule, is_removed, kind);
        match self.trial.witness(self.examples(rule)).or_else(|| self.allowed_witness(rule)) {
            Some(gain) => {
                comparison.calls.push(CallChange { cause: Some(cause), kind: Some(kind), ..gain });
            }
            None => comparison.loosened.push(cause),
        }
    }

    /// What a lifted rule stopped may gain only where an allow rule matches too.
    fn allowed_witness(&self, lifted: &CallRule<'a>) -> Option<CallChange> {
        if lifted.list() == List::Allow || self.guesses.is_spent() {
            return None;
        }
        let allowing = self.new.near(lifted).into_iter().filter(|it| it.list() == List::Allow);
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

fn is_inside(path: &PathPattern, folder: &str) -> bool {
    let place = RulePlace::new(List::Allow, Layer::Project, 0);
    let is_plain = !folder.contains(['*', '?', '[', '\\']);
    Folders::below(folder, &path.base).is_some()
        || (is_plain
            && PathPattern::parse(&format!("/{folder}/**"), place, &Scenario::default())
                .covers(path)
                == Some(true))
}
