//! Findings as SARIF 2.1.0, for code scanning.

use crate::findings::{EXPLANATIONS, Finding};
use crate::import::{Locator, Project};
use crate::scenario::Scenario;
use crate::words::Words;
use serde_json::{Value, json};

/// `scenario` is the one that `project` gave, not masked. No text from a file is quoted.
pub fn log(
    project: &Project,
    scenario: &Scenario,
    findings: &[Finding],
    notices: &[String],
    words: &Words,
) -> Value {
    let locator = Locator::new(project, scenario);
    let rules = EXPLANATIONS.iter().map(|it| {
        json!({
            "id": it.code,
            "shortDescription": {"text": it.summary},
            "help": {"text": it.details, "markdown": it.details},
        })
    });
    let results = findings.iter().map(|finding| {
        let sentences = [&finding.message].into_iter().chain(&finding.remedy);
        let text = sentences.map(|it| words.text(it)).collect::<Vec<_>>().join(" ");
        let related = finding.related.iter().enumerate();
        let related = related.map(|(id, at)| location(id + 1, at, project, &locator));
        json!({
            "ruleId": finding.code,
            "level": finding.severity,
            "message": message(&text),
            "locations": [location(0, &finding.at, project, &locator)],
            "relatedLocations": Value::from_iter(related),
        })
    });
    let notices = notices.iter().map(|it| json!({"level": "note", "message": message(it)}));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Rulescope",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(rules),
            }},
            "invocations": [{
                "executionSuccessful": true,
                "toolConfigurationNotifications": Value::from_iter(notices),
            }],
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(results),
        }],
    })
}

/// SARIF reads `[text](target)` in a message as a link.
fn message(text: &str) -> Value {
    match text.contains("](") {
        true => json!({"text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")}),
        false => json!({"text": text}),
    }
}

fn location(id: usize, pointer: &str, project: &Project, locator: &Locator<'_>) -> Value {
    let found = locator.locate(pointer);
    match found.and_then(|found| Some((found, project.file(found.file)?.file.path.as_deref()?))) {
        Some((found, path)) => json!({"id": id, "physicalLocation": {
            "artifactLocation": {"uri": uri(path)},
            "region": {
                "startLine": found.line,
                "startColumn": found.column,
                "endLine": found.end_line,
                "endColumn": found.end_column,
            },
        }}),
        None => json!({"id": id, "logicalLocations": [{"fullyQualifiedName": pointer}]}),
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
