//! Results as others may see them. Fixes are made from the full ones, so these have no edits.

use super::history::PastCall;
use super::result::{Group, Heap, PastChange, PastChanges, Proposal, Replay, WrittenRule};
use crate::fixes::Fix;
use crate::mask::Mask;
use rulescope_core::scenario::Call;

impl Replay {
    #[must_use]
    pub fn masked(&self, mask: &Mask) -> Self {
        let written =
            |it: &WrittenRule| WrittenRule { text: mask.new_rule(&it.text), place: it.place };
        let fix =
            |it: &Fix| Fix { title: mask.message(&it.title), edits: Vec::new(), ..it.clone() };
        let groups = self.groups.iter().map(|it| Group {
            subject: mask.new_rule(&it.subject),
            cause: mask.message(&it.cause),
            rule: it.rule.as_ref().map(written),
            calls: it.calls.iter().map(|past| call(mask, past)).collect(),
            depends_on: it.depends_on.clone(),
            ..*it
        });
        let proposals = self.proposals.iter().map(|it| Proposal {
            rule: mask.new_rule(&it.rule),
            also: mask.message(&it.also),
            fix: fix(&it.fix),
            ..*it
        });
        let heaps = self.heaps.iter().map(|it| Heap {
            rule: mask.new_rule(&it.rule),
            replaces: it.replaces.iter().map(written).collect(),
            also: mask.message(&it.also),
            fix: fix(&it.fix),
        });
        Self {
            versions: self.versions.clone(),
            groups: groups.collect(),
            proposals: proposals.collect(),
            unused: self.unused.iter().map(written).collect(),
            heaps: heaps.collect(),
            notes: self.notes.iter().map(|note| mask.message(note)).collect(),
            ..*self
        }
    }
}

impl PastChanges {
    #[must_use]
    pub fn masked(&self, mask: &Mask) -> Self {
        let changes = self.changes.iter().map(|it| PastChange {
            past: call(mask, &it.past),
            rule_before: it.rule_before.as_ref().map(|text| mask.new_rule(text)),
            rule_after: it.rule_after.as_ref().map(|text| mask.new_rule(text)),
            depends_on: it.depends_on.clone(),
            ..*it
        });
        Self { changes: changes.collect(), ..*self }
    }
}

fn call(mask: &Mask, past: &PastCall) -> PastCall {
    let call = Call { name: mask.new_rule(&past.call.name), ..mask.call(&past.call) };
    PastCall { call, count: past.count, ..PastCall::default() }
}
