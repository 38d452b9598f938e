//! Counts, causes and comparisons.

use crate::{bash, history, read_text, transcript, with_rules};
use rulescope_analysis::replay::{Counts, called_tools, past_changes, replay};
use rulescope_core::Scenario;
use rulescope_core::scenario::{Mode, Verdict};
use rulescope_core::verdicts::Unknown;
use serde_json::json;

fn counts(allow: usize, ask: usize, deny: usize) -> Counts {
    Counts { allow, ask, deny, classifier: 0 }
}

#[test]
fn calls_are_grouped_by_cause_with_the_commonest_prompt_first() {
    let mut scenario = with_rules(json!({"allow": ["Bash(make *)"], "deny": ["Bash(curl *)"]}));
    let history = history(&[
        bash("make all", 9),
        bash("curl example.com", 7),
        bash("terraform plan", 2),
        bash("make && git push", 2),
        bash("git push origin main", 1),
        ("Novel", json!({}), 4),
    ]);
    let result = replay(&scenario, &history);
    let groups: Vec<_> = result.groups.iter().map(|it| (&*it.subject, it.count)).collect();
    assert_eq!(
        groups,
        [
            ("Bash(git push)", 3),
            ("Bash(terraform plan)", 2),
            ("Bash(curl *)", 7),
            ("Bash(make *)", 9)
        ]
    );
    assert_eq!((result.counts, result.total, result.notes.len()), (counts(9, 5, 7), 25, 1));
    scenario.mode = Mode::Auto;
    assert_eq!(replay(&scenario, &history).counts.classifier, 5);
}

#[test]
fn another_machines_folders_stand_for_the_project_and_the_home() {
    let scenario = with_rules(
        json!({"allow": ["Edit(/src/**)", "Read(~/notes/**)"], "deny": ["Read(./.env)"]}),
    );
    for (home, slash, unsure) in [("/Users/ann", "/", 0), (r"C:\Users\ann", "\\", 4)] {
        let path = |rest: &str| format!("{home}{}", rest.replace('/', slash));
        let calls = [
            ("Edit", "/app/src/a.ts"),
            ("Read", "/notes/a.md"),
            ("Read", "/app/.env"),
            ("Read", "/other/a"),
        ];
        let history = read_text(&transcript(
            &path("/app"),
            &calls.map(|(tool, it)| (tool, path(it).into(), 1)),
        ));
        let result = replay(&scenario, &history);
        assert_eq!((result.counts, result.unsure.total()), (counts(2, 1, 1), unsure));
        let moved: Vec<_> = history.calls.iter().map(|it| it.moved_to(&scenario.folders)).collect();
        assert_eq!(
            [moved[0].text(), moved[1].text()],
            [Some("/home/me/project/src/a.ts"), Some("/home/me/notes/a.md")]
        );
    }
}

#[test]
fn a_tool_that_was_called_is_taken_to_be_on_offer() {
    let history = history(&[
        ("Grep", json!({"pattern": "a"}), 1),
        ("TodoWrite", json!({}), 1),
        ("LS", json!({"path": "src"}), 1),
    ]);
    assert_eq!(replay(&Scenario::default(), &history).counts, counts(3, 0, 0));
    assert_eq!(replay(&with_rules(json!({"deny": ["Grep"]})), &history).counts, counts(2, 0, 1));
}

#[test]
fn a_rule_on_what_was_not_kept_makes_the_verdict_unsure() {
    let scenario = with_rules(
        json!({"allow": ["Bash", "mcp__a"], "deny": ["Bash(description:*drop*)", "mcp__a__b(sql:*drop*)"]}),
    );
    let history = history(&[
        bash("make", 1),
        ("mcp__a__b", json!({"sql": "drop ".repeat(99)}), 1),
        ("mcp__a__b", json!({"sql": "drop"}), 1),
    ]);
    let result = replay(&scenario, &history);
    assert_eq!((result.counts, result.unsure), (counts(2, 0, 1), counts(2, 0, 0)));
    assert_eq!(result.groups[1].depends_on, [Unknown::Masked]);
}

#[test]
fn a_change_shows_the_past_calls_that_it_treats_differently() {
    let before = with_rules(json!({"allow": ["Bash(make *)"]}));
    let after = with_rules(json!({"allow": ["Bash(npm test)", "Bash(make all)"]}));
    let history = history(&[bash("make all", 9), bash("make clean", 3), bash("npm test", 2)]);
    let found = past_changes(&before, &after, &history);
    let changes: Vec<_> = found
        .changes
        .iter()
        .map(|it| (it.past.call.text().unwrap(), it.after, it.rule_before.as_deref()))
        .collect();
    assert_eq!(
        changes,
        [("npm test", Verdict::Allow, None), ("make clean", Verdict::Ask, Some("Bash(make *)"))]
    );
    assert_eq!((found.total, found.gained, found.lost), (14, 2, 3));
}

#[test]
fn called_tools_join_the_lists_that_are_not_complete() {
    let servers = json!([{"name": "git.hub"}, {"name": "db", "tools": ["query"]}]);
    let scenario = Scenario::from_value(&json!({"servers": servers})).unwrap();
    let names = ["mcp__git_hub__search", "mcp__db__gone", "mcp__other__ping"];
    let history = history(&names.map(|name| (name, json!({}), 2)));
    let joined = scenario.edited(&called_tools(&scenario, &history)).unwrap();
    assert_eq!(
        json!(joined.servers),
        json!([{"name": "git.hub", "toolsFrom": "partial", "tools": ["search"]}, servers[1]])
    );
    assert_eq!(called_tools(&joined, &history), []);
    assert_eq!(replay(&scenario, &history).counts, counts(0, 6, 0));
}
