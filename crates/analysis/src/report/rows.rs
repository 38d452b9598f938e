//! A report's rows for MCP tools.

use crate::mask::Mask;
use rulescope_core::scenario::{HookId, List, RuleId, ServerId, Source, Verdict};
use rulescope_core::verdicts::{Decider, Evaluation, Outcome, Row, Unknowns};
use serde::Serialize;
use std::borrow::Cow;

/// Keeps a report's size linear where thousands of globs reach every server.
const MOST_EXCEPTIONS: usize = 200;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolRow<'a> {
    pub server: Option<ServerId>,
    pub tool: &'a str,
    pub name: &'a str,
    pub source: Option<Source>,
    pub offered: bool,
    pub verdict: Verdict,
    pub rule: Option<RuleRef<'a>>,
    pub decided_by: Decider,
    pub hooks: Vec<HookId>,
    pub inferred: bool,
    pub depends_on: Unknowns,
}

#[derive(Debug, Serialize)]
pub struct RuleRef<'a> {
    /// A layer, or `skill`.
    pub layer: &'static str,
    pub list: List,
    pub index: usize,
    pub text: Cow<'a, str>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OtherTools<'a> {
    pub server: Option<ServerId>,
    pub verdict: Verdict,
    pub rule: Option<RuleRef<'a>>,
    pub except: Vec<Cow<'a, str>>,
    /// How many more globs there are than `except` lists.
    pub except_more: usize,
    pub depends_on: Unknowns,
}

impl<'a> RuleRef<'a> {
    pub fn new(evaluation: &Evaluation<'a>, id: Option<RuleId>, mask: &Mask) -> Option<Self> {
        let rule = evaluation.judge.rules.get(id?)?;
        let place = rule.place;
        Some(Self {
            layer: place.origin(),
            list: place.list,
            index: place.index,
            text: mask.rule(rule.text),
        })
    }
}

impl<'a> ToolRow<'a> {
    pub fn new(
        evaluation: &Evaluation<'a>,
        Row { tool, .. }: &'a Row<'a>,
        outcome: Outcome,
        mask: &Mask,
    ) -> Self {
        Self {
            server: tool.server,
            tool: &tool.raw,
            name: tool.shown(),
            source: tool.server.map(|_| tool.source),
            offered: outcome.offered,
            verdict: outcome.verdict,
            rule: RuleRef::new(evaluation, outcome.rule, mask),
            decided_by: outcome.decider,
            hooks: outcome.hooks.fired,
            inferred: tool.is_inferred(),
            depends_on: outcome.depends_on,
        }
    }
}

impl<'a> OtherTools<'a> {
    pub fn new(evaluation: &'a Evaluation<'a>, row: &'a Row<'a>, mask: &Mask) -> Self {
        let mut globs = evaluation.exceptions(row).filter_map(|id| evaluation.judge.rules.get(id));
        Self {
            server: row.tool.server,
            verdict: row.outcome.verdict,
            rule: RuleRef::new(evaluation, row.outcome.rule, mask),
            except: globs.by_ref().take(MOST_EXCEPTIONS).map(|rule| mask.rule(rule.text)).collect(),
            except_more: globs.count(),
            depends_on: row.outcome.depends_on,
        }
    }
}
