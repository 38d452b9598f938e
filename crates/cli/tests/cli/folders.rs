//! The recorded runs in folders, repositories and worktrees, laid out on the disk.

use crate::sandbox::{Run, Sandbox};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// Rulescope does not read git's index.
const NOT_MODELLED: &[&str] = &["trust/tracked-local"];

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn lay_out(scenario: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::remove_dir(sandbox.path("project/.git")).unwrap();
    let root = sandbox.path("").to_string_lossy().into_owned();
    for (path, text) in scenario["files"].as_object().unwrap() {
        sandbox.write(path, text.as_str().unwrap().replace("/path/to/", &root));
    }
    for (path, target) in scenario["links"].as_object().into_iter().flatten() {
        fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target.as_str().unwrap(), sandbox.path(path)).unwrap();
    }
    sandbox
}

/// The name and the verdict in a line of the table of tools.
fn row(line: &str) -> Option<(&str, &str)> {
    let (start, rest) = line.split_at(line.find("  mcp__")?);
    let verdict = match start.split_whitespace().last()?.trim_end_matches('*') {
        "runs" => "allow",
        "asks" => "ask",
        _ => "deny",
    };
    Some((rest.split_whitespace().next()?, verdict))
}

fn disagreements(scenario: &Value, observed: &Value) -> Vec<String> {
    let sandbox = lay_out(scenario);
    let start = sandbox.path(scenario["startIn"].as_str().unwrap());
    fs::create_dir_all(&start).unwrap();
    let check = |format: &str| {
        let mut command = sandbox.command(&["check", "--all", "--format", format]);
        command.args(scenario["runAs"].as_str().into_iter().flat_map(|name| ["--run-as", name]));
        if scenario["files"]["cli-servers.json"].is_string() {
            command.arg("--mcp-config").arg(sandbox.path("cli-servers.json"));
        }
        Run::of(command.current_dir(&start), "")
    };
    let (report, text) = (check("json").json(), check("text").out);
    // Only the text names the servers whose tools are not known.
    let rows: BTreeMap<&str, &str> = text.lines().filter_map(row).collect();
    let mut found = Vec::new();
    let mut compare = |what: &str, ours: String, recorded: String| {
        found.extend((ours != recorded).then(|| format!("{what}: {ours}, recorded {recorded}")));
    };

    // The first server has a tool for each rule, and every other one shows whether it loads.
    let servers = |tools: Vec<&str>| {
        let names = tools.iter().map(|it| it.rsplit_once("__").unwrap().0);
        format!("{:?}", names.filter(|it| *it != "mcp__u").collect::<BTreeSet<_>>())
    };
    let ours = rows.iter().filter(|(_, verdict)| **verdict != "deny").map(|(name, _)| *name);
    let recorded = observed["offered"].as_object().unwrap().keys().map(String::as_str);
    compare("servers", servers(ours.collect()), servers(recorded.collect()));
    for tool in items(&scenario["servers"][0]["tools"]) {
        let name = format!("mcp__u__{}", tool.as_str().unwrap());
        let ours = rows.get(&*name).or(rows.get("mcp__u__*")).unwrap_or(&"deny");
        let call = items(&observed["calls"]).iter().find(|it| it["name"] == name);
        let recorded = call.map_or("deny", |it| it["verdict"].as_str().unwrap());
        compare(&name, (*ours).to_owned(), recorded.to_owned());
    }
    if scenario["runAs"].is_null() {
        let files = items(&report["input"]["files"]).iter();
        let ours = files.filter(|it| it["kind"] == "subagent" || it["kind"] == "skill").count();
        let recorded = ["agents", "skills"].map(|key| items(&observed["loaded"][key]).len());
        compare("subagents and skills", ours.to_string(), (recorded[0] + recorded[1]).to_string());
    }
    found
}

#[test]
fn every_recorded_run_in_a_folder_agrees() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/recordings/folders.jsonl");
    let (mut runs, mut found) = (0, Vec::new());
    for line in fs::read_to_string(path).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        if !NOT_MODELLED.iter().any(|id| case["id"] == *id) {
            let own = disagreements(&case["scenario"], &case["observed"]["2.1.358"]);
            found.extend(own.iter().map(|it| format!("{}: {it}", case["id"])));
            runs += 1;
        }
    }
    assert!(runs > 40 && found.is_empty(), "{}", found.join("\n"));
}
