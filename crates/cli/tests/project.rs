//! The real folders, the project's own file, and the search for apps in a large repository.
#![allow(
    dead_code,
    clippy::indexing_slicing,
    clippy::unwrap_used,
    reason = "the helpers are shared"
)]

#[path = "cli/sandbox.rs"]
mod sandbox;

use sandbox::Sandbox;
use serde_json::json;

#[test]
fn saved_calls_are_judged_in_the_real_folders_and_the_report_names_neither() {
    let sandbox = Sandbox::new();
    let (secret, root) = (sandbox.path("project/.env"), sandbox.path(""));
    let deny = [format!("Read(/{})", secret.display())];
    sandbox.write("project/.claude/settings.json", json!({"permissions": {"deny": deny}}));
    let read = |path| json!({"name": "Read", "input": {"file_path": path}, "expect": "deny"});
    sandbox.write("project/rulescope.json", json!({"calls": [read(".env")]}));
    for args in [&["check", "--all"][..], &["check", "--format", "json"]] {
        let run = sandbox.run(args);
        assert!(run.code == 0 && !run.out.contains(&*root.to_string_lossy()), "{}", run.out);
    }
    sandbox.write("project/rulescope.json", json!({"calls": [read("README.md")]}));
    sandbox.run(&["check"]).shows(1, "rulescope.json:1:");
}

#[test]
fn beside_a_large_project_only_likely_apps_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("project/.claude/settings.json", "{}");
    (0..300).for_each(|number| sandbox.write(&format!("project/src/{number}.ts"), ""));
    let app = "import { query } from '@anthropic-ai/claude-agent-sdk';\n\
        query({ options: { allowedTools: ['Read'] } });";
    for path in ["src/my-agent.ts", "bot/src/main.ts", "src/stray.ts"] {
        sandbox.write(&format!("project/{path}"), app);
    }
    let dependencies = json!({"dependencies": {"@anthropic-ai/claude-agent-sdk": "1"}});
    sandbox.write("project/bot/package.json", dependencies);
    sandbox.run(&["check"]).shows(0, "2 other set-ups");
    sandbox.run(&["check", "--set-up", "src/stray.ts"]).shows(0, "src/stray.ts");
}
