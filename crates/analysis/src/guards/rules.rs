//! What each rule guards.

use super::guarded::Guarded;
use super::unlisted::{is_for_other_servers, may_be_new_builtin, on_open_servers};
use rulescope_core::naming::{ANY_TOOL, builtins};
use rulescope_core::rules::{Form, Rule, whole_server};
use rulescope_core::scenario::{List, RuleId, TiVec, Verdict, is_masked};
use rulescope_core::verdicts::Evaluation;
use rustc_hash::FxHashSet;

/// What one rule has to do with the evaluation's rows and the built-in tools.
#[derive(Clone, Default)]
struct Tally {
    /// The supplied servers' tools that it is the first rule for.
    count: usize,
    builtins: Vec<&'static str>,
    is_outranked: bool,
    has_some_calls: bool,
}

/// For each of the evaluation's rules.
pub fn of_rules(evaluation: &Evaluation<'_>) -> TiVec<RuleId, Guarded> {
    let rules = &evaluation.judge.rules;
    let mut tallies: TiVec<RuleId, Tally> = vec![Tally::default(); rules.all().len()].into();
    let mut seen = FxHashSet::default();
    for row in evaluation.rows().filter(|row| row.outcome.verdict != Verdict::Absent) {
        let is_real = row.tool.server.is_some() && row.tool.key.tool() != ANY_TOOL;
        if let Some(first) = row.outcome.rule.and_then(|id| tallies.get_mut(id)) {
            first.count += usize::from(is_real);
        }
        // Hundreds of colliding rows can share their name, and so their rules.
        if row.collision.is_some() && !seen.insert((&*row.tool.key, row.outcome.rule)) {
            continue;
        }
        let first_list = row.outcome.rule.and_then(|id| rules.get(id)).map(|it| it.place.list);
        for id in
            rules.reaching(&row.tool.key).into_iter().filter(|id| row.outcome.rule != Some(*id))
        {
            let Some((tally, rule)) = tallies.get_mut(id).zip(rules.get(id)) else { continue };
            if first_list.is_some_and(|list| list <= rule.place.list) {
                tally.is_outranked = true;
            } else {
                tally.has_some_calls = true;
            }
        }
    }
    let mut undecided: Vec<&str> = builtins::all().collect();
    let mut denied: Vec<&str> = Vec::new();
    for (rule, tally) in rules.all().iter().zip(&mut tallies) {
        if rule.form == Form::Specifier && rule.place.list != List::Deny {
            // `Read(…)` and `Edit(…)` bind other tools too.
            tally.is_outranked |=
                denied.contains(&rule.name) && !matches!(rule.name, "Read" | "Edit");
        } else if rule.is_in_force() && rule.form == Form::Whole && rule.may_name_builtin() {
            tally.builtins = undecided.extract_if(.., |name| rule.matches_builtin(name)).collect();
            tally.is_outranked |=
                tally.builtins.is_empty() && builtins::all().any(|name| rule.matches_builtin(name));
            denied.extend(tally.builtins.iter().filter(|_| rule.place.list == List::Deny));
        }
    }
    let with_tallies = rules.all().iter_enumerated().zip(tallies);
    with_tallies.map(|((id, rule), tally)| of_rule(evaluation, id, rule, tally)).collect()
}

fn of_rule(evaluation: &Evaluation<'_>, id: RuleId, rule: &Rule<'_>, mut tally: Tally) -> Guarded {
    let guarded = match rule.form {
        Form::Specifier if rule.is_in_force() && builtins::is_known(rule.name) => {
            let specifier = evaluation.judge.call_rules().specifier(id);
            // Through an alias, it may bind the calls of an MCP tool.
            let binds_alias = evaluation.scenario.tool_aliases.contains_key(rule.name)
                && rule.follows_alias(rule.name, evaluation.judge.version);
            let guarded =
                if binds_alias { Some(Guarded::SomeCalls) } else { specifier.map(Guarded::from) };
            guarded.filter(|_| !tally.is_outranked)
        }
        Form::Whole | Form::Specifier if is_masked(rule.text) && rule.dormant.is_none() => {
            Some(Guarded::NotKnown)
        }
        _ if !rule.is_in_force() => Some(Guarded::NotInForce),
        Form::Whole => {
            let mut unlisted = false;
            // An exact name on such a server has a row of its own.
            if rule.name.contains('*') || whole_server(rule.name).is_some() {
                let others = on_open_servers(evaluation, rule.name);
                let mut others = others
                    .filter(|it| rule.could_match_on(&it.tool.key, evaluation.judge.version))
                    .peekable();
                let is_on_open = others.peek().is_some();
                unlisted = others.any(|it| it.outcome.rule.is_none_or(|first| first >= id));
                tally.is_outranked |= is_on_open && !unlisted;
            }
            unlisted |= tally.count == 0
                && !tally.is_outranked
                && is_for_other_servers(evaluation, rule.name);
            Guarded::tools(tally.count, tally.builtins, unlisted)
        }
        _ => (tally.has_some_calls && !rule.name.contains('*')).then_some(Guarded::SomeCalls),
    };
    guarded.unwrap_or(match () {
        () if tally.is_outranked => Guarded::Outranked,
        () if may_be_new_builtin(rule.name) => Guarded::NotKnown,
        () => Guarded::Nothing,
    })
}
