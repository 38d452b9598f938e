use crate::findings::context::CheckContext;
use crate::findings::repeats::Likeness;
use crate::findings::{Code, Explanation, Proposal, Removal, Severity};
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::specifiers::Specifier;
use rulescope_core::words::Message;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A rule never decides, because one in an earlier list matches all that it does.",
    details: "Deny is checked before ask, and ask before allow, across all layers. A narrow allow \
        makes no exception to a broad deny. This is decided from the patterns, so it holds for \
        tools that are not listed, and for every command, path and domain. It is a warning.\n\n\
        To make an exception, narrow the earlier rule. The fix removes the rule that has no effect.",
    example: r#"{"servers": [{"name": "github", "tools": ["get_issue"]}], "rules": {"user": {"allow": ["mcp__github__get_issue"], "deny": ["mcp__github"]}}}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    let (rules, version) = (context.rules, context.version);
    let mut aliased = Vec::new();
    for (alias, target) in &context.scenario.tool_aliases {
        let id = rules.position(|it| {
            it.is_in_force() && it.place.skill.is_none() && it.follows_alias(alias, version)
        });
        aliased.extend(id.map(|id| (target, id)));
    }
    context.each_rule_like(&|context, id, rule| {
        let by_alias = aliased.iter().filter(|(target, _)| *target == rule.name).map(|it| it.1);
        let earlier_id = by_alias.chain(context.covering(id)).min()?;
        let earlier = rules.get(earlier_id).filter(|it| it.place.list < rule.place.list)?;
        // A rule on a path binds other tools too, and may still decide their calls.
        let is_for_one_tool = earlier.name == rule.name
            && context.specifier(earlier_id).is_none()
            && matches!(context.specifier(id), Some(Specifier::Path(..)));
        let message = shadowed(rule, earlier, is_for_one_tool);
        // In another project, or for a teammate, the other layer may not be there.
        let is_same_layer = earlier.place.origin() == rule.place.origin();
        let removal =
            if is_same_layer && !is_for_one_tool { Removal::Covered } else { Removal::GivesUp };
        let finding = context
            .on_rule(Code::RuleShadowed, Severity::Warning, id, message)
            .proposing([Proposal::Remove { part: context.part(id), removal }]);
        let remedy = message!("remedy.shadowed", earlier = earlier.text);
        let finding = finding.with_remedy(remedy).related_to([earlier.place.into()]);
        Some((finding, Some(Likeness::Rule(earlier_id))))
    });
}

fn shadowed(rule: &Rule<'_>, earlier: &Rule<'_>, is_for_one_tool: bool) -> Message {
    let (list, earlier_list) = (rule.place.list.as_str(), earlier.place.list.as_str());
    let (rule, earlier, layer) = (rule.text, earlier.text, earlier.place.origin());
    match is_for_one_tool {
        true => message!("finding.shadowed-for-tool", list, rule, earlier_list, earlier, layer),
        false => message!("finding.shadowed", list, rule, earlier_list, earlier, layer),
    }
}
