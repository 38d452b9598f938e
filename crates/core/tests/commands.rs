//! What the recordings cannot show of the model of commands: parts, patterns, masks and limits.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Call, Verdict};
use rulescope_core::specifiers::{CommandFlaw, CommandPattern};
use rulescope_core::verdicts::{CallOutcome, Judge};
use serde_json::{Value, json};

fn judge(rules: &Value, command: &str) -> CallOutcome {
    let scenario = Scenario::from_value(&json!({"servers": [], "rules": {"user": rules}})).unwrap();
    Judge::new(&scenario).builtin_call((&Call::of("Bash", command)).into()).unwrap()
}

#[test]
fn each_part_has_its_span_and_its_verdict() {
    let rules = json!({"allow": ["Bash(echo *)"], "deny": ["Bash(git push *)"]});
    let command = "echo \"日本 $(git push)\" 2>&1 && make 'é' | echo $X";
    let judged = judge(&rules, command);
    let parts = judged.parts.iter().map(|it| (command.get(it.span.clone()).unwrap(), it.verdict));
    let expected = [
        ("echo \"日本 $(git push)\" 2>&1", Verdict::Allow),
        ("git push", Verdict::Deny),
        ("make 'é'", Verdict::Ask),
        ("echo $X", Verdict::Ask),
    ];
    assert_eq!(parts.collect::<Vec<_>>(), expected);
    assert!(judged.parts.last().unwrap().rule.is_some(), "a stopped part still names its rule");
}

#[test]
fn a_pattern_covers_just_what_it_matches_in_full() {
    for (wide, narrow, covers) in [
        ("git *", "git push:*", true),
        ("git:*", "git", true),
        ("a\u{e000}", "a\u{e000}", true),
        ("git*", "git * main", true),
        ("git push *", "git  push", true),
        ("sed :*", "sed :*", true),
        ("sed *", "sed :*", true),
        ("sed :*", "sed *", false),
        ("git **", "git *", false),
        ("git * main", "git push *", false),
        ("git push", "git push:*", false),
        ("npm run test:*", "npm run test:unit", false),
        ("git -C * log:*", "git -C * log", false),
    ] {
        let found = CommandPattern::parse(wide).covers(&CommandPattern::parse(narrow));
        assert_eq!(found, Some(covers), "{wide} over {narrow}");
    }
}

#[test]
fn a_pattern_gives_examples_unless_it_has_a_flaw() {
    let pattern = CommandPattern::parse("git push *");
    assert_eq!(pattern.witness().unwrap(), "git push --verbose");
    assert_eq!(pattern.near_miss().unwrap(), "git -C . push");
    for (text, flaw) in [
        (":*", CommandFlaw::EmptyPrefix),
        ("git log :*", CommandFlaw::SpaceBeforeColonStar),
        ("git -C * log:*", CommandFlaw::StarBeforeColonStar),
        (" git log", CommandFlaw::OuterSpace),
    ] {
        let pattern = CommandPattern::parse(text);
        assert_eq!((pattern.flaw(), pattern.witness()), (Some(flaw), None));
    }
}

#[test]
fn masked_text_leaves_in_doubt_only_what_it_could_change() {
    let rules = json!({"allow": ["Bash(git *)", "Bash(make …)"], "deny": ["Bash(git push …)"]});
    let is_sure = |command| judge(&rules, command).outcome.depends_on.is_empty();
    assert!(is_sure("git fetch") && is_sure("cargo build"));
    assert!(!is_sure("git push origin") && !is_sure("make all") && !is_sure("git fetch …"));
}

#[test]
fn deep_and_long_commands_fit_a_small_stack_and_never_surely_run() {
    let openers = [
        "(", "( ", "$(", "\"$(", "${", "{ ", "! ", "if ", "a&&", "a;", "a|", "$((", "[[ ( ",
        "A=$A$A;",
    ];
    let run = move || {
        for opener in openers {
            for count in [20, 41, 127, 250, 1_000] {
                let closers = if opener.ends_with('(') { ")".repeat(count) } else { String::new() };
                let command = format!("A=a;{}b{closers}", opener.repeat(count));
                let outcome = judge(&json!({"deny": ["Bash(c *)"]}), &command).outcome;
                assert!(
                    outcome.verdict == Verdict::Ask || !outcome.depends_on.is_empty(),
                    "{opener} × {count}"
                );
            }
        }
    };
    // The page has 1 MB. The frames of a debug build are many times as large as its own.
    let stack = if cfg!(debug_assertions) { 4 << 20 } else { 256 << 10 };
    std::thread::Builder::new().stack_size(stack).spawn(run).unwrap().join().unwrap();
}

#[test]
fn an_overlong_command_asks_unless_a_deny_rule_matches() {
    let rules = json!({"allow": ["Bash(echo *)"], "deny": ["Bash(rm *)"]});
    let long = format!("echo {}", "a".repeat(1 << 20));
    let outcome = judge(&rules, &long).outcome;
    assert!(outcome.verdict == Verdict::Ask && outcome.depends_on.is_empty());
    assert_eq!(judge(&rules, &format!("rm a; {long}")).outcome.verdict, Verdict::Deny);
    assert!(!judge(&rules, &format!("{long}; rm a")).outcome.depends_on.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_pattern_covers_itself(text in r"(a| |\t|\n|\*|:\*|\\|\(|\x{e000}|\x{e001}){0,6}") {
        let pattern = CommandPattern::parse(&text);
        prop_assert_eq!(pattern.covers(&pattern), Some(true));
    }

    #[test]
    fn any_text_falls_into_parts_that_lie_where_they_say(
        command in r#"(a|é| |\n|"|'|`|\\|\$|\(|\)|\{|\}|<|>|\||&|;|#|=|<<E|E|\[\[|for |do |done|cd ){0,24}"#
    ) {
        for part in judge(&json!({"deny": ["Bash(a *)"]}), &command).parts {
            prop_assert_eq!(command.get(part.span), Some(part.text.as_str()));
        }
    }
}
