//! Snippets mean what the scenario means, and the Markdown report keeps text as text.

use crate::{paste, said};
use rulescope_analysis::mask::Mask;
use rulescope_core::{Evaluation, Scenario, words::Words};

const SCENARIO: &str = r#"{"servers": [{"name": "a", "tools": ["w", "x", "y", "z"]}], "mode": "dontAsk", "rules": {
    "user": {"allow": ["mcp__a(x", "mcp__a__w, mcp__a__z", "mcp__a__z(*)", "Bash(git *)"], "ask": ["mcp__a__y"], "deny": ["mcp__a__x(q:it's $HOME)"]},
    "project": {"allow": ["mcp__a"]}, "cli": {"allow": ["mcp__a__x(*) mcp__a__y"]}}, "trusted": false}"#;

fn verdicts(scenario: &Scenario) -> Vec<&'static str> {
    Evaluation::new(scenario).tools.iter().map(|row| row.outcome.verdict.as_str()).collect()
}

#[test]
fn each_snippet_gives_the_same_verdicts_when_imported() {
    let scenario = Scenario::parse(SCENARIO).unwrap();
    let mask = Mask::none();
    assert_eq!(verdicts(&scenario), ["deny", "allow", "deny", "deny"]);
    for snippet in [
        rulescope_analysis::snippets::settings_snippet(&scenario, None, &mask),
        rulescope_analysis::snippets::cli_flags(&scenario, &mask),
        rulescope_analysis::snippets::sdk_options(&scenario, &mask),
    ] {
        let imported = Scenario { servers: scenario.servers.clone(), ..paste(&snippet.text).1 };
        assert_eq!(verdicts(&imported), verdicts(&scenario), "{}", snippet.text);
        let rules: Vec<&str> = imported.rules.entries().map(|it| it.1).collect();
        assert_eq!(rules[..2], ["mcp__a__x(q:it's $HOME)", "mcp__a__y"]);
        assert!(said(&snippet.notices).contains("`mcp__a`"));
    }
    assert_eq!(
        paste(&rulescope_analysis::snippets::scenario_file(&scenario, &mask)).1.rules,
        scenario.rules
    );
}

#[test]
fn the_markdown_report_keeps_text_as_text() {
    let scenario = Scenario::parse(r#"{"title": "<b>[x](https://y)\n# z", "noPrefix": true, "servers": [{"name": "k", "source": "sdk", "tools": ["a|`b`"]}], "rules": {"user": {"ask": ["mcp__k"]}}}"#).unwrap();
    let report = rulescope_analysis::report::markdown::markdown(
        &Evaluation::new(&scenario),
        &Default::default(),
        &|_| None,
        &Mask::none(),
        Words::english(),
    );
    assert!(report.starts_with("# \\<b\\>\\[x\\](https\\://y)⟨U+000A⟩\\# z\n"), "{report}");
    assert!(report.contains("\n| `` a\\|`b` `` | asks | `mcp__k` ("), "{report}");
}
