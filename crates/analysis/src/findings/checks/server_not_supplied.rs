use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Finding, Severity, without_repeats};
use rulescope_core::message;
use rulescope_core::words::Arg;

pub const EXPLANATION: Explanation = Explanation {
    summary: "Rules, hooks or subagents name servers that were not supplied.",
    details: "Such a server is usually configured somewhere else: in your user settings, in a plugin \
        or as a connector. Its name cannot be checked, so they all share one note. Claude Code's \
        own servers, such as `ide`, are left out.\n\n\
        Add the servers, or the files that configure them, to have these names checked too.",
    example: r#"{"servers": [], "rules": {"user": {"allow": ["mcp__playwright__browser_click"]}}}"#,
};

/// Reports what the checks on rules, hooks and subagents came across.
pub fn check(context: &mut CheckContext<'_>) {
    let (servers, mut related): (Vec<_>, Vec<_>) =
        std::mem::take(&mut context.unsupplied).into_iter().unzip();
    let servers = without_repeats(servers);
    related.dedup();
    if !related.is_empty() {
        let count = servers.len();
        let message = message!("finding.not-supplied", servers = Arg::names(&servers), count);
        let mut finding =
            Finding::new(Code::ServerNotSupplied, Severity::Note, related.remove(0), message);
        finding.related = related;
        context.report(finding.with_remedy(message!("remedy.supply", count)));
    }
}
