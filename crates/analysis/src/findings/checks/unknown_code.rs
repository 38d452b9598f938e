use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Finding, Severity};
use rulescope_core::message;
use rulescope_core::scenario::{Place, is_masked};
use rulescope_core::spelling::nearest;
use rulescope_core::words::Arg;

pub const EXPLANATION: Explanation = Explanation {
    summary: "An entry in `accepted` names a code that does not exist.",
    details: "It switches nothing off. This is a warning, which names the nearest code.",
    example: r#"{"servers": [], "accepted": [{"code": "deny-bypased"}]}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    let entries = context.scenario.accepted.iter().map(|it| &it.code).enumerate();
    for (index, code) in entries.filter(|(_, it)| Code::parse(it).is_none() && !is_masked(it)) {
        let codes: Vec<&str> = Code::ALL.iter().map(|it| it.as_str()).collect();
        let meant = Arg::plain(nearest(code, &codes).unwrap_or_default());
        let (at, message) = (Place::Accepted(index), message!("finding.unknown-code", code));
        let finding = Finding::new(Code::UnknownCode, Severity::Warning, at, message);
        context.report(finding.with_remedy(message!("remedy.unknown-code", meant)));
    }
}
