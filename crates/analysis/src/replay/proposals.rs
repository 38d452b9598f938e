//! The few narrow rules that would remove the most prompts.

use super::families::{Family, Kind};
use super::history::PastCall;
use super::judging::{PastJudge, bare, each_call};
use super::restrictions::Restrictions;
use super::result::Proposal;
use crate::fixes::{Fix, Safety};
use crate::lookup::layer_to_allow_in;
use rulescope_core::calls::{Ground, bash::Check};
use rulescope_core::message;
use rulescope_core::scenario::{Edit, Layer, List, Scenario, TextList, Verdict};
use rulescope_core::verdicts::{CallOutcome, Decider};
use rulescope_core::words::Message;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

const MOST_PROPOSALS: usize = 8;
/// The evaluator may find that some of the likeliest remove nothing.
const MOST_TRIED: usize = 16;
/// A rule for one prompt is a one-off rule.
const FEWEST_PROMPTS: usize = 2;

#[derive(Default)]
pub(super) struct Prompts<'h> {
    calls: Vec<&'h PastCall>,
    positions: FxHashMap<(Kind, String), usize>,
    /// Each with the number of prompts that only it stands in the way of.
    families: Vec<(Family, usize)>,
}

impl<'h> Prompts<'h> {
    pub fn add(&mut self, judge: &PastJudge<'_, '_>, past: &'h PastCall, judged: &CallOutcome) {
        if judged.outcome.verdict != Verdict::Ask {
            return;
        }
        self.calls.push(past);
        let Some(family) = sole_obstacle(judge, past, judged) else { return };
        let key = (family.kind, family.stem.clone());
        let position = *self.positions.entry(key).or_insert(self.families.len());
        match self.families.get_mut(position) {
            Some((known, count)) => {
                known.join(&family);
                *count += past.count;
            }
            None => self.families.push((family, past.count)),
        }
    }

    pub fn proposals(mut self, scenario: &Scenario, restrictions: &Restrictions) -> Vec<Proposal> {
        let Some(layer) = layer_to_allow_in(scenario) else { return Vec::new() };
        self.families.retain(|(_, count)| *count >= FEWEST_PROMPTS);
        self.families.sort_by_key(|(_, count)| Reverse(*count));
        let mut proposals: Vec<Proposal> = Vec::new();
        let families = self.families.iter().map(|(family, _)| family);
        for family in families.filter(|it| !restrictions.forbid(it)).take(MOST_TRIED) {
            if proposals.len() < MOST_PROPOSALS
                && let Some(proposal) = self.tried(family, scenario, layer)
            {
                let position = proposals.partition_point(|it| it.count >= proposal.count);
                proposals.insert(position, proposal);
            }
        }
        proposals
    }

    fn tried(&self, family: &Family, scenario: &Scenario, layer: Layer) -> Option<Proposal> {
        let (rule, keyword) = (family.rule(), family.keyword());
        let end = TextList::Rules(layer, List::Allow).item(usize::MAX);
        let edits = vec![Edit::InsertText(end, rule.clone())];
        let mentions = |past: &&PastCall| {
            let texts = [Some(past.call.name.as_str()), past.call.text(), past.folder.as_deref()];
            texts.into_iter().flatten().any(|text| text.contains(keyword))
        };
        let calls: Vec<&PastCall> = self.calls.iter().copied().filter(mentions).collect();
        let (mut count, mut unsure) = (0, 0);
        each_call(&scenario.edited(&edits).ok()?, &calls, &mut |judge, past| {
            if let Some(CallOutcome { outcome, .. }) = judge.outcome(past)
                && outcome.verdict == Verdict::Allow
            {
                count += past.count;
                unsure += if outcome.depends_on.is_empty() { 0 } else { past.count };
            }
        });
        let title = message!("fix.set", rule = &rule, list = "allow", layer = layer.as_str());
        let (also, fix) = (family.also(), unsafe_fix(title, edits, family));
        (count >= FEWEST_PROMPTS).then_some(Proposal { rule, count, unsure, also, fix })
    }
}

pub(super) fn unsafe_fix(title: Message, edits: Vec<Edit>, family: &Family) -> Fix {
    let (safety, risk) = (Safety::Unsafe, Some(family.also()));
    Fix { title, edits, safety, risk, changes: Vec::new(), leftovers: Vec::new() }
}

/// The family whose rule is all that a prompting call lacks.
fn sole_obstacle(
    judge: &PastJudge<'_, '_>,
    past: &PastCall,
    judged: &CallOutcome,
) -> Option<Family> {
    let (call, folders) = (&past.call, &judge.evaluation.scenario.folders);
    if call.name == "Bash" {
        let asking = judged.parts.iter().filter(|part| part.verdict != Verdict::Allow);
        let mut families = asking.map(|part| {
            let needs_rule = matches!(part.ground, Ground::NoRule | Ground::Check(Check::NotPlain));
            needs_rule.then(|| Family::of_command(&bare(part)))?
        });
        let mut first = families.next()??;
        for family in families {
            first.join(&family.filter(|it| it.stem == first.stem)?);
        }
        return Some(first);
    }
    matches!(judged.outcome.decider, Decider::NoRule | Decider::OutsideDirectories).then_some(())?;
    if let Some(row) = judge.row(&call.name) {
        return Family::of_tool(&row.tool);
    }
    let folder = past.folder.as_deref().unwrap_or(&folders.project);
    Family::of_builtin(&call.name, call.text().unwrap_or_default(), folder, folders)
}
