use crate::findings::context::CheckContext;
use crate::findings::repeats::Likeness;
use crate::findings::{Code, Explanation, Proposal, Severity, secrets};
use rulescope_core::message;
use rulescope_core::scenario::is_masked;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A rule holds what looks like a credential.",
    details: "\"Don't ask again\" saves a command as it was typed, with any token or password in it, \
        and settings files get committed and shared. This finds the tokens of well-known services, \
        a password in a URL or after a flag, an `Authorization` header, and the value of a name such \
        as `API_KEY`. Variables, wildcards and defaults such as `postgres` do not count. It is a \
        warning.\n\n\
        No finding or fix shows the secret, and the command hides it even with `--reveal`. The fix \
        removes the rule. If the file was ever shared, replace the credential too.",
    example: r#"{"servers": [], "rules": {"local": {"allow": ["Bash(API_KEY=made-up-0000 npm test *)"]}}}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    for (id, rule) in context.rules.iter_enumerated() {
        if rule.text.contains('(') && !is_masked(rule.text) && secrets::holds_one(rule.text) {
            context.has_secrets = true;
            let message = message!("finding.secret", list = rule.place.list.as_str(), rule = rule.text);
            let finding = context
                .on_rule(Code::SecretInRule, Severity::Warning, id, message)
                .with_remedy(message!("remedy.secret"))
                .proposing([Proposal::give_up(context.part(id))]);
            context.report_like(finding, id, Likeness::Any);
        }
    }
}
