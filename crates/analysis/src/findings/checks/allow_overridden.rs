use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Severity, without_repeats};
use rulescope_core::calls::Ground;
use rulescope_core::calls::bash::Check;
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{List, RuleId, Verdict};
use rulescope_core::specifiers::{CommandForm, Specifier};
use rulescope_core::verdicts::{Decider, Row};
use rulescope_core::words::Arg;
use rustc_hash::FxHashSet;

pub const EXPLANATION: Explanation = Explanation {
    summary: "An allow rule matches, but something else still prompts or refuses.",
    details: "Plan mode prompts for each tool that is not marked read-only. A hook can ask or deny, \
        an organisation can set a connector's tool to ask, and a tool can demand a prompt for \
        itself. Nor can a rule approve a server that is only named like a claude.ai connector. Claude Code \
        asks before a write to a protected path such as `.git`, before a command that names a file \
        outside the working directories, and before a few commands such as `eval`. Each cause gets one note.",
    example: r#"{"servers": [{"name": "board", "tools": ["list_cards"]}], "rules": {"user": {"allow": ["mcp__board"]}}, "mode": "plan"}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    let is_allow =
        |id: &RuleId| context.rules.get(*id).is_some_and(|it| it.place.list == List::Allow);
    let mut overridden: Vec<(Decider, RuleId, String)> = Vec::new();
    for Row { tool, outcome, .. } in context.evaluation.rows() {
        let id = outcome.rule.filter(|id| outcome.verdict != Verdict::Allow && is_allow(id));
        overridden.extend(id.map(|id| (outcome.decider, id, tool.shown().to_owned())));
    }
    let mut clear_kinds = FxHashSet::default();
    for (id, rule) in context.unsettled(List::Allow) {
        let kind = context.specifier(id).and_then(kind).map(|it| (it, rule.is_in_force()));
        if kind.is_none() || !clear_kinds.contains(&kind) {
            match overriding(context, id, rule) {
                Some(decider) => overridden.push((decider, id, rule.text.to_owned())),
                None => _ = clear_kinds.insert(kind),
            }
        }
    }
    for (decider, cause) in [
        (Decider::PlanMode, message!("override.plan")),
        (Decider::Hook, message!("override.hook")),
        (Decider::PromptHook, message!("override.hook")),
        (Decider::Organization, message!("override.organization")),
        (Decider::Lookalike, message!("decided.lookalike")),
        (Decider::Interactive, message!("override.interactive")),
        (Decider::ProtectedPath, message!("decided.protected")),
        (Decider::OutsideDirectories, message!("decided.outside")),
        (Decider::SafetyCheck, message!("decided.check")),
    ] {
        let (mut names, mut ids) = (Vec::new(), Vec::new());
        for (_, id, name) in overridden.iter().filter(|it| it.0 == decider) {
            names.push(name.clone());
            ids.push(*id);
        }
        ids.sort_unstable();
        ids.dedup();
        let Some((first, others)) = ids.split_first() else { continue };
        let message =
            message!("finding.overridden-allow", names = Arg::names(without_repeats(names)), cause);
        let mut finding = context.on_rule(Code::AllowOverridden, Severity::Note, *first, message);
        finding.related = others.iter().map(|id| context.rule_place(*id)).collect();
        context.report(finding);
    }
}

/// The program or tool for which one rule speaks for the others, which spares judging them all.
/// `None` where a path or the shell's syntax could single this one out.
fn kind(specifier: &Specifier) -> Option<&str> {
    match specifier {
        Specifier::Command(it) => {
            let is_plain = |it: char| it.is_alphanumeric() || " -_:".contains(it);
            it.program()
                .filter(|_| it.form() != CommandForm::Exact || it.text().chars().all(is_plain))
        }
        Specifier::Path(_, it) if it.pattern.contains('.') || it.base.contains("/.") => None,
        _ => specifier.tool(),
    }
}

/// What has the last word over a rule with a specifier, going by a call that stands for its others.
fn overriding(context: &CheckContext<'_>, id: RuleId, rule: &Rule<'_>) -> Option<Decider> {
    let specifier = context.specifier(id)?;
    let judged = context.evaluation.judge.builtin_call((&specifier.witness()?).into())?;
    let outcome = &judged.outcome;
    // Where a check looks at a command's arguments, a made-up one stands for no other.
    let is_typical = match (specifier, judged.ground) {
        (Specifier::Command(it), _) if it.form() == CommandForm::Exact => true,
        (Specifier::Command(_), ground) => {
            matches!(ground, Ground::Rule(_) | Ground::Check(Check::StartsCommands))
        }
        _ => true,
    };
    // A skill that is not in use approves nothing, but its path is protected all the same.
    let has_a_say = rule.is_in_force() || judged.ground == Ground::ProtectedPath;
    let is_stopped = outcome.verdict != Verdict::Allow && outcome.depends_on.is_empty();
    (is_typical && has_a_say && is_stopped).then_some(outcome.decider)
}
