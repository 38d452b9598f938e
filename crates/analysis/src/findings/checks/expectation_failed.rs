use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Finding, Severity};
use rulescope_core::message;
use rulescope_core::naming::{Part, Standing, builtins, is_pattern, split};
use rulescope_core::scenario::{Input, Place, Verdict, is_masked};
use rulescope_core::verdicts::trace::why_decided;
use rulescope_core::verdicts::{Evaluation, Outcome, Row, Unknown};
use rulescope_core::words::{Arg, Message};
use rustc_hash::FxHashMap;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A saved assertion does not hold.",
    details: "`expect` maps a tool's name to the verdict that it must have. In a race, it must hold \
        for every contender. `deny` does not hold for a tool that is `absent`, so a mistyped name \
        cannot pass. A saved call with `expect` must have that verdict, and for sure: it fails too \
        where the verdict depends on something unknown, such as a hook's answer. This is an error.\n\n\
        Change the rules, or the assertion if the new verdict is what you want. No fix does either \
        for you.",
    example: r#"{"servers": [{"name": "github", "tools": ["delete_repo"]}], "rules": {"user": {"allow": ["mcp__github"]}}, "expect": {"mcp__github__delete_repo": "deny"}}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    let (evaluation, scenario) = (context.evaluation, context.scenario);
    let calls = scenario.calls.iter().enumerate();
    let calls: Vec<_> = calls.filter_map(|(index, it)| Some((index, it, it.expect?))).collect();
    if scenario.expect.is_empty() && calls.is_empty() {
        return;
    }
    let mut by_name = Contenders::default();
    for (index, row) in evaluation.tools.iter().enumerate() {
        let contenders = by_name.entry(row.tool.shown()).or_default();
        if row.tool.not_loaded.is_none() && row.standing != Standing::Loses {
            contenders.push(index);
        }
    }
    for (name, &expected) in scenario.expect.iter().filter(|(name, _)| !is_masked(name)) {
        let outcomes = of_tool(context, &by_name, name, None, expected);
        let message = difference(evaluation, name, expected, &outcomes);
        report(context, Place::Expectation(name.clone()), message);
    }
    for (index, call, expected) in calls.into_iter().filter(|it| !is_masked(&it.1.name)) {
        let outcomes = match evaluation.judge.builtin_call(call.into()) {
            Some(judged) => vec![judged.outcome],
            None => of_tool(context, &by_name, &call.name, Some(&call.input), expected),
        };
        if outcomes.iter().any(|it| it.depends_on.contains(Unknown::Masked)) {
            continue;
        }
        let name = call.written();
        let unsure = outcomes.iter().find(|it| !it.depends_on.is_empty()).map(|it| {
            let unknowns = Arg::plain_names(it.depends_on.iter().map(Unknown::as_str));
            message!(
                "finding.expectation-unsure",
                name = &name,
                expected = expected.as_str(),
                unknowns
            )
        });
        let message = difference(evaluation, &name, expected, &outcomes).or(unsure);
        report(context, Place::Call(index), message);
    }
}

/// For each shown name, the positions of the tools that could answer a call.
type Contenders<'a> = FxHashMap<&'a str, Vec<usize>>;

fn report(context: &mut CheckContext<'_>, at: Place, message: Option<Message>) {
    if let Some(message) = message {
        context.report(Finding::new(Code::ExpectationFailed, Severity::Error, at, message));
    }
}

fn of_tool(
    context: &CheckContext<'_>,
    by_name: &Contenders<'_>,
    name: &str,
    input: Option<&Input>,
    expected: Verdict,
) -> Vec<Outcome> {
    let (evaluation, target) = (context.evaluation, context.evaluation.target(name));
    let outcome = |row: &Row<'_>| evaluation.judge.outcome(&row.tool, row.standing, input);
    match by_name.get(target) {
        Some(rows) => rows.iter().filter_map(|it| evaluation.tools.get(*it)).map(outcome).collect(),
        None => unlisted(context, target, expected).iter().map(outcome).collect(),
    }
}

fn difference(
    evaluation: &Evaluation<'_>,
    name: &str,
    expected: Verdict,
    outcomes: &[Outcome],
) -> Option<Message> {
    let (verdict, cause) = match outcomes.iter().find(|outcome| outcome.verdict != expected) {
        Some(outcome) => (outcome.verdict, why_decided(evaluation, outcome)),
        None if !outcomes.is_empty() || expected == Verdict::Absent => return None,
        None if builtins::is_known(evaluation.target(name)) => {
            (Verdict::Absent, message!("expect.builtin"))
        }
        None => (Verdict::Absent, message!("expect.absent")),
    };
    let (expected, verdict) = (expected.as_str(), verdict.as_str());
    Some(message!("finding.expectation", name, expected, verdict, cause))
}

/// A tool that is not listed, on each server that may have it.
fn unlisted<'a>(context: &CheckContext<'a>, name: &str, expected: Verdict) -> Vec<Row<'a>> {
    let evaluation = context.evaluation;
    let spelled = context.known.spelled(name);
    let mut rows: Vec<Row<'_>> = Vec::new();
    for (servers, tool) in spelled.iter().filter(|_| is_pattern(name)) {
        for &server in servers.iter().filter(|server| context.known.loads(**server)) {
            let is_open = context.scenario.servers.get(server).is_some_and(|it| !it.is_complete());
            rows.extend(tool.filter(|_| is_open).and_then(|tool| evaluation.probe(server, tool)));
        }
    }
    // A server that is not supplied counts only as far as a rule speaks of it.
    if let Some((segment, Some(tool))) = split(name)
        && spelled.is_empty()
        && expected != Verdict::Absent
    {
        let row = evaluation.probe_assumed(&Part::of(segment), tool);
        rows.extend(row.outcome.rule.map(|_| row));
    }
    rows
}
