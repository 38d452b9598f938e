//! `rulescope check`.

mod builtins;
mod concise;
mod files;
mod findings;
mod json;
mod runs;
mod servers;
mod summary;
mod text;
mod tools;

use crate::args::Sources;
use crate::input::paths::for_scanning;
use crate::input::{Input, by_project};
use crate::{Output, Result};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rulescope_analysis::findings::Severity;
use rulescope_analysis::report::{markdown, notices};
use rulescope_core::Evaluation;
use rulescope_core::words::Words;
use rulescope_project::sarif;
use runs::{Run, Runs};
use std::collections::BTreeMap;

#[derive(clap::Args)]
pub struct Check {
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Exit with 1 on a finding of this severity or worse
    #[arg(long, value_name = "SEVERITY", default_value = "error", value_parser = severities())]
    pub fail_on: Severity,
    /// List every tool, call and file, however many there are
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Verdicts, findings and notes
    Text,
    /// One line for each finding
    Concise,
    /// Annotations for GitHub Actions
    Github,
    /// The whole report, for programs
    Json,
    /// For code scanning
    Sarif,
    /// For a pull request or a job summary
    Markdown,
}

fn severities() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(Severity::ALL.iter().rev().map(|severity| severity.as_str()))
        .try_map(|word| Severity::parse(&word).ok_or("not a severity"))
}

pub fn run(args: &Check) -> Result<Output> {
    let Sources { paths, options } = &args.sources;
    // A commit may touch several projects. The others are checked like further runs.
    let mut projects = if options.with_project { by_project(paths) } else { BTreeMap::new() };
    let first = projects.pop_first().map(|(_, paths)| paths);
    let input = Input::read(first.as_ref().unwrap_or(paths), options)?;
    let scenario = input.project.scenario().clone();
    let evaluation = &Evaluation::new(&scenario);
    let runs = &Runs::of(input, evaluation, &projects, options)?;
    let text = match args.format {
        Format::Text => text::report(runs, evaluation, args.all),
        Format::Concise => concise::lines(runs),
        Format::Github => concise::annotations(runs, evaluation),
        Format::Json => json::report(runs, evaluation),
        Format::Sarif => as_sarif(runs, evaluation),
        Format::Markdown => as_markdown(runs, evaluation),
    };
    let passes = runs.findings().all(|(_, finding)| finding.severity < args.fail_on);
    Ok(Output { text, passes })
}

fn as_sarif(runs: &Runs, evaluation: &Evaluation<'_>) -> String {
    let input = &runs.first.input;
    let mut said = input.all_notices();
    said.extend(notices(evaluation).iter().map(|notice| input.words(notice)));
    said.extend(runs.accepted());
    let checked = runs.all().map(|Run { input, review, .. }| sarif::Checked {
        project: &input.project,
        findings: &review.findings,
        mask: &input.mask,
    });
    super::json(&sarif::log(checked.collect(), &said, &for_scanning, Words::english()))
}

fn as_markdown(Runs { first, others }: &Runs, evaluation: &Evaluation<'_>) -> String {
    let report = |Run { input, review, .. }: &Run, evaluation: &Evaluation<'_>| {
        input.project.markdown(evaluation, review, &input.mask, Words::english())
    };
    let not_read = first.input.not_read(markdown::code).map(|line| format!("\n{line}\n"));
    let others = others.iter().map(|other| {
        let report = report(other, &Evaluation::new(other.input.scenario()));
        format!("\n---\n\nRun {}:\n\n{report}", markdown::code(&other.name))
    });
    report(first, evaluation) + &not_read.chain(others).collect::<String>()
}
