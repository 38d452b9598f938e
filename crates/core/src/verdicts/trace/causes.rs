//! One sentence for each cause that the evaluator can give.

use crate::message;
use crate::naming::{LONGEST_NAME, NotLoaded};
use crate::rules::{Dormant, Ignored, Rule};
use crate::scenario::{List, Mode, Scenario, Verdict, is_masked};
use crate::verdicts::hooks::{Matcher, MatcherKind};
use crate::verdicts::{Decider, Evaluation, Outcome, Unknown};
use crate::words::Message;

/// A verdict in a word or two. A denied tool is either hidden or refused at each call.
pub fn verdict_label(verdict: Verdict, offered: bool) -> Message {
    match verdict {
        Verdict::Allow => message!("verdict.allow"),
        Verdict::Classifier => message!("verdict.classifier"),
        Verdict::Ask => message!("verdict.ask"),
        Verdict::Deny if offered => message!("verdict.refused"),
        Verdict::Deny => message!("verdict.hidden"),
        Verdict::Absent => message!("verdict.absent"),
    }
}

/// Such as "allow 2, project".
pub fn rule_label(rule: &Rule<'_>) -> Message {
    let place = rule.place;
    message!(
        "rule.label",
        list = place.list.as_str(),
        number = place.index + 1,
        layer = place.origin()
    )
}

pub fn why_skipped(rule: &Rule<'_>) -> Option<Message> {
    Some(match (rule.dormant, rule.ignored) {
        (Some(Dormant::IgnoredFile), _) => message!("skipped.file"),
        (Some(Dormant::ManagedOnly), _) => message!("skipped.managed-only"),
        (Some(Dormant::Untrusted), _) => message!("skipped.untrusted"),
        (Some(Dormant::SkillNotInUse), _) => message!("skipped.skill"),
        (None, Some(Ignored::BesideStar)) => message!("skipped.beside-star"),
        (None, Some(Ignored::AllowGlob)) => message!("skipped.allow-glob"),
        (None, Some(Ignored::Parentheses)) if is_masked(rule.text) => message!("skipped.masked"),
        (None, Some(Ignored::Parentheses)) => message!("skipped.parentheses"),
        (Some(Dormant::BrokenManagedList), _) => message!("skipped.broken-managed-list"),
        (None, Some(Ignored::LowerCase)) => message!("skipped.lower-case"),
        (None, Some(Ignored::Swallowed)) => message!("skipped.swallowed"),
        (None, None) => return None,
    })
}

pub fn why_not_loaded(cause: NotLoaded, scenario: &Scenario) -> Message {
    match cause {
        NotLoaded::Reserved => message!("unloaded.reserved"),
        NotLoaded::Overridden(winner) => {
            let source = scenario.servers.get(winner).map_or("", |it| it.source.as_str());
            message!("unloaded.overridden", source)
        }
        NotLoaded::Denied => message!("unloaded.denied"),
        NotLoaded::Disabled => message!("unloaded.disabled"),
        NotLoaded::NotStarted(id) => {
            let agent =
                scenario.servers.get(id).and_then(|it| it.owner.as_deref()).unwrap_or_default();
            match scenario.binding_agent().is_some_and(|it| it.name == agent) {
                true => message!("unloaded.untrusted-owner", agent),
                false => message!("unloaded.owned", agent),
            }
        }
        NotLoaded::TooLong => message!("unloaded.too-long", max = LONGEST_NAME),
        NotLoaded::IdeTool => message!("unloaded.ide"),
        NotLoaded::Blocked => message!("unloaded.blocked"),
    }
}

pub fn hook_reading(matcher: &Matcher<'_>) -> Message {
    match matcher.kind {
        MatcherKind::Everything => message!("reading.everything"),
        MatcherKind::Names(_) => message!("reading.names"),
        MatcherKind::Regex(_) | MatcherKind::Undecided => message!("reading.regex"),
        MatcherKind::Invalid => message!("reading.invalid"),
    }
}

/// What had the last word on a call.
pub fn why_decided(evaluation: &Evaluation<'_>, outcome: &Outcome) -> Message {
    let first = outcome.rule.and_then(|id| evaluation.judge.rules.get(id));
    let rule = first.map_or("", |rule| rule.text);
    let list = first.map(|rule| rule.place.list);
    let prompt = match outcome.decider {
        Decider::NotLoaded | Decider::Collision | Decider::Subagent | Decider::NotOffered => {
            return message!("decided.absent");
        }
        Decider::Rule if list == Some(List::Deny) => return message!("decided.deny-rule", rule),
        Decider::Rule if list == Some(List::Allow) => return message!("decided.allow-rule", rule),
        Decider::Hook => return message!("decided.hook", decision = outcome.verdict.as_str()),
        Decider::PromptHook => {
            return message!("decided.prompt-hook", decision = outcome.verdict.as_str());
        }
        Decider::PlanMode => message!("decided.plan"),
        Decider::BypassMode => return message!("decided.bypass"),
        Decider::AutoMode => return message!("decided.auto"),
        Decider::Rule => message!("decided.ask-rule", rule),
        Decider::Interactive => message!("decided.interactive"),
        Decider::Organization => message!("decided.organization"),
        Decider::Lookalike => message!("decided.lookalike"),
        Decider::NoRule => message!("decided.no-rule"),
        Decider::ReadOnly => return message!("decided.read-only"),
        Decider::WorkingDirectory => return message!("decided.working-directory"),
        Decider::AcceptEditsMode => return message!("decided.accept-edits"),
        Decider::PreApproved => return message!("decided.pre-approved"),
        Decider::OutsideDirectories => message!("decided.outside"),
        Decider::ProtectedPath => message!("decided.protected"),
        Decider::SafetyCheck => message!("decided.check"),
    };
    if evaluation.judge.mode == Mode::DontAsk {
        message!("decided.dont-ask", prompt)
    } else if evaluation.scenario.deny_instead_of_prompting {
        message!("decided.deny-instead", prompt)
    } else {
        prompt
    }
}

pub fn unknown(unknown: Unknown) -> Message {
    match unknown {
        Unknown::Hook => message!("unknown.hook"),
        Unknown::Annotations => message!("unknown.annotations"),
        Unknown::Unmodelled => message!("unknown.unmodelled"),
        Unknown::Version => message!("unknown.version"),
        Unknown::Disk => message!("unknown.disk"),
        Unknown::Sandbox => message!("unknown.sandbox"),
        Unknown::Masked => message!("unknown.masked"),
        Unknown::Race => message!("unknown.race"),
        Unknown::Approval => message!("unknown.approval"),
    }
}
