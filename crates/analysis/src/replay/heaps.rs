//! "Don't ask again" saves one rule at a time, and they pile up.

use super::families::{Family, Kind};
use super::proposals::unsafe_fix;
use super::restrictions::Restrictions;
use super::result::{Heap, WrittenRule};
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Edit, Layer, List, RuleId};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::Judge;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

const SMALLEST_HEAP: usize = 3;

/// The biggest first.
pub(super) fn heaps(judge: &Judge<'_>, restrictions: &Restrictions) -> Vec<Heap> {
    let folders = &judge.scenario.folders;
    let mut positions: FxHashMap<(Layer, Kind, String), usize> = FxHashMap::default();
    let mut families: Vec<(Family, Vec<RuleId>)> = Vec::new();
    for (id, rule) in judge.rules.all().iter_enumerated() {
        // A flag's entry may hold several rules, and no file holds it.
        let is_in_file = rule.place.layer != Layer::Cli;
        let is_one_off = rule.place.list == List::Allow && rule.is_in_force() && is_in_file;
        let specifier = judge.call_rules().specifier(id).filter(|_| is_one_off);
        let Some(call) = specifier.and_then(Specifier::witness) else { continue };
        let text = call.text().unwrap_or_default();
        let family = Family::of_builtin(&call.name, text, &folders.project, folders);
        let Some(family) = family.filter(|it| it.kind != Kind::Host) else { continue };
        let key = (rule.place.layer, family.kind, family.stem.clone());
        let position = *positions.entry(key).or_insert(families.len());
        match families.get_mut(position) {
            Some((known, members)) => {
                known.join(&family);
                members.push(id);
            }
            None => families.push((family, vec![id])),
        }
    }
    families.retain(|(it, members)| members.len() >= SMALLEST_HEAP && !restrictions.forbid(it));
    let mut heaps: Vec<Heap> =
        families.iter().filter_map(|(it, members)| heap(judge, it, members)).collect();
    heaps.sort_by_key(|heap| Reverse(heap.replaces.len()));
    heaps
}

fn heap(judge: &Judge<'_>, family: &Family, members: &[RuleId]) -> Option<Heap> {
    let (rule, place) = (family.rule(), judge.rules.get(*members.first()?)?.place);
    let wide = Specifier::of(&Rule::parse(&rule, place, judge.scenario), judge.scenario)?;
    let covered = members.iter().filter(|id| {
        judge.call_rules().specifier(**id).is_some_and(|narrow| wide.covers(narrow) == Some(true))
    });
    let covered = covered.filter_map(|id| judge.rules.get(*id));
    let replaces: Vec<WrittenRule> = covered.map(WrittenRule::from).collect();
    let (first, others) = replaces.split_first().filter(|_| replaces.len() >= SMALLEST_HEAP)?;
    let mut edits = vec![Edit::SetText(first.place.into(), rule.clone())];
    edits.extend(others.iter().map(|it| Edit::RemoveText(it.place.into())));
    let title = message!("replay.merge", count = replaces.len(), rule = &rule);
    Some(Heap { fix: unsafe_fix(title, edits, family), also: family.also(), rule, replaces })
}
