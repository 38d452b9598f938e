//! What each code claims, held against the evaluator on random scenarios.

use crate::random::{TOOLS, any_scenario};
use crate::{findings, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rulescope_analysis::findings::{Code, Finding, Proposal, Severity};
use rulescope_core::naming::{Key, NamedTool, Part, split};
use rulescope_core::rules::RuleSet;
use rulescope_core::scenario::{Input, Item, Layer, List, Place, Rules, TextList, Verdict};
use rulescope_core::verdicts::hooks::Matcher;
use rulescope_core::verdicts::subagent::{excludes, includes};
use rulescope_core::version::Version;
use rulescope_core::{Evaluation, Scenario};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Only files give the first two. `call_claims` has the rest.
const OF_OTHER_INPUT: [Code; 8] = [
    Code::SettingMisplaced,
    Code::SubagentNotLoaded,
    Code::SecretInRule,
    Code::PathMisanchored,
    Code::DenyBypassed,
    Code::AllowRunsAnything,
    Code::UnknownCode,
    Code::SearchLimited,
];

/// The tools that load: those listed, and each of the alphabet on a server whose list is open.
fn possible_tools<'s>(evaluation: &Evaluation<'s>) -> Vec<NamedTool<'s>> {
    let listed = evaluation.tools.iter().filter(|row| !row.tool.is_inferred()).cloned();
    let named = evaluation.tools.iter().filter(|row| row.tool.is_inferred()).cloned();
    let open = evaluation.others.iter().filter_map(|row| row.tool.server);
    let unlisted =
        open.flat_map(|id| TOOLS.iter().filter_map(move |it| evaluation.probe(id, &Part::of(it))));
    let tools = listed.chain(named).chain(unlisted).map(|row| row.tool);
    tools.filter(|tool| evaluation.servers[tool.server.unwrap()].not_loaded.is_none()).collect()
}

fn rule_at(at: &Place) -> (Layer, List, Item) {
    let Place::Item(item @ Item { list: TextList::Rules(layer, list), .. }) = *at else {
        panic!("{at} is no rule")
    };
    (layer, list, item)
}

fn text_at<'s>(scenario: &'s Scenario, at: &Place) -> &'s str {
    match at {
        Place::Item(item) => scenario.text(*item).unwrap(),
        Place::Matcher(id) => scenario.hooks[*id].matcher.as_deref().unwrap(),
        _ => panic!("{at} has no text"),
    }
}

/// Whether the rule would decide some call of the tool, if there were no other rule.
fn matches(scenario: &Scenario, at: &Place, key: &Key) -> bool {
    let (layer, list, _) = rule_at(at);
    let mut alone = Scenario { rules: Rules::default(), ..scenario.clone() };
    alone.rules.list_mut(layer, list).push(text_at(scenario, at).to_owned());
    RuleSet::new(&alone).first(key, Some(&Input::single("p", "v"))).is_some()
}

