use rulescope_analysis::presets::{self, PRESETS};
use rulescope_core::Evaluation;
use rulescope_core::verdicts::timeline::timeline;
use rulescope_core::verdicts::trace::trace;
use rulescope_core::words::Words;
use std::fmt::Write;

#[test]
fn every_preset_does_what_it_expects() {
    for preset in PRESETS {
        let scenario = preset.scenario(Words::english()).unwrap();
        let evaluation = Evaluation::new(&scenario);
        let calls = scenario.calls.iter().filter_map(|call| Some((call, call.expect?)));
        assert!(scenario.expect.len() + calls.clone().count() > 0);
        assert!(!preset.lesson(Words::english()).is_empty());
        for (call, expected) in calls {
            let outcome = evaluation.judge.builtin_call(call.into()).unwrap().outcome;
            assert_eq!(
                (outcome.verdict, outcome.depends_on.is_empty()),
                (expected, true),
                "{call:?}"
            );
        }
        for (name, expected) in &scenario.expect {
            let rows = evaluation.tools.iter().filter(|row| row.tool.shown() == name);
            let mut verdicts: Vec<_> = rows.map(|row| row.outcome.verdict).collect();
            verdicts.dedup();
            assert_eq!(verdicts, [*expected], "{name} in {}", preset.id);
        }
    }
}

#[test]
fn traces() {
    let (words, mut text) = (Words::english(), String::new());
    for id in [
        "dot-collision",
        "alias",
        "connector",
        "hook-matcher",
        "no-prefix",
        "subagent",
        "untrusted-folder",
    ] {
        let scenario = presets::find(id).unwrap().scenario(words).unwrap();
        let evaluation = Evaluation::new(&scenario);
        for row in evaluation.tools.iter().take(2) {
            writeln!(text, "{id}: {}", row.tool.shown()).unwrap();
            for step in trace(&evaluation, row, None) {
                let [topic, message, evidence] =
                    [step.topic.label(), step.message, step.evidence.label()]
                        .map(|it| words.text(&it));
                writeln!(text, "  {topic}: {message} [{evidence}]").unwrap();
            }
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn the_separator_preset_changes_at_one_version() {
    let scenario = presets::find("separator").unwrap().scenario(Words::english()).unwrap();
    let eras = timeline(&Evaluation::new(&scenario));
    assert_eq!(
        eras.iter().map(|era| era.span.first.to_string()).collect::<Vec<_>>(),
        ["2.1.240", "2.1.299"]
    );
    assert_eq!(
        eras[1].shifts.iter().map(|it| &*it.name).collect::<Vec<_>>(),
        ["mcp__a__b__whoami", "mcp__a___whoami"]
    );
}

#[test]
fn the_timeline_has_the_calls_of_built_in_tools() {
    let scenario = presets::find("git-option").unwrap().scenario(Words::english()).unwrap();
    let eras = timeline(&Evaluation::new(&scenario));
    let era = eras.last().unwrap();
    assert_eq!(era.span.first.to_string(), "2.1.324");
    assert_eq!(era.shifts[0].name, "Bash(/usr/bin/git push origin main)");
}

#[test]
fn a_mistyped_deny_rule_is_not_counted_as_blocking_a_tool() {
    let scenario = presets::find("typo").unwrap().scenario(Words::english()).unwrap();
    let evaluation = Evaluation::new(&scenario);
    let summary = rulescope_analysis::report::Summary::of(&evaluation);
    assert_eq!((summary.tools, summary.deny, summary.assumed), (2, 0, 1));
    assert_eq!(evaluation.first_match_counts().raw, [0, 2]);
}
