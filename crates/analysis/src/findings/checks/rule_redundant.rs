use crate::findings::context::CheckContext;
use crate::findings::repeats::Likeness;
use crate::findings::{Code, Explanation, Finding, Proposal, Removal, Severity};
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::RuleId;

pub const EXPLANATION: Explanation = Explanation {
    summary: "Another rule in the same list and layer matches all that this one does.",
    details: "It does no harm, so it is a note. A rule in another layer never makes one redundant, \
        because a teammate does not have your user settings. Nor does `Read` or `Edit` make a \
        rule on a path redundant, since that binds other tools too. A rule that matches nothing, \
        beside one that does its work, gets this note as well.\n\nThe fix removes the rule.",
    example: r#"{"servers": [{"name": "github", "tools": ["get_issue"]}], "rules": {"user": {"allow": ["mcp__github", "mcp__github__get_*"]}}}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    context.each_rule_like(&|context, id, rule| {
        let wider = context.rules.get(context.covering(id)?)?;
        let (list, text) = (rule.place.list.as_str(), rule.text);
        let message = if wider.text == rule.text {
            message!("finding.repeated-rule", list, rule = text)
        } else {
            message!("finding.redundant", list, rule = text, wider = wider.text)
        };
        let finding = context.on_rule(Code::RuleRedundant, Severity::Note, id, message);
        let removal = Proposal::Remove { part: context.part(id), removal: Removal::Covered };
        Some((
            finding.related_to([wider.place.into()]).proposing([removal]),
            Some(Likeness::List(rule.place.list)),
        ))
    });
}

/// A misspelt guard beside its right spelling.
pub fn misspelt(context: &CheckContext<'_>, id: RuleId, rule: &Rule<'_>, meant: &str) -> Finding {
    let (list, rule) = (rule.place.list.as_str(), rule.text);
    let message = message!("finding.misspelt-twin", list, rule, meant);
    let removal = Proposal::Remove { part: context.part(id), removal: Removal::Misspelt };
    context.on_rule(Code::RuleRedundant, Severity::Note, id, message).proposing([removal])
}
