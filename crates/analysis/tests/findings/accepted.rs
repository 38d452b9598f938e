//! Switching findings off.

use crate::{findings, fixed, scenario};
use rulescope_analysis::findings::{Code, accept_code, accept_rule, review};
use rulescope_core::{Evaluation, Scenario};
use serde_json::json;

fn shown(scenario: &Scenario) -> (Vec<String>, usize) {
    let review = review(&Evaluation::new(scenario));
    (review.findings.iter().map(|it| it.at.to_string()).collect(), review.accepted)
}

#[test]
fn a_finding_is_switched_off_for_its_rule_or_its_code_and_is_then_not_fixed() {
    let deny = ["Read(/tmp/**)", "Read(/var/**)"];
    let before = scenario(json!({"servers": [], "rules": {"project": {"deny": deny}}}));
    let one = before.edited(&[accept_rule(&before, &findings(&before)[0]).unwrap()]).unwrap();
    assert_eq!(shown(&one), (vec!["/rules/project/deny/1".to_owned()], 1));
    let all = one.edited(&[accept_code(&one, Code::PathMisanchored)]).unwrap();
    assert_eq!((shown(&all), all.accepted.len()), ((vec![], 2), 1));
    assert_eq!(fixed(&all, true), all);
}

#[test]
fn a_rule_that_comes_later_does_not_hide_behind_an_accepted_one() {
    for (first, later) in [("Bash(npx *)", "Bash(python3 *)"), ("Edit(.git/**)", "Edit(.mcp.json)")]
    {
        let before = scenario(json!({"servers": [], "rules": {"project": {"allow": [first]}}}));
        let mut after =
            before.edited(&[accept_rule(&before, &findings(&before)[0]).unwrap()]).unwrap();
        assert_eq!(shown(&after), (vec![], 1));
        after.rules.project.allow.push(later.to_owned());
        assert_eq!(findings(&after).len(), 1, "{later}");
    }
}

#[test]
fn one_rule_of_a_cli_entry_is_accepted_alone() {
    let accepted = json!([{"code": "rule-matches-nothing", "rule": "Write(a)"}]);
    let rules = json!({"cli": {"deny": ["Write(a) Write(b)"]}});
    let scenario = scenario(json!({"servers": [], "rules": rules, "accepted": accepted}));
    assert_eq!(shown(&scenario), (vec!["/rules/cli/deny/0".to_owned()], 1));
}
