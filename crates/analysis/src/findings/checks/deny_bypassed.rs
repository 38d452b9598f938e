use crate::findings::context::CheckContext;
use crate::findings::repeats::Likeness;
use crate::findings::respellings::{Respellings, respellings};
use crate::findings::{Code, Explanation, Proposal, Severity, without_repeats};
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Call, Layer, List, RuleId, Scenario, SubagentId, Verdict};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::{Judge, Outcome, Unknown};

pub const EXPLANATION: Explanation = Explanation {
    summary: "Another ordinary spelling of a denied command runs with no prompt.",
    details: "A deny rule matches the text of a command, not what it does. These spellings are \
        tried for well-known commands, and judged like any call:\n\n\
        | Spelling | Denied | Runs |\n|---|---|---|\n\
        | Another name for a flag | `git push --force *` | `git push -f` |\n\
        | Flags in another order | `rm -rf *` | `rm -fr build` |\n\
        | A flag at the end | `git reset --hard *` | `git reset HEAD --hard` |\n\
        | An option before the subcommand | `git push *` | `git -C . push origin main` |\n\
        | Another name for the command | `npm install *` | `npm i test` |\n\
        | Arguments after an exact rule | `curl` | `curl https://example.com` |\n\n\
        This is a warning. A spelling that only asks is no finding. Nor does the lack of a finding \
        show that no spelling runs.\n\n\
        The surest remedy is a narrower allow rule. One fix denies these spellings too, where a \
        few rules do that. Another asks before the command, whatever its flags. That changes \
        everyday work, so `rulescope fix` leaves it to you.",
    example: r#"{"servers": [], "rules": {"project": {"allow": ["Bash(git *)"], "deny": ["Bash(git push --force *)"]}}}"#,
};

/// Deny rules that are tried. Few projects have a hundred.
const MOST_RULES: usize = 250;
/// Rules that may be read again, to judge with a skill in use.
const MOST_REREAD: usize = 20_000;
/// Comparisons of a skill's allow rule with the spellings of a deny rule.
const MOST_COMPARED: usize = 100_000;
/// A longer list of spellings is no fix that anyone could keep up.
const MOST_ADDED: usize = 8;

struct Denied<'a> {
    id: RuleId,
    rule: &'a Rule<'a>,
    respellings: Respellings,
}

pub fn check(context: &mut CheckContext<'_>) {
    let denied = context.unsettled(List::Deny).filter_map(|(id, rule)| {
        let Specifier::Command(pattern) = context.specifier(id)? else { return None };
        Some(Denied { id, rule, respellings: respellings(pattern)? })
    });
    let mut open = context.at_most(MOST_RULES, denied);
    let (scenario, judge) = (context.scenario, &context.evaluation.judge);
    open.retain(|it| !it.rule.is_in_force() || report(context, judge, it, None).is_none());
    let most_skills = MOST_REREAD / (context.rules.len() + 1) + 1;
    for id in context.at_most(most_skills, skills_that_matter(context, &open)) {
        let name = scenario.subagents.get(id).map(|skill| &*skill.name);
        let in_use = Scenario { run_as: name.map(str::to_owned), ..scenario.clone() };
        let judge = Judge::new(&in_use);
        open.retain(|it| {
            it.rule.place.skill.is_some_and(|owner| owner != id)
                || report(context, &judge, it, name).is_none()
        });
    }
}

/// Those that deny a command, or that allow a spelling of one.
fn skills_that_matter(context: &CheckContext<'_>, open: &[Denied<'_>]) -> Vec<SubagentId> {
    let mut skills: Vec<SubagentId> = open.iter().filter_map(|it| it.rule.place.skill).collect();
    let of_skills = context.unsettled(List::Allow).filter(|(_, it)| it.place.skill.is_some());
    for (id, rule) in context.at_most(MOST_COMPARED / (open.len() + 1), of_skills) {
        let mut spellings = open.iter().flat_map(|it| &it.respellings.spellings);
        let allows = spellings.any(|it| match context.specifier(id) {
            Some(Specifier::Command(pattern)) => pattern.matches(&it.command),
            _ => rule.matches_builtin("Bash"),
        });
        skills.extend(rule.place.skill.filter(|_| allows));
    }
    skills.dedup();
    skills
}

/// `None` where no spelling runs.
fn report<'a>(
    context: &mut CheckContext<'a>,
    judge: &Judge<'_>,
    Denied { id, rule, respellings }: &Denied<'a>,
    skill: Option<&str>,
) -> Option<()> {
    let running =
        respellings.spellings.iter().filter_map(|it| Some((it, runs(judge, &it.command)?)));
    let running: Vec<_> = running.collect();
    let (first, outcome) = running.first()?;
    let allow = outcome.rule.and_then(|id| context.rules.get(id));
    let (text, command) = (rule.text, &first.command);
    let mut message = match allow {
        Some(allow) => message!("finding.bypassed-by", rule = text, command, allow = allow.text),
        None => message!("finding.bypassed", rule = text, command),
    };
    if let Some(skill) = skill {
        message = message!("finding.in-skill", first = message, skill);
    }
    if !outcome.depends_on.is_empty() {
        message = message!("finding.unless-hook", first = message);
    }
    let remedy = match allow {
        Some(allow) => message!("remedy.bypassed-by", allow = allow.text),
        None => message!("remedy.bypassed"),
    };
    let as_rule = |pattern: &String| format!("Bash({pattern})");
    let denies =
        without_repeats(running.iter().flat_map(|it| &it.0.patterns).map(as_rule).collect());
    let asks: Vec<String> = respellings.with_any_flags.iter().map(as_rule).collect();
    let can_ask = !asks.is_empty() && rule.place.layer != Layer::Cli;
    let finding = context
        .on_rule(Code::DenyBypassed, Severity::Warning, *id, message)
        .with_remedy(remedy)
        .related_to(allow.map(|it| it.place.into()))
        .proposing((denies.len() <= MOST_ADDED).then_some(Proposal::AddBeside(denies)))
        .proposing(can_ask.then_some(Proposal::AskFirst(asks)));
    context.report_like(finding, *id, outcome.rule.map_or(Likeness::Any, Likeness::Rule));
    Some(())
}

/// A hook whose answer is not known is no reason to trust the rule.
fn runs(judge: &Judge<'_>, command: &str) -> Option<Outcome> {
    if judge.call_rules().commands.plainly_denies(command) {
        return None;
    }
    let outcome = judge.builtin_call((&Call::of("Bash", command)).into())?.outcome;
    let is_sure = outcome.depends_on.iter().all(|unknown| unknown == Unknown::Hook);
    (outcome.verdict == Verdict::Allow && is_sure).then_some(outcome)
}
