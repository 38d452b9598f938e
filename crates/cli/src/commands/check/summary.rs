//! The last lines of a report.

use super::runs::Runs;
use crate::terminal::{self, BAD, FAINT, GOOD, WARY, counted, heading, paint, visible, words};
use rulescope_analysis::findings::Severity;
use rulescope_analysis::report::Summary;
use rulescope_core::Evaluation;

pub fn lines(evaluation: &Evaluation<'_>, runs: &Runs) -> Vec<String> {
    let (summary, judge) = (Summary::of(evaluation), &evaluation.judge);
    let parts = summary.parts().into_iter();
    let parts =
        parts.map(|(verdict, it)| paint(verdict.map_or(BAD, terminal::verdict_style), &words(&it)));
    let parts = Vec::from_iter(parts).join(" · ");
    let tools = match summary.tools {
        0 => parts,
        _ => format!("{}: {parts}", heading(&words(&summary.total()))),
    };
    let calls = (summary.calls > 0).then(|| counted(summary.calls, "saved call"));
    let judged = [words(&summary.rules())]
        .into_iter()
        .chain(calls)
        .chain([format!("Claude Code {}", judge.version), format!("{} mode", judge.mode.as_str())]);
    let agent = judge.scenario.viewed().map(|it| format!("as {}", visible(&it.name)));
    let judged = paint(FAINT, &Vec::from_iter(judged.chain(agent)).join(" · "));
    [tools, judged, outcome(runs)].into_iter().filter(|line| !line.is_empty()).collect()
}

/// How many findings there are, in one line.
pub fn outcome(runs: &Runs) -> String {
    let mut found = runs.findings().map(|(_, finding)| finding);
    let counts = Severity::ALL.iter().rev().filter_map(|severity| {
        let count = found.clone().filter(|finding| finding.severity == *severity).count();
        let style = terminal::severity_style(*severity).bold();
        (count > 0).then(|| paint(style, &counted(count, severity.as_str())))
    });
    let counts = Vec::from_iter(counts).join(", ");
    let is_empty = runs.all().all(|run| run.input.files().next().is_none());
    let (result, hint) = if counts.is_empty() && is_empty {
        (paint(WARY.bold(), "Nothing was checked."), None)
    } else if counts.is_empty() {
        (paint(GOOD.bold(), "No findings."), None)
    } else if found.any(|finding| !finding.proposals.is_empty()) {
        (
            counts + ".",
            Some("`rulescope fix` shows the fixes, and `rulescope explain CODE` says more."),
        )
    } else {
        (counts + ".", Some("`rulescope explain CODE` says more."))
    };
    let sentences = [result].into_iter().chain(runs.accepted()).chain(hint.map(str::to_owned));
    Vec::from_iter(sentences).join(" ")
}
