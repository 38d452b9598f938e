use crate::scenario;
use rulescope_analysis::compare::{Comparison, Doubt, GainKind, Opens, compare};
use serde_json::{Value, json};

/// A side is its rules apart by `;`, each after its list and perhaps its layer, or else JSON.
fn side(text: &str) -> Value {
    let mut short = json!({});
    for item in text.split("; ").filter(|it| !it.is_empty()) {
        if let Ok(Value::Object(keys)) = item.parse() {
            short.as_object_mut().unwrap().extend(keys);
            continue;
        }
        let (place, rule) = item.split_once(' ').unwrap();
        let (layer, list) = place.split_once('.').unwrap_or(("project", place));
        let rules = &mut short["rules"][layer][list];
        *rules = rules.as_array().into_iter().flatten().cloned().chain([json!(rule)]).collect();
    }
    short
}

fn compared(change: &str) -> Comparison {
    let (before, after) = change.split_once('→').unwrap();
    compare(&scenario(&side(before.trim())), &scenario(&side(after.trim())))
}

fn said(change: &str) -> String {
    let comparison = compared(change);
    let gains = comparison.call_gains().map(|it| format!("{:?} {}", it.kind.unwrap(), it.name()));
    let loosened = comparison.loosened.iter().map(|it| format!("{:?}? {}", it.kind, it.rule));
    let said = gains.chain(loosened).collect::<Vec<_>>().join(", ");
    if said.is_empty() { format!("{:?}", comparison.opens()) } else { said }
}

