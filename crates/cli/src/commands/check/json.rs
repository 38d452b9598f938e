//! The report for programs, with what was read and the other runs.

use super::runs::{Run, Runs};
use crate::commands;
use crate::input::Input;
use rulescope_analysis::findings::Finding;
use rulescope_analysis::report::Report;
use rulescope_core::Evaluation;
use rulescope_core::scenario::Layer;
use rulescope_core::words::Words;
use rulescope_project::{Document, Kind};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Read<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_runs: Vec<Json<'a>>,
}

pub fn report(Runs { first, others }: &Runs, evaluation: &Evaluation<'_>) -> String {
    let evaluations = Vec::from_iter(others.iter().map(|it| Evaluation::new(it.input.scenario())));
    let mut json = Json::new(first, evaluation);
    json.input
        .take_if(|_| first.input.project.documents().map(Document::kind).eq([Kind::Scenario]));
    json.other_runs.extend(others.iter().zip(&evaluations).map(|(run, it)| Json::new(run, it)));
    commands::json(&json)
}

impl<'a> Json<'a> {
    fn new(Run { name, input, review }: &'a Run, evaluation: &'a Evaluation<'a>) -> Self {
        Self {
            name,
            report: Report::of(evaluation, review, &input.mask, Words::english()),
            input: Some(Read::new(input, &review.findings)),
            other_runs: Vec::new(),
        }
    }
}

#[derive(Serialize)]
struct Read<'a> {
    files: Vec<FileRead<'a>>,
    notices: Vec<String>,
    /// By the `at` of each finding.
    locations: BTreeMap<String, Position<'a>>,
}

#[derive(Serialize)]
struct FileRead<'a> {
    path: &'a str,
    kind: Kind,
    layer: Option<Layer>,
}

#[derive(Serialize)]
struct Position<'a> {
    file: &'a str,
    line: usize,
    column: usize,
}

fn path(document: &Document) -> &str {
    document.file.path.as_deref().unwrap_or(&document.name)
}

impl<'a> Read<'a> {
    fn new(input: &'a Input, findings: &'a [Finding]) -> Self {
        let locations = findings.iter().filter_map(|finding| {
            let (document, found) = input.locate(&finding.at)?;
            let at = input.mask.place(&finding.at).to_string();
            Some((at, Position { file: path(document), line: found.line, column: found.column }))
        });
        let files =
            input.files().map(|it| FileRead { path: path(it), kind: it.kind(), layer: it.layer() });
        Self {
            files: files.collect(),
            notices: input.all_notices(),
            locations: locations.collect(),
        }
    }
}
