//! Which rules match everything that another rule does. It is decided from the patterns, so it
//! holds for tools that are not listed.

use super::sieve::Sieve;
use crate::naming::{ANY_TOOL, Key, PREFIX, Part, split};
use crate::rules::{Form, Rule, glob, whole_server};
use crate::verdicts::Evaluation;
use rustc_hash::FxHashMap;

/// For each rule, one that leaves it no work: in an earlier list, or beside it in its own.
pub fn covering_rules(evaluation: &Evaluation<'_>) -> Vec<Option<usize>> {
    let rules = evaluation.judge.rules.all();
    let names: Vec<&str> =
        rules.iter().map(|rule| if takes_part(rule) { rule.name } else { "" }).collect();
    let sieve = Sieve::new(&names);
    let mut covering = vec![None; rules.len()];
    let mut by_text: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
    by_text.reserve(rules.len());
    let mut try_pair = |wide: usize, narrow: usize| {
        if let Some(slot @ None) = covering.get_mut(narrow)
            && displaces(evaluation, wide, narrow) == Some(true)
        {
            *slot = Some(wide);
            sieve.remove(narrow);
        }
        false
    };
    // In search order, so that an earlier list is found before a neighbour.
    for (id, rule) in rules.iter().enumerate().filter(|(_, rule)| takes_part(rule)) {
        if rule.form != Form::Whole {
            for wide in by_text.get(rule.name.as_bytes()).into_iter().flatten() {
                try_pair(*wide, id);
            }
        }
        let equals = by_text.entry(rule.text.as_bytes()).or_default();
        for wide in equals.iter() {
            try_pair(*wide, id);
        }
        if !equals.last().and_then(|it| rules.get(*it)).is_some_and(|it| are_neighbours(it, rule)) {
            equals.push(id);
        }
        if rule.form == Form::Whole && is_wide(evaluation, rule.name) {
            sieve.find(rule.name, &mut |narrow| try_pair(id, narrow));
        }
    }
    covering
}

fn takes_part(rule: &Rule<'_>) -> bool {
    rule.is_in_force()
        && rule.is_judged()
        && (rule.name.starts_with(PREFIX) || glob::can_start_with(rule.name, PREFIX))
}

fn is_wide(evaluation: &Evaluation<'_>, name: &str) -> bool {
    let segment = name.get(PREFIX.len()..).unwrap_or_default();
    name.contains('*')
        || whole_server(name).is_some()
        || !evaluation.segments.servers(segment).is_empty()
}

fn are_neighbours(one: &Rule<'_>, other: &Rule<'_>) -> bool {
    (one.place.list, one.place.layer) == (other.place.list, other.place.layer)
}

fn displaces(evaluation: &Evaluation<'_>, wide_id: usize, narrow_id: usize) -> Option<bool> {
    let rules = &evaluation.judge.rules;
    let (wide, narrow) = (rules.get(wide_id)?, rules.get(narrow_id)?);
    Some(if wide.place.list < narrow.place.list {
        covers(evaluation, wide, narrow)
    } else {
        // Of two rules that cover each other, the first stays.
        wide_id != narrow_id
            && are_neighbours(wide, narrow)
            && covers(evaluation, wide, narrow)
            && (wide_id < narrow_id || !covers(evaluation, narrow, wide))
    })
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
    let head = wide.name.split('*').next().unwrap_or_default();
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
