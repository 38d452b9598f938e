//! A comparison, in the shape that the page shows.

use super::transcripts::with_history;
use rulescope_analysis::compare::{CallChange, ToolChange};
use rulescope_analysis::lookup::call_form;
use rulescope_analysis::replay::{History, PastChange, past_changes};
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::trace::unknown;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};
use rulescope_project::Project;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: Message,
    pub notes: Vec<Message>,
    pub changes: Vec<Change>,
}

/// A tool or a call whose verdict changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub name: String,
    pub notes: Vec<Message>,
    pub from: Verdict,
    pub to: Verdict,
}

impl From<&ToolChange> for Change {
    fn from(it: &ToolChange) -> Self {
        Self { name: it.name.clone(), notes: it.notes(), from: it.before, to: it.after }
    }
}

impl From<&CallChange> for Change {
    fn from(it: &CallChange) -> Self {
        Self { name: it.name(), notes: it.notes(), from: it.before, to: it.after }
    }
}

impl From<PastChange> for Change {
    fn from(it: PastChange) -> Self {
        let times = message!("page.made-times", count = it.past.count);
        let before = it.rule_before.map(|rule| message!("page.rule-before", rule));
        let after = it.rule_after.map(|rule| message!("page.rule-after", rule));
        let doubts = it.depends_on.into_iter().map(unknown);
        let notes = [times].into_iter().chain(before).chain(after).chain(doubts).collect();
        Self { name: call_form(&it.past.call), notes, from: it.before, to: it.after }
    }
}

impl Section {
    pub fn new(title: Message, notes: Vec<Message>) -> Self {
        Self { title, notes, changes: Vec::new() }
    }
}

/// The conclusion, then each group that is not empty.
pub fn sections(before: &Project, after: &Project, with_past: bool) -> Vec<Section> {
    if let Err(error) = before.scenario().validate().and(after.scenario().validate()) {
        return vec![Section::new(message!("page.not-evaluated", cause = error.message()), vec![])];
    }
    let comparison = rulescope_project::diff(before, after);
    let doubts = comparison.doubts.iter().map(|it| it.message());
    let doubts = doubts.chain(comparison.loosened.iter().map(|it| it.message())).collect();
    let builtins = |names: &[String]| {
        (!names.is_empty()).then(|| message!("page.rule-builtins", names = Arg::names(names)))
    };
    let gains = Section {
        title: message!("page.gains"),
        notes: builtins(&comparison.builtins_gained)
            .into_iter()
            .chain(comparison.gains_elsewhere())
            .collect(),
        changes: comparison
            .call_gains()
            .map(Change::from)
            .chain(comparison.gains().map(Change::from))
            .collect(),
    };
    let losses = Section {
        title: message!("page.losses"),
        notes: builtins(&comparison.builtins_lost).into_iter().collect(),
        changes: comparison
            .call_losses()
            .map(Change::from)
            .chain(comparison.losses().map(Change::from))
            .collect(),
    };
    let groups = [gains, losses].into_iter().filter(|it| it.notes.len() + it.changes.len() > 0);
    let past = with_history(|history| past_calls(before.scenario(), after.scenario(), history));
    let conclusion = Section::new(comparison.opens().message(), doubts);
    [conclusion].into_iter().chain(groups).chain(past.filter(|_| with_past)).collect()
}

fn past_calls(before: &Scenario, after: &Scenario, history: &History) -> Section {
    let past = past_changes(before, after, history);
    let (count, gained, lost) = (past.total, past.gained, past.lost);
    let counts = match gained + lost {
        0 => message!("page.past-same", count),
        _ => message!("page.past-changed", count, gained, lost),
    };
    let more = (past.more > 0).then(|| message!("page.past-more", count = past.more));
    Section {
        title: message!("page.past-calls"),
        notes: [counts].into_iter().chain(more).collect(),
        changes: past.changes.into_iter().map(Change::from).collect(),
    }
}
