//! The report for people. The summary comes last, where it stays on the screen.

use super::runs::{Run, Runs};
use super::{builtins, files, findings, summary, tools};
use crate::input::{Input, paths::Base};
use crate::terminal::{self, counted, heading, note, visible};
use rulescope_analysis::report::notices;
use rulescope_core::Evaluation;
use std::iter::once;

pub fn report(runs: &Runs, evaluation: &Evaluation<'_>, all: bool) -> String {
    let Run { input, review, .. } = &runs.first;
    let base = &Base::of(&input.project);
    let mut notes = notes(input, base, evaluation);
    let mut blocks = vec![
        files::lines(input, base, all),
        tools::lines(evaluation, &input.mask, all),
        builtins::rules(evaluation, all),
        builtins::calls(evaluation, &input.mask, all),
    ];
    blocks.extend(findings::blocks(input, base, &review.findings));
    blocks.extend(runs.others.iter().flat_map(|run| other_run(run, base, &notes)));
    let mut messages = review.findings.iter().map(|it| &it.message);
    let is_masked = messages.any(|it| input.mask.message(it) != *it);
    notes.extend(
        is_masked.then(|| note("Text that may hold a secret is masked. `--reveal` shows it.")),
    );
    blocks.extend([notes, summary::lines(evaluation, runs)]);
    terminal::paragraphs(blocks)
}

/// What was assumed or left out.
pub fn notes(input: &Input, base: &Base, evaluation: &Evaluation<'_>) -> Vec<String> {
    let mut notes = files::notes(input, base);
    notes.extend(input.notices().iter().map(|notice| note(notice)));
    notes.extend(notices(evaluation).iter().map(|notice| note(&input.say(notice))));
    notes
}

/// What only this run has to say.
fn other_run(Run { name, input, review }: &Run, base: &Base, said: &[String]) -> Vec<Vec<String>> {
    let found = counted(review.findings.len(), "more finding");
    let mode = input.scenario().mode.as_str();
    let title = heading(&format!("Run {}: {mode} mode, {found}", visible(name)));
    let notes = files::notes(input, base).into_iter().filter(|it| !said.contains(it));
    once(once(title).chain(notes).collect())
        .chain(findings::blocks(input, base, &review.findings))
        .collect()
}
