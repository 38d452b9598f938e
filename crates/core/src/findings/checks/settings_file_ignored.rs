use crate::findings::fixes::Draft;
use crate::findings::{Explanation, Finding};
use crate::{Evaluation, Scenario};

pub const CODE: &str = "settings-file-ignored";

pub const EXPLANATION: Explanation = Explanation {
    code: CODE,
    summary: "Claude Code ignores a whole settings file.",
    details: "",
    example: "",
};

pub fn check(_evaluation: &Evaluation<'_>, _found: &mut Vec<Finding>) {}

pub fn fixes(_scenario: &Scenario, _finding: &Finding) -> Vec<Draft> {
    Vec::new()
}
