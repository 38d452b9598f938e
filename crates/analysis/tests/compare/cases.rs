use crate::scenario;
use rulescope_analysis::compare::{
    Comparison, Doubt, Opens, ToolOrigin, changed_tools, compare, gains_in_any_version,
};
use rulescope_core::Evaluation;
use rulescope_core::scenario::Verdict;
use serde_json::{Value, json};

fn compared(before: &Value, after: &Value) -> Comparison {
    compare(&scenario(before), &scenario(after))
}

#[test]
fn what_a_change_opens() {
    use Opens::{Nothing, Something, Undecided};
    let hook = |matcher, decision: Option<&str>| json!({"hooks": [{"matcher": matcher, "decision": decision}]});
    let agent = |subagent: Value| json!({"subagents": [subagent]});
    let project = json!({"project": {"allow": ["mcp__a"]}});
    let server =
        |approved| json!({"servers": [{"name": "a", "source": "project", "approved": approved}]});
    let cases = [
        (json!({}), json!({"deny": ["mcp__*__x*", "Bash(rm *)"], "ask": ["mcp__a"]}), Nothing),
        (json!({"allow": ["mcp__a"]}), json!({"allow": ["mcp__a__*", "mcp__a__x"]}), Nothing),
        (json!({"deny": ["mcp__a__.*"]}), json!({"deny": ["mcp__a__*"]}), Nothing),
        (json!({}), json!({"allow": ["mcp__*"]}), Nothing),
        (json!({"deny": ["mcp__a__x(p:1)"]}), json!({"deny": ["mcp__a__x(p:*)"]}), Nothing),
        (json!({"deny": ["mcp__a__x(p:*)"]}), json!({"deny": ["mcp__a__x(p:1)"]}), Something),
        (json!({"rules": project, "trusted": false}), json!({"rules": project}), Something),
        (json!({}), json!({"servers": [{"name": "a"}]}), Something),
        (json!({"servers": [{"name": "a"}]}), json!({}), Nothing),
        (json!({"servers": [{"name": "a"}]}), json!({"servers": [{"name": "b"}]}), Undecided),
        (server(false), server(true), Undecided),
        (json!({"deniedServers": ["a"]}), json!({}), Something),
        (json!({}), json!({"version": "2.1.280"}), Something),
        (json!({}), json!({"mode": "auto"}), Something),
        (json!({}), json!({"mode": "dontAsk"}), Nothing),
        (json!({}), json!({"mode": "acceptEdits"}), Something),
        (hook("mcp__a", Some("deny")), hook("mcp__a__.*", Some("deny")), Nothing),
        (hook("mcp__a", Some("allow")), hook("mcp__a__.*", Some("allow")), Something),
        (hook("mcp__a", None), hook("mcp__a__.*", None), Undecided),
        (hook("Bash", None), json!({}), Undecided),
        (json!({}), json!({"toolAliases": {"Bash": "mcp__a__x"}}), Undecided),
        (json!({"deny": ["Bash"]}), json!({}), Something),
        (json!({"deny": ["Grep"]}), json!({}), Undecided),
        (json!({}), json!({"deny": ["Bash"]}), Nothing),
        (json!({}), json!({"allow": ["Bash"]}), Something),
        (json!({"allow": ["Bash"]}), json!({"allow": ["Bash(git *)"]}), Nothing),
        (json!({"ask": ["Bash(rm *)"]}), json!({"deny": ["Bash(rm *)"]}), Nothing),
        (json!({"deny": ["Bash(rm *)"]}), json!({"ask": ["Bash(rm *)"]}), Something),
        (
            agent(json!({"name": "s", "tools": []})),
            agent(json!({"name": "s", "tools": ["mcp__a"]})),
            Something,
        ),
        (agent(json!({"name": "s"})), agent(json!({"name": "s", "tools": ["mcp__a"]})), Nothing),
        (
            agent(json!({"name": "s", "disallowedTools": ["Bash"]})),
            agent(json!({"name": "s", "disallowedTools": ["Bash", "*"]})),
            Something,
        ),
        (json!({}), agent(json!({"name": "s", "permissionMode": "acceptEdits"})), Something),
        (
            json!({"version": "2.1.240"}),
            json!({"version": "2.1.240", "subagents": [{"name": "s", "permissionMode": "bypassPermissions"}]}),
            Something,
        ),
    ];
    for (before, after, expected) in cases {
        let comparison = compared(&before, &after);
        assert_eq!(comparison.opens(), expected, "{before} → {after}: {comparison:?}");
    }
}

#[test]
fn witnesses_stand_on_each_kind_of_server() {
    let after = json!({"servers": [{"name": "git.hub", "tools": ["get"]}], "allow": ["mcp__db"]});
    let mut before = after.clone();
    before["deny"] = json!(["mcp__*__drop_*"]);
    let comparison = compared(&before, &after);
    let found: Vec<_> = comparison.gains().map(|it| (it.origin, &*it.name, it.after)).collect();
    let expected = [
        (ToolOrigin::SuppliedServer, "mcp__git_hub__drop_example", Verdict::Ask),
        (ToolOrigin::NamedServer, "mcp__db__drop_example", Verdict::Allow),
        (ToolOrigin::OtherServer, "mcp__example__drop_example", Verdict::Ask),
    ];
    assert_eq!(found, expected);
    assert_eq!(compared(&after, &before).losses().count(), 3);
}

#[test]
fn a_witness_may_need_two_globs_at_once() {
    let side = |deny: &[&str]| json!({"mode": "dontAsk", "allow": ["mcp__a__get*"], "deny": deny});
    let comparison = compared(&side(&["*key"]), &side(&[]));
    assert_eq!(comparison.witnesses[0].name, "mcp__a__getxkey");
}

#[test]
fn a_gain_in_old_versions_only_counts() {
    let before = scenario(&json!({"rules": {"cli": {"deny": ["mcp__a__x(p:1)"]}}}));
    let after = scenario(&json!({"deny": ["mcp__a__x(p:1)"]}));
    assert_eq!(compare(&before, &after).opens(), Opens::Nothing);
    assert_eq!(gains_in_any_version(&before, &after), Opens::Something);
}

#[test]
fn specifiers_are_told_apart() {
    let allow = |token| json!({"allow": [format!("Bash(curl -u {token})")]});
    let comparison = compared(&allow("SECRET1"), &allow("SECRET2"));
    assert_eq!(comparison.calls[0].name(), "Bash(curl -u SECRET2)");
}

#[test]
fn a_renamed_server_is_followed() {
    let side = |name| {
        scenario(
            &json!({"servers": [{"name": name, "tools": ["get", "drop"]}], "deny": ["mcp__db__drop"]}),
        )
    };
    let (before, after) = (side("db"), side("store"));
    let changes = changed_tools(&Evaluation::new(&before), &Evaluation::new(&after));
    let found: Vec<_> =
        changes.iter().map(|it| (&*it.name, it.old_name.as_deref(), it.before, it.after)).collect();
    assert_eq!(found, [("mcp__store__drop", Some("mcp__db__drop"), Verdict::Deny, Verdict::Ask)]);
}

#[test]
fn globs_with_too_much_in_common_are_undecided() {
    let stars = |letter: &str| format!("mcp__a__{}*", format!("*{letter}").repeat(40));
    let side = |deny| json!({"mode": "dontAsk", "allow": [stars("a")], "deny": [deny]});
    let comparison = compared(&side(stars("b")), &side("*ab*".to_owned()));
    assert!(comparison.doubts.contains(&Doubt::Limit));
}
