//! Seeded sequences of imports, edits and undo.

use crate::{file, folder, parsed, said};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use rulescope_core::Scenario;
use rulescope_core::scenario::{
    Edit, Hook, Layer, List, Mode, Server, Setting, Subagent, SubagentList, TextList,
};
use rulescope_project::{Change, File, Project, Request};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// `KEEP` stands in values that no edit is about.
const FOLDER: [(&str, &str); 4] = [
    (
        ".mcp.json",
        "{\r\n\t\"KEEP\" : 1.50,\r\n\t\"mcpServers\": {\r\n\t\t\"gh\": {\"command\": \"of-gh\"},\r\n\t\t\"db\": {\"command\": \"of-db\"}\r\n\t}\r\n}",
    ),
    (
        ".claude/settings.json",
        r#"{ "env": {"KEEP" : "\u0061"},
  "enabledMcpjsonServers": ["db"], "deniedMcpServers": [{"serverName": "gh"}],
  "permissions": {"deny": [ "mcp__db__drop",
      "Bash(rm *)" ], "allow": ["Read"], "defaultMode": "plan"},
  "hooks": {"PreToolUse": [
    {"matcher": "Bash", "hooks": [{"type": "command", "command": "a"}, {"type": "command", "command": "b"}]},
    {"hooks": [{"type": "command", "command": "c", "if": "Edit"}]}]}}
"#,
    ),
    (".claude/settings.local.json", r#"{"permissions":{"ask":["mcp__gh"]},"model":"KEEP"}"#),
    (".claude/agents/r.md", "---\nname: r\ndescription: KEEP\ntools: Read, mcp__db\n---\nKEEP\n"),
];

