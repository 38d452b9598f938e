//! Skills and slash commands, and what subagents bring with them.

use crate::{add, brief, edited, exported, file, folder, import, paste, rename, said};
use rulescope_analysis::compare::Opens;
use rulescope_analysis::findings::{Code, Severity, find};
use rulescope_analysis::fixes::{fixes, rename_server};
use rulescope_analysis::mask::Mask;
use rulescope_core::scenario::{Edit, Subagent, SubagentId, SubagentKind, SubagentList, TextList};
use rulescope_core::{Evaluation, Scenario};
use rulescope_project::{Project, diff};
use serde_json::{Value, json};

const SKILL: &str = ".claude/skills/x/SKILL.md";
const AGENT: &str = ".claude/agents/r.md";
const SERVERS: (&str, &str) = (".mcp.json", r#"{"mcpServers": {"notes": {"command": "x"}}}"#);
const HOOK: &str = "hooks:\n  PreToolUse:\n    - matcher: mcp__notes__.*\n      hooks:\n        - {type: command, command: check}\n";

fn markdown(keys: &str) -> String {
    format!("---\n{}\n---\nText\n", keys.trim_end())
}

fn app(path: &str, keys: &str) -> Project {
    import(folder("app", &[SERVERS, (path, &markdown(keys))])).0
}

fn found(project: &Project) -> Vec<(Code, Severity)> {
    let findings = project.findings(find(&Evaluation::new(project.scenario())));
    findings.iter().map(|it| (it.code, it.severity)).collect()
}

fn names(scenario: &Scenario) -> Vec<&str> {
    let mut names: Vec<&str> = scenario.subagents.iter().map(|it| &*it.name).collect();
    names.sort_unstable();
    names
}

#[test]
fn every_recorded_run_of_skills_agrees() {
    let (mut runs, mut faults) = (0, Vec::new());
    for line in crate::sample("../recordings/skills.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        for (version, observed) in case["observed"].as_object().unwrap() {
            let found = crate::recordings::faults(&case["scenario"], version, observed);
            faults.extend(found.iter().map(|it| format!("{} on {version}: {it}", case["id"])));
            runs += 1;
        }
    }
    assert!(runs > 200);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_skill_on_its_own_or_pasted_is_no_subagent() {
    let text = markdown(
        "name: x\ndescription: d\nallowed-tools: Read Bash(ls *)\ndisallowed-tools: Write",
    );
    for (project, scenario) in [paste(&text), import([file("SKILL.md", &text)])] {
        let skill = json!({"name": "/x", "kind": "skill", "allowedTools": ["Read", "Bash(ls *)"], "disallowedTools": ["Write"]});
        assert_eq!(brief(&scenario), json!({"subagents": [skill]}));
        assert_eq!(found(&project), []);
    }
}

#[test]
fn names_come_from_paths() {
    let named = markdown("name: other\ndescription: d");
    let paths = ["skills/a/SKILL.md", "commands/b.md", "commands/sub/c.md", "commands/d/SKILL.md"];
    let in_project = paths.map(|it| format!(".claude/{it}"));
    let (_, scenario) = import(folder("app", &in_project.each_ref().map(|it| (&**it, &*named))));
    assert_eq!(names(&scenario), ["/a", "/b", "/d", "/sub:c"]);

    let mut files = paths.map(|it| (it, &*named)).to_vec();
    files.extend([
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        ("agents/plain.md", "Text\n"),
        ("agents/no-name.md", "---\ndescription: Use when: searching\n---\n"),
        ("agents/sub/x.md", &named),
    ]);
    let (project, scenario) = import(folder("kit", &files));
    let agents = ["kit:no-name", "kit:plain", "kit:sub:other"];
    assert_eq!(
        names(&scenario),
        [&["/kit:a", "/kit:b", "/kit:d", "/kit:sub:c"][..], &agents].concat()
    );
    assert_eq!(found(&project), []);
}

#[test]
fn a_manifest_changes_names() {
    let manifest = r#"{"name": "kit", "agents": ["./agents/sub/f.md"], "skills": "./z/one", "commands": "./c"}"#;
    let files = [
        (".claude-plugin/plugin.json", manifest),
        ("agents/sub/f.md", "Text\n"),
        ("z/one/SKILL.md", "---\nname: two\n---\n"),
        ("c/x/y.md", "Text\n"),
    ];
    assert_eq!(names(&import(folder("kit", &files)).1), ["/kit:two", "/kit:x:y", "kit:f"]);
}

#[test]
fn a_subagent_that_does_not_load_is_a_finding() {
    for keys in [
        "name: r",
        "name: a:b\ndescription: d",
        "name: 12\ndescription: d",
        "name: r\ndescription: a\nstray",
    ] {
        assert_eq!(
            found(&app(AGENT, keys)),
            [(Code::SubagentNotLoaded, Severity::Warning)],
            "{keys}"
        );
    }
    let (readme, _) = import(folder("app", &[(".claude/agents/README.md", "# Ours\n")]));
    assert_eq!(found(&readme), [(Code::SubagentNotLoaded, Severity::Note)]);
}

#[test]
fn lists_that_claude_code_does_not_read_are_findings() {
    for (keys, severity) in [
        ("description: a\nstray\ndisallowed-tools: Bash", Severity::Error),
        ("description: a --- b\ndisallowed-tools: Bash", Severity::Error),
        ("allowedTools: Bash", Severity::Warning),
        ("tools: Read", Severity::Warning),
    ] {
        assert_eq!(found(&app(SKILL, keys)), [(Code::SettingMisplaced, severity)], "{keys}");
    }
    assert_eq!(found(&app(SKILL, "description: a\nstray")), []);
    let old_mac = markdown("disallowed-tools: Bash").replace('\n', "\r");
    let project = import(folder("app", &[SERVERS, (SKILL, &old_mac)])).0;
    assert_eq!(found(&project), [(Code::SettingMisplaced, Severity::Error)]);
}

#[test]
fn a_fix_is_written_into_the_front_matter() {
    let project = app(SKILL, "disallowed-tools: Write mcp__Notes__drop # Never\nmodel: opus");
    let finding = &find(&Evaluation::new(project.scenario()))[0];
    assert_eq!(project.locate(&finding.at).map(|it| (it.line, it.column)), Some((2, 25)));
    let fixed = edited(&project, &fixes(project.scenario(), finding)[0].edits);
    let text = markdown("disallowed-tools: Write mcp__notes__drop # Never\nmodel: opus");
    assert_eq!(exported(&fixed), [(SKILL.into(), text)]);
}

#[test]
fn lists_and_hooks_follow_a_renamed_server() {
    let project = app(AGENT, "name: r\ndescription: d\nmcpServers: [notes]");
    let renamed =
        edited(&project, &rename_server(project.scenario(), 0.into(), "wiki").unwrap().edits);
    assert_eq!(exported(&renamed)[1].1, markdown("name: r\ndescription: d\nmcpServers: [wiki]"));

    let keys =
        format!("allowed-tools: [mcp__notes__get]\ndisallowedTools: mcp__notes__drop*\n{HOOK}");
    let project = app(SKILL, &keys);
    let renamed =
        edited(&project, &rename_server(project.scenario(), 0.into(), "wiki").unwrap().edits);
    let keys = keys.replace("mcp__notes__.*", "\"mcp__notes__.*\"").replace("notes", "wiki");
    assert_eq!(exported(&renamed)[1], (SKILL.into(), markdown(&keys)));
    assert_eq!(said(&renamed.export().notes), "");
}

#[test]
fn what_a_subagent_brings_goes_with_it() {
    let keys = format!("name: r\ndescription: d\nmcpServers:\n  - own:\n      command: y\n{HOOK}");
    let project = app(AGENT, &keys);
    let id = SubagentId(0);
    let new = Subagent { name: "q".into(), ..project.scenario().subagents[id].clone() };
    for edits in
        [vec![Edit::SetSubagent(id, new), rename(1, "mine")], vec![Edit::RemoveSubagent(id)]]
    {
        let after = edited(&project, &edits);
        assert_eq!(**after.scenario(), project.scenario().edited(&edits).unwrap());
        assert_eq!(said(&after.export().notes), "");
    }
}

#[test]
fn a_new_skill_and_a_first_list_are_written() {
    let (project, _) = import(folder("app", &[(".claude/commands/go.md", "Text\n")]));
    let allowed = TextList::Subagent(SubagentId(0), SubagentList::AllowedTools);
    let skill = Subagent {
        name: "/new".into(),
        kind: SubagentKind::Skill,
        disallowed_tools: vec!["Bash".into()],
        ..Subagent::default()
    };
    let files = exported(&edited(&project, &[add(allowed, "Read"), Edit::AddSubagent(skill)]));
    assert_eq!(files[0], (".claude/commands/go.md".into(), markdown("allowed-tools: [Read]")));
    let text = "---\ndescription: REPLACE_ME\ndisallowed-tools: [Bash]\n---\n";
    assert_eq!(files[1], (".claude/skills/new/SKILL.md".into(), text.into()));
}

#[test]
fn compare_names_what_a_skill_gains() {
    let gains = |before: &Project, after: &Project| {
        said(&Vec::from_iter(diff(before, after).gains_elsewhere()))
    };
    let reads = app(SKILL, "allowed-tools: Read\ndisallowed-tools: Write");
    let wider = app(SKILL, "allowed-tools: Read Bash mcp__notes__drop");
    assert!(gains(&reads, &wider).contains("The skill `/x` gains `mcp__notes__drop`"));
    assert_eq!(diff(&wider, &reads).opens(), Opens::Nothing);
    let none = import(folder("app", &[SERVERS])).0;
    assert_eq!(diff(&none, &reads).opens(), Opens::Something);
    assert_eq!(diff(&reads, &none).opens(), Opens::Nothing);
    assert_eq!(diff(&none, &app(SKILL, HOOK)).opens(), Opens::Undecided);

    // The main agent asks before and after.
    let with_ask = |rules: &str| {
        let settings = format!(r#"{{"permissions": {{"ask": [{rules}]}}}}"#);
        let skill = markdown("allowed-tools: mcp__notes__drop");
        import(folder("app", &[SERVERS, (SKILL, &skill), (".claude/settings.json", &settings)])).0
    };
    assert_eq!(
        gains(&with_ask("\"mcp__notes__drop\""), &with_ask("")),
        "The skill `/x` gains `mcp__notes__drop`."
    );
}

#[test]
fn a_skill_is_masked_and_read_back() {
    let project = app(SKILL, &format!("allowed-tools: Bash(mysql -pabc *)\n{HOOK}"));
    let masked = Mask::new(project.scenario(), &Default::default()).scenario(project.scenario());
    assert_eq!(masked.subagents[SubagentId(0)].allowed_tools, ["Bash(mysql …)"]);
    assert_eq!(Scenario::parse(&masked.to_json()).unwrap(), masked);
}

#[test]
fn a_project_reads_back_as_the_page_gets_it_from_its_worker() {
    let settings = (".claude/settings.json", r#"{"disabledMcpjsonServers": ["notes"]}"#);
    let (project, _) = import(folder("app", &[SERVERS, settings, (SKILL, &markdown(HOOK))]));
    let read: Project = rulescope_core::json::read(&json!(project)).unwrap();
    assert_eq!(read.scenario(), project.scenario());
}
