//! A word planted in any place that takes no name reaches no output.

use crate::{mask, scenario, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use rulescope_analysis::compare::compare;
use rulescope_analysis::findings::{Review, find};
use rulescope_analysis::fixes::fixes;
use rulescope_analysis::guards::scope_of;
use rulescope_analysis::link;
use rulescope_analysis::lookup::{Found, answer_call, look_up};
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::{Report, markdown::markdown};
use rulescope_analysis::snippets::{cli_flags, scenario_file, sdk_options, settings_snippet};
use rulescope_core::rules::RuleSet;
use rulescope_core::scenario::{Call, Verdict};
use rulescope_core::verdicts::Unknown;
use rulescope_core::verdicts::trace::trace;
use rulescope_core::words::{Message, Words};
use rulescope_core::{Evaluation, Scenario};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const SECRET: &str = "Qv7hunter9";

/// `@` is a command, a path or a value that holds the secret.
const SHAPES: &[&str] = &[
    "@",
    "Bash(@)",
    "bash(@)",
    "Bash(@",
    "Bash（@）",
    "Bash: @",
    "Bash @",
    "Read(/@/**)",
    "Other(@)",
    "WebFetch(@)",
    "WebFetch(domain:@)",
    "Bash(echo $(date) @)",
    "Bash(case a) @)",
    "Bash(command:@)",
    "Bash(@)|mcp__db__query",
    "^(mcp__db__query|Bash(@))$",
    "mcp__db__query, Bash(@)",
    "*(@)",
    "(Bash(@)|mcp__db__query)",
    "(@)?mcp__db__query",
    "Bash(git) @",
    "mcp__sh__run{@}",
    "mcp__db__query(@)",
    "mcp__db__query(table:@)",
    "mcp__db__query(@:*)",
    "mcp__sh__run(@",
    "mcp__sh__run @",
    "mcp__sh__run:@",
    "mcp__db__*(@)",
    "mcp__dbb__query(id:@)",
    "log in with @",
];
const NAMES: &[&str] = &[
    "mcp__db",
    "mcp__db__query",
    "mcp__sh__run",
    "mcp__*__drop",
    "mcp__db__.*",
    "Bash",
    "Bash(git *)",
    "query",
    "mcp__db__query(table:*)",
];

fn planted() -> impl Strategy<Value = String> {
    let before =
        select(&["", "curl -u ", "me:", "-p", "git | ", "a_", "(", "\"", "\\", "天", "\n"][..]);
    let after = select(&["", " *", ":*", ")", "(", "\\", ", git", "|git", ".com", "\"", "["][..]);
    (select(SHAPES), before, after)
        .prop_map(|(shape, before, after)| shape.replace('@', &[before, SECRET, after].concat()))
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![planted(), select(NAMES).prop_map(str::to_owned)]
}

/// Puts `text` in one of a scenario's places.
fn put(scenario: &mut Value, place: usize, text: &str, pick: usize) {
    let layer = ["user", "project", "managed", "cli"][pick % 4];
    let list = ["deny", "allow", "ask"][pick / 4 % if layer == "cli" { 2 } else { 3 }];
    let decision = [json!("deny"), json!("allow"), json!("ask"), Value::Null][pick % 4].clone();
    let name = ["mcp__db__query", "mcp__sh__run", "Bash"][pick % 3];
    let push = |list: &mut Value, item: Value| match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    };
    match place {
        0 => push(&mut scenario["hooks"], json!({"matcher": text, "decision": decision})),
        1 => push(&mut scenario["hooks"], json!({"if": text, "decision": decision})),
        2 => push(&mut scenario["hooks"], json!({"event": text, "decision": decision})),
        3 => push(&mut scenario["subagents"][0]["tools"], json!(text)),
        4 => push(&mut scenario["subagents"][0]["disallowedTools"], json!(text)),
        5 => push(&mut scenario["builtinTools"], json!(text)),
        6 => scenario["toolAliases"][text] = json!(name),
        7 => scenario["toolAliases"]["Bash"] = json!(text),
        8 => scenario["expect"][text] = json!("allow"),
        9 => push(&mut scenario["calls"], json!({"name": text})),
        10 => push(
            &mut scenario["calls"],
            json!({"name": name, "input": {text: [text], "table": text, "command": text}}),
        ),
        11 => push(&mut scenario["ignoredFiles"], json!({"layer": "local", "cause": text})),
        12 => {
            scenario["servers"][0]["tools"][1] =
                json!({"name": "drop", "annotations": {"title": text}, "_meta": {text: true}})
        }
        13 => scenario["$schema"] = json!(text),
        14 => {
            let tool = ["Bash", "Read", "Write", "WebFetch", "Agent", "Skill"][pick % 6];
            let text = if pick < 6 {
                text.to_owned()
            } else {
                format!("ls && cat /srv/{SECRET} | {text}")
            };
            push(
                &mut scenario["calls"],
                json!(Call { expect: Some(Verdict::Allow), ..Call::of(tool, &text) }),
            );
        }
        15 => scenario["folders"][["home", "project"][pick % 2]] = json!(format!("/home/{text}")),
        16 => push(&mut scenario["additionalDirectories"], json!(format!("/srv/{text}"))),
        17 => push(&mut scenario["accepted"], json!({"code": "rule-shadowed", "rule": text})),
        18 => push(&mut scenario["accepted"], json!({"code": text})),
        _ => push(&mut scenario["rules"][layer][list], json!(text)),
    }
}

