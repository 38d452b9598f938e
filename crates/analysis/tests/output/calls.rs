//! Why a call of a built-in tool prompts, and what would end that.

use crate::{mask, report, scenario};
use rulescope_analysis::lookup::{CallAnswer, CauseKind, Found, Remedy, answer_call, look_up};
use rulescope_analysis::report::{Summary, markdown::markdown};
use rulescope_core::Evaluation;
use rulescope_core::scenario::{Call, Layer};
use rulescope_core::words::Words;
use serde_json::{Value, json};

fn project(rules: &Value) -> Value {
    json!({"servers": [], "rules": {"project": rules}})
}

fn answer(value: &Value, text: &str) -> CallAnswer {
    let scenario = scenario(value);
    let Found::Calls { mut answers, .. } = look_up(&Evaluation::new(&scenario), text).found else {
        unreachable!("{text} is no call")
    };
    answers.remove(0)
}

#[test]
fn the_narrowest_rules_name_just_what_prompts() {
    let value = project(&json!({"allow": ["Bash(tool test *)"]}));
    for (text, expected) in [
        ("tool test && tool push", &["Bash(tool push)"][..]),
        ("tool a; ls; tool b; tool a", &["Bash(tool a)", "Bash(tool b)"]),
        ("tool a 2>&1 | tail", &["Bash(tool a)"]),
        ("tool 'f(x)'", &[r"Bash(tool 'f\(x\)')"]),
        ("tool test > out.txt", &["Edit(/out.txt)"]),
        ("cat /srv/a.txt", &["Read(//srv/a.txt)"]),
        ("Read(~/notes.md)", &["Read(~/notes.md)"]),
        ("Write(app/[id].ts)", &[r"Edit(./app/\[id\].ts)"]),
        ("https://me@A.example:8080/b", &["WebFetch(domain:a.example)"]),
    ] {
        let rules = expected.iter().map(|rule| (*rule).to_owned()).collect();
        assert_eq!(answer(&value, text).remedy, Some(Remedy::Allow(rules, Layer::Local)), "{text}");
    }
}

#[test]
fn a_star_in_a_command_never_becomes_a_wildcard() {
    let remedy = answer(&project(&json!({})), "tool drop '*'").remedy;
    assert_eq!(remedy, Some(Remedy::Wider(vec!["Bash(tool drop '*':*)".to_owned()])));
}

#[test]
fn a_rule_for_a_bare_shell_comes_with_a_warning() {
    let remedy = answer(&project(&json!({})), "tool get | sh").remedy.unwrap();
    let said = Words::english().text(&remedy.message());
    assert!(said.ends_with("`Bash(sh)` can run any code."), "{said}");
}

#[test]
fn some_prompts_no_rule_can_end() {
    let value = project(&json!({"ask": ["Bash(tool push *)"], "deny": ["Bash(tool drop *)"]}));
    for text in ["tool a && tool push", "Edit(.git/config)", "rm -rf /"] {
        assert_eq!(answer(&value, text).remedy, Some(Remedy::NoRuleCan), "{text}");
    }
    for text in ["ls", "tool a && tool drop"] {
        assert_eq!(answer(&value, text).remedy, None, "{text}");
    }
}

#[test]
fn the_part_that_causes_it_comes_first() {
    let value = project(&json!({"allow": ["Bash(tool test *)"], "deny": ["Bash(tool drop *)"]}));
    for (text, culprit, words) in [
        ("tool test && tool push | tail", 1, "`tool push`: No rule matches"),
        ("tool push; ls; tool drop x", 2, "`tool drop x`: The deny rule `Bash(tool drop *)`"),
    ] {
        let answer = answer(&value, text);
        assert_eq!(answer.culprits, [culprit]);
        let said = Words::english().text(&answer.causes[0].message);
        assert!(said.starts_with(words), "{said}");
    }
}

