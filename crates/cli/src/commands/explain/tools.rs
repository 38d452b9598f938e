//! An MCP tool's way to its verdict, as text.

use super::places::{aside, cause_lines, files_and_lines};
use crate::input::Input;
use crate::terminal::{self, CODE, FAINT, heading, paint, visible, words};
use rulescope_analysis::lookup::Answer;
use rulescope_core::Evaluation;
use rulescope_core::scenario::{self, Place, Verdict};
use rulescope_core::verdicts::trace::{Evidence, trace};

pub fn steps(
    input: &Input,
    evaluation: &Evaluation<'_>,
    answer: &Answer<'_>,
    call: Option<&scenario::Input>,
) -> Vec<String> {
    let (tool, outcome) = (&answer.row.tool, &answer.row.outcome);
    let verdict = terminal::verdict(outcome);
    let caveat = match (tool.is_inferred(), outcome.depends_on.is_empty()) {
        (true, _) => ", if this name is right",
        (false, false) => ", but that is not sure",
        (false, true) => "",
    };
    let mut lines = vec![format!("{}: {verdict}{caveat}", heading(&visible(tool.shown())))];
    for step in trace(evaluation, &answer.row, call) {
        let place = files_and_lines(input, &step.rule.map(Place::from));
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
    let causes = cause_lines(input, &answer.causes);
    let mut lines = vec![format!("{} {}", heading(title), causes.join("\n  "))];
    lines.extend(answer.not_supplied.iter().map(|gap| format!("  - {}", input.say(gap))));
    lines.extend(answer.rule.as_ref().map(|(rule, layer)| {
        let (rule, layer) = (paint(CODE, &format!("\"{rule}\"")), layer.as_str());
        format!("To let it run, add {rule} to `permissions.allow` in the {layer} settings.")
    }));
    lines
}
