//! One line for each finding: plain, or as an annotation for GitHub Actions.

use super::runs::Runs;
use super::{findings, summary, text};
use crate::github;
use crate::input::Input;
use crate::input::paths::{Base, in_repository};
use crate::terminal::{STRONG, paint, severity_style};
use rulescope_analysis::findings::{Finding, Severity};
use rulescope_core::Evaluation;

/// Paths start from the current folder, so that an editor can follow them.
pub fn lines(runs: &Runs) -> String {
    let base = Base::current();
    let lines = runs.findings().map(|(input, finding)| {
        let place = paint(STRONG, &findings::place(input, &base, &finding.at));
        let label = paint(severity_style(finding.severity).bold(), &findings::label(finding));
        format!("{place}: {label} {}\n", input.say(&finding.message))
    });
    lines.collect::<String>() + &summary::outcome(runs) + "\n"
}

/// The log shows only an annotation's text, so that names the place too.
pub fn annotations(runs: &Runs, evaluation: &Evaluation<'_>) -> String {
    let base = Base::current();
    let annotations = runs.findings().map(|(input, finding)| {
        let level = match finding.severity {
            Severity::Note => "notice",
            worse => worse.as_str(),
        };
        let mut text = findings::place(input, &base, &finding.at) + ":";
        for sentence in [&finding.message].into_iter().chain(&finding.remedy) {
            text.extend([" ", &input.words(sentence)]);
        }
        let mut properties = vec![("title", format!("Rulescope ({})", finding.code))];
        properties.extend(position(input, finding).unwrap_or_default());
        github::annotation(level, &properties, &text)
    });
    let notes = text::notes(&runs.first.input, &base, evaluation);
    let rest = notes.into_iter().chain([summary::outcome(runs)]);
    annotations.chain(rest.map(|line| github::inert(&line) + "\n")).collect()
}

/// `None` for what is not in the repository.
fn position(input: &Input, finding: &Finding) -> Option<Vec<(&'static str, String)>> {
    let (document, at) = input.locate(&finding.at)?;
    let file = in_repository(document.file.path.as_deref()?)?;
    // GitHub takes columns only within one line.
    let columns = [("col", at.column), ("endColumn", at.end_column)].into_iter();
    let numbers = [("line", at.line), ("endLine", at.end_line)].into_iter();
    let numbers = numbers.chain(columns.filter(|_| at.line == at.end_line));
    Some(
        [("file", file)]
            .into_iter()
            .chain(numbers.map(|(name, it)| (name, it.to_string())))
            .collect(),
    )
}
