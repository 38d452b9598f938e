//! A report's rows for calls.

use super::rows::{RuleRef, ToolRow};
use crate::mask::Mask;
use rulescope_core::calls::Subject;
use rulescope_core::scenario::{Call, List, RuleId, Verdict};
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
        Self {
            verdict: judged.outcome.verdict,
            rule: RuleRef::new(evaluation, first_rule(evaluation, judged), mask),
            decided_by: judged.outcome.decider,
            depends_on: judged.outcome.depends_on,
            parts: parts.collect(),
        }
    }
}

/// The rule to show beside a call. One part's allow rule says nothing of a chain that does not run.
pub fn first_rule(evaluation: &Evaluation<'_>, judged: &CallOutcome) -> Option<RuleId> {
    let is_held_up = judged.parts.len() > 1 && judged.outcome.verdict != Verdict::Allow;
    let allows = |id| evaluation.judge.rules.get(id).is_some_and(|it| it.place.list == List::Allow);
    judged.outcome.rule.filter(|id| !(is_held_up && allows(*id)))
}
