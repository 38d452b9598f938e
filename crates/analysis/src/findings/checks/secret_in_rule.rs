use crate::findings::context::CheckContext;
use crate::findings::repeats::Likeness;
use crate::findings::{Code, Explanation, Proposal, secrets};
use rulescope_core::message;
use rulescope_core::naming::is_pattern;
use rulescope_core::scenario::{Place, is_masked};
use rustc_hash::FxHashSet;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A rule holds what looks like a credential.",
    details: "\"Don't ask again\" saves a command as it was typed, with any token or password in it, \
        and settings files get committed and shared. This finds the tokens of well-known services, \
        a password in a URL or after a flag, an `Authorization` header, and the value of a name such \
        as `API_KEY`. Variables, wildcards and defaults such as `postgres` do not count. It is a \
        warning, or a note where the rule has another.\n\n\
        No finding or fix shows the secret, and the command hides it even with `--reveal`. The fix \
        removes the rule. If the file was ever shared, replace the credential too.",
    example: r#"{"servers": [], "rules": {"local": {"allow": ["Bash(API_KEY=made-up-0000 npm test *)"]}}}"#,
};

/// It runs last, and takes the secrets out of every finding.
pub fn check(context: &mut CheckContext<'_>) {
    let mut places = FxHashSet::default();
    for (id, rule) in context.rules.iter_enumerated() {
        if !is_pattern(rule.text) && !is_masked(rule.text) && secrets::holds_one(rule.text) {
            let (at, list) = (context.rule_place(id), rule.place.list.as_str());
            let message = message!("finding.secret", list, rule = rule.text);
            let finding = context
                .on_rule(Code::SecretInRule, context.warning_unless_taken(&at), id, message)
                .with_remedy(message!("remedy.secret"))
                .proposing([Proposal::give_up(context.part(id))]);
            context.report_like(finding, id, Likeness::Any);
            places.insert(at);
        }
    }
    for finding in &mut context.found {
        if !places.is_empty() || matches!(finding.at, Place::Call(_)) {
            finding.remedy.iter_mut().chain([&mut finding.message]).for_each(secrets::hide_in);
        }
        // Any other fix would write the secret out again.
        if places.contains(&finding.at) {
            finding.proposals.retain(|it| matches!(it, Proposal::Remove { .. }));
        }
    }
}
