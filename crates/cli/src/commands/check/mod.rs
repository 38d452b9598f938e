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

use crate::args::{Check, Format, Sources};
use crate::input::paths::{Base, for_scanning};
use crate::input::{Input, by_project};
use crate::{Output, Result};
use json::Json;
use rulescope_analysis::findings::review;
use rulescope_analysis::report::{markdown, notices};
use rulescope_core::Evaluation;
use rulescope_core::words::Words;
use rulescope_project::sarif;
use runs::{OtherRun, Run};
use std::collections::BTreeMap;
use std::iter::once;

pub fn run(args: &Check) -> Result<Output> {
    let Sources { paths, options } = &args.sources;
    // A commit may touch several projects. The others are checked like further runs.
    let mut projects = if options.with_project { by_project(paths) } else { BTreeMap::new() };
    let first = projects.pop_first().map(|(_, paths)| paths);
    let input = &Input::at(first.as_ref().unwrap_or(paths), options)?;
    let evaluation = &Evaluation::new(input.scenario());
    let first = Run { input, review: &input.project.review(review(evaluation)) };
    let others = runs::others(first, &projects, options)?;
    let all = Vec::from_iter(once(first).chain(others.iter().map(OtherRun::as_run)));
    let text = match args.format {
        Format::Text => text::report(first, evaluation, &others, args.all),
        Format::Concise => concise::lines(&all),
        Format::Github => {
            concise::annotations(&all, &text::notes(input, &Base::current(), evaluation))
        }
        Format::Json => {
            let evaluations = others.iter().map(|it| Evaluation::new(it.input.scenario()));
            let evaluations = Vec::from_iter(evaluations);
            super::json(&Json::new(first, evaluation, others.iter().zip(&evaluations)))
        }
        Format::Sarif => {
            let mut said = input.all_notices();
            said.extend(notices(evaluation).iter().map(|notice| input.words(notice)));
            said.extend(summary::accepted(&all));
            let checked = all.iter().map(|Run { input, review }| sarif::Checked {
                project: &input.project,
                findings: &review.findings,
                mask: &input.mask,
            });
            super::json(&sarif::log(checked.collect(), &said, &for_scanning, Words::english()))
        }
        Format::Markdown => as_markdown(first, evaluation, &others),
    };
    let passes = runs::findings(&all).all(|finding| finding.severity < args.fail_on);
    Ok(Output { text, passes })
}

fn as_markdown(first: Run<'_>, evaluation: &Evaluation<'_>, others: &[OtherRun]) -> String {
    let report = |Run { input, review }: Run<'_>, evaluation: &Evaluation<'_>| {
        input.project.markdown(evaluation, review, &input.mask, Words::english())
    };
    let not_read = first.input.not_read(markdown::code).map(|line| format!("\n{line}\n"));
    let others = others.iter().map(|other| {
        let report = report(other.as_run(), &Evaluation::new(other.input.scenario()));
        format!("\n---\n\nRun {}:\n\n{report}", markdown::code(&other.name))
    });
    report(first, evaluation) + &not_read.chain(others).collect::<String>()
}
