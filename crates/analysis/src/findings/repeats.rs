//! Folds the warnings and notes that have one cause into the first of them.

use super::slips::Cause;
use super::{Finding, Proposal, Severity, secrets};
use rulescope_core::message;
use rulescope_core::scenario::{List, RuleId};
use rulescope_core::words::Arg;
use rustc_hash::FxHashMap;

/// Up to this many are listed one by one. Errors always are.
const MOST_LISTED: usize = 3;

/// What findings of one code and severity must share to be folded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Likeness {
    Any,
    List(List),
    Slip(Cause),
    /// The anchor that was meant.
    Anchor(&'static str),
    /// Another rule that causes them.
    Rule(RuleId),
}

/// `likenesses` has an entry for each finding, with the text of its rule.
pub fn fold(findings: Vec<Finding>, likenesses: &[Option<(Likeness, &str)>]) -> Vec<Finding> {
    let mut groups: Vec<Vec<(Finding, &str)>> = Vec::new();
    let mut positions = FxHashMap::default();
    for (finding, likeness) in findings.into_iter().zip(likenesses) {
        let position = match likeness.filter(|_| finding.severity < Severity::Error) {
            Some(it) => {
                *positions.entry((finding.code, finding.severity, it.0)).or_insert(groups.len())
            }
            None => groups.len(),
        };
        let member = (finding, likeness.map_or("", |it| it.1));
        match groups.get_mut(position) {
            Some(group) => group.push(member),
            None => groups.push(vec![member]),
        }
    }
    let mut folded = Vec::with_capacity(groups.len());
    for group in groups {
        match group.len() > MOST_LISTED {
            true => folded.extend(as_one(group)),
            false => folded.extend(group.into_iter().map(|(finding, _)| finding)),
        }
    }
    folded
}

fn as_one(mut group: Vec<(Finding, &str)>) -> Option<Finding> {
    let best = |(it, _): &(Finding, _)| Some((it.at.clone(), it.proposals.first()?.clone()));
    let each: Vec<_> = group.iter().filter_map(best).collect();
    let others = group.split_off(1);
    let (mut first, _) = group.pop()?;
    let rules = Arg::names(others.iter().map(|(_, rule)| secrets::hidden(rule)));
    first.message = message!("finding.repeats", first = first.message, count = others.len(), rules);
    first.related.extend(others.into_iter().map(|(finding, _)| finding.at));
    if !each.is_empty() {
        first.proposals.insert(0, Proposal::Each(each));
    }
    Some(first)
}
