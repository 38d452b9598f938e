use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Finding, Severity, written};
use rulescope_core::message;
use rulescope_core::naming::builtins;
use rulescope_core::rules::Form;
use rulescope_core::scenario::{Call, Layer, Place, is_masked};
use rulescope_core::verdicts::timeline::{ToolState, timeline};
use rulescope_core::verdicts::trace::verdict_label;
use rulescope_core::verdicts::{Judge, Outcome, Unknown};
use rulescope_core::version::{Change, Version};
use rulescope_core::words::{Arg, Message};
use std::cell::Cell;

pub const EXPLANATION: Explanation = Explanation {
    summary: "An outcome differs between the modelled versions of Claude Code.",
    details: "Teammates and CI may run other versions than you do. Each version at which an outcome \
        changes gets one note, for a tool or for a saved call. The Versions view lists every tool that changes.",
    example: r#"{"servers": [{"name": "a", "tools": ["whoami"]}, {"name": "a__b", "tools": ["whoami"]}], "rules": {"user": {"allow": ["mcp__a"]}}}"#,
};

/// Saved calls of built-in tools that are judged in each version.
const MOST_CALLS: usize = 200;

pub fn check(context: &mut CheckContext<'_>) {
    let (eras, since) = (timeline(context.evaluation), Change::ParametersInSettings.since());
    // Such a rule changes the outcome of some call, whether or not the scenario tries one.
    let is_told = Cell::new(eras.iter().any(|era| era.span.first == since));
    context.each_rule(|context, id, rule| {
        let is_new = matches!(rule.form, Form::Parameter(_)) && rule.place.layer != Layer::Cli;
        (is_new && rule.is_in_force() && !is_told.replace(true)).then(|| {
            let message = message!("finding.version-parameter", rule = rule.text, since);
            context.on_rule(Code::ChangesWithVersion, Severity::Note, id, message)
        })
    });
    for era in eras {
        let Some(shift) = era.shifts.first() else { continue };
        let alike = era.shifts.iter().filter(|it| (it.from, it.to) == (shift.from, shift.to));
        let mut names: Vec<String> = alike.map(|shift| shift.name.clone()).collect();
        let has_others = names.len() < era.shifts.len();
        names.dedup();
        let message = change(era.span.first, &names, shift.from, shift.to, has_others);
        let row = context.evaluation.row(shift.row);
        let at = match row.map(|row| (row.outcome.rule, row.tool.server)) {
            Some((Some(id), _)) => context.rule_place(id),
            Some((_, Some(server))) => Place::Server(server),
            _ => Place::Version,
        };
        context.report(Finding::new(Code::ChangesWithVersion, Severity::Note, at, message));
    }
    of_builtin_calls(context);
}

/// The timeline has only the calls of MCP tools.
fn of_builtin_calls(context: &mut CheckContext<'_>) {
    let calls = context.scenario.calls.iter().enumerate();
    let calls =
        calls.filter(|(_, it)| builtins::is_known(&it.name) && !it.text().is_some_and(is_masked));
    let calls: Vec<(usize, &Call)> = context.at_most(MOST_CALLS, calls);
    if calls.is_empty() {
        return;
    }
    let mut scenario = context.scenario.clone();
    let mut before: Vec<Option<Outcome>> = Vec::new();
    for version in Version::spans().into_iter().map(|span| span.first) {
        scenario.version = Some(version);
        let judge = Judge::new(&scenario);
        let judged =
            calls.iter().map(|(_, call)| Some(judge.builtin_call((*call).into())?.outcome));
        let after: Vec<_> = judged.collect();
        let mut shifts =
            calls.iter().zip(before.iter().zip(&after)).filter_map(|(call, outcomes)| {
                let (from, to) = outcomes.0.as_ref().zip(outcomes.1.as_ref())?;
                let is_sure = [from, to].iter().all(|it| !it.depends_on.contains(Unknown::Masked));
                (is_sure && from.verdict != to.verdict).then_some((call, from, to))
            });
        if let Some(((index, call), from, to)) = shifts.next() {
            let message =
                change(version, &[written(call)], from.into(), to.into(), shifts.next().is_some());
            let at = Place::Call(*index);
            context.report(Finding::new(Code::ChangesWithVersion, Severity::Note, at, message));
        }
        before = after;
    }
}

fn change(
    version: Version,
    names: &[String],
    from: ToolState,
    to: ToolState,
    has_others: bool,
) -> Message {
    let [before, after] = [from, to].map(|it| verdict_label(it.verdict, it.offered));
    let first = message!("finding.version", version, names = Arg::names(names), before, after);
    if has_others { message!("finding.version-more", first) } else { first }
}
