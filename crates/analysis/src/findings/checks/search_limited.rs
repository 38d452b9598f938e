use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Finding, Severity};
use rulescope_core::message;
use rulescope_core::scenario::Place;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A search reached its limit on work, so findings may be missing.",
    details: "No finding is made up, and verdicts are not affected. This is a note. To see the \
        rest, check fewer rules or calls at a time.\n\n\
        | Search | Limit |\n|---|---|\n\
        | Near misses, and rules that cover others | Thousands of globs that each nearly fit thousands of names |\n\
        | Other spellings of denied commands | 250 deny rules, and fewer with very many skills |\n\
        | Saved calls of built-in tools in other versions | 200 calls |",
    example: "",
};

pub fn check(context: &mut CheckContext<'_>) {
    if context.is_cut_short.get() || context.known.is_spent() {
        let message = message!("finding.search-limited");
        context.report(Finding::new(Code::SearchLimited, Severity::Note, Place::Version, message));
    }
}
