use crate::scenario;
use rulescope_analysis::lookup::{CauseKind, Found, look_up};
use rulescope_core::Evaluation;
use rulescope_core::scenario::Verdict;
use rulescope_core::words::Words;
use serde_json::{Value, json};

const GET_ISSUE: &str =
    include_str!("../../../../tests/samples/prompts/mcp__github__get_issue.txt");
const DELETE_REPO: &str =
    include_str!("../../../../tests/samples/prompts/mcp__github__delete_repo.txt");
const QUERY: &str = include_str!("../../../../tests/samples/prompts/mcp__plugin_kit_db__query.txt");
const FIND_PAGE: &str =
    include_str!("../../../../tests/samples/prompts/mcp__docs_site_search__find_page.txt");

fn github() -> Value {
    json!({"name": "github", "tools": ["list_issues", "delete_branch", "delete_repo", "get_issue"]})
}

/// What was found, in a few words, and the input that was read.
fn found(servers: &Value, text: &str) -> (String, Value) {
    let scenario = scenario(&json!({"servers": servers}));
    let lookup = look_up(&Evaluation::new(&scenario), text);
    let found = match lookup.found {
        Found::Tools { name, answers, .. } => format!("{name} ×{}", answers.len()),
        Found::WhichTool { candidates, .. } => format!("{}?", candidates.join(" ")),
        Found::NotAName { normalised: Some(name) } => format!("try {name}"),
        other => Words::english().text(&other.message().unwrap()),
    };
    (found, json!(lookup.input))
}

/// The verdict, and the kind, place and words of the first cause.
fn cause(value: &Value, text: &str) -> (Verdict, CauseKind, String, String) {
    let scenario = scenario(value);
    let Found::Tools { answers, .. } = look_up(&Evaluation::new(&scenario), text).found else {
        unreachable!("{text} finds no tool")
    };
    let (verdict, cause) = (answers[0].row.outcome.verdict, &answers[0].causes[0]);
    let place = cause.place.as_ref().map(ToString::to_string).unwrap_or_default();
    (verdict, cause.kind, place, Words::english().text(&cause.message))
}

