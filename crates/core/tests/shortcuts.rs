//! Holds each way to spare the evaluator some work against the evaluator itself.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use rulescope_core::scenario::{Call, Mode, Verdict};
use rulescope_core::verdicts::timeline::{MOST_CALLS, builtin_calls, timeline};
use rulescope_core::verdicts::{Judge, Unknown};
use rulescope_core::version::Version;
use rulescope_core::{Evaluation, Scenario};
use serde_json::{Value, json};
use std::fs;

/// Those for which two versions were recorded to give different verdicts.
fn recorded_scenarios() -> Vec<Scenario> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/recordings/calls");
    let mut scenarios = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let mut case: Value = serde_json::from_str(line).unwrap();
            let runs = case["observed"].as_object().unwrap().values();
            let verdicts = |run: &Value| {
                Vec::from_iter(
                    run["calls"].as_array().unwrap().iter().map(|it| it["verdict"].clone()),
                )
            };
            if Vec::from_iter(runs.map(verdicts)).windows(2).all(|pair| pair[0] == pair[1]) {
                continue;
            }
            case["scenario"].as_object_mut().unwrap().remove("files");
            scenarios.push(Scenario::from_value(&case["scenario"]).unwrap());
        }
    }
    assert!(!scenarios.is_empty());
    scenarios
}

/// Each version at which a call's verdict changes, with the call's index, by judging every span.
fn shifts_by_judging(scenario: &Scenario) -> Vec<(Version, usize)> {
    let calls = Vec::from_iter(builtin_calls(scenario).take(MOST_CALLS));
    let (mut shifts, mut before) = (Vec::new(), vec![None; calls.len()]);
    for span in Version::spans() {
        let then = Scenario { version: Some(span.first), ..scenario.clone() };
        let judge = Judge::new(&then);
        for ((index, call), before) in calls.iter().zip(&mut before) {
            let outcome = judge.builtin_call((*call).into()).map(|it| it.outcome);
            let unknowns = [Unknown::Masked, Unknown::Version];
            let known = outcome.filter(|it| !it.depends_on.iter().any(|it| unknowns.contains(&it)));
            if known
                .is_some_and(|now| before.replace(now.verdict).is_some_and(|it| it != now.verdict))
            {
                shifts.push((span.first, *index));
            }
        }
    }
    shifts
}

#[test]
fn the_timeline_misses_no_change_to_a_recorded_call() {
    for scenario in recorded_scenarios() {
        let mut shown = Vec::new();
        for era in timeline(&Evaluation::new(&scenario)) {
            let of_calls = era.shifts.iter().filter(|shift| shift.row.is_none());
            shown.extend(of_calls.map(|shift| (era.span.first, shift.call.unwrap())));
        }
        assert_eq!(shown, shifts_by_judging(&scenario), "{}", scenario.to_json());
    }
}

#[test]
fn the_timeline_has_a_call_just_where_it_is_known_to_change() {
    assert_eq!(Version::RECORDED.last(), Some(&Version::NEWEST));
    for (command, expected) in [
        // No entry in the table of changes has this version.
        ("npm test\nls", vec![("2.1.358", Verdict::Allow, Verdict::Ask)]),
        ("/usr/bin/git push", vec![("2.1.324", Verdict::Ask, Verdict::Deny)]),
        // Older versions were not recorded on such a line.
        ("CI=1 git push", vec![]),
        ("git push", vec![]),
    ] {
        let rules = json!({"user": {"allow": ["Bash(npm *)"], "deny": ["Bash(git push *)"]}});
        let calls = [Call::of("Bash", command)];
        let scenario =
            Scenario::from_value(&json!({"servers": [], "rules": rules, "calls": calls})).unwrap();
        let mut shown = Vec::new();
        for era in timeline(&Evaluation::new(&scenario)) {
            let shifts = era.shifts.iter();
            shown.extend(shifts.map(|it| json!([era.span.first, it.from.verdict, it.to.verdict])));
        }
        assert_eq!(json!(shown), json!(expected), "{command}");
    }
}

/// Words that the shell or Claude Code reads in a way of its own.
const SPECIAL: &str = "if then else elif fi for in do done while until case esac select function \
    coproc time timeout nice nohup stdbuf env sudo xargs command builtin exec eval source . cd \
    pushd popd export declare local unset set test let trap sed find git rm ls /bin/ls ./run -";

#[test]
fn nothing_that_is_plainly_denied_surely_runs() {
    let versions = Vec::from_iter(Version::spans().iter().map(|it| it.first));
    for word in SPECIAL.split(' ') {
        for rest in ["", " ls", " 5 ls", " -p ls", " .", " /home/me/project", "  -rf  build"] {
            let command = [word, rest].concat();
            for pattern in [format!("{word} *"), format!("{word}*"), command.clone()] {
                let rules = json!({"allow": ["Bash"], "deny": [format!("Bash({pattern})")]});
                let scenario = json!({"servers": [], "rules": {"user": rules}});
                let mut scenario = Scenario::from_value(&scenario).unwrap();
                scenario.mode = Mode::BypassPermissions;
                for version in &versions {
                    scenario.version = Some(*version);
                    let (judge, call) = (Judge::new(&scenario), Call::of("Bash", &command));
                    if judge.call_rules().commands.plainly_denies(&command) {
                        let outcome = judge.builtin_call((&call).into()).unwrap().outcome;
                        let runs =
                            outcome.verdict == Verdict::Allow && outcome.depends_on.is_empty();
                        assert!(!runs, "{pattern} on {command} in {version}");
                    }
                }
            }
        }
    }
}
