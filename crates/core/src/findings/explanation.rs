//! What each code means, for `rulescope explain` and the manual.

use super::checks::*;

/// In English, as Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub code: &'static str,
    /// One sentence.
    pub summary: &'static str,
    /// Why it matters, how severe it is, and how to mend it.
    pub details: &'static str,
    /// A scenario that gives the finding, as JSON. Empty where only files can give it.
    pub example: &'static str,
}

/// Every code, in the manual's order.
pub const EXPLANATIONS: &[Explanation] =
    &[settings_file_ignored::EXPLANATION, setting_misplaced::EXPLANATION];

pub fn explanation(code: &str) -> Option<&'static Explanation> {
    EXPLANATIONS.iter().find(|explanation| explanation.code == code)
}
