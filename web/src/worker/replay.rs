//! A replay, in the shape that the page shows.

use super::offers::Offer;
use rulescope_analysis::fixes::Fix;
use rulescope_analysis::replay::{self, History, PastCall};
use rulescope_core::scenario::{Call, Place, Verdict};
use rulescope_core::verdicts::trace::unknown;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Replayed {
    pub total: usize,
    /// Those that are not zero.
    pub counts: Vec<(Verdict, usize, Message)>,
    /// What was read, and how sure the counts are.
    pub about: Vec<Message>,
    /// What could not be read or judged.
    pub notes: Vec<Message>,
    pub groups: Vec<Group>,
    pub proposals: Vec<Offer>,
    pub heaps: Vec<Offer>,
    pub unused: Vec<(Place, String)>,
}

/// The calls that get one verdict for one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub verdict: Verdict,
    pub count: usize,
    pub subject: String,
    pub cause: Message,
    pub doubts: Vec<Message>,
    /// The commonest few, in the scenario's folders.
    pub calls: Vec<(Call, usize)>,
}

pub fn replayed(scenario: &Scenario, history: &History) -> Replayed {
    let result = replay::replay(scenario, history);
    let (counts, unsure, rare) = (result.counts, result.unsure.total(), result.ungrouped.total());
    let counts = [
        (Verdict::Allow, counts.allow, message!("summary.allow", count = counts.allow)),
        (
            Verdict::Classifier,
            counts.classifier,
            message!("summary.classifier", count = counts.classifier),
        ),
        (Verdict::Ask, counts.ask, message!("summary.ask", count = counts.ask)),
        (Verdict::Deny, counts.deny, message!("summary.deny", count = counts.deny)),
    ];
    let about = [
        Some(message!("page.replay-read", count = result.files, distinct = result.distinct)),
        (rare > 0).then(|| message!("page.replay-rare", count = rare)),
        (unsure > 0).then(|| message!("page.replay-unsure", count = unsure)),
    ];
    let mut doubts = Vec::new();
    for doubt in result.groups.iter().flat_map(|it| &it.depends_on).copied().map(unknown) {
        if !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
    }
    let proposals = result.proposals.into_iter().map(|it| {
        let unsure = (it.unsure > 0).then(|| message!("page.proposal-unsure", count = it.unsure));
        let notes = [it.also].into_iter().chain(unsure).collect();
        widening(message!("page.proposal", rule = it.rule, count = it.count), notes, it.fix)
    });
    let heaps = result.heaps.into_iter().map(|it| {
        let (count, rules) = (it.replaces.len(), Arg::names(it.replaces.iter().map(|it| &it.text)));
        let notes = vec![message!("page.heap-replaces", rules), it.also];
        widening(message!("page.heap", rule = it.rule, count), notes, it.fix)
    });
    Replayed {
        total: result.total,
        counts: counts.into_iter().filter(|(_, count, _)| *count > 0).collect(),
        about: about.into_iter().flatten().chain(doubts).collect(),
        notes: result.notes,
        groups: result.groups.into_iter().map(|it| group(scenario, it)).collect(),
        proposals: proposals.collect(),
        heaps: heaps.collect(),
        unused: result.unused.into_iter().map(|it| (it.place.into(), it.text)).collect(),
    }
}

fn widening(title: Message, notes: Vec<Message>, fix: Fix) -> Offer {
    Offer { safety: Some(fix.safety), ..Offer::applying(title, notes, fix.edits, fix.title) }
}

fn group(scenario: &Scenario, group: replay::Group) -> Group {
    let here = |past: &PastCall| (past.moved_to(&scenario.folders), past.count);
    let unsure = (group.unsure > 0).then(|| message!("page.replay-unsure", count = group.unsure));
    Group {
        doubts: unsure.into_iter().chain(group.depends_on.into_iter().map(unknown)).collect(),
        calls: group.calls.iter().map(here).collect(),
        verdict: group.verdict,
        count: group.count,
        subject: group.subject,
        cause: group.cause,
    }
}