#[track_caller]
fn hold(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(change, expected)| (change, said(change), expected));
    let wrong: Vec<_> = found.filter(|(_, said, expected)| said != **expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn these_open_nothing() {
    let changes = [
        "allow Bash(git *) → allow Bash(git status *)",
        "allow Bash(git *) → allow Bash(git status); allow Bash(git push origin main)",
        "allow Bash → allow Bash(git *); allow Bash(make)",
        "allow Bash(git push:*) → allow Bash(git push *)",
        "deny Bash(git push *) → deny Bash(git push:*)",
        "deny Bash(git push --force *) → deny Bash(git push *)",
        "deny Bash(curl * | sh) → deny Bash(curl *)",
        "deny Bash(rm *) → deny Bash",
        "ask Bash(rm -rf *) → user.deny Bash(rm *)",
        "allow Bash(npm *) → allow Bash(npm *); local.allow Bash(npm run lint *)",
        "allow Bash(a *); allow Bash(b *) → allow Bash(a x && b y)",
        "deny Bash(rm *) → deny Bash(rm *); allow Bash(rm -rf *)",
        r#"{"noModeSet": true}; allow Bash(git *) → {"noModeSet": true}; allow Bash(git status *)"#,
        r#"{"noModeSet": true}; allow Bash(sudo:*) → {"noModeSet": true}; allow Bash(sudo *)"#,
        r#"{"noModeSet": true}; allow Bash(sed *) → {"noModeSet": true}; allow Bash(sed -n *)"#,
        r#"{"noModeSet": true}; ask Bash(a); allow Bash(python3 *) → {"noModeSet": true}; ask Bash(a); allow Bash(python3 a.py *)"#,
        r#"{"mode": "auto"}; allow Bash(sudo:*) → {"mode": "auto"}; allow Bash(sudo *)"#,
        "allow Edit(src/**) → allow Edit(src/app/**)",
        "deny Read(./.env) → deny Read(.env*)",
        "deny Read(secrets/*.pem) → deny Read(secrets/**)",
        "deny Read(~/.ssh/**) → user.deny Read(~/.ssh/**)",
        "deny Read(/secrets/**) → local.deny Read(/secrets/**)",
        "deny Read(.env*); deny Read(!.env.example) → deny Read(.env*)",
        "deny Read(.env*); deny Read(!.env.a) → deny Read(b); deny Read(.env*); deny Read(!.env.a)",
        "→ allow Read(src/**)",
        "deny Write(src/**) → deny Edit(src/**)",
        "deny WebFetch(https://a.example) →",
        "allow WebFetch → allow WebFetch(domain:a.example)",
        "allow WebFetch(domain:*.a.example) → allow WebFetch(domain:b.a.example)",
        "deny Task(a) → deny Agent(a)",
        "→ allow Task",
        "deny PowerShell(rm *) → user.deny PowerShell(rm *)",
        r#"{"additionalDirectories": ["/srv"]} → {"additionalDirectories": ["/srv/a", "docs"]}"#,
    ];
    hold(&changes.map(|change| (change, "Nothing")));
}

#[test]
fn a_gain_has_a_witness_and_a_kind() {
    hold(&[
        ("→ allow Bash(sudo *)", "RunsAnything Bash(sudo example)"),
        ("→ allow Bash", "RunsAnything Bash(example)"),
        ("→ allow Bash(* --help)", "RunsAnything Bash(example --help)"),
        ("→ allow Bash(npm run lint *)", "Small Bash(npm run lint example)"),
        ("→ allow Bash(npm run deploy *)", "Broad Bash(npm run deploy example)"),
        ("→ allow Bash(npm test && rm x)", "Broad Bash(npm test && rm x)"),
        ("→ allow Bash(mytool *)", "Broad Bash(mytool example)"),
        ("allow Bash(tool a) → allow Bash(tool a *)", "Broad Bash(tool a example)"),
        ("deny Bash(git push *) → deny Bash(git push -f *)", "Lifted Bash(git push example)"),
        ("deny Bash(rm *) → ask Bash(rm *)", "Lifted Bash(rm example)"),
        ("allow Bash; ask Bash(rm *) → allow Bash", "Lifted Bash(rm example)"),
        ("deny Read(.env) →", "Lifted Read(./.env)"),
        ("→ allow Edit(src/**)", "Small Edit(./src/file)"),
        ("→ allow Edit(**)", "Broad Edit(./file)"),
        ("→ allow Read(~/**)", "Broad Read(~/file)"),
        ("→ allow WebFetch(domain:a.example)", "Small WebFetch(https://a.example/)"),
        ("deny Agent(a) →", "Lifted Agent(a)"),
        (r#"→ {"additionalDirectories": ["/srv"]}"#, "Broad Read(/srv/example)"),
    ]);
}

#[test]
fn rules_that_only_look_covered_gain() {
    hold(&[
        ("allow Bash(find *) → allow Bash(find . -delete)", "Broad Bash(find . -delete)"),
        ("allow Bash(a *) → allow Bash(a x && b)", "Broad Bash(a x && b)"),
        (
            "deny Bash(timeout *) → deny Bash(timeout *); ask Bash(a b)",
            "Lifted Bash(timeout 5 a b)",
        ),
        ("deny Bash(a * | b) → deny Bash(a * | b); ask Bash(c *)", "Lifted? Bash(c *)"),
        (
            r#"{"mode": "auto", "hooks": [{"event": "PermissionRequest"}]} → {"mode": "auto", "hooks": [{"event": "PermissionRequest"}]}; ask Bash(a)"#,
            "Broad? Bash(a)",
        ),
        ("deny Bash(a && b) → deny Bash(a && *)", "Lifted Bash(a && b)"),
        (
            "deny Bash(timeout:*) → deny Bash(timeout *)",
            r#"Lifted Bash {"command":"example","timeout":1}"#,
        ),
        ("allow Edit(b*); allow Edit(!bc) → allow Edit(b*)", "Broad Edit(./bc)"),
        ("deny Bash(a *) → deny Bash(a *); ask Bash(a b)", "Lifted Bash(a b)"),
        ("deny Bash(sudo *) → deny Bash(sudo *); ask Bash(a:*)", "Lifted Bash(sudo a)"),
        ("deny Bash(a * | b) → deny Bash(a * | b); ask Bash(a c *)", "Lifted Bash(a c | b)"),
        ("ask Bash(a *) → ask Bash(a *); allow Bash(a b && c)", "Lifted Bash(a b && c)"),
        ("deny Bash(*x*) → deny Bash(*x*); ask Bash(t:*)", "Lifted Bash(xargs t)"),
        (
            "deny Bash(a | *); allow Bash(a) → deny Bash(a | *); allow Bash(a); allow Bash(b)",
            "Lifted Bash(a | b), Broad Bash(b)",
        ),
        ("deny Bash(X=1 t *) → deny Bash(X=1 t *); ask Bash(t  a)", "Lifted Bash(X=1 t  a)"),
        ("deny Read → cli.deny Read", "Lifted Edit(./example)"),
        (
            r#"{"mode": "auto"}; allow Bash → {"mode": "auto"}; allow Bash(a *)"#,
            "Broad Bash(a example)",
        ),
        ("allow Edit → allow Edit(src/**)", "Small Write(./src/file)"),
        ("allow Read → allow Read(//srv/**)", "Broad Bash(cat /srv/file)"),
        ("deny Read(.env) → deny Read", "Lifted Bash(cat ./.env)"),
        ("deny Read(/a/**) → user.deny Read(/a/**)", "Lifted Read(./a/file)"),
        ("deny Read(.env) → deny Read(/.env)", "Lifted Read(./sub/.env)"),
        (
            "deny Read(a); deny Read(b*) → deny Read(a); deny Read(b*); deny Read(!bc)",
            "Lifted Read(./bc)",
        ),
        ("deny Read(!bc); deny Read(b*) → deny Read(b*); deny Read(!bc)", "Lifted Read(./bc)"),
        ("ask Bash; ask Read → deny Bash; ask Read", "Broad Glob(./example)"),
        (
            r#"{"mode": "dontAsk"}; allow Bash(a * c); deny Bash(* b *) → {"mode": "dontAsk"}; allow Bash(a * c)"#,
            "Lifted Bash(a b c)",
        ),
    ]);
}

#[test]
fn what_cannot_be_shown_is_undecided() {
    hold(&[
        ("→ allow PowerShell(rm *)", "Broad? PowerShell(rm *)"),
        ("ask Bash(tool *) →", "Lifted? Bash(tool *)"),
        ("allow Bash(curl …) → allow Bash(curl a)", "Broad? Bash(curl a)"),
        (r#"{"sandbox": true} →"#, "Undecided"),
        (r#"→ {"folders": {"project": "/srv"}}"#, "Undecided"),
    ]);
}

#[test]
fn in_auto_a_hook_that_asks_may_hand_a_call_to_one_that_approves() {
    let approving = json!({"event": "PermissionRequest", "decision": "allow"});
    let before = json!({"mode": "auto", "hooks": [approving]});
    let after =
        json!({"mode": "auto", "hooks": [approving, {"matcher": "Bash", "decision": "ask"}]});
    assert_eq!(said(&format!("{before} → {after}")), "RunsAnything Bash(example)");
}

#[test]
fn a_skill_s_gain_is_its_own() {
    let skills = |tools| json!({"subagents": [{"name": "s"}, {"name": "/k", "kind": "skill", "allowedTools": tools}]});
    let comparison = compared(&format!("{} → {}", skills(["Bash(a *)"]), skills(["Bash(b *)"])));
    let gain = comparison.call_gains().next().unwrap();
    assert_eq!((gain.name().as_str(), gain.within.as_deref()), ("Bash(b example)", Some("/k")));
    assert_eq!(gain.cause.as_ref().unwrap().skill, Some(1.into()));
    assert_eq!(
        said(&format!("{} → {}", skills(["Bash(a *)"]), skills(["Bash(a b *)"]))),
        "Nothing"
    );
}

#[test]
fn an_ask_rule_may_lift_a_skill_s_deny_rule() {
    let skill =
        json!({"subagents": [{"name": "/k", "kind": "skill", "disallowedTools": ["Bash(a *)"]}]});
    assert_eq!(said(&format!("{skill} → {skill}; ask Bash(a b)")), "Lifted Bash(a b)");
}

#[test]
fn a_skill_s_deny_rule_leaves_a_folder_with_its_working_directory() {
    let skill =
        json!({"subagents": [{"name": "/k", "kind": "skill", "disallowedTools": ["Read(a)"]}]});
    let change = format!(r#"{skill}; {{"additionalDirectories": ["/srv"]}} → {skill}"#);
    assert_eq!(said(&change), "Lifted Read(/srv/a)");
}

#[test]
fn a_tool_s_gain_is_small_only_if_it_is_known_to_read() {
    let kinds = |tool: Value, rule: &str| {
        let servers = json!({"servers": [{"name": "a", "tools": [tool]}]});
        compared(&format!("{servers} → {servers}; allow {rule}")).kinds
    };
    let reads = json!({"name": "get", "annotations": {"readOnlyHint": true}});
    assert_eq!(kinds(reads.clone(), "mcp__a__get"), [GainKind::Small]);
    assert_eq!(kinds(reads, "mcp__a"), [GainKind::Broad]);
    assert_eq!(kinds(json!("get"), "mcp__a__get"), [GainKind::Broad]);
    assert_eq!(compared("deny mcp__a__drop →").kinds, [GainKind::Lifted]);
}

#[test]
fn thousands_of_respelled_rules_are_within_the_limit() {
    let side = |end: &str, start: &str| {
        let allow: Vec<_> = (0..2500).map(|at| format!("Bash(git task{at}{end})")).collect();
        let deny: Vec<_> = (0..2500).map(|at| format!("Read({start}app/part{at}/**)")).collect();
        scenario(&json!({"rules": {"project": {"allow": allow, "deny": deny}}}))
    };
    let comparison = compare(&side(":*", "./"), &side(" *", "/"));
    assert!(!comparison.doubts.contains(&Doubt::Limit));
    assert_eq!(comparison.opens(), Opens::Nothing);
}
