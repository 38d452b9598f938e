use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Finding, Severity};
use rulescope_core::message;
use rulescope_core::rules::Form;
use rulescope_core::scenario::{Layer, Place};
use rulescope_core::verdicts::timeline::{MOST_CALLS, ToolState, builtin_calls, timeline};
use rulescope_core::verdicts::trace::verdict_label;
use rulescope_core::version::{Change, Version};
use rulescope_core::words::{Arg, Message};
use std::cell::Cell;

pub const EXPLANATION: Explanation = Explanation {
    summary: "An outcome differs between the modelled versions of Claude Code.",
    details: "Teammates and CI may run other versions than you do. Each version at which an outcome \
        changes gets one note, for a tool or for a saved call. The Versions view lists every tool and call that changes.",
    example: r#"{"servers": [{"name": "a", "tools": ["whoami"]}, {"name": "a__b", "tools": ["whoami"]}], "rules": {"user": {"allow": ["mcp__a"]}}}"#,
};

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
    if builtin_calls(context.scenario).nth(MOST_CALLS).is_some() {
        context.is_cut_short.set(true);
    }
    for era in eras {
        let Some(shift) = era.shifts.first() else { continue };
        let alike = era.shifts.iter().filter(|it| (it.from, it.to) == (shift.from, shift.to));
        let mut names: Vec<String> = alike.map(|shift| shift.name.clone()).collect();
        let has_others = names.len() < era.shifts.len();
        names.dedup();
        let message = change(era.span.first, &names, shift.from, shift.to, has_others);
        let row = shift.row.and_then(|position| context.evaluation.row(position));
        let at = match (row.map(|row| (row.outcome.rule, row.tool.server)), shift.call) {
            (Some((Some(id), _)), _) => context.rule_place(id),
            (Some((_, Some(server))), _) => Place::Server(server),
            (None, Some(index)) => Place::Call(index),
            _ => Place::Version,
        };
        context.report(Finding::new(Code::ChangesWithVersion, Severity::Note, at, message));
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
