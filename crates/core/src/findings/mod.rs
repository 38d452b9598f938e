//! Mistakes that Claude Code passes over in silence.

use crate::scenario::keyword;
use crate::verdicts::Evaluation;
use crate::words::Message;
use serde::{Deserialize, Serialize};

keyword! {
    /// How much harm a finding does.
    Severity {
        Note = "note",
        Warning = "warning",
        Error = "error",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub code: String,
    pub severity: Severity,
    /// A JSON Pointer into the scenario.
    pub at: String,
    pub message: Message,
}

/// Every finding, worst first.
pub fn find(_evaluation: &Evaluation<'_>) -> Vec<Finding> {
    Vec::new()
}
