//! Any bytes under each kind of path: imported, repaired, located, edited and given back.
#![no_main]

use rulescope_analysis::mask::Mask;
use rulescope_core::scenario::{Edit, Layer, List, Place, TextList};
use rulescope_project::{Excerpts, Export, File, Project, Request, fix};

const PATHS: [&str; 11] = [
    "pasted",
    "settings.json",
    ".mcp.json",
    ".claude.json",
    "plugin.json",
    "hooks.json",
    "agents/a.md",
    "skills/a/SKILL.md",
    "a.yml",
    "a.py",
    "app/rulescope.json",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for path in PATHS {
        let file = File::from_bytes(path, bytes);
        let file = if path.starts_with("app/") { file.found_in("app") } else { file };
        let project = Project::default().read(Request::Add(vec![file]));
        let scenario = project.scenario();
        assert!(scenario.validate().is_ok());
        assert_eq!(project.export(), Export::default());

        let mask = Mask::new(scenario, &Default::default());
        let mut excerpts = Excerpts::new(&project, &mask);
        let faults = project.findings(Vec::new()).into_iter().map(|it| it.at);
        for place in faults.chain(scenario.rules.entries().map(|it| Place::from(it.0))) {
            excerpts.at(&project.locate(&place).expect("each entry has a place"));
        }

        let Ok(mut edited) = fix(&project, true).map(|fixed| fixed.project) else { continue };
        let mut edits = vec![
            Edit::InsertText(TextList::Rules(Layer::Project, List::Deny).item(0), "a".into()),
            Edit::RemoveText(TextList::Rules(Layer::Cli, List::Allow).item(0)),
        ];
        let servers = edited.scenario().servers.iter_enumerated();
        edits.extend(servers.map(|(id, it)| Edit::RenameServer(id, format!("{}a", it.name))));
        // An edit may be refused, and that must not keep the others from being tried.
        edits.into_iter().for_each(|edit| drop(edited.edit(&[edit])));
        for file in edited.export().files {
            Excerpts::new(&edited, &mask).diff(&file);
        }
    }
});