fn any_scenario() -> impl Strategy<Value = Scenario> {
    let entries = proptest::collection::vec((0..32_usize, text(), 0..12_usize), 1..6);
    (entries, any::<[bool; 4]>()).prop_map(|(entries, [no_prefix, as_subagent, is_old, has_alias])| {
        let mut value = json!({
            "servers": [{"name": "db", "tools": ["query", "drop"]}, {"name": "sh", "source": "sdk"}],
            "noPrefix": no_prefix, "subagents": [{"name": "helper"}], "runAs": as_subagent.then_some("helper"),
            "version": is_old.then_some("2.1.296"),
            "toolAliases": if has_alias { json!({"Bash": "mcp__db__query"}) } else { json!({}) },
            "calls": [{"name": "mcp__db__query", "input": {"table": SECRET, "command": SECRET}}],
        });
        entries.iter().for_each(|(place, text, pick)| put(&mut value, *place, text, *pick));
        scenario(&value)
    })
}

fn outputs(full: &Scenario) -> Vec<String> {
    let (mask, words, evaluation) = (mask(full), Words::english(), Evaluation::new(full));
    let findings = find(&evaluation);
    let mut messages: Vec<Message> = Vec::new();
    let mut outputs = vec![
        json!(Report::new(&evaluation, &findings, &mask, words)).to_string(),
        markdown(
            &evaluation,
            &Review { findings: findings.clone(), accepted: 0 },
            &|_| None,
            &mask,
            words,
        ),
        scenario_file(full, &mask),
        format!("{:?}", link::decode(&link::encode(full, &mask).unwrap()).unwrap()),
    ];
    for snippet in
        [settings_snippet(full, None, &mask), cli_flags(full, &mask), sdk_options(full, &mask)]
    {
        outputs.push(json!(snippet).to_string());
    }
    for finding in &findings {
        outputs.push(json!(mask.finding(finding)).to_string());
        for fix in fixes(full, finding) {
            outputs.extend(fix.changes.iter().map(|change| json!(mask.change(change)).to_string()));
            let leftovers = fix.leftovers.into_iter().map(|it| it.message);
            messages.extend([fix.title].into_iter().chain(fix.risk).chain(leftovers));
        }
    }
    for row in evaluation.rows() {
        messages.extend(
            trace(&evaluation, row, Some(&full.calls[0].input)).into_iter().map(|it| it.message),
        );
        if let Found::Tools { answers, .. } = look_up(&evaluation, row.tool.shown()).found {
            messages.extend(answers.into_iter().flat_map(|it| it.causes).map(|it| it.message));
        }
    }
    for answer in full.calls.iter().filter_map(|call| answer_call(&evaluation, call)) {
        let causes = answer.causes.into_iter().map(|it| it.message);
        messages.extend(causes.chain(answer.remedy.map(|it| it.message())));
    }
    for scope in evaluation.judge.rules.all().keys().filter_map(|id| scope_of(&evaluation, id)) {
        messages.extend(scope.examples().into_iter().chain(scope.anchor).chain([scope.covers]));
    }
    outputs.extend(messages.iter().map(|message| words.text(&mask.message(message))));
    outputs
}

fn leaks(output: &str) -> bool {
    output.to_lowercase().contains("hunter")
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_planted_word_reaches_no_output(full in any_scenario()) {
        for output in outputs(&full) {
            prop_assert!(!leaks(&output), "{output}");
        }
    }

    #[test]
    fn a_planted_word_reaches_no_comparison(before in any_scenario(), after in any_scenario()) {
        let masked = Mask::over([&before, &after], &BTreeSet::new()).comparison(&compare(&before, &after));
        prop_assert!(!leaks(&json!(masked).to_string()), "{}", json!(masked));
    }

    #[test]
    fn a_masked_verdict_is_the_full_one_or_depends_on_masked(full in any_scenario()) {
        let masked = mask(&full).scenario(&full);
        let (before, after) = (Evaluation::new(&full), Evaluation::new(&masked));
        let inputs = full.calls.iter().zip(&masked.calls).map(|(old, new)| (Some(&old.input), Some(&new.input)));
        for (old_input, new_input) in inputs.chain([(None, None)]) {
            for old in before.rows() {
                let new = after.rows().find(|it| (it.tool.server, &it.tool.key) == (old.tool.server, &old.tool.key));
                prop_assert!(new.is_some(), "{} has no row in {}", &*old.tool.key, masked.to_json());
                let (name, new) = (old.tool.shown(), new.unwrap());
                let old = before.judge.outcome(&old.tool, old.standing, old_input);
                let new = after.judge.outcome(&new.tool, new.standing, new_input);
                prop_assert!(
                    old.verdict == new.verdict || new.depends_on.contains(Unknown::Masked),
                    "{name} is {:?} in {} and {:?} in {}", old.verdict, full.to_json(), new.verdict, masked.to_json()
                );
            }
        }
    }

    #[test]
    fn masking_keeps_each_rule_in_its_place(full in any_scenario()) {
        let masked = mask(&full).scenario(&full);
        prop_assert_eq!(masked.validate(), Ok(()));
        let (before, after) = (RuleSet::new(&full), RuleSet::new(&masked));
        prop_assert_eq!(before.all().len(), after.all().len());
        for (old, new) in before.all().iter().zip(after.all()) {
            prop_assert_eq!(old.place, new.place);
            prop_assert!(old.text != new.text || old.ignored == new.ignored, "{} in {}", old.text, masked.to_json());
        }
    }
}
