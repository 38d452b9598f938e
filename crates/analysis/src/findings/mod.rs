//! Mistakes that Claude Code passes over in silence.
//!
//! ```
//! use rulescope_core::{Evaluation, Scenario};
//! use rulescope_analysis::findings;
//!
//! let scenario = Scenario::parse(r#"{
//!     "servers": [{"name": "github", "tools": ["delete_repo"]}],
//!     "rules": {"user": {"deny": ["mcp__githb__delete_repo"]}}
//! }"#)?;
//! let found = findings::find(&Evaluation::new(&scenario));
//! assert_eq!(found[0].code, findings::Code::RuleMatchesNothing);
//! # Ok::<(), rulescope_core::Error>(())
//! ```

mod accepted;
mod builtin_coverage;
mod checks;
mod context;
mod coverage;
pub(crate) mod diagnosis;
mod explanation;
mod finding;
pub(crate) mod matchers;
mod name_index;
mod proposal;
mod renames;
mod repeats;
mod respellings;
pub mod secrets;
mod slips;
mod twins;

pub use accepted::{accept_code, accept_rule, is_accepted};
pub use checks::{Code, cause_message};
pub use explanation::Explanation;
pub use finding::{Finding, Severity};
pub use proposal::{Proposal, Removal};

use context::CheckContext;
use diagnosis::KnownTools;
use rulescope_core::verdicts::Evaluation;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// Worst first. One place gets at most one error or warning.
    pub findings: Vec<Finding>,
    /// How many more the scenario switches off.
    pub accepted: usize,
}

pub fn review(evaluation: &Evaluation<'_>) -> Review {
    let known = KnownTools::new(evaluation);
    let CheckContext { found, likenesses, accepted, .. } = checked(evaluation, &known);
    Review { findings: worst_first(repeats::fold(found, &likenesses)), accepted }
}

/// The findings of [`review`].
pub fn find(evaluation: &Evaluation<'_>) -> Vec<Finding> {
    review(evaluation).findings
}

/// Each on its own, and also those that a worse one at the same place hides.
pub(crate) fn find_all(evaluation: &Evaluation<'_>) -> Vec<Finding> {
    checked(evaluation, &KnownTools::new(evaluation)).found
}

fn checked<'a>(evaluation: &'a Evaluation<'a>, known: &'a KnownTools<'a>) -> CheckContext<'a> {
    let mut context = CheckContext::new(evaluation, known);
    checks::run(&mut context);
    context
}

pub(crate) fn worst_first(mut found: Vec<Finding>) -> Vec<Finding> {
    let (mut ranked, mut taken) = (Vec::with_capacity(found.len()), FxHashSet::default());
    for severity in Severity::ALL.iter().rev() {
        ranked.extend(found.extract_if(.., |it| it.severity == *severity));
    }
    ranked.retain(|it| it.severity == Severity::Note || taken.insert(it.at.clone()));
    ranked
}

pub(crate) fn without_repeats(mut texts: Vec<String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    texts.retain(|text| seen.insert(text.clone()));
    texts
}