fn is_true(scenario: &Scenario, finding: &Finding) -> bool {
    let Finding { at, related, severity, proposals, .. } = finding;
    let evaluation = Evaluation::new(scenario);
    let (tools, version) = (possible_tools(&evaluation), evaluation.judge.version);
    let listed = || tools.iter().filter(|tool| !tool.is_inferred());
    // What is said of a rule's text holds wherever the rule stands.
    let counting = &Scenario { trusted: true, ignored_files: Vec::new(), ..scenario.clone() };
    let is_dead = |scenario, at| !tools.iter().any(|tool| matches(scenario, at, &tool.key));
    let is_covered = || {
        tools
            .iter()
            .all(|it| !matches(scenario, at, &it.key) || matches(scenario, &related[0], &it.key))
    };
    let is_near_miss = matches!(proposals.first(), Some(Proposal::Rewrite { may_match: true, .. }));
    let text = || text_at(scenario, at);
    // A near miss, or a glob that fits nothing today, is held only against the listed tools.
    let known =
        || tools.iter().filter(|it| !it.is_inferred() || !(is_near_miss || text().contains('*')));
    let segment = |at: &Place| match at {
        Place::Server(id) => &evaluation.servers[*id].segment,
        _ => panic!("{at} is no server"),
    };
    let is_here = |tool: &NamedTool<'_>| match *at {
        Place::Server(id) => tool.server == Some(id),
        Place::Tool(id, index) => (tool.server, tool.position) == (Some(id), Some(index)),
        _ => panic!("{at} is no server or tool"),
    };
    let fires =
        |matcher: &str, tool: &NamedTool<'_>| Matcher::new(matcher).matches(tool.shown()).unwrap();
    let in_version = |version| Scenario { version: Some(version), ..scenario.clone() };

    match finding.code {
        Code::SettingsFileIgnored => {
            let Place::IgnoredFile(index) = *at else { return false };
            let rules = scenario.rules.entries().map(|(place, _)| place);
            let mut rules =
                rules.filter(|place| place.layer == scenario.ignored_files[index].layer);
            rules.all(|place| !tools.iter().any(|tool| matches(scenario, &place.into(), &tool.key)))
        }
        Code::SettingMisplaced
        | Code::SubagentNotLoaded
        | Code::SecretInRule
        | Code::PathMisanchored
        | Code::DenyBypassed
        | Code::AllowRunsAnything
        | Code::UnknownCode
        | Code::SearchLimited => false,
        Code::NameCollision => listed()
            .filter(|tool| is_here(tool))
            .any(|tool| listed().any(|other| !is_here(other) && other.shown() == tool.shown())),
        Code::SharedServerPrefix => {
            !related.is_empty() && related.iter().all(|it| it != at && segment(it) == segment(at))
        }
        Code::ServerNotLoaded => evaluation
            .rows()
            .filter(|row| is_here(&row.tool))
            .all(|row| row.outcome.verdict == Verdict::Absent),
        Code::AmbiguousServerName => {
            let key = Key::new(segment(at), &Part::of("t"));
            split(&key).is_none_or(|(server, _)| server != key.segment())
        }
        Code::NameTooLong => {
            let most = if *severity == Severity::Note { 64 } else { 128 };
            listed().any(|tool| is_here(tool) && tool.shown().len() > most)
        }
        Code::RuleNotInEffect => {
            is_dead(scenario, at)
                && related.iter().all(|it| is_dead(scenario, it))
                && !scenario.trusted
        }
        Code::ParenthesesIgnored => text().ends_with(')') && is_dead(counting, at),
        Code::AllowGlobIgnored => {
            rule_at(at).1 == List::Allow && text().contains('*') && is_dead(counting, at)
        }
        Code::RuleMissesOwnServer => evaluation.servers.iter().any(|named| {
            let key = Key::new(&named.segment, &Part::of("t"));
            key.own() == text() && !matches(counting, at, &key)
        }),
        Code::RuleReachesOtherServer => {
            // It spells one server out, and matches a tool of another.
            let rest = text().strip_prefix("mcp__").unwrap();
            let supplied = evaluation.servers.iter().map(|named| &*named.segment);
            let spelled = supplied.filter(|it| rest == *it || rest.starts_with(&format!("{it}__")));
            let first = split(text()).unwrap().0.trim_end_matches(['*', '_']);
            let meant = spelled.max_by_key(|it| it.len()).unwrap_or(first);
            let others = evaluation.others.iter().map(|row| &row.tool);
            tools
                .iter()
                .chain(others)
                .any(|it| it.key.segment() != meant && matches(counting, at, &it.key))
        }
        Code::RuleMatchesNothing => !known().any(|tool| matches(counting, at, &tool.key)),
        Code::RuleShadowed => rule_at(&related[0]).1 < rule_at(at).1 && is_covered(),
        Code::RuleRedundant if related.is_empty() => {
            !listed().any(|tool| matches(counting, at, &tool.key))
        }
        Code::RuleRedundant => {
            related[0] != *at && rule_at(&related[0]).2.list == rule_at(at).2.list && is_covered()
        }
        Code::AllowOverridden => evaluation.rows().any(|row| {
            let place = row.outcome.rule.map(|id| evaluation.judge.rules.all()[id].place);
            place.is_some_and(|it| it.list == List::Allow && Place::from(it) == *at)
                && row.outcome.verdict != Verdict::Allow
        }),
        Code::HookNeverFires => !listed().any(|tool| fires(text(), tool)),
        Code::HookFiresTooWidely => {
            let [Proposal::RewriteHook(meant)] = &proposals[..] else { return false };
            let others = evaluation.others.iter().map(|row| &row.tool);
            let is_stray = |tool: &NamedTool<'_>| fires(text(), tool) && !fires(meant, tool);
            match severity {
                Severity::Note => text().ends_with("__*") && !listed().any(is_stray),
                _ => listed().chain(others).any(is_stray),
            }
        }
        Code::SubagentEntryMatchesNothing => {
            let Place::Item(item) = at else { return false };
            let takes = if item.list.grants() { includes } else { excludes };
            !known().any(|tool| takes(text(), tool, version))
        }
        Code::ExpectationFailed => {
            let Place::Expectation(name) = at else { return false };
            let named = tools.iter().filter(|tool| tool.shown() == name);
            let mut verdicts = named
                .map(|it| evaluation.judge.outcome(it, Default::default(), None).verdict)
                .peekable();
            verdicts.peek().is_none() || verdicts.any(|verdict| verdict != scenario.expect[name])
        }
        Code::ServerNotSupplied => related.iter().chain([at]).all(|at| {
            let server = split(text_at(scenario, at).trim_end_matches([' ', '$'])).unwrap().0;
            evaluation.segments.servers(server).is_empty()
        }),
        Code::ChangesWithVersion => {
            let outcomes = |version| {
                let scenario = in_version(version);
                let then = Evaluation::new(&scenario);
                let outcomes = then.rows().map(|row| (row.outcome.verdict, row.outcome.offered));
                let is_in_force = then
                    .judge
                    .rules
                    .all()
                    .iter()
                    .any(|it| Place::from(it.place) == *at && it.is_in_force());
                (outcomes.collect::<Vec<_>>(), is_in_force)
            };
            Version::spans().iter().any(|span| outcomes(span.first) != outcomes(Version::OLDEST))
        }
    }
}

#[test]
fn findings_are_true_sorted_and_one_to_a_place() {
    let seen = RefCell::new(BTreeSet::from(OF_OTHER_INPUT));
    let result = TestRunner::new(seeded(1000)).run(&any_scenario(), |scenario| {
        let found = findings(&scenario);
        prop_assert!(found.is_sorted_by(|one, other| one.severity >= other.severity));
        for finding in &found {
            prop_assert!(
                is_true(&scenario, finding),
                "{} at {} in {}",
                finding.code,
                finding.at,
                scenario.to_json()
            );
            let rivals =
                found.iter().filter(|it| it.at == finding.at && it.severity > Severity::Note);
            prop_assert!(rivals.count() <= 1);
            seen.borrow_mut().insert(finding.code);
        }
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
    assert_eq!(Vec::from_iter(seen.take()), Code::ALL, "each code must come up");
}
