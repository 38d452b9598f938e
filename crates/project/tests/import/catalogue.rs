//! The catalogue's entries, and how a server finds its own.

use super::*;
use rulescope_analysis::catalogue::{allow_read_only, entries, for_command};
use rulescope_core::scenario::{ToolsFrom, Verdict};
use rulescope_core::verdicts::Evaluation;

#[test]
fn every_entry_is_read_and_each_package_finds_its_own() {
    let files = [
        include_str!("../../../analysis/data/catalogue.json"),
        include_str!("../../../analysis/data/catalogue-documented.json"),
    ];
    let count = files.map(|it| serde_json::from_str::<Vec<Value>>(it).unwrap().len());
    assert_eq!(entries().len(), count.iter().sum::<usize>());
    for entry in entries().into_iter().filter(|it| it.page.is_none()) {
        assert_eq!(for_command(&["npx", &entry.package]), Some(entry));
    }
}

#[test]
fn a_server_is_told_by_its_package_image_or_url() {
    for (command, id) in [
        ("uvx mcp-server-time==1", Some("time")),
        ("python -m mcp_server_time", Some("time")),
        ("docker run -i --rm -e TOKEN ghcr.io/github/github-mcp-server:v1", Some("github")),
        ("/usr/local/bin/github-mcp-server stdio", Some("github")),
        ("https://api.githubcopilot.com/mcp/x/issues", Some("github")),
        ("npx -y @modelcontextprotocol/server-github", Some("github-reference")),
        ("npx -y mcp-remote https://mcp.atlassian.com/v1/sse", Some("atlassian")),
        ("https://mcp.supabase.com/mcp?read_only=true", Some("supabase")),
        ("uvx --from git+https://github.com/oraios/serena.git@main x", Some("serena")),
        ("https://mcp.notion.com/mcp", Some("notion-remote")),
        ("https://mcp.slack.com/mcp", Some("slack")),
        ("https://mcp.stripe.com", Some("stripe")),
        ("http://127.0.0.1:3845/mcp", Some("figma")),
        ("https://mcp.deepwiki.com/mcp", Some("deepwiki")),
        ("https://drivemcp.googleapis.com/mcp/v1", Some("google-drive")),
        ("uvx github-mcp-server", None),
        ("https://mcp.linear.app.example.com/mcp", None),
        ("https://mcp.linear.app@example.com/mcp", None),
        ("node mcp/git/server.js", None),
    ] {
        let found = for_command(&Vec::from_iter(command.split(' ')));
        assert_eq!(found.map(|it| it.id).as_deref(), id, "{command}");
    }
}

#[test]
fn an_imported_server_gets_its_tools_and_says_from_where() {
    for (text, source) in [
        ("claude mcp add t -- bash -c 'exec uvx mcp-server-time@latest'", "Recorded from"),
        ("claude mcp add -t http l https://mcp.linear.app/mcp", "Not recorded"),
        (
            r#"{"mcpServers": {"f": {"type": "http", "url": "https://mcp.figma.com/mcp"}}}"#,
            "figma/",
        ),
        ("claude mcp add s npx @modelcontextprotocol/server-slack", "retired"),
    ] {
        let (project, scenario) = paste(text);
        assert_eq!(scenario.servers.raw[0].tools_from, Some(ToolsFrom::Catalogue));
        assert!(said(nth(&project, 0).notices()).contains(source), "{text}");
    }
}

#[test]
fn read_only_tools_are_allowed_and_the_rest_ask() {
    let tool = |name, hint| json!({"name": name, "annotations": {"readOnlyHint": hint}});
    let tools = [tool("get", true), tool("dump", true), tool("put", false), tool("drop", false)];
    let scenario: Scenario = parsed(json!({
        "servers": [{"name": "db", "toolsFrom": "catalogue", "tools": tools}],
        "rules": {"project": {"allow": ["mcp__db"], "deny": ["mcp__db__d*"]}},
    }));
    let after = scenario.edited(&allow_read_only(&scenario, 0.into(), Layer::Project)).unwrap();
    let verdicts = Vec::from_iter(Evaluation::new(&after).rows().map(|it| it.outcome.verdict));
    assert_eq!(
        verdicts,
        [Verdict::Allow, Verdict::Deny, Verdict::Ask, Verdict::Deny, Verdict::Ask]
    );
    assert_eq!(allow_read_only(&after, 0.into(), Layer::Project), []);
}
