//! Past calls, judged by today's rules.

mod changes;
mod groups;
mod history;
mod judging;
mod result;
mod tools;

pub use changes::past_changes;
pub use history::{History, PastCall, keeps_parameter};
pub use result::{Counts, Group, Heap, PastChange, PastChanges, Proposal, Replay, WrittenRule};
pub use tools::called_tools;

use groups::Groups;
use rulescope_core::Scenario;

pub fn replay(scenario: &Scenario, history: &History) -> Replay {
    let mut replay = Replay {
        files: history.files,
        total: history.total(),
        distinct: history.calls.len(),
        notes: history.notes.clone(),
        ..Replay::default()
    };
    let calls: Vec<&PastCall> = history.calls.iter().collect();
    let mut groups = Groups::default();
    judging::each_call(scenario, &calls, &mut |judge, past| {
        let Some(judged) = judge.outcome(past) else { return };
        replay.counts.add(judged.outcome.verdict, past.count);
        if !judged.outcome.depends_on.is_empty() {
            replay.unsure.add(judged.outcome.verdict, past.count);
        }
        groups.add(judge, past, &judged);
    });
    (replay.groups, replay.ungrouped) = groups.finish();
    replay
}
