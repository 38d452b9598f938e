//! The report for programs, with what was read and the other runs.

use super::runs::{OtherRun, Run};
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
pub struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Read<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_runs: Vec<Json<'a>>,
}

impl<'a> Json<'a> {
    pub fn new(
        first: Run<'a>,
        evaluation: &'a Evaluation<'a>,
        others: impl Iterator<Item = (&'a OtherRun, &'a Evaluation<'a>)>,
    ) -> Self {
        let others = others.map(|(other, evaluation)| Self {
            name: Some(&other.name),
            ..Self::of_run(other.as_run(), evaluation)
        });
        let Self { report, input, .. } = Self::of_run(first, evaluation);
        let input = input.filter(|_| !first.input.is_one_scenario());
        Self { name: None, report, input, other_runs: others.collect() }
    }

    fn of_run(Run { input, review }: Run<'a>, evaluation: &'a Evaluation<'a>) -> Self {
        Self {
            name: None,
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