#[test]
fn each_way_to_write_a_call_gives_the_tool_and_its_input() {
    let (id, none) = (json!({"id": 7}), Value::Null);
    for (text, input, is_pasted) in [
        (" `mcp__github__get_issue` ", &none, false),
        (r#"mcp__github__get_issue {"id": 7}"#, &id, false),
        (r#"mcp__github__get_issue({"id": 7})"#, &id, false),
        ("mcp__github__get_issue(id:7)", &id, false),
        (
            r#"mcp__github__get_issue(q: "a - b, c: (MCP)", l: [1, 2], t: x, y)"#,
            &json!({"q": "a - b, c: (MCP)", "l": [1, 2], "t": "x, y"}),
            false,
        ),
        ("github - get_issue (MCP)", &none, true),
        ("github - Get Issue (MCP)", &none, true),
        ("github - get_issue(id: 7) (MCP)", &id, true),
        ("⏺ github - get_issue (MCP)(id: 7)\n  ⎿  Running…", &id, true),
        ("● github:get_issue (MCP)(id: 7)", &id, true),
        ("⏺ mcp__github__get_issue(id: 7)\n  ⎿  Running…", &id, true),
        ("⏺ mcp__github__get_issue", &none, true),
        ("⏺ mcp__github__get_issue(body: \"cut sh…", &none, true),
        ("│ github - get_issue(id: 7) (MCP)      │", &id, true),
        (
            "╭──╮\n│ Tool use │\n│ │\n│  github - get_issue(id: 7, │\n│  q: \"a - b\") (MCP) │\n╰──╯",
            &json!({"id": 7, "q": "a - b"}),
            true,
        ),
        (" │ This tool: github — Get Issue", &none, true),
        ("2. Yes, and don't ask again for github — Get Issue commands in /p", &none, true),
        (
            "Claude requested permissions to use mcp__github__get_issue, but you haven't granted it yet.",
            &none,
            true,
        ),
        ("  ⎿  Error: Permission to use mcp__github__get_issue has been denied.", &none, true),
        (GET_ISSUE, &id, true),
        (&format!("⏺ github - list_issues (MCP)\n\n{GET_ISSUE}").replace('\n', "\r\n"), &id, true),
        (&GET_ISSUE.replace('\n', " "), &none, true),
    ] {
        assert_eq!(
            found(&json!([github()]), text),
            ("mcp__github__get_issue ×1".to_owned(), input.clone()),
            "{text}"
        );
        let empty = scenario(&json!({"servers": []}));
        assert_eq!(look_up(&Evaluation::new(&empty), text).is_pasted, is_pasted, "{text}");
    }
}

#[test]
fn a_text_that_names_no_single_tool_says_why() {
    let servers = json!([
        github(), {"name": "a - b", "tools": ["t"]}, {"name": "a.b", "tools": ["t"]}, {"name": "a_b", "tools": ["t"]},
        {"name": "db", "source": "plugin", "plugin": "kit", "tools": ["query"]},
        {"name": "docs.site search", "tools": ["find.page"]},
    ]);
    for (text, expected) in [
        (QUERY, "mcp__plugin_kit_db__query ×1"),
        (FIND_PAGE, "mcp__docs_site_search__find_page ×1"),
        (
            DELETE_REPO,
            "mcp__github__delete_repo mcp__github__delete_branch mcp__github__list_issues",
        ),
        ("a - b - t (MCP)", "mcp__a_-_b__t ×1"),
        ("mcp__a_b__t", "mcp__a_b__t ×2"),
        ("a_b - t (MCP)", "mcp__a_b__t ×1"),
        ("mcp__x___y__z", "mcp__x___y__z ×3"),
        ("mcp__github__gone", "No supplied server has a tool called"),
        ("github - gone (MCP)", "No supplied server has a tool called"),
        ("mcp__git.hub__x", "try mcp__git_hub__x"),
        ("get_issue", "try mcp__github__get_issue"),
        ("Bash", "`Bash` is a built-in tool."),
        ("Bash(npm test", "must end with `)`"),
        ("Claude requested permissions to use Bash", "`Bash` is a built-in tool."),
        ("mcp__github__get_issue {", "The JSON stops too early"),
        ("mcp__github__get_issue(7)", "cannot be read"),
        ("mcp__github", "not a tool's name"),
        ("", "not a tool's name"),
        (&format!("mcp{}", "_".repeat(2_000)), "longer than 1,024 characters"),
    ] {
        let (found, _) = found(&servers, text);
        assert!(found.contains(expected), "{text}: {found}");
    }
}

#[test]
fn a_title_never_gives_an_invented_name() {
    let partial = json!({"name": "github", "tools": ["push"], "toolsFrom": "partial"});
    for servers in [json!([]), json!([{"name": "github"}]), json!([partial])] {
        for text in [GET_ISSUE, DELETE_REPO, "github - Search (MCP)"] {
            let (found, _) = found(&servers, text);
            assert!(
                found.starts_with("The name cannot be known") && found.contains("`/mcp`"),
                "{found}"
            );
        }
    }
    let titled = json!([{"name": "github", "tools": ["delete_a_repo", {"name": "rm", "annotations": {"title": "Delete a repository"}}]}]);
    assert_eq!(found(&titled, DELETE_REPO).0, "mcp__github__rm ×1");
}

#[test]
fn an_allow_rule_that_misses_is_named() {
    use CauseKind::{MistypedRule, SkippedRule};
    for servers in [json!([github()]), json!([{"name": "github"}]), json!([])] {
        for (rule, kind) in [
            ("mcp__*", SkippedRule),
            ("*", SkippedRule),
            ("mcp__git*", SkippedRule),
            ("mcp__github__get_issue(*)", SkippedRule),
            ("mcp__githb", MistypedRule),
            ("mcp__GitHub__*", MistypedRule),
            ("mcp__github__get_isue", MistypedRule),
            ("mcp__github__get-issue", MistypedRule),
            ("mcp__github__.*", MistypedRule),
            ("mcp__github:*", MistypedRule),
            ("mcp__github ", MistypedRule),
            ("Read, mcp__github", MistypedRule),
            ("get_issue", MistypedRule),
        ] {
            let value = json!({"servers": servers, "rules": {"local": {"allow": ["mcp__slack", "mcp__github__list_issues", rule]}}});
            let (verdict, found, place, words) = cause(&value, "mcp__github__get_issue");
            assert_eq!(
                (verdict, found, &*place),
                (Verdict::Ask, kind, "/rules/local/allow/2"),
                "{value}"
            );
            assert!(words.contains(&format!("`{rule}`")), "{words}");
        }
    }
}

#[test]
fn a_prompt_is_put_down_to_its_true_cause() {
    use CauseKind::{Decided, Hook, MistypedRule, NothingHere, ParameterRule, SkippedRule};
    use Verdict::{Allow, Ask, Deny};
    let name = "mcp__github__get_issue";
    let allow = json!({"user": {"allow": ["mcp__github"]}});
    let on_id =
        |id| json!({"user": {"allow": ["mcp__github"], "ask": [format!("{name}(id:{id})")]}});
    for (mut value, text, expected) in [
        (json!({}), name, (Ask, Decided, "")),
        (json!({"rules": allow}), name, (Allow, NothingHere, "")),
        (json!({"rules": on_id(7)}), GET_ISSUE, (Ask, Decided, "/rules/user/ask/0")),
        (json!({"rules": on_id(7)}), name, (Allow, ParameterRule, "/rules/user/ask/0")),
        (json!({"rules": on_id(8)}), GET_ISSUE, (Allow, ParameterRule, "/rules/user/ask/0")),
        (
            json!({"rules": allow, "hooks": [{"matcher": "Bash"}, {}]}),
            name,
            (Allow, Hook, "/hooks/1/matcher"),
        ),
        (
            json!({"rules": allow, "hooks": [{"decision": "allow"}, {"decision": "ask"}]}),
            name,
            (Ask, Decided, "/hooks/1/matcher"),
        ),
        (
            json!({"rules": {"project": {"allow": [name]}}, "trusted": false}),
            name,
            (Ask, SkippedRule, "/rules/project/allow/0"),
        ),
        (
            json!({"rules": {"user": {"deny": [name]}}}),
            r#"mcp__github__get_issue {"id": 7}"#,
            (Deny, Decided, "/rules/user/deny/0"),
        ),
        (
            json!({"rules": {"user": {"deny": ["mcp__open__q(id:7)"]}}}),
            "mcp__open__q(id: 7)",
            (Deny, Decided, "/rules/user/deny/0"),
        ),
        (
            json!({"rules": {"user": {"allow": ["mcp__open"]}}}),
            "mcp__open__any(id: 7)",
            (Allow, NothingHere, ""),
        ),
        (
            json!({"rules": {"user": {"allow": ["mcp__db"]}}}),
            "plugin:kit:db - query (MCP)",
            (Ask, MistypedRule, "/rules/user/allow/0"),
        ),
        (
            json!({"rules": {"user": {"allow": ["mcp__a__b"]}}}),
            "a__b - t (MCP)",
            (Ask, MistypedRule, "/rules/user/allow/0"),
        ),
        (
            json!({"rules": {"user": {"allow": ["mcp__github"], "ask": ["Bash(command:rm*)"]}}, "toolAliases": {"Bash": name}}),
            "Bash",
            (Allow, ParameterRule, "/rules/user/ask/0"),
        ),
    ] {
        value["servers"] = json!([github(), {"name": "open"}]);
        let (verdict, kind, place, _) = cause(&value, text);
        assert_eq!((verdict, kind, &*place), expected, "{value} {text}");
    }
}