pub fn files() -> Vec<File> {
    let mut files = folder("app", &FOLDER);
    files.extend([
        file("/home/me/.claude/settings.json", "{\n    \"model\": \"KEEP\"\n}\n"),
        file("/home/me/.claude.json", r#"{"userID": "KEEP", "mcpServers": {"own": {"command": "of-own"}}}"#),
        file("run.sh", "# KEEP\nclaude -p KEEP --allowedTools 'mcp__gh,Edit' Grep --mcp-config '{\"mcpServers\": {\"run\": {\"command\": \"of-run\"}}}'\n"),
        file("app.ts", "query({ prompt: 'KEEP', options: { mcpServers: { sdk }, disallowedTools: ['mcp__sdk'], toolAliases: { Bash: 'x' } } });"),
    ]);
    files
}

const TEXTS: [&str; 6] =
    ["mcp__db", "mcp__gh__*", "Bash(git \"log\" *)", "Edit", "mcp__天気", "Read(~/it's)"];

/// Which kind of step, and three choices within it.
type Step = (u8, Index, Index, Index);

/// `fresh` is a name that nothing has yet.
fn edit(scenario: &Scenario, (kind, a, b, c): &Step, fresh: String) -> Option<Edit> {
    let pick = |count: usize| (count > 0).then(|| a.index(count));
    let text = (*c.get(&TEXTS)).to_owned();
    let rules =
        Layer::ALL.iter().flat_map(|layer| List::ALL.iter().map(|it| TextList::Rules(*layer, *it)));
    let agents = scenario
        .subagents
        .keys()
        .flat_map(|id| scenario.subagents[id].kind.lists().map(|it| TextList::Subagent(id, it)));
    let mut lists: Vec<TextList> = rules.chain(agents).collect();
    let takes_one = |list| *kind < 3 && !matches!(list, TextList::Subagent(_, SubagentList::Tools));
    lists.retain(|list| *list != TextList::Rules(Layer::Cli, List::Ask));
    lists.retain(|list| takes_one(*list) || !scenario.texts(*list).is_empty());
    let item = |spare| {
        pick(lists.len()).map(|at| lists[at].item(b.index(scenario.texts(lists[at]).len() + spare)))
    };
    let server = || pick(scenario.servers.len());
    let hook = || pick(scenario.hooks.len());
    let subagent = || pick(scenario.subagents.len());
    Some(match kind {
        0..3 => Edit::InsertText(item(1)?, text),
        3 => Edit::SetText(item(0)?, text),
        4 => Edit::RemoveText(item(0)?),
        5 => Edit::AddServer(parsed(
            json!({"name": fresh, "source": b.get(&["project", "user", "local", "cli", "sdk"])}),
        )),
        6 => Edit::RenameServer(server()?.into(), fresh),
        7 => Edit::RemoveServer(server()?.into()),
        8 => {
            let old = scenario.servers.raw[server()?].clone();
            Edit::SetServer(server()?.into(), Server { tools: parsed(json!([fresh])), ..old })
        }
        9 => Edit::AddHook(parsed(
            json!({"matcher": text, "layer": b.get(&["project", "user", "managed", "plugin"])}),
        )),
        10 => {
            let old = scenario.hooks.raw[hook()?].clone();
            let new = match b.index(4) {
                0 => Hook { matcher: Some(text), ..old },
                1 => Hook { matcher: None, condition: Some(text), ..old },
                2 => Hook { event: Some("PostToolUse".into()), decision: None, ..old },
                _ => Hook { decision: parsed(json!("deny")), ..old },
            };
            Edit::SetHook(hook()?.into(), new)
        }
        11 => Edit::RemoveHook(hook()?.into()),
        12 => Edit::AddSubagent(parsed(json!({"name": fresh, "disallowedTools": [text]}))),
        13 => {
            let old = scenario.subagents.raw[subagent()?].clone();
            let new = match b.index(3) {
                0 => Subagent { name: fresh, ..old },
                1 => Subagent { tools: None, ..old },
                _ => Subagent { permission_mode: Some(Mode::Plan), ..old },
            };
            Edit::SetSubagent(subagent()?.into(), new)
        }
        14 => Edit::RemoveSubagent(subagent()?.into()),
        15 => Edit::SetAlias((*a.get(&["Bash", "Read"])).into(), (b.index(2) == 0).then_some(text)),
        _ => Edit::Set(match a.index(4) {
            0 => Setting::Mode(*b.get(Mode::ALL)),
            1 => Setting::Trusted(b.index(2) == 0),
            2 => Setting::PicksBuiltins(b.index(2) == 0),
            _ => Setting::Expectation(text, parsed(json!("deny"))),
        }),
    })
}

/// Each layer's and each source's order is that of its files, which says nothing.
fn unordered(scenario: &Scenario) -> Value {
    fn sort(value: &mut Value) {
        match value {
            Value::Array(items) => items.sort_by_key(Value::to_string),
            Value::Object(fields) => fields.values_mut().for_each(sort),
            _ => {}
        }
    }
    let mut value = json!(scenario);
    sort(&mut value);
    value
}

/// Each JSON file gets the fault of that number, if there is one and it fits.
fn broken_files(faults: &[usize]) -> Vec<File> {
    const FAULTS: [(&str, &str); 5] = [
        ("{", "{ /* why */ "),
        ("{", r#"{"cleanupPeriodDays": "soon", "#),
        (r#""type": "command", "command": "b""#, r#""type": "command""#),
        (r#""matcher": "Bash""#, r#""matcher": 1"#),
        (r#""if": "Edit""#, r#""if": 1"#),
    ];
    let mut files = files();
    for (file, fault) in files.iter_mut().zip(faults).filter(|it| it.0.text.starts_with('{')) {
        if let Some((sound, broken)) = FAULTS.get(*fault) {
            file.text = file.text.replacen(sound, broken, 1).into();
        }
    }
    files
}

/// The files that are on the disk once the export is saved.
fn saved(project: &Project, files: &[File]) -> Vec<File> {
    let known = project.documents().filter(|it| !it.is_new());
    let original = |path| files.iter().find(|it| it.path == path).unwrap().clone();
    let mut disk: BTreeMap<_, _> =
        known.map(|it| (it.id, original(it.file.path.clone()))).collect();
    for changed in project.export().files {
        let file = match changed.change {
            Change::New if changed.path.starts_with('.') => {
                folder("app", &[(&changed.path, &changed.file.text)]).remove(0)
            }
            Change::New => file(&changed.path.replace('~', "/home/me"), &changed.file.text),
            _ => changed.file,
        };
        disk.remove(&changed.id);
        disk.extend((changed.change != Change::Deleted).then_some((changed.id, file)));
    }
    disk.into_values().collect()
}

fn run(start: &[bool], steps: &[Step]) -> Project {
    let chosen = files().into_iter().zip(start).enumerate().filter(|(at, it)| *at == 0 || *it.1);
    let mut history =
        vec![Project::default().read(Request::Add(chosen.map(|it| it.1.0).collect()))];
    for (number, step) in steps.iter().enumerate() {
        let mut project = history.last().unwrap().clone();
        match step.0 {
            17 => history.truncate(1.max(history.len() - 1)),
            18 => history.push(project.read(Request::Add(vec![step.1.get(&files()[4..]).clone()]))),
            19 => {
                let next = project.read(Request::Refresh);
                assert_eq!(unordered(next.scenario()), unordered(project.scenario()));
                history.push(next);
            }
            _ => {
                let Some(edit) = edit(project.scenario(), step, format!("n{number}")) else {
                    continue;
                };
                let mut expected = project.scenario().edited(std::slice::from_ref(&edit)).unwrap();
                project.edit(std::slice::from_ref(&edit)).unwrap();
                // Approvals and caveats follow from the files as a whole.
                let mut found = Scenario::clone(project.scenario());
                (found.no_mode_set, found.unmodelled) = (expected.no_mode_set, expected.unmodelled);
                found.unmodelled_tools.clone_from(&expected.unmodelled_tools);
                found
                    .servers
                    .iter_mut()
                    .chain(&mut expected.servers)
                    .for_each(|it| it.approved = None);
                assert_eq!(unordered(&found), unordered(&expected), "{edit:?}");
                history.push(project);
            }
        }
    }
    history.pop().unwrap()
}

#[test]
fn a_flag_that_is_typed_and_removed_leaves_no_run_behind() {
    let (project, flags) = (run(&[false; 8], &[]), TextList::Rules(Layer::Cli, List::Deny));
    let typed = crate::edited(&project, &[crate::add(flags, "Edit")]);
    assert_eq!(crate::edited(&typed, &[crate::remove(flags, 0)]).scenario(), project.scenario());
}

proptest! {
    #![proptest_config(Config { cases: 250, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn importing_the_export_gives_the_same_scenario(
        start in prop::collection::vec(any::<bool>(), 8),
        steps in prop::collection::vec((0..20_u8, any::<Index>(), any::<Index>(), any::<Index>()), 0..14),
    ) {
        let project = run(&start, &steps);
        let notes = said(&project.export().notes);
        prop_assert!(notes.lines().all(|it| it.contains("REPLACE_ME")), "{}", notes);
        let disk = saved(&project, &files());
        let again = Project::default().read(Request::Add(disk.clone()));
        prop_assert_eq!(unordered(again.scenario()), unordered(project.scenario()), "{:#?}", disk);
    }

    #[test]
    fn an_edit_counts_no_more_than_the_ignored_file_that_takes_it(
        faults in prop::collection::vec(0..7_usize, 6),
        steps in prop::collection::vec((0..21_u8, any::<Index>(), any::<Index>(), any::<Index>()), 1..5),
    ) {
        let files = broken_files(&faults);
        let mut project = Project::default().read(Request::Add(files.clone()));
        let mut made = Vec::new();
        for (number, step) in steps.iter().enumerate() {
            let list = step.1.get(&[TextList::DeniedServers, TextList::DisabledServers]);
            let edit = match step.0 {
                17..20 => Some(crate::add(*list, ["db", "own"][step.2.index(2)])),
                20 => Some(crate::remove(*list, 0)),
                _ => edit(project.scenario(), step, format!("n{number}")),
            };
            made.extend(edit.filter(|edit| project.edit(std::slice::from_ref(edit)).is_ok()));
        }
        let disk = saved(&project, &files);
        let again = Project::default().read(Request::Add(disk.clone()));
        prop_assert_eq!(unordered(again.scenario()), unordered(project.scenario()), "{:?}", made);
    }

    #[test]
    fn only_the_edited_bytes_change(
        steps in prop::collection::vec((0..20_u8, any::<Index>(), any::<Index>(), any::<Index>()), 0..14),
    ) {
        let project = run(&[true; 8], &steps);
        let disk = saved(&project, &files());
        for old in files() {
            let Some(new) = disk.iter().find(|it| it.path == old.path) else { continue };
            let kept = |text: &str| -> Vec<String> {
                let around = |at: usize| text[at.saturating_sub(2)..(at + 5).min(text.len())].to_owned();
                text.match_indices("KEEP").map(|(at, _)| around(at)).collect()
            };
            prop_assert_eq!(kept(&new.text), kept(&old.text));
            prop_assert_eq!(new.text.contains("\r\n"), old.text.contains("\r\n"));
        }
    }

    #[test]
    fn an_edit_that_is_taken_back_leaves_every_byte(step in (0..3_u8, any::<Index>(), any::<Index>(), any::<Index>()), server in 0..5_usize) {
        let mut project = run(&[true; 8], &[]);
        let before = project.scenario().clone();
        let Some(Edit::InsertText(item, text)) = edit(&before, &step, String::new()) else { unreachable!() };
        let name = before.servers.raw[server].name.clone();
        for edit in [Edit::InsertText(item, text), crate::rename(server, "other"), Edit::RemoveText(item), crate::rename(server, &name)] {
            project.edit(&[edit]).unwrap();
        }
        prop_assert_eq!(crate::exported(&project), vec![]);
    }
}
