//! `explain --format json`.

use crate::commands;
use crate::input::Input;
use crate::terminal::words;
use rulescope_analysis::findings::Code;
use rulescope_analysis::lookup::{Answer, CallAnswer, Cause, Found, Remedy};
use rulescope_analysis::report::{CallRow, ToolRow};
use rulescope_core::Evaluation;
use rulescope_core::scenario::FORMAT;
use serde::Serialize;
use serde_json::{Value, json};

/// A row of the report, and why it has its verdict.
#[derive(Serialize)]
struct Explained<Row> {
    #[serde(flatten)]
    row: Row,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Value>,
    causes: Vec<Value>,
    remedy: Option<Value>,
}

pub fn of_code(code: Code) -> String {
    let it = code.explanation();
    let (details, example) = (it.details.trim(), it.example.trim());
    commands::json(&json!({
        "format": FORMAT, "kind": "code", "code": code,
        "summary": it.summary, "details": details, "example": example,
    }))
}

pub fn of_lookup(input: &Input, evaluation: &Evaluation<'_>, found: &Found<'_>) -> String {
    let (mut tools, mut calls, mut candidates) = (Vec::new(), Vec::new(), &[][..]);
    let mut kind = json!("tool");
    match found {
        Found::Tools { answers, .. } => {
            tools.extend(answers.iter().map(|it| tool(input, evaluation, it)))
        }
        Found::Calls { kind: read_as, answers } => {
            kind = json!(read_as);
            calls.extend(answers.iter().map(|it| call(input, evaluation, it)));
        }
        Found::WhichTool { candidates: names, .. } => candidates = names,
        _ => {}
    }
    let notices = found.message().map(|it| words(&it)).into_iter().chain(input.notices());
    commands::json(&json!({
        "format": FORMAT, "version": evaluation.judge.version, "kind": kind,
        "calls": calls, "tools": tools, "candidates": candidates,
        "notices": Vec::from_iter(notices),
    }))
}

fn tool(input: &Input, evaluation: &Evaluation<'_>, answer: &Answer<'_>) -> Value {
    let row = ToolRow::new(evaluation, &answer.row, answer.row.outcome.clone(), &input.mask);
    let remedy = answer.rule.clone().map(|(rule, layer)| Remedy::Allow(vec![rule], layer));
    explained(input, row, None, &answer.causes, remedy.as_ref())
}

fn call(input: &Input, evaluation: &Evaluation<'_>, answer: &CallAnswer) -> Value {
    let row = CallRow::new(evaluation, &answer.call, &input.mask);
    explained(input, row, Some(json!(answer.call.input)), &answer.causes, answer.remedy.as_ref())
}

fn explained(
    input: &Input,
    row: impl Serialize,
    given: Option<Value>,
    causes: &[Cause],
    remedy: Option<&Remedy>,
) -> Value {
    let causes = causes.iter().map(|Cause { kind, place, message }| {
        let at = place.as_ref().map(|it| input.mask.place(it).to_string());
        json!({ "kind": kind, "at": at, "message": input.words(message) })
    });
    let remedy = remedy.map(|remedy| {
        let (kind, rules, layer) = match remedy {
            Remedy::Allow(rules, layer) => ("exact", &rules[..], Some(layer)),
            Remedy::Perhaps(rules, layer) => ("unsure", &rules[..], Some(layer)),
            Remedy::Wider(rules) => ("wider", &rules[..], None),
            Remedy::NoRuleCan => ("none", &[][..], None),
        };
        let rules: Vec<_> = rules.iter().map(|rule| input.mask.text(rule)).collect();
        json!({ "kind": kind, "allow": rules, "layer": layer, "message": input.words(&remedy.message()) })
    });
    json!(Explained { row, input: given, causes: causes.collect(), remedy })
}
