//! A built-in tool's verdict on a call, as text.

use super::places::cause_lines;
use crate::input::Input;
use crate::terminal::{self, CODE, Cell, Table, heading, short, verdict_cell, visible, words};
use rulescope_analysis::lookup::{CallAnswer, call_form};
use rulescope_core::Evaluation;
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::trace::rule_label;
use rulescope_core::verdicts::{Decider, PartOutcome};

const MOST_PARTS: usize = 40;

pub fn blocks(input: &Input, evaluation: &Evaluation<'_>, answer: &CallAnswer) -> [Vec<String>; 2] {
    let (outcome, parts) = (&answer.outcome.outcome, &answer.outcome.parts);
    let verdict = terminal::verdict(outcome);
    let caveat = if outcome.depends_on.is_empty() { "" } else { ", but that is not sure" };
    let call = heading(&visible(&short(&call_form(&answer.call))));
    let mut top = vec![format!("{call}: {verdict}{caveat}")];
    let mut reasons: Vec<String> =
        cause_lines(input, &answer.causes).iter().map(|it| format!("  {it}")).collect();
    reasons.extend(answer.remedy.iter().map(|it| format!("  {}", input.say(&it.message()))));
    if parts.len() < 2 {
        top.append(&mut reasons);
        return [top, reasons];
    }
    let mut table = Table::default();
    parts.iter().take(MOST_PARTS).for_each(|part| table.add(cells(input, evaluation, part)));
    top.extend(table.lines());
    top.extend(
        (parts.len() > MOST_PARTS).then(|| format!("  and {} more", parts.len() - MOST_PARTS)),
    );
    [top, reasons]
}

fn cells(input: &Input, evaluation: &Evaluation<'_>, part: &PartOutcome) -> [Cell; 4] {
    let rule = part.rule.filter(|_| part.decider == Decider::Rule);
    let rule = rule.and_then(|id| evaluation.judge.rules.get(id));
    let label = rule.map(|it| words(&rule_label(it)));
    let doubt = (!part.depends_on.is_empty()).then(|| "not sure".to_owned());
    [
        verdict_cell(part.verdict, true),
        Cell::normal(&short(&part.text)),
        rule.map_or(Cell::faint(ground(part)), |it| Cell::new(CODE, &input.mask.text(it.text))),
        Cell::faint(&Vec::from_iter(label.into_iter().chain(doubt)).join(" · ")),
    ]
}

fn ground(part: &PartOutcome) -> &'static str {
    match part.decider {
        Decider::NoRule | Decider::AutoMode => "no rule",
        Decider::ReadOnly if part.depends_on.is_empty() => "read-only",
        Decider::ReadOnly => "no rule",
        Decider::OutsideDirectories => "outside the working directories",
        Decider::ProtectedPath => "protected path",
        Decider::SafetyCheck => "Claude Code's own check",
        Decider::PlanMode | Decider::BypassMode | Decider::AcceptEditsMode => "the mode",
        _ if part.verdict == Verdict::Allow => "needs no rule",
        _ => "",
    }
}
