use crate::scenario;
use rulescope_analysis::guards::{of_hook, of_rules};
use rulescope_core::Evaluation;
use rulescope_core::scenario::HookId;
use rulescope_core::words::Words;
use serde_json::{Value, json};

fn servers() -> Value {
    json!([{"name": "db", "tools": ["query", "drop"]}, {"name": "open"}, {"name": "some", "tools": ["t"], "toolsFrom": "partial"}])
}

#[test]
fn a_rule_reads_zero_tools_only_if_it_guards_nothing() {
    for (rules, expected) in [
        (json!({"deny": ["mcp__db__drop"]}), "1 tool"),
        (json!({"deny": ["mcp__db"]}), "2 tools"),
        (json!({"deny": ["mcp__some"]}), "1+ tools"),
        (json!({"deny": ["mcp__open__named"]}), "1 tool"),
        (json!({"deny": ["mcp__open"]}), "unlisted tools"),
        (json!({"deny": ["mcp__open__delete_*"]}), "unlisted tools"),
        (json!({"deny": ["mcp__*__delete_*"]}), "unlisted tools"),
        (json!({"deny": ["mcp__far__t"]}), "unlisted tools"),
        (json!({"deny": ["Bash"]}), "`Bash`"),
        (json!({"deny": ["Task"]}), "`Agent`"),
        (json!({"deny": ["Web*"]}), "`WebFetch` +1"),
        (json!({"deny": ["Bash(rm *)"]}), "commands"),
        (json!({"deny": ["Read(./.env)"]}), "reads"),
        (json!({"deny": ["Write(./.env)"]}), "unused"),
        (json!({"deny": ["PowerShell(rm *)"]}), "not judged"),
        (json!({"deny": ["Bash"], "allow": ["Bash(ls *)"]}), "never decides"),
        (json!({"deny": ["Bash(…)"]}), "commands"),
        (json!({"deny": ["mcp__db__query(table:x)"]}), "some calls"),
        (json!({"deny": ["mcp__open__q(table:x)"]}), "some calls"),
        (json!({"deny": ["mcp__far__q(table:x)"]}), "some calls"),
        (json!({"deny": ["mcp__db__query(table:…)"]}), "some calls"),
        (json!({"deny": ["NewTool"]}), "not known"),
        (json!({"deny": ["…"]}), "not known"),
        (json!({"deny": ["mcp__db"], "allow": ["mcp__db__query"]}), "never decides"),
        (json!({"deny": ["mcp__db"], "ask": ["mcp__db__query(id:1)"]}), "never decides"),
        (json!({"deny": ["mcp__open"], "allow": ["mcp__open__get_*"]}), "never decides"),
        (json!({"deny": ["Bash"], "allow": ["Bash"]}), "never decides"),
        (json!({"allow": ["mcp__*"]}), "ignored"),
        (json!({"deny": ["mcp__db__gone"]}), "0 tools"),
        (json!({"deny": ["mcp__db__gone_*"]}), "0 tools"),
        (json!({"deny": ["mcp__open__.*"]}), "0 tools"),
        (json!({"deny": ["mcp__db(table:x)"]}), "0 tools"),
    ] {
        let scenario = scenario(&json!({"servers": servers(), "rules": {"user": rules}}));
        let guarded = of_rules(&Evaluation::new(&scenario)).pop().unwrap();
        assert_eq!(Words::english().text(&guarded.label()), expected, "{rules}");
    }
}

#[test]
fn a_hook_reads_zero_tools_only_if_it_guards_nothing() {
    for (hook, expected) in [
        (json!({"matcher": "Bash"}), "`Bash`"),
        (json!({"matcher": "Write|Edit"}), "`Edit` +1"),
        (json!({"matcher": "Notebook.*"}), "`NotebookEdit`"),
        (json!({"matcher": "Bash", "if": "Bash(git *)"}), "some calls"),
        (json!({"if": "mcp__db__query"}), "1 tool"),
        (json!({"if": "mcp__open__t"}), "unlisted tools"),
        (json!({"matcher": "mcp__db__.*"}), "1 tool"),
        (json!({"matcher": "mcp__some__.*"}), "1+ tools"),
        (json!({"matcher": "mcp__open__t"}), "unlisted tools"),
        (json!({"matcher": "Bash|mcp__open__t"}), "1+ tools"),
        (json!({"matcher": "mcp__open__(a|b)_.*"}), "unlisted tools"),
        (json!({"matcher": "mcp__far__.*"}), "unlisted tools"),
        (json!({"matcher": ".*wipe.*"}), "unlisted tools"),
        (json!({"matcher": "mcp__db__drop"}), "never decides"),
        (json!({"event": "SessionStart"}), "not about tools"),
        (json!({"matcher": "Bash(…)"}), "not known"),
        (json!({"matcher": "Bash", "layer": "local"}), "ignored"),
        (json!({"matcher": "mcp__open"}), "0 tools"),
        (json!({"matcher": "mcp__db__gone"}), "0 tools"),
        (json!({"matcher": "Bash(git *)"}), "0 tools"),
        (json!({"matcher": "Read", "if": "Bash(git *)"}), "0 tools"),
        (json!({"matcher": "*("}), "0 tools"),
    ] {
        let scenario = scenario(&json!({
            "servers": servers(), "hooks": [hook], "rules": {"user": {"deny": ["mcp__db__drop"]}},
            "ignoredFiles": [{"layer": "local", "cause": "comment"}],
        }));
        let guarded = of_hook(&Evaluation::new(&scenario), HookId(0));
        assert_eq!(Words::english().text(&guarded.label()), expected, "{hook}");
    }
}
