//! The report: what `rulescope check --format json` prints and `window.rulescope.evaluate` gives.

mod calls;
mod evaluate;
pub mod markdown;
mod rows;
mod summary;

pub use calls::{CallRow, CallVerdict, PartRow, first_rule};
pub use evaluate::evaluate;
pub use rows::{OtherTools, RuleRef, ToolRow};
pub use summary::{Summary, accepted, notices};

use crate::findings::{Code, Finding, Review, Severity};
use crate::mask::Mask;
use rulescope_core::naming::Collision;
use rulescope_core::scenario::FORMAT;
use rulescope_core::verdicts::{Evaluation, Row};
use rulescope_core::version::Version;
use rulescope_core::words::{Message, Words};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report<'a> {
    pub format: u32,
    /// The version that was judged: the nearest modelled one.
    pub version: Version,
    pub notices: Vec<String>,
    pub summary: Summary,
    pub tools: Vec<ToolRow<'a>>,
    pub assumed_tools: Vec<ToolRow<'a>>,
    pub other_tools: Vec<OtherTools<'a>>,
    pub builtins: &'a [&'a str],
    pub calls: Vec<CallRow<'a>>,
    pub collisions: &'a [Collision],
    pub findings: Vec<FindingRow>,
    /// How many more findings are switched off, if any are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct FindingRow {
    pub code: Code,
    pub severity: Severity,
    pub at: String,
    pub message: String,
    pub remedy: Option<String>,
}

impl<'a> Report<'a> {
    /// Takes the full scenario's evaluation and findings, and masks what it quotes from them.
    pub fn new(
        evaluation: &'a Evaluation<'a>,
        findings: &[Finding],
        mask: &Mask,
        words: &Words,
    ) -> Self {
        let say = |message: &Message| words.text(&mask.message(message));
        let rows = |rows: &'a [Row<'a>]| {
            rows.iter()
                .map(|row| ToolRow::new(evaluation, row, row.outcome.clone(), mask))
                .collect()
        };
        let findings = findings.iter().map(|finding| FindingRow {
            code: finding.code,
            severity: finding.severity,
            at: mask.place(&finding.at).to_string(),
            message: say(&finding.message),
            remedy: finding.remedy.as_ref().map(say),
        });
        Self {
            format: FORMAT,
            version: evaluation.judge.version,
            notices: notices(evaluation).iter().map(say).collect(),
            summary: Summary::of(evaluation),
            tools: rows(&evaluation.tools),
            assumed_tools: rows(&evaluation.assumed),
            other_tools: evaluation
                .others
                .iter()
                .map(|row| OtherTools::new(evaluation, row, mask))
                .collect(),
            builtins: &evaluation.builtins,
            calls: evaluation
                .scenario
                .calls
                .iter()
                .map(|call| CallRow::new(evaluation, call, mask))
                .collect(),
            collisions: &evaluation.collisions,
            findings: findings.collect(),
            accepted: None,
        }
    }

    /// The same, with the count of accepted findings.
    pub fn of(evaluation: &'a Evaluation<'a>, review: &Review, mask: &Mask, words: &Words) -> Self {
        let accepted = Some(review.accepted).filter(|count| *count > 0);
        Self { accepted, ..Self::new(evaluation, &review.findings, mask, words) }
    }
}
