//! Past calls, judged by today's rules.

mod changes;
mod families;
mod groups;
mod heaps;
mod history;
mod judging;
mod masked;
mod proposals;
mod restrictions;
mod result;
mod tools;
mod unused;

pub use changes::past_changes;
pub use history::{History, PastCall, keeps_parameter};
pub use result::{Counts, Group, Heap, PastChange, PastChanges, Proposal, Replay, WrittenRule};
pub use tools::called_tools;

use groups::Groups;
use proposals::Prompts;
use restrictions::Restrictions;
use rulescope_core::verdicts::Judge;
use rulescope_core::words::Arg;
use rulescope_core::{Scenario, message};
use rustc_hash::FxHashSet;
use unused::Usage;

pub fn replay(scenario: &Scenario, history: &History) -> Replay {
    let mut replay = Replay {
        files: history.files,
        versions: history.versions.clone(),
        total: history.total(),
        distinct: history.calls.len(),
        notes: history.notes.clone(),
        ..Replay::default()
    };
    let calls: Vec<&PastCall> = history.calls.iter().collect();
    let (mut groups, mut prompts, mut usage) =
        (Groups::default(), Prompts::default(), Usage::default());
    let (mut seen, mut unknown_tools) = (FxHashSet::default(), Vec::new());
    judging::each_call(scenario, &calls, &mut |judge, past| {
        let Some(judged) = judge.outcome(past) else {
            let name = past.call.name.as_str();
            return unknown_tools.extend(seen.insert(name).then_some(name));
        };
        replay.counts.add(judged.outcome.verdict, past.count);
        if !judged.outcome.depends_on.is_empty() {
            replay.unsure.add(judged.outcome.verdict, past.count);
        }
        groups.add(judge, past, &judged);
        prompts.add(judge, past, &judged);
        usage.add(past, &judged);
    });
    if !unknown_tools.is_empty() {
        let (count, tools) = (replay.total - replay.counts.total(), Arg::names(unknown_tools));
        replay.notes.push(message!("replay.unknown-tools", count, tools));
    }
    let judge = Judge::new(scenario);
    let restrictions = Restrictions::new(&judge);
    (replay.groups, replay.ungrouped) = groups.finish();
    replay.proposals = prompts.proposals(scenario, &restrictions);
    replay.heaps = heaps::heaps(&judge, &restrictions);
    if replay.total > 0 {
        replay.unused = usage.unused(&judge);
    }
    replay
}
