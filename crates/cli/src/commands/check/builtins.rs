//! What there is on built-in tools: how many rules each has, and the saved calls.

use super::tools::{rule_text, unknowns};
use crate::terminal::{self, BAD, Cell, FAINT, Table, heading, paint, short, verdict_cell};
use rulescope_analysis::lookup::{call_form, rows_called};
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::first_rule;
use rulescope_core::Evaluation;
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::scenario::{Call, List, Verdict};
use rulescope_core::verdicts::Outcome;
use std::collections::BTreeMap;

const MOST_CALLS: usize = 30;
const MOST_NAMES: usize = 3;
const COLUMNS: [(List, Verdict); 3] =
    [(List::Deny, Verdict::Deny), (List::Ask, Verdict::Ask), (List::Allow, Verdict::Allow)];

/// Tools with the same counts share a line.
pub fn rules(evaluation: &Evaluation<'_>, all: bool) -> Vec<String> {
    let mut tools: BTreeMap<&str, Vec<List>> = BTreeMap::new();
    for rule in evaluation.judge.rules.all().iter().filter(|it| !it.name.starts_with(PREFIX)) {
        tools.entry(rule.name).or_default().push(rule.place.list);
    }
    let mut lines: BTreeMap<[usize; 3], Vec<&str>> = BTreeMap::new();
    for (name, lists) in tools.iter().filter(|(name, _)| builtins::is_known(name)) {
        let counts = COLUMNS.map(|(list, _)| lists.iter().filter(|it| **it == list).count());
        lines.entry(counts).or_default().push(name);
    }
    let mut table = Table::titled(&["Tool", "Deny", "Ask", "Allow"]);
    for (counts, mut names) in lines.into_iter().rev() {
        let more = if all { 0 } else { names.len().saturating_sub(MOST_NAMES) };
        names.truncate(names.len() - more);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let styles = COLUMNS.into_iter().map(|(_, verdict)| terminal::verdict_style(verdict));
        let counts = styles.zip(counts).map(|(style, count)| Cell::count(style, count));
        table.add([Cell::normal(&(names.join(", ") + &more))].into_iter().chain(counts));
    }
    let hint = paint(FAINT, "(`rulescope explain 'git push'` judges a call)");
    table.under(format!("{} {hint}", heading("Rules on built-in tools")))
}

pub fn calls(evaluation: &Evaluation<'_>, mask: &Mask, all: bool) -> Vec<String> {
    let calls = &evaluation.scenario.calls;
    let shown = if all { calls.len() } else { calls.len().min(MOST_CALLS) };
    let mut table = Table::titled(&["Verdict", "Call", "First rule", "Expected", "Note"]);
    for call in calls.iter().take(shown) {
        for outcome in outcomes(evaluation, call) {
            let expected = call.expect.map_or("", |verdict| verdict.as_str());
            let is_met = call.expect == Some(outcome.verdict);
            table.add([
                verdict_cell(outcome.verdict, outcome.offered),
                Cell::normal(&short(&call_form(&mask.call(call)))),
                Cell::faint(&rule_text(evaluation, mask, outcome.rule, "")),
                Cell::new(if is_met { FAINT } else { BAD }, expected),
                Cell::faint(&unknowns("depends", outcome.depends_on.iter()).unwrap_or_default()),
            ]);
        }
    }
    let mut lines = table.under(heading("Calls"));
    let more = calls.len() - shown;
    lines.extend((more > 0).then(|| format!("  and {more} more (`--all` lists every call)")));
    lines
}

/// Several MCP tools may share the name that is called.
fn outcomes(evaluation: &Evaluation<'_>, call: &Call) -> Vec<Outcome> {
    match evaluation.judge.builtin_call(call.into()) {
        Some(judged) => vec![Outcome { rule: first_rule(evaluation, &judged), ..judged.outcome }],
        None => rows_called(evaluation, call).into_iter().map(|row| row.outcome).collect(),
    }
}
