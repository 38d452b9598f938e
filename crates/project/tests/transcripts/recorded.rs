//! What the published Claude Code wrote. `tests/recorder/update-transcripts` makes the samples.

use crate::{files_in, listed, read, read_text, samples};
use rulescope_analysis::replay::{History, replay};
use rulescope_core::scenario::Verdict;
use rulescope_project::transcript::{Format, recognise};
use rulescope_project::{File, Project, Request};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

const VERSIONS: [&str; 4] = ["1.0.30", "2.0.14", "2.1.240", "2.1.358"];

fn read_all(path: &Path) -> History {
    let files = files_in(path).into_iter();
    let files: Vec<_> = files.map(|it| (it.display().to_string(), fs::read(it).unwrap())).collect();
    read(&files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect::<Vec<_>>())
}

#[test]
fn every_version_gives_the_calls_that_were_scripted() {
    let first =
        ["/home/me/project/calls.txt ×1", "general-purpose ×1", "make docs ×1", "npm test ×2"];
    let mut resumed = first.to_vec();
    resumed.insert(3, "npm run build ×1");
    for version in VERSIONS {
        // The fork and the stream both repeat the first session's calls.
        for (part, expected) in
            [("stream.jsonl", &first[..]), ("projects", &resumed), ("", &resumed)]
        {
            let history = read_all(&samples().join(version).join(part));
            let mut calls = listed(&history);
            calls.sort();
            assert_eq!(calls, expected, "{version} {part}");
            assert_eq!(history.notes, []);
            assert!(history.calls.iter().all(|it| it.project.as_deref() == Some(crate::PROJECT)));
        }
        assert_eq!(read_all(&samples().join(version).join("projects")).versions, [version]);
    }
}

#[test]
fn each_sample_is_told_from_its_first_bytes() {
    for path in files_in(&samples().join("..")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let expected = match name {
            "stream.jsonl" | "print-verbose.json" | "init.json" => Some(Format::Stream),
            _ => name.ends_with(".jsonl").then_some(Format::Transcript),
        };
        let bytes = fs::read(&path).unwrap();
        assert_eq!(recognise(&bytes[..bytes.len().min(600)]), expected, "{}", path.display());
    }
}

/// `LONG_RUN` may name the folder of a longer recording.
#[test]
fn each_call_of_a_long_run_gets_the_verdict_that_was_recorded() {
    let folder = std::env::var_os("LONG_RUN").map_or_else(|| samples().join("long"), PathBuf::from);
    let settings = files_in(&folder.join("claude")).into_iter().map(|path| {
        let name = path.strip_prefix(&folder).unwrap().display();
        File::from_bytes(&format!("app/.{name}"), &fs::read(&path).unwrap()).found_in("app")
    });
    let project = Project::default().read(Request::Add(settings.collect()));
    let recorded: Value =
        serde_json::from_slice(&fs::read(folder.join("verdicts.json")).unwrap()).unwrap();
    let (mut judged, mut wrong) = (0, Vec::new());
    for path in files_in(&folder.join("projects")) {
        for line in fs::read_to_string(path).unwrap().lines() {
            let call = &serde_json::from_str::<Value>(line).unwrap()["message"]["content"][0];
            let Some(id) = call["id"].as_str() else { continue };
            let verdict = Verdict::parse(recorded[id].as_str().unwrap()).unwrap();
            let result = replay(project.scenario(), &read_text(line));
            if result.counts.of(verdict) != 1 {
                wrong.push(format!("{call}: {verdict:?}, not {:?}", result.groups[0].verdict));
            }
            judged += 1;
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(judged, recorded.as_object().unwrap().len());

    let whole = replay(project.scenario(), &read_all(&folder.join("projects")));
    for verdict in [Verdict::Allow, Verdict::Ask, Verdict::Deny] {
        let count =
            recorded.as_object().unwrap().values().filter(|it| *it == verdict.as_str()).count();
        assert_eq!(whole.counts.of(verdict), count);
    }
    println!("{:?}, of which not sure: {:?}", whole.counts, whole.unsure);
}
