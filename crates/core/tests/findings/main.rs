//! Findings and fixes, held against model-labelled cases.

mod cases;
mod manual;

use rulescope_core::findings::{Finding, find};
use rulescope_core::{Evaluation, Scenario};

fn findings(scenario: &Scenario) -> Vec<Finding> {
    find(&Evaluation::new(scenario))
}
