//! "Nothing gains" against every short name, on random pairs of scenarios.

use crate::scenario;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use rulescope_analysis::compare::{
    Doubt, Hints, Opens, ToolChange, ToolOrigin, compare, gains_in_any_version,
};
use rulescope_core::naming::{Part, Standing};
use rulescope_core::scenario::{Decision, Hook, Input, Mode, Verdict};
use rulescope_core::verdicts::Row;
use rulescope_core::version::Version;
use rulescope_core::{Evaluation, Scenario};
use serde_json::{Value, json};

const SEGMENTS: &[&str] =
    &["a", "b", "c", "ab", "a_", "a__b", "a__c", "b__a", "c__b", "claude_ai_a"];
const TOOLS: &[&str] = &[
    "a", "b", "c", "_", "aa", "ab", "ba", "bb", "ac", "ca", "cb", "_a", "a.b", "a_b", "aba", "bab",
    "b__a",
];

fn name() -> impl Strategy<Value = String> {
    let servers = select(&["a", "a", "a", "b", "*", "a*", "*b", "a__b", "a_", "claude_ai_a"][..]);
    let tools =
        ["", "__*", "__a", "__b", "__a*", "__*b", "__*a*", "__a*b", "__ab", "__a_b", "__b__*"];
    (servers, select(tools.to_vec())).prop_map(|(server, tool)| format!("mcp__{server}{tool}"))
}

fn rules() -> impl Strategy<Value = Value> {
    let odd = ["*", "*a", "Bash", "mcp__a__a(p:a*)", "mcp__a__a(p:*b)", "mcp__a__a(P:*)"];
    let rule = prop_oneof![6 => name(), 1 => select(odd.to_vec()).prop_map(String::from)];
    prop::collection::vec(rule, 0..3).prop_map(Value::from)
}

fn globs() -> impl Strategy<Value = Vec<String>> {
    let glob = prop::collection::vec(select(&["a", "b", "*"][..]), 1..5);
    prop::collection::vec(glob.prop_map(|glob| format!("mcp__a__{}", glob.concat())), 1..4)
}

fn hook() -> impl Strategy<Value = Value> {
    let matchers = select(&["*", "mcp__a__a", "a_b", "mcp__a__.*", "b$", "Bash"][..]);
    let events = select(&["PreToolUse", "PreToolUse", "PermissionRequest"][..]);
    let decisions = select(vec![None, Some("allow"), Some("ask"), Some("deny")]);
    (matchers, events, decisions).prop_map(
        |(matcher, event, it)| json!({"matcher": matcher, "event": event, "decision": it}),
    )
}

/// One part of a scenario.
fn part() -> impl Strategy<Value = (&'static str, Value)> {
    let servers = vec![
        json!({"name": "a"}),
        json!({"name": "a__b", "source": "sdk"}),
        json!({"name": "b", "tools": ["a", "ab"]}),
        json!({"name": "claude_ai_a"}),
    ];
    let entries = || prop::collection::vec(name(), 0..3);
    let modes = || select(Mode::ALL);
    let subagent = (prop::option::of(entries()), entries(), prop::option::of(modes())).prop_map(
        |(tools, not, mode)| json!([{"name": "s", "tools": tools, "disallowedTools": not, "permissionMode": mode}]),
    );
    let versions = Version::spans().iter().map(|span| json!(span.first)).collect::<Vec<_>>();
    let one_of = |key, values: Vec<Value>| (Just(key), select(values));
    prop_oneof![
        12 => (select(&["allow", "ask", "deny"][..]), rules()),
        2 => (Just("servers"), subsequence(servers, 0..4).prop_map(Value::from)),
        2 => (Just("hooks"), prop::collection::vec(hook(), 0..3).prop_map(Value::from)),
        2 => (Just("subagents"), subagent),
        2 => (Just("mode"), modes().prop_map(|mode| json!(mode))),
        2 => one_of("version", versions),
        1 => one_of("noPrefix", vec![json!(true), json!(false)]),
        1 => one_of("deniedServers", vec![json!([]), json!(["a"])]),
        1 => one_of("toolAliases", vec![json!({}), json!({"Bash": "mcp__a__b"})]),
    ]
}

