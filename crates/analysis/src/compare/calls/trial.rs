//! Has the evaluator judge a call on both sides.

use super::CallChange;
use crate::compare::GainKind;
use rulescope_core::calls::Ground;
use rulescope_core::scenario::{Call, List};
use rulescope_core::verdicts::{CallOutcome, Decider, Judge, Unknown};

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub before: &'a Judge<'a>,
    pub after: &'a Judge<'a>,
}

impl Trial<'_> {
    fn outcomes(self, call: &Call) -> Option<[CallOutcome; 2]> {
        Some([self.before.builtin_call(call.into())?, self.after.builtin_call(call.into())?])
    }

    /// The first of these calls that surely gains, or else the first that seems to.
    pub fn witness(self, calls: impl IntoIterator<Item = Call>) -> Option<CallChange> {
        let mut unsure = None;
        for gain in calls.into_iter().filter_map(|call| self.gain(call)) {
            // No other call would be rid of these.
            if gain.depends_on.iter().all(|it| matches!(it, Unknown::Hook | Unknown::Sandbox)) {
                return Some(gain);
            }
            unsure.get_or_insert(gain);
        }
        unsure
    }

    fn gain(self, call: Call) -> Option<CallChange> {
        let outcomes = self.outcomes(&call)?;
        let was_guarded = matches!(outcomes[0].ground, Ground::Rule(List::Deny | List::Ask));
        let [old, new] = outcomes.map(|it| it.outcome);
        let is_open = |it: &Unknown| old.depends_on.contains(*it) || new.depends_on.contains(*it);
        if new.verdict.access() <= old.verdict.access() || is_open(&Unknown::Masked) {
            return None;
        }
        let text = |judge: &Judge<'_>, id| Some(judge.rules.get(id)?.text.to_owned());
        Some(CallChange {
            call,
            before: old.verdict,
            after: new.verdict,
            rule_before: old.rule.and_then(|id| text(self.before, id)),
            rule_after: new.rule.and_then(|id| text(self.after, id)),
            cause: None,
            directory: None,
            directory_at: None,
            kind: was_guarded.then_some(GainKind::Lifted),
            within: None,
            depends_on: Unknown::ALL.iter().copied().filter(is_open).collect(),
        })
    }

    /// The grounds of a call's verdicts, where what is not known cannot tell the sides apart.
    pub fn grounds(self, call: &Call) -> Option<[Ground; 2]> {
        let [old, new] = self.outcomes(call)?;
        let is_alike = |unknown| match unknown {
            Unknown::Hook | Unknown::Sandbox => true,
            Unknown::Unmodelled | Unknown::Masked => false,
            _ => new.outcome.depends_on.contains(unknown),
        };
        // A tool that is not offered here may be on another platform.
        let is_judged = new.outcome.decider != Decider::NotOffered;
        (is_judged && old.outcome.depends_on.iter().all(is_alike))
            .then_some([old.ground, new.ground])
    }
}

pub fn approves(ground: Ground) -> bool {
    use Ground::{AcceptEdits, ReadOnly, Rule};
    matches!(ground, Rule(List::Allow) | ReadOnly | AcceptEdits)
}
