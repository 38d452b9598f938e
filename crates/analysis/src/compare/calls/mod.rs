//! What calls of built-in tools gain.
//!
//! An allow rule lets more through, and a deny or ask rule less. So, but for a few ways in which
//! command rules meet, nothing gains if each allow rule after the change is covered by one before
//! it, and each deny or ask rule before it by one after it. For a rule that is left over, the
//! evaluator is asked about calls that it matches. One that gains is its witness. With none, the
//! rule is undecided.

mod asking;
mod change;
mod circumstances;
mod cover;
mod examples;
mod rules;
mod trial;

pub use change::{CallChange, FileLine, Loosened};

use super::Comparison;
use rulescope_core::verdicts::Evaluation;
use trial::Trial;

pub fn add(before: &Evaluation<'_>, after: &Evaluation<'_>, comparison: &mut Comparison) {
    let trial = Trial { before: &before.judge, after: &after.judge };
    comparison.builtins_gained = circumstances::tools_gained(before, after);
    rules::add(trial, comparison);
    circumstances::add(before, after, comparison);
}
