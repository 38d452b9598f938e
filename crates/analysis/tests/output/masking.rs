use crate::{mask, report, scenario};
use rulescope_analysis::compare::compare;
use rulescope_analysis::findings::find;
use rulescope_analysis::mask::{Mask, texts};
use rulescope_core::words::{Arg, Words};
use rulescope_core::{Evaluation, Scenario, message};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Holds each text, in the place that `build` gives it, against its form. An empty one: it stays.
fn check(cases: &[(&str, &str)], pointer: &str, build: fn(&str) -> Value) {
    let mut faults = Vec::new();
    for (text, expected) in cases {
        let mut full = build(text);
        full["servers"] = json!([{"name": "git.hub", "tools": ["search"]}, {"name": "Google Drive"}, {"name": "天気"}]);
        let full = scenario(&full);
        let masked = mask(&full).scenario(&full);
        let form = json!(masked).pointer(pointer).cloned().unwrap();
        if form != *if expected.is_empty() { text } else { expected } {
            faults.push(format!("{text} gives {form}"));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_rule_is_shown_up_to_its_first_other_word() {
    let cases = [
        ("Bash(git push *)", ""),
        ("Bash(npm run test:*)", ""),
        ("Read(./.env)", ""),
        ("Read(~/.ssh/**)", ""),
        ("Edit(src/**/*.ts)", ""),
        ("WebFetch(domain:github.com)", ""),
        ("bash(*)", ""),
        ("Bash()", ""),
        ("*delete*", ""),
        (" mcp__a ", ""),
        ("mcp__a,mcp__b", ""),
        ("mcp__git.ea__*", ""),
        ("mcp＿＿db\u{200b}", ""),
        ("mcp__Google Drive__search", ""),
        ("mcp__db__.*", ""),
        ("mcp__db:*", ""),
        ("mcp__db__(drop|wipe)", ""),
        ("mcp__db__{drop,wipe}", ""),
        ("Bash(ls), mcp__a__b", ""),
        ("ｍｃｐ＿＿db", ""),
        ("search", ""),
        ("mcp__sh__run[abc]", "mcp__sh__run[…"),
        ("mcp__sh__run(_abc)", "mcp__sh__run(…)"),
        ("天気", ""),
        ("Bash(mysql -pabc *)", "Bash(mysql …)"),
        ("Bash(mysql -p hub)", "Bash(mysql -p …)"),
        ("Bash(mysql -p '!$^')", "Bash(mysql -p '…)"),
        ("Read(/home/alice/.env)", "Read(/home/…)"),
        ("Bash(echo (abc) git)", "Bash(echo (…)…)"),
        ("Bash(curl abc", "Bash(curl …"),
        (r"Bash(curl abc\)", "Bash(curl …)…"),
        ("bash(abc) and more", "bash(…)…"),
        ("Bash（curl abc）", "Bash（curl …"),
        ("Bash: curl abc", "Bash: curl …"),
        ("Bash*abc", "Bash*…"),
        ("mcp__db__query(table:staff)", "mcp__db__query(table:…)"),
        ("mcp__db__query(id:7)", "mcp__db__query(id:…)"),
        ("mcp__sh__run curl abc", "mcp__sh__run curl …"),
        ("mcp__sh__run:abc", "mcp__sh__run:…"),
        ("mcp__sh@abc", "mcp__sh…"),
        ("mcp_abc", "…"),
        ("abc(def)", "…(…)"),
        ("https://me:abc@example.com", "https://…"),
    ];
    check(&cases, "/rules/user/deny/0", |text| json!({"rules": {"user": {"deny": [text]}}}));
}

#[test]
fn a_cli_entry_keeps_its_cuts() {
    let cases = [
        ("Read,Bash(git *) mcp__a", ""),
        ("Bash(abc),Bash(git *),*drop*", "Bash(…) Bash(git *) *drop*"),
        ("Bash(echo $(date) abc* git) mcp__a", "Bash(echo $(date) … …) mcp__a"),
        ("log in with git push", "log … … … …"),
        ("abc(def", "…(…"),
    ];
    check(&cases, "/rules/cli/deny/0", |text| json!({"rules": {"cli": {"deny": [text]}}}));
}

#[test]
fn a_matcher_is_masked_branch_by_branch() {
    let cases = [
        ("mcp__github__(create|delete)_.*", ""),
        ("Write|Edit|MultiEdit", ""),
        ("Task(Create|Update)", ""),
        ("^(?:Read|mcp__a__b)$", ""),
        ("mcp__a(__.*)?", ""),
        (r"mcp__[^_]+__\w+_wipe", ""),
        ("mcp__.*__(?!get).*", ""),
        ("Notebook.*", ""),
        (".*(wipe|drop).*", ""),
        ("startup|resume", ""),
        ("Bash(curl abc)|mcp__a", "Bash(curl …)|mcp__a"),
        ("Bash(cat|abc)", "Bash(cat|…)"),
        ("Bash: curl -u abc", "Bash: curl -u …"),
        ("(Bash(abc)|mcp__a)", "(Bash(…)…)"),
        ("Bash.*abc", "Bash.*…"),
        ("mcp__sh__run(abc)", "mcp__sh__run(…)"),
        ("^(mcp__a|abc)$", "^(mcp__a|…)…"),
    ];
    check(&cases, "/hooks/0/matcher", |text| json!({"hooks": [{"matcher": text}]}));
}

fn with_other_places() -> Scenario {
    scenario(&json!({
        "$schema": "/home/alice/s.json", "title": "For readers",
        "servers": [{"name": "db", "tools": [{"name": "q", "annotations": {"title": "Abc", "readOnlyHint": true}, "_meta": {"abc": true}}]}],
        "hooks": [{"event": "Abc"}, {"event": "Stop"}],
        "ignoredFiles": [{"layer": "user", "cause": "abc"}, {"layer": "local", "cause": "trailing-comma"}],
        "calls": [{"name": "mcp__db__q", "input": {"id": 1234, "abc": [true, "git abc"], "def": "db"}}],
    }))
}

#[test]
fn places_that_take_no_name_show_only_the_vocabulary() {
    let full = with_other_places();
    let expected = scenario(&json!({
        "title": "For readers",
        "servers": [{"name": "db", "tools": [{"name": "q", "annotations": {"readOnlyHint": true}, "_meta": {}}]}],
        "hooks": [{"event": "…"}, {"event": "Stop"}],
        "ignoredFiles": [{"layer": "user", "cause": "…"}, {"layer": "local", "cause": "trailing-comma"}],
        "calls": [{"name": "mcp__db__q", "input": {"id": "…", "…": [true, "git …"], "…1": "…"}}],
    }));
    assert_eq!(mask(&full).scenario(&full), expected);
    assert_eq!(mask(&full).text("db"), "db");
}

#[test]
fn revealed_texts_stay_whole() {
    let full = with_other_places();
    assert_eq!(Mask::new(&full, &texts(&full)).scenario(&full), full);
    assert_eq!(Mask::none().scenario(&full), full);

    let full =
        scenario(&json!({"servers": [], "rules": {"user": {"deny": ["Bash(abc)", "Bash(def)"]}}}));
    let mask = Mask::new(&full, &BTreeSet::from(["Bash(abc)".to_owned()]));
    assert_eq!(mask.scenario(&full).rules.user.deny, ["Bash(abc)", "Bash(…)"]);
    assert_eq!(mask.hidden().collect::<Vec<_>>(), [("Bash(def)", "Bash(…)")]);
    assert_eq!(mask.text("Bash(abc)"), "Bash(abc)");
}

#[test]
fn a_message_is_masked_unless_it_says_otherwise() {
    let full =
        scenario(&json!({"servers": [], "rules": {"user": {"deny": ["mcp__sh__run curl TOKEN"]}}}));
    let mask = mask(&full);
    let said = |message| Words::english().text(&mask.message(&message));
    assert_eq!(
        said(find(&Evaluation::new(&full))[0].remedy.clone().unwrap()),
        "Write `mcp__sh__run_curl_…`."
    );
    assert_eq!(said(message!("error.missing-key", key = "abc")), "The key `…` is missing.");
    assert_eq!(
        said(message!("error.missing-key", key = Arg::plain("abc"))),
        "The key `abc` is missing."
    );
}

#[test]
fn ordinary_findings_read_the_same_when_masked() {
    let mut changed = Vec::new();
    for line in include_str!("../../../../tests/findings.jsonl").lines() {
        let full = scenario(&serde_json::from_str::<Value>(line).unwrap()["scenario"]);
        let mask = mask(&full);
        let findings = find(&Evaluation::new(&full));
        for message in findings.iter().flat_map(|it| [&it.message].into_iter().chain(&it.remedy)) {
            if mask.message(message) != *message {
                changed.push(Words::english().text(&mask.message(message)));
            }
        }
    }
    insta::assert_snapshot!(changed.join("\n"));
}

#[test]
fn revealing_all_still_hides_a_credential() {
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let rules = [format!("Bash(shipit {token})"), "Bash(shipit now)".to_owned()];
    let full = scenario(&json!({"servers": [], "rules": {"user": {"allow": rules}}}));
    assert_eq!(
        Mask::none().scenario(&full).rules.user.allow,
        ["Bash(shipit …)", "Bash(shipit now)"]
    );
    assert_eq!(Mask::none().text(&rules[0]), "Bash(shipit …)");
}

#[test]
fn a_report_judges_the_full_text() {
    // The deny rule is not valid, which voids the allow rule. Its masked form does not show that.
    let report = report(&json!({
        "servers": [{"name": "db", "tools": ["drop"]}],
        "rules": {"managed": {"deny": ["WebFetch(intranet.example)"], "allow": ["mcp__db"]}},
    }));
    assert_eq!(
        (&report["tools"][0]["verdict"], &report["tools"][0]["dependsOn"]),
        (&json!("ask"), &json!([]))
    );
}

#[test]
fn a_comparison_keeps_its_made_up_names_and_hides_its_inputs() {
    let with = |deny: Value| {
        scenario(
            &json!({"servers": [{"name": "db", "tools": ["staff"]}], "rules": {"user": {"deny": deny}}}),
        )
    };
    let (before, after) = (
        with(json!(["mcp__*__drop*", "mcp__db__staff(table:staff)"])),
        with(json!(["mcp__*__drop_*"])),
    );
    let masked =
        Mask::over([&before, &after], &BTreeSet::new()).comparison(&compare(&before, &after));
    let witnesses: Vec<Value> =
        masked.witnesses.iter().map(|it| json!([it.name, it.input])).collect();
    assert_eq!(
        witnesses,
        [
            json!(["mcp__db__staff", {"table": "…"}]),
            json!(["mcp__db__dropx", null]),
            json!(["mcp__example__dropx", null])
        ]
    );
}
