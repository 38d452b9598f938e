//! Proposed rules, unused ones and heaps.

use crate::{bash, history, with_rules};
use rulescope_analysis::fixes::Safety;
use rulescope_analysis::replay::{History, replay};
use rulescope_core::Scenario;
use rulescope_core::programs::code_runners;
use serde_json::json;

/// Each with its count, which is held against a second replay.
fn proposed(scenario: &Scenario, history: &History) -> Vec<String> {
    let before = replay(scenario, history);
    let checked = before.proposals.iter().map(|it| {
        let after = replay(&scenario.edited(&it.fix.edits).unwrap(), history);
        assert_eq!(before.counts.ask - after.counts.ask, it.count, "{}", it.rule);
        assert_eq!((after.counts.deny, it.fix.safety), (before.counts.deny, Safety::Unsafe));
        format!("{} {}", it.count, it.rule)
    });
    checked.collect()
}

#[test]
fn the_narrowest_rule_for_each_kind_of_prompt_is_proposed() {
    let history = history(&[
        bash("npm run build > /dev/null", 10),
        bash("npm run build 2>&1 | tail -5", 5),
        bash("timeout 60 npm run build", 5),
        bash("npm run build && git push", 50),
        bash("git commit -m 'One'", 9),
        bash("git commit -m 'Two'", 9),
        bash("npm test -- a", 8),
        bash("npm test -- b", 8),
        ("Edit", "/home/me/project/src/ui/a/b.ts".into(), 7),
        ("Write", "/home/me/project/src/ui/c.ts".into(), 6),
        bash("echo a > src/ui/d.ts", 1),
        ("Read", "/home/me/notes/plan.md".into(), 6),
        ("WebFetch", "https://wiki.example/a".into(), 5),
        ("mcp__tracker__getIssue", json!({}), 4),
        bash("cargo check", 1),
    ]);
    let expected = [
        "20 Bash(npm run build)",
        "18 Bash(git commit -m *)",
        "16 Bash(npm test -- *)",
        "14 Edit(./src/ui/**)",
        "6 Read(~/notes/**)",
        "5 WebFetch(domain:wiki.example)",
        "4 mcp__tracker__getIssue",
    ];
    assert_eq!(proposed(&Scenario::default(), &history), expected);
}

#[test]
fn nothing_is_proposed_that_runs_any_code_or_is_not_known_to_be_routine() {
    let commands = [
        "rm -rf build",
        "git push",
        "npm run deploy",
        "npm publish",
        "./run.sh",
        "python3 a.py",
        "make",
        "cat a | sh",
    ];
    let mut calls: Vec<_> =
        code_runners().chain(commands.map(String::from)).map(|it| bash(&it, 3)).collect();
    let paths = [
        "/home/me/project/a.js",
        "/home/me/project/.husky/a",
        "/home/me/.ssh/a",
        "/home/me/a",
        "/etc/ssl/a",
    ];
    calls
        .extend(["Read", "Edit"].iter().flat_map(|tool| paths.map(|path| (*tool, path.into(), 3))));
    calls.extend(
        ["mcp__ide__executeCode", "mcp__db__query", "mcp__a__get_and_run"]
            .map(|it| (it, json!({}), 3)),
    );
    let open: Vec<_> = proposed(&Scenario::default(), &history(&calls));
    assert_eq!(open, [""; 0]);
}

#[test]
fn nothing_is_proposed_that_gets_round_an_ask_or_a_deny() {
    let history = history(&[
        bash("git commit -m a", 5),
        bash("git commit -m b", 5),
        bash("npm test", 5),
        ("Edit", "/home/me/project/src/a.ts".into(), 5),
    ]);
    assert_eq!(proposed(&Scenario::default(), &history).len(), 3);
    let rules = json!({"ask": ["Bash(npm test)"], "deny": ["Bash(git commit --amend *)", "Write(./src/key.ts)"]});
    assert_eq!(proposed(&with_rules(rules), &history), [""; 0]);
}

#[test]
fn a_rule_is_used_even_by_a_part_or_a_redirection() {
    let rules = [
        "Bash(make *)",
        "Bash(tool *)",
        "Bash(unused *)",
        "Edit(./out/**)",
        "Edit(./docs/**)",
        "Read(~/notes/**)",
        "mcp__a",
    ];
    let history = history(&[bash("make && tool > out/log", 1), bash("cat /home/me/notes/a", 1)]);
    let result = replay(&with_rules(json!({"allow": rules})), &history);
    let unused: Vec<_> = result.unused.iter().map(|rule| &rule.text).collect();
    assert_eq!(result.counts.allow, 2);
    assert_eq!(unused, ["Bash(unused *)", "Edit(./docs/**)", "mcp__a"]);
}

#[test]
fn one_rule_replaces_a_heap_of_routine_ones() {
    let risky = ["Bash(python3 a.py)", "Bash(python3 b.py)", "Bash(python3 c.py)"];
    let routine = ["Bash(gh pr view 1)", "Bash(gh pr view 2 --json title)", "Bash(gh pr view 3:*)"];
    let scenario = with_rules(json!({"allow": ([routine, risky].concat())}));
    let heaps = replay(&scenario, &History::default()).heaps;
    assert_eq!(heaps.len(), 1);
    let after = scenario.edited(&heaps[0].fix.edits).unwrap();
    assert_eq!(after.rules.local.allow, [&["Bash(gh pr view *)"], &risky[..]].concat());
}
