use crate::scenario;
use rulescope_analysis::guards::{Scope, scope_of};
use rulescope_core::Evaluation;
use rulescope_core::scenario::RuleId;
use rulescope_core::words::Words;
use serde_json::json;
use std::fmt::Write;

#[test]
fn each_kind_of_specifier_is_put_in_words() {
    let mut text = String::new();
    for (layer, list, rule) in [
        ("project", "allow", "Bash(npm test)"),
        ("project", "allow", "Bash(npm run test:*)"),
        ("project", "deny", "Bash(git push *)"),
        ("project", "allow", "Bash(ls*)"),
        ("project", "allow", "Bash(git * main)"),
        ("project", "deny", "Bash(run_in_background:true)"),
        ("project", "deny", "Bash(command:rm *)"),
        ("project", "deny", "Bash(curl …)"),
        ("project", "deny", "Read(.env)"),
        ("project", "deny", "Read(secrets/**)"),
        ("project", "allow", "Edit(src/**)"),
        ("project", "deny", "Read(/etc/**)"),
        ("user", "deny", "Read(/etc/**)"),
        ("user", "deny", "Read(//etc/**)"),
        ("user", "deny", "Edit(~/.ssh/**)"),
        ("project", "deny", "Read(!.env.example)"),
        ("project", "deny", "Write(.env)"),
        ("project", "allow", "WebFetch(domain:example.com)"),
        ("project", "allow", "WebFetch(domain:*.example.com)"),
        ("project", "allow", "WebFetch(example.com)"),
        ("project", "deny", "Agent(Explore)"),
        ("project", "allow", "Skill(deploy *)"),
        ("project", "deny", "PowerShell(rm *)"),
    ] {
        let scenario = scenario(&json!({"servers": [], "rules": {layer: {list: [rule]}}}));
        let scope = scope_of(&Evaluation::new(&scenario), RuleId(0)).unwrap();
        let (examples, Scope { covers, anchor, .. }) = (scope.examples(), scope);
        writeln!(text, "{layer} {list} {rule}").unwrap();
        for message in [covers].into_iter().chain(anchor).chain(examples) {
            writeln!(text, "  {}", Words::english().text(&message)).unwrap();
        }
    }
    insta::assert_snapshot!(text);
}
