//! Findings as SARIF 2.1.0, for code scanning.

use crate::document::Document;
use crate::project::Project;
use rulescope_analysis::findings::{Code, Finding};
use rulescope_analysis::mask::Mask;
use rulescope_core::message;
use rulescope_core::scenario::Place;
use rulescope_core::words::Words;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Keeps a log's size linear where thousands of tools share a name.
const MOST_RELATED: usize = 10;
/// GitHub rejects a run that has more.
const MOST_RESULTS: usize = 25_000;

#[derive(Serialize)]
pub struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    invocations: Value,
    column_kind: &'static str,
    results: Results<'a>,
}

/// Each result is built as it is written, since a tree of them all takes far more memory.
struct Results<'a> {
    findings: Vec<(Checked<'a>, &'a Finding)>,
    /// By each file's path.
    uris: BTreeMap<&'a str, String>,
    words: &'a Words,
}

/// One run of Claude Code, and what was found in it.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    pub project: &'a Project,
    pub findings: &'a [Finding],
    pub mask: &'a Mask,
}

/// No text from a file is quoted. `in_repository` turns a file's path into the one to report.
pub fn log<'a>(
    checked: Vec<Checked<'a>>,
    notices: &[String],
    in_repository: &dyn Fn(&str) -> String,
    words: &'a Words,
) -> Log<'a> {
    let documents = checked.iter().flat_map(|run| run.project.documents().filter(|it| it.in_use));
    let paths = documents.filter_map(|document| document.file.path.as_deref());
    let uris = paths.map(|path| (path, uri(&in_repository(path)))).collect();
    let findings = checked.into_iter().flat_map(|run| run.findings.iter().map(move |it| (run, it)));
    let mut findings = Vec::from_iter(findings);
    findings.sort_by_key(|(_, finding)| Reverse(finding.severity));
    let count = findings.len().saturating_sub(MOST_RESULTS);
    let left_out = (count > 0).then(|| words.text(&message!("export.findings-left-out", count)));
    findings.truncate(MOST_RESULTS);

    let rules = Code::ALL.iter().map(|code| {
        let it = code.explanation();
        json!({
            "id": code,
            "shortDescription": {"text": it.summary},
            "fullDescription": {"text": it.details.split("\n\n").next()},
            "help": {"text": it.details, "markdown": it.details},
        })
    });
    let notices =
        notices.iter().chain(&left_out).map(|it| json!({"level": "note", "message": message(it)}));
    let run = Run {
        tool: json!({"driver": {
            "name": "Rulescope",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Value::from_iter(rules),
        }}),
        invocations: json!([{
            "executionSuccessful": true,
            "toolConfigurationNotifications": Value::from_iter(notices),
        }]),
        column_kind: "unicodeCodePoints",
        results: Results { findings, uris, words },
    };
    Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words = self.words;
        serializer.collect_seq(self.findings.iter().map(|(run, finding)| {
            let sentences = [&finding.message].into_iter().chain(&finding.remedy);
            let text = Vec::from_iter(sentences.map(|it| words.text(&run.mask.message(it))));
            let related = finding.related.iter().take(MOST_RELATED).zip(1..);
            let related = related.filter_map(|(at, id)| self.location(id, at, run.project));
            let location = self.location(0, &finding.at, run.project);
            json!({
                "ruleId": finding.code,
                "level": finding.severity,
                "message": message(&text.join(" ")),
                "locations": [location.unwrap_or_else(|| self.first_file(&finding.at, *run))],
                "relatedLocations": Value::from_iter(related),
            })
        }))
    }
}

impl Results<'_> {
    fn location(&self, id: usize, place: &Place, project: &Project) -> Option<Value> {
        let found = project.locate(place)?;
        Some(json!({"id": id, "physicalLocation": {
            "artifactLocation": {"uri": self.uri(project.document(found.document)?)},
            "region": {
                "startLine": found.line,
                "startColumn": found.column,
                "endLine": found.end_line,
                "endColumn": found.end_column,
            },
        }}))
    }

    /// For a finding with no line. One result without a physical location fails a whole upload.
    fn first_file(&self, place: &Place, Checked { project, mask, .. }: Checked<'_>) -> Value {
        let first = project.documents().find(|document| document.in_use);
        json!({
            "id": 0,
            "physicalLocation": {
                "artifactLocation": {"uri": first.map_or(".".to_owned(), |it| self.uri(it))},
                "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1},
            },
            "logicalLocations": [{"fullyQualifiedName": mask.place(place).to_string()}],
        })
    }

    /// Flags and standard input have no path, and go by their names.
    fn uri(&self, document: &Document) -> String {
        let known = document.file.path.as_deref().and_then(|path| self.uris.get(path));
        known.cloned().unwrap_or_else(|| uri(&document.name))
    }
}

/// SARIF reads `[text](target)` in a message as a link.
fn message(text: &str) -> Value {
    match text.contains("](") {
        true => json!({"text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")}),
        false => json!({"text": text}),
    }
}

fn uri(path: &str) -> String {
    let path = path.replace('\\', "/");
    let scheme = match path.as_bytes() {
        [b'/', ..] => "file://",
        [_, b':', b'/', ..] => "file:///",
        _ => "",
    };
    let bytes = path.bytes().map(|byte| match byte {
        b'/' | b'.' | b'-' | b'_' | b'~' => char::from(byte).to_string(),
        b':' if !scheme.is_empty() => ":".to_owned(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    [scheme.to_owned()].into_iter().chain(bytes).collect()
}