#[test]
fn a_rule_that_was_meant_to_match_is_named() {
    let named = |value: &Value, text: &str| {
        let causes = answer(value, text).causes.into_iter();
        let mut near =
            causes.filter(|it| matches!(it.kind, CauseKind::SkippedRule | CauseKind::MistypedRule));
        near.next().map(|it| (it.kind, it.place.unwrap().to_string()))
    };
    for (list, rule, text) in [
        ("allow", "Bash(npm run test:*)", "npm run test:unit"),
        ("allow", "Bash(npm test)", "ls && npm test --watch"),
        ("allow", "Bash(npm tset *)", "npm test"),
        ("allow", "bash(npm test *)", "npm test"),
        ("allow", "Bash(npm test *), Read", "npm test"),
        ("allow", "Write(src/**)", "Write(src/a.ts)"),
        ("allow", "Read(/srv/data/**)", "/srv/data/a.csv"),
        ("allow", "WebFetch(domain:a.example)", "https://www.a.example/"),
        ("allow", "WebFetch(https://a.example/*)", "https://a.example/b"),
        ("deny", "Bash(git push *)", "git -C . push"),
        ("deny", "Write(./dist/**)", "Write(dist/a.js)"),
    ] {
        let value = project(&json!({list: ["Bash(other *)", rule]}));
        let place = named(&value, text).map(|it| it.1);
        assert_eq!(place, Some(format!("/rules/project/{list}/1")), "{rule}");
    }
    let mut value = project(&json!({"allow": ["Bash(git *)", "WebFetch(domain:a.example)"]}));
    for text in ["gitk", "https://data.example/", "git status && tool"] {
        assert_eq!(named(&value, text), None, "{text}");
    }
    value["trusted"] = json!(false);
    let skipped = (CauseKind::SkippedRule, "/rules/project/allow/0".to_owned());
    assert_eq!(named(&value, "git push"), Some(skipped));
}

#[test]
fn a_report_gives_a_command_its_parts() {
    let mut value = project(&json!({"allow": ["Bash(npm test *)"]}));
    value["calls"] = json!([{"name": "Bash", "input": {"command": "npm test && git push"}}]);
    let rule = json!({"layer": "project", "list": "allow", "index": 0, "text": "Bash(npm test *)"});
    let expected = json!({
        "name": "Bash", "verdict": "ask", "rule": null, "decidedBy": "no-rule", "dependsOn": [], "outcomes": [],
        "parts": [
            {"text": "npm test", "verdict": "allow", "rule": rule, "decidedBy": "rule"},
            {"text": "git push", "verdict": "ask", "rule": null, "decidedBy": "no-rule"},
        ],
    });
    assert_eq!(report(&value)["calls"], json!([expected]));
    let scenario = scenario(&value);
    let text = markdown(
        &Evaluation::new(&scenario),
        &Default::default(),
        &|_| None,
        &mask(&scenario),
        Words::english(),
    );
    assert!(text.contains("| `Bash(npm test && git push)` | asks |  |"), "{text}");
    assert!(
        text.contains("| ↳ `npm test` | runs | `Bash(npm test *)` (allow 1, project) |"),
        "{text}"
    );
}

#[test]
fn the_summary_counts_rules_with_a_specifier_as_judged() {
    let scenario =
        scenario(&project(&json!({"deny": ["Bash(rm *)", "Read(.env)", "PowerShell(rm *)"]})));
    let summary = Summary::of(&Evaluation::new(&scenario));
    let said = [summary.total(), summary.rules()].map(|it| Words::english().text(&it));
    assert_eq!(said, ["3 rules on built-in tools", "2 rules judged, 1 not judged"]);
}

#[test]
fn with_no_mode_set_an_answer_says_what_a_terminal_does_differently() {
    let rules = json!({"user": {"allow": ["Bash(python3 *)", "Bash(make *)"]}});
    let value = json!({"servers": [], "noModeSet": true, "rules": rules});
    let scenario = rulescope_core::Scenario::from_value(&value).unwrap();
    let evaluation = Evaluation::new(&scenario);
    let is_told = |command| {
        let answer = answer_call(&evaluation, &Call::of("Bash", command)).unwrap();
        answer.causes.iter().any(|it| it.message.id == "why.in-terminal")
    };
    assert_eq!(
        ["git pull", "python3 a", "make all", "ls"].map(is_told),
        [true, true, false, false]
    );
}
