//! Past calls, grouped by what decides them.

use super::history::PastCall;
use super::judging::{PastJudge, bare};
use super::result::{Counts, Group, WrittenRule};
use crate::lookup::exact_rule;
use crate::routine::command_name;
use rulescope_core::calls::Ground;
use rulescope_core::scenario::{Folders, Verdict};
use rulescope_core::verdicts::trace::why_decided;
use rulescope_core::verdicts::{CallOutcome, Decider};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Of each verdict.
const MOST_GROUPS: usize = 100;
const MOST_CALLS_IN_A_GROUP: usize = 10;

#[derive(Default)]
pub(super) struct Groups<'h> {
    positions: FxHashMap<(String, u8, u8, Ground), usize>,
    groups: Vec<(Group, Vec<&'h PastCall>)>,
}

impl<'h> Groups<'h> {
    pub fn add(&mut self, judge: &PastJudge<'_, '_>, past: &'h PastCall, judged: &CallOutcome) {
        let outcome = &judged.outcome;
        let rule = outcome.rule.filter(|_| outcome.decider == Decider::Rule);
        let rule = rule.and_then(|id| judge.evaluation.judge.rules.get(id));
        let subject = rule.map_or_else(|| subject(past, judged), |rule| rule.text.to_owned());
        let key = (subject, outcome.verdict as u8, outcome.decider as u8, judged.ground);
        let position = *self.positions.entry(key).or_insert_with_key(|(subject, ..)| {
            let group = Group {
                verdict: outcome.verdict,
                subject: subject.clone(),
                cause: match (judged.ground, outcome.decider, outcome.verdict) {
                    (Ground::Check(check), Decider::SafetyCheck, Verdict::Ask) => check.message(),
                    _ => why_decided(judge.evaluation, outcome),
                },
                decider: Some(outcome.decider),
                rule: rule.map(WrittenRule::from),
                count: 0,
                unsure: 0,
                depends_on: Vec::new(),
                calls: Vec::new(),
            };
            self.groups.push((group, Vec::new()));
            self.groups.len() - 1
        });
        let Some((group, calls)) = self.groups.get_mut(position) else { return };
        group.count += past.count;
        group.unsure += if outcome.depends_on.is_empty() { 0 } else { past.count };
        for unknown in outcome.depends_on.iter() {
            if let Err(position) = group.depends_on.binary_search(&unknown) {
                group.depends_on.insert(position, unknown);
            }
        }
        calls.insert(calls.partition_point(|it| it.count >= past.count), past);
        calls.truncate(MOST_CALLS_IN_A_GROUP);
    }

    /// The commonest groups, and the calls of the others.
    pub fn finish(mut self) -> (Vec<Group>, Counts) {
        let rank = |group: &Group| match group.verdict {
            Verdict::Ask => 0,
            Verdict::Classifier => 1,
            Verdict::Deny | Verdict::Absent => 2,
            Verdict::Allow => 3,
        };
        self.groups.sort_by_key(|(group, _)| (rank(group), Reverse(group.count)));
        let (mut shown, mut others) = (Vec::new(), Counts::default());
        for alike in self.groups.chunk_by(|one, next| rank(&one.0) == rank(&next.0)) {
            for (position, (group, calls)) in alike.iter().enumerate() {
                if position < MOST_GROUPS {
                    let calls = calls.iter().copied().cloned().collect();
                    shown.push(Group { calls, ..group.clone() });
                } else {
                    others.add(group.verdict, group.count);
                }
            }
        }
        (shown, others)
    }
}

/// The tool, with the command or the host that keeps the call from running.
fn subject(past: &PastCall, judged: &CallOutcome) -> String {
    let (call, verdict) = (&past.call, judged.outcome.verdict);
    let mut parts = judged.parts.iter();
    let narrower = match parts.find(|it| (it.verdict, it.ground) == (verdict, judged.ground)) {
        _ if verdict == Verdict::Allow => None,
        Some(part) => command_name(&bare(part)).map(|name| format!("{}({name})", call.name)),
        None if matches!(call.name.as_str(), "WebFetch" | "Skill" | "Agent") => {
            call.text().and_then(|text| exact_rule(&call.name, text, &Folders::default()))
        }
        None => None,
    };
    narrower.unwrap_or_else(|| call.name.clone())
}