fn pair() -> impl Strategy<Value = (Value, Value)> {
    let parts = |count| prop::collection::vec(part(), count);
    (parts(4..16), parts(1..3)).prop_map(|(shared, changes)| {
        let mut before = Value::from_iter(shared);
        let mut after = before.clone();
        changes.into_iter().for_each(|(key, value)| after[key] = value);
        for side in [&mut before, &mut after].into_iter().filter(|it| it.get("subagents").is_some())
        {
            side["runAs"] = json!("s");
        }
        (before, after)
    })
}

/// The same, with a skill on each side that may fork into the subagent and may have a hook.
fn pair_with_skill() -> impl Strategy<Value = (Scenario, Scenario)> {
    let skill =
        || (rules(), rules(), prop::bool::weighted(0.2), prop::option::weighted(0.2, hook()));
    (pair(), skill(), prop::option::of(skill())).prop_map(|((before, after), old, new)| {
        let sides = [(before, old.clone()), (after, new.unwrap_or(old))];
        let sides = sides.map(|(side, (allowed, disallowed, forks, hook))| {
            let mut side = Scenario { run_as: None, ..scenario(&side) };
            let skill = json!({"name": "/k", "kind": "skill", "allowedTools": allowed, "disallowedTools": disallowed, "fork": forks.then_some("s")});
            side.subagents.push(serde_json::from_value(skill).unwrap());
            let hook = hook.map(|it| serde_json::from_value(it).unwrap());
            side.hooks.extend(hook.map(|it| Hook { owner: Some("/k".into()), ..it }));
            side
        });
        sides.into()
    })
}

/// The verdict for a tool of the supplied server with this name, or else of an assumed one.
fn verdict(
    side: &Evaluation<'_>,
    server: (&str, bool),
    tool: &str,
    hints: Hints,
    input: Option<&Input>,
) -> Verdict {
    let (server, is_supplied) = server;
    let index = side.scenario.servers.position(|it| it.name == server);
    let listed = side
        .tools
        .iter()
        .find(|row| row.tool.server == index && row.tool.raw == tool && !row.tool.is_inferred());
    let row: Option<Row<'_>> = match is_supplied {
        true => listed.cloned().or_else(|| side.probe(index?, &Part::of(tool))),
        false => Some(side.probe_assumed(&Part::of(server), &Part::of(tool))),
    };
    let Some(mut row) = row else { return Verdict::Absent };
    row.tool.raw = tool.to_owned().into();
    row.tool.read_only = Some(hints.read_only);
    row.tool.interactive = hints.interactive && row.tool.is_inferred();
    side.judge.outcome(&row.tool, Standing::Alone, input).verdict
}

/// The scenario with each unknown hook giving this answer.
fn answering(scenario: &Scenario, answer: Decision) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.hooks.iter_mut().for_each(|hook| _ = hook.decision.get_or_insert(answer));
    scenario
}

fn some_gain(before: &Scenario, after: &Scenario) -> Option<String> {
    let inputs = [
        json!({}),
        json!({"p": "ab"}),
        json!({"p": "a"}),
        json!({"p": "b"}),
        json!({"P": "c"}),
        json!({"p": {}}),
    ];
    let has_unknown = before.hooks.iter().chain(&after.hooks).any(|hook| hook.decision.is_none());
    let hints = [(false, false), (true, false), (false, true)];
    let hints = hints.map(|(read_only, interactive)| Hints { read_only, interactive });
    for answer in Decision::ALL.iter().take(if has_unknown { 4 } else { 1 }) {
        let (before, after) = (answering(before, *answer), answering(after, *answer));
        let sides = [Evaluation::new(&before), Evaluation::new(&after)];
        let supplied = after.servers.iter().map(|server| (server.name.as_str(), true));
        for server in supplied.chain(SEGMENTS.iter().map(|segment| (*segment, false))) {
            for (tool, hints) in TOOLS.iter().flat_map(|tool| hints.map(|hints| (*tool, hints))) {
                for input in inputs.iter().take(if (server.0, tool) == ("a", "a") { 6 } else { 1 })
                {
                    let typed = input.as_object().cloned().map(Input::from);
                    let [old, new] =
                        sides.each_ref().map(|it| verdict(it, server, tool, hints, typed.as_ref()));
                    if new.access() > old.access() {
                        return Some(format!("{server:?} {tool} {hints:?} {input} {answer:?}"));
                    }
                }
            }
        }
    }
    None
}

