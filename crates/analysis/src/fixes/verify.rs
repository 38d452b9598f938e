//! Whether an edited scenario is better, and whether it opens anything.

use super::{Draft, Fix, Safety};
use crate::compare::{
    CallChange, Opens, ToolChange, ToolOrigin, changed_tools, compare, gains_in_any_version,
};
use crate::findings::{Code, Finding, Severity, secrets};
use rulescope_core::words::Message;
use rulescope_core::{Evaluation, Scenario, message};
use rustc_hash::FxHashMap;

/// Findings are counted by code, because an edit moves places and changes names. Those that a
/// worse one at the same place hides are counted too.
#[derive(Default)]
pub struct FindingCounts {
    all: FxHashMap<Code, usize>,
    errors: FxHashMap<Code, Vec<Message>>,
}

impl FindingCounts {
    pub fn of(findings: &[Finding]) -> Self {
        let mut counts = Self::default();
        for finding in findings {
            *counts.all.entry(finding.code).or_default() += 1;
            if finding.severity == Severity::Error {
                counts.errors.entry(finding.code).or_default().push(finding.message.clone());
            }
        }
        counts
    }

    pub fn new_error(&self, before: &Self) -> Option<&Message> {
        let new = self.errors.iter().filter_map(|(code, errors)| {
            let old = before.errors.get(code).map_or(&[][..], Vec::as_slice);
            let newest = || errors.iter().find(|error| !old.contains(error)).or(errors.last());
            Some((code, (errors.len() > old.len()).then(newest)??))
        });
        new.min_by_key(|(code, _)| *code).map(|(_, error)| error)
    }

    /// Whether `count` findings with this code are gone, with no new error in their place.
    pub fn mends(&self, before: &Self, code: Code, count: usize) -> bool {
        let left = |counts: &Self| counts.all.get(&code).copied().unwrap_or(0);
        left(self) + count <= left(before) && self.new_error(before).is_none()
    }
}

pub fn opens(before: &Scenario, after: &Scenario, needs_consent: bool) -> Opens {
    if needs_consent { Opens::Something } else { gains_in_any_version(before, after) }
}

impl From<Opens> for Safety {
    fn from(opens: Opens) -> Self {
        if opens == Opens::Nothing { Self::Safe } else { Self::Unsafe }
    }
}

fn gain_message(gain: &ToolChange) -> Message {
    match gain.origin {
        ToolOrigin::Listed => message!("risk.listed", name = &gain.name),
        _ => message!("risk.unlisted", name = &gain.name),
    }
}

impl Draft {
    pub(super) fn graded(self, before: &Scenario, after: &Scenario) -> Fix {
        let safety = Safety::from(opens(before, after, self.needs_consent));
        let changes = changed_tools(&Evaluation::new(before), &Evaluation::new(after));
        let risk = (safety == Safety::Unsafe).then(|| {
            let known = changes.iter().find(|change| change.is_gain()).map(gain_message);
            let witness = || {
                let comparison = compare(before, after);
                let of_call =
                    |it: &CallChange| message!("risk.listed", name = &*secrets::hidden(&it.name()));
                comparison
                    .gains()
                    .next()
                    .map(gain_message)
                    .or(comparison.call_gains().next().map(of_call))
            };
            known.or(self.risk).or_else(witness).unwrap_or(message!("risk.unknown"))
        });
        Fix {
            title: self.title,
            edits: self.edits,
            safety,
            risk,
            changes,
            leftovers: self.leftovers,
        }
    }
}
