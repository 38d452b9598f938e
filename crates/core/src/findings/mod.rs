//! Mistakes that Claude Code passes over in silence, and checked ways to mend them.

pub(crate) mod checks;
mod explanation;
mod finding;
mod fixes;

pub use explanation::{EXPLANATIONS, Explanation, explanation};
pub use finding::{Finding, Severity};
pub use fixes::{
    Applied, Fix, FixAll, Leftover, Safety, fix_all, fixes, rename_server, set_verdict,
};

use crate::verdicts::Evaluation;

/// Every finding, worst first.
pub fn find(_evaluation: &Evaluation<'_>) -> Vec<Finding> {
    Vec::new()
}
