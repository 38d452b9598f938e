//! The past calls that a change of the rules would treat differently.

use super::history::{History, PastCall};
use super::judging::each_call;
use super::result::{PastChange, PastChanges};
use rulescope_core::Scenario;
use rulescope_core::verdicts::{Outcome, Unknown};
use std::cmp::Reverse;

/// Of the gains, and again of the losses.
const MOST_CHANGES: usize = 100;

pub fn past_changes(before: &Scenario, after: &Scenario, history: &History) -> PastChanges {
    let calls: Vec<&PastCall> = history.calls.iter().collect();
    let ((old, old_rules), (new, new_rules)) = (outcomes(before, &calls), outcomes(after, &calls));
    let mut changed = Vec::new();
    for ((past, old), new) in calls.iter().zip(&old).zip(&new) {
        let (Some(old), Some(new)) = (old, new) else { continue };
        if old.verdict.access() != new.verdict.access() {
            changed.push((new.verdict.access() < old.verdict.access(), *past, old, new));
        }
    }
    changed.sort_by_key(|(is_loss, past, ..)| (*is_loss, Reverse(past.count)));
    let (gains, losses) = changed.split_at(changed.partition_point(|(is_loss, ..)| !is_loss));
    let [gained, lost] = [gains, losses].map(|it| it.iter().map(|(_, past, ..)| past.count).sum());
    let text = |rules: &[String], it: &Outcome| rules.get(usize::from(it.rule?)).cloned();
    let shown = gains.iter().take(MOST_CHANGES).chain(losses.iter().take(MOST_CHANGES));
    let changes = shown.map(|(_, past, old, new)| {
        let matters = |it: &Unknown| old.depends_on.contains(*it) || new.depends_on.contains(*it);
        PastChange {
            past: (*past).clone(),
            before: old.verdict,
            after: new.verdict,
            rule_before: text(&old_rules, old),
            rule_after: text(&new_rules, new),
            depends_on: Unknown::ALL.iter().copied().filter(matters).collect(),
        }
    });
    let changes: Vec<PastChange> = changes.collect();
    let more = changed.len() - changes.len();
    PastChanges { total: history.total(), gained, lost, changes, more }
}

/// Each call's outcome, and each rule's text.
fn outcomes(scenario: &Scenario, calls: &[&PastCall]) -> (Vec<Option<Outcome>>, Vec<String>) {
    let (mut outcomes, mut rules) = (Vec::with_capacity(calls.len()), Vec::new());
    each_call(scenario, calls, &mut |judge, past| {
        if outcomes.is_empty() {
            rules.extend(judge.evaluation.judge.rules.all().iter().map(|it| it.text.to_owned()));
        }
        outcomes.push(judge.outcome(past).map(|judged| judged.outcome));
    });
    (outcomes, rules)
}
