use crate::findings::context::{Context, server_pointer};
use crate::findings::finding::listed;
use crate::findings::{Explanation, Finding, Severity};
use crate::message;
use crate::verdicts::timeline::timeline;
use crate::verdicts::trace::verdict_label;

pub const CODE: &str = "changes-with-version";

pub const EXPLANATION: Explanation = Explanation {
    code: CODE,
    summary: "An outcome differs between the modelled versions of Claude Code.",
    details: "Teammates and CI may run other versions than you do. Each version at which an outcome \
        changes gets one note. The Versions view lists every tool that changes.",
    example: r#"{"servers": [{"name": "a", "tools": ["whoami"]}, {"name": "a__b", "tools": ["whoami"]}], "rules": {"user": {"allow": ["mcp__a"]}}}"#,
};

pub fn check(context: &mut Context<'_>) {
    for era in timeline(context.evaluation) {
        let Some(shift) = era.shifts.first() else { continue };
        let alike = era.shifts.iter().filter(|it| (it.from, it.to) == (shift.from, shift.to));
        let mut names: Vec<String> = alike.map(|shift| shift.name.clone()).collect();
        let has_others = names.len() < era.shifts.len();
        names.dedup();
        let mut message = message!(
            "finding.version",
            version = era.span.first,
            names = listed(&names),
            before = verdict_label(shift.from.verdict, shift.from.offered),
            after = verdict_label(shift.to.verdict, shift.to.offered)
        );
        if has_others {
            message = message!("finding.version-more", first = message);
        }
        let row = context.evaluation.row(shift.row);
        let at = match row.map(|row| (row.outcome.rule, row.tool.server)) {
            Some((Some(id), _)) => context.rule_pointer(id),
            Some((_, Some(server))) => server_pointer(server),
            _ => "/version".to_owned(),
        };
        context.report(Finding::new(CODE, Severity::Note, at, message));
    }
}
