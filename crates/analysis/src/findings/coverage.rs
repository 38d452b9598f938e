//! Which rules match everything that another rule does. It is decided from the patterns, so it
//! holds for tools that are not listed.

use rulescope_core::naming::{ANY_TOOL, Key, PREFIX, Part, split};
use rulescope_core::rules::{Form, Rule, glob, whole_server};
use rulescope_core::scenario::{RuleId, TiVec, is_masked};
use rulescope_core::verdicts::Evaluation;
use std::ops::Range;

/// Bytes of rules that may be compared. It bounds input built so that every glob fits every name.
const MOST_BYTES: usize = 300_000_000;
/// Past that, a rule is still held against the few that are most like it.
const FEW: usize = 8;

/// For each rule, the first that leaves it no work: in an earlier list, or beside it in its own.
/// `is_first_for_its_tool` spares the search for most rules. Also says whether the search was whole.
pub fn covering_rules(
    evaluation: &Evaluation<'_>,
    is_first_for_its_tool: impl Fn(RuleId) -> bool,
) -> (TiVec<RuleId, Option<RuleId>>, bool) {
    let rules = evaluation.judge.rules.all();
    let mut covering = TiVec::with_capacity(rules.len());
    let mut budget = MOST_BYTES;
    for neighbours in rules.raw.chunk_by(are_neighbours) {
        let (start, list) = (covering.len(), neighbours.first().map(|it| it.place.list));
        let list_start = rules.partition_point(|it| Some(it.place.list) < list);
        let rivals = [RuleId(0)..list_start, RuleId(start)..RuleId(start + neighbours.len())];
        let last_wide = RuleId(neighbours.iter().rposition(is_wide).map_or(0, |at| start + at));
        for (id, narrow) in (start..).map(RuleId).zip(neighbours) {
            let is_clear = id > last_wide && is_first_for_its_tool(id);
            covering.push(match takes_part(narrow) && !is_clear {
                true => first_to_displace(evaluation, id, &rivals, &mut budget),
                false => None,
            });
        }
    }
    (covering, budget > 0)
}

/// `rivals` are ascending ranges of ids.
fn first_to_displace(
    evaluation: &Evaluation<'_>,
    id: RuleId,
    rivals: &[Range<RuleId>],
    budget: &mut usize,
) -> Option<RuleId> {
    let (narrow, mut first) = (evaluation.judge.rules.get(id)?, None);
    evaluation.judge.rules.like(narrow, |bucket| {
        let from = |id: RuleId| bucket.partition_point(|it| *it < id);
        let runs = rivals.iter().filter_map(|ids| bucket.get(from(ids.start)..from(ids.end)));
        for &wide in runs.flatten() {
            if (*budget == 0 && bucket.len() > FEW) || first.is_some_and(|first| first <= wide) {
                return;
            }
            *budget = budget.saturating_sub(narrow.name.len());
            if wide != id && displaces(evaluation, wide, id) == Some(true) {
                first = Some(wide);
            }
        }
    });
    first
}

fn is_wide(rule: &Rule<'_>) -> bool {
    rule.name.contains('*') || whole_server(rule.name).is_some()
}

fn takes_part(rule: &Rule<'_>) -> bool {
    rule.can_be_in_force()
        && !is_masked(rule.text)
        && rule.is_judged()
        && (rule.name.starts_with(PREFIX) || glob::can_start_with(rule.name, PREFIX))
}

fn are_neighbours(one: &Rule<'_>, other: &Rule<'_>) -> bool {
    one.place.is_beside(other.place)
}

fn displaces(evaluation: &Evaluation<'_>, wide_id: RuleId, narrow_id: RuleId) -> Option<bool> {
    let rules = &evaluation.judge.rules;
    let (wide, narrow) = (rules.get(wide_id)?, rules.get(narrow_id)?);
    // Of two rules that cover each other, the first stays.
    Some(
        takes_part(wide)
            // A skill's rule holds for no one else.
            && (wide.place.skill.is_none() || wide.place.skill == narrow.place.skill)
            && covers(evaluation, wide, narrow)
            && (wide_id < narrow_id || !covers(evaluation, narrow, wide)),
    )
}

fn covers(evaluation: &Evaluation<'_>, wide: &Rule<'_>, narrow: &Rule<'_>) -> bool {
    if wide.text == narrow.text || wide.form != Form::Whole {
        return wide.text == narrow.text;
    }
    // A literal cannot match a star, so a glob that matches another's text covers it.
    let Some((server, tool)) = split(narrow.name).filter(|(server, _)| !server.contains('*'))
    else {
        return glob::matches(wide.name, narrow.name);
    };
    let head = wide.name.split_once('*').map_or(wide.name, |(head, _)| head);
    if !narrow.name.starts_with(head.trim_end_matches('_')) {
        return false;
    }
    let version = evaluation.judge.version;
    let is_covered = |segment: &Part, tool: Option<&str>| {
        let key = Key::standing_for(segment, tool.unwrap_or(ANY_TOOL));
        narrow.reaches(&key, version).then(|| wide.reaches(&key, version))
    };
    // The rule may mean a supplied server with `__` in its name, too.
    is_covered(&Part::of(server), tool) == Some(true)
        && evaluation.segments.spelled_by(narrow.name).into_iter().all(|(servers, tool)| {
            let named = servers.first().and_then(|index| evaluation.servers.get(*index));
            named.is_none_or(|named| is_covered(&named.segment, tool) != Some(false))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::{CheckContext, KnownTools};
    use rulescope_core::Scenario;
    use serde_json::json;

    const RULES: &str = "* mcp__* mcp__a mcp__a* mcp__a__* mcp__a__t mcp__a__t(k:v) mcp__a__t* \
        mcp__a__b mcp__a__b__* mcp__a__b__t mcp__*__t *__b__* mcp__a___* mcp__a__**";

    #[test]
    fn the_index_finds_the_same_rule_as_trying_every_pair() -> rulescope_core::Result<()> {
        let texts = || RULES.split(' ');
        let triples =
            texts().flat_map(|a| texts().flat_map(move |b| texts().map(move |c| [a, b, c])));
        for [a, b, c] in triples {
            let scenario = Scenario::from_value(&json!({
                "servers": [{"name": "a"}, {"name": "a__b"}],
                "rules": {"user": {"ask": [a], "allow": [b, c]}, "local": {"ask": [b, c]}},
            }))?;
            let evaluation = Evaluation::new(&scenario);
            let rules = || evaluation.judge.rules.all().iter_enumerated();
            let by_pairs = rules().map(|(id, narrow)| {
                let mut rivals = rules().filter(|(other, wide)| {
                    *other != id
                        && (wide.place.list < narrow.place.list || are_neighbours(wide, narrow))
                });
                let first =
                    rivals.find(|(wide, _)| displaces(&evaluation, *wide, id) == Some(true));
                first.filter(|_| takes_part(narrow)).map(|(wide, _)| wide)
            });
            let known = KnownTools::new(&evaluation);
            let context = CheckContext::new(&evaluation, &known);
            let found: Vec<_> = rules().map(|(id, _)| context.covering(id)).collect();
            assert_eq!(found, by_pairs.collect::<Vec<_>>(), "{a} {b} {c}");
        }
        Ok(())
    }
}
