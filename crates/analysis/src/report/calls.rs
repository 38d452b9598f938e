//! A report's rows for calls.

use super::rows::{RuleRef, ToolRow};
use crate::mask::Mask;
use rulescope_core::calls::Subject;
use rulescope_core::scenario::{Call, Verdict};
use rulescope_core::verdicts::{CallOutcome, Decider, Evaluation, Unknowns};
use serde::Serialize;
use std::borrow::Cow;

#[derive(Debug, Serialize)]
pub struct CallRow<'a> {
    pub name: Cow<'a, str>,
    /// For a call of a built-in tool.
    #[serde(flatten)]
    pub builtin: Option<CallVerdict<'a>>,
    /// Each offered MCP tool that could answer the call.
    pub outcomes: Vec<ToolRow<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CallVerdict<'a> {
    pub verdict: Verdict,
    pub rule: Option<RuleRef<'a>>,
    pub decided_by: Decider,
    pub depends_on: Unknowns,
    pub parts: Vec<PartRow<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PartRow<'a> {
    pub text: String,
    pub verdict: Verdict,
    pub rule: Option<RuleRef<'a>>,
    pub decided_by: Decider,
    /// Only where the part's verdict is not sure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depends_on: Option<Unknowns>,
}

impl<'a> CallRow<'a> {
    pub fn new(evaluation: &'a Evaluation<'a>, call: &'a Call, mask: &Mask) -> Self {
        let judged = evaluation.judge.builtin_call(call.into());
        let outcomes = if judged.is_some() { Vec::new() } else { evaluation.call(call) };
        let outcomes =
            outcomes.into_iter().map(|(row, it)| ToolRow::new(evaluation, row, it, mask));
        Self {
            name: mask.text(&call.name),
            builtin: judged.map(|judged| CallVerdict::new(evaluation, call, &judged, mask)),
            outcomes: outcomes.collect(),
        }
    }
}

impl<'a> CallVerdict<'a> {
    fn new(evaluation: &Evaluation<'a>, call: &Call, judged: &CallOutcome, mask: &Mask) -> Self {
        let command = Subject::from(call).text().unwrap_or_default();
        let parts = judged.parts.iter().map(|part| PartRow {
            text: mask.part(command, &part.text).into_owned(),
            verdict: part.verdict,
            rule: RuleRef::new(evaluation, part.rule, mask),
            decided_by: part.decider,
            depends_on: Some(part.depends_on).filter(|it| !it.is_empty()),
        });
        // Where one part has no rule, the others' rules are only in `parts`.
        let is_unmatched = judged.outcome.decider == Decider::NoRule && judged.parts.len() > 1;
        Self {
            verdict: judged.outcome.verdict,
            rule: RuleRef::new(evaluation, judged.outcome.rule.filter(|_| !is_unmatched), mask),
            decided_by: judged.outcome.decider,
            depends_on: judged.outcome.depends_on,
            parts: parts.collect(),
        }
    }
}
