//! An MCP tool's way to its verdict, as text.

use super::places::{aside, cause_line, file_and_line};
use crate::input::Input;
use crate::terminal::{self, CODE, FAINT, heading, paint, plain, words};
use rulescope_analysis::lookup::Answer;
use rulescope_core::Evaluation;
use rulescope_core::scenario::{self, Place, Verdict};
use rulescope_core::verdicts::trace::{Evidence, trace, verdict_label};

pub fn steps(
    input: &Input,
    evaluation: &Evaluation<'_>,
    answer: &Answer<'_>,
    call: Option<&scenario::Input>,
) -> Vec<String> {
    let (tool, outcome) = (&answer.row.tool, &answer.row.outcome);
    let verdict = words(&verdict_label(outcome.verdict, outcome.offered));
    let verdict = paint(terminal::verdict_style(outcome.verdict).bold(), &verdict);
    let caveat = if tool.is_inferred() { ", if this name is right" } else { "" };
    let mut lines = vec![format!("{}: {verdict}{caveat}", heading(&plain(tool.shown())))];
    for step in trace(evaluation, &answer.row, call) {
        let place = file_and_line(input, step.rule.map(Place::from).as_ref());
        let evidence =
            (step.evidence == Evidence::Documented).then(|| aside(&words(&step.evidence.label())));
        let topic = paint(FAINT, &format!("{:14}", words(&step.topic.label())));
        lines.push(format!(
            "  {topic}  {}{place}{}",
            input.say(&step.message),
            evidence.unwrap_or_default()
        ));
    }
    lines
}

pub fn advice(input: &Input, answer: &Answer<'_>) -> Vec<String> {
    let title = if answer.row.outcome.verdict == Verdict::Allow { "Asked anyway?" } else { "Why?" };
    let causes = answer.causes.iter().map(|it| cause_line(input, it));
    let mut lines = vec![format!("{} {}", heading(title), causes.collect::<Vec<_>>().join("\n  "))];
    lines.extend(answer.not_supplied.iter().map(|gap| format!("  - {}", input.say(gap))));
    lines.extend(answer.rule.as_ref().map(|(rule, layer)| {
        let (rule, layer) = (paint(CODE, &format!("\"{rule}\"")), layer.as_str());
        format!("To let it run, add {rule} to `permissions.allow` in the {layer} settings.")
    }));
    lines
}