fn holds(witness: &ToolChange, before: &Scenario, after: &Scenario) -> bool {
    let is_supplied = matches!(
        witness.origin,
        ToolOrigin::Listed | ToolOrigin::Inferred | ToolOrigin::SuppliedServer
    );
    let [old, new] = [before, after].map(|scenario| {
        let is_kept_out = !is_supplied && scenario.denied_servers.contains(&witness.server);
        let (side, server) = (Evaluation::new(scenario), (witness.server.as_str(), is_supplied));
        (is_kept_out, verdict(&side, server, &witness.tool, witness.hints, witness.input.as_ref()))
    });
    let agrees =
        |(is_kept_out, verdict), said| verdict == said || (is_kept_out && said == Verdict::Absent);
    agrees(old, witness.before) && agrees(new, witness.after)
}

fn config() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_gain_is_missed_and_each_witness_is_real((before, after) in pair()) {
        let (before, after) = (scenario(&before), scenario(&after));
        let comparison = compare(&before, &after);
        if comparison.gains().next().is_none() {
            let is_excused = comparison.doubts.iter().any(|doubt| match doubt {
                Doubt::Hook(name) => name != "Bash" && name != "Agent",
                other => matches!(other, Doubt::Renamed(..)),
            });
            prop_assert!(!comparison.doubts.contains(&Doubt::Limit));
            prop_assert_eq!(if is_excused { None } else { some_gain(&before, &after) }, None);
        }
        let is_renamed = comparison.doubts.iter().any(|it| matches!(it, Doubt::Renamed(..)));
        for witness in comparison.witnesses.iter().filter(|_| !is_renamed) {
            prop_assert!(holds(witness, &before, &after), "{witness:?}");
        }
    }

    #[test]
    fn no_gain_of_a_skill_is_missed((mut before, mut after) in pair_with_skill()) {
        if compare(&before, &after).opens() == Opens::Nothing {
            (before.run_as, after.run_as) = (Some("/k".into()), Some("/k".into()));
            prop_assert_eq!(some_gain(&before, &after), None);
        }
    }

    /// In `dontAsk` a tool must be allowed to gain, so a witness has to fit two globs at once.
    #[test]
    fn no_gain_is_missed_between_globs(allow in globs(), old in globs(), new in globs()) {
        let side = |deny| scenario(&json!({"mode": "dontAsk", "allow": allow, "deny": deny}));
        let (before, after) = (side(old), side(new));
        let opens = compare(&before, &after).opens();
        if opens != Opens::Something {
            prop_assert_eq!((opens, some_gain(&before, &after)), (Opens::Nothing, None));
        }
    }

    #[test]
    fn a_scenario_gains_nothing_over_itself((before, _) in pair()) {
        let before = scenario(&before);
        prop_assert_eq!(compare(&before, &before), Default::default());
    }

    #[test]
    fn nothing_in_any_version_holds_in_each((before, after) in pair()) {
        let (mut before, mut after) = (scenario(&before), scenario(&after));
        if gains_in_any_version(&before, &after) == Opens::Nothing {
            for span in Version::spans() {
                (before.version, after.version) = (Some(span.last), Some(span.last));
                prop_assert_eq!(compare(&before, &after).opens(), Opens::Nothing, "{}", span.last);
            }
        }
    }
}
