//! A built-in tool's outcome for one call, its causes, and the rules that would end its prompts.

use super::cause::{Cause, CauseKind, MOST_OF_A_KIND, add_unknowns, deciding_place, unknown_hooks};
use super::narrowest::{Remedy, remedy};
use super::near_rules::near_rule;
use super::relevance::bearing_on;
use rulescope_core::calls::Ground;
use rulescope_core::message;
use rulescope_core::scenario::{Call, List, Mode, Scenario, Verdict};
use rulescope_core::verdicts::trace::{verdict_label, why_decided};
use rulescope_core::verdicts::{
    CallOutcome, Decider, Evaluation, Judge, Outcome, PartOutcome, Unknown,
};
use rulescope_core::words::{Arg, Message};

#[derive(Clone, Debug, PartialEq)]
pub struct CallAnswer {
    pub call: Call,
    pub outcome: CallOutcome,
    /// At least one, the most telling first.
    pub causes: Vec<Cause>,
    /// The positions of the parts that cause the prompt or the refusal.
    pub culprits: Vec<usize>,
    /// `None` for a call that is denied outright, or that runs as surely as rules can make it.
    pub remedy: Option<Remedy>,
}

impl CallAnswer {
    /// True also where the mode turns the prompt into a refusal.
    pub fn is_about_a_prompt(&self) -> bool {
        self.remedy.is_some()
    }
}

/// `None` for a call that goes to an MCP tool, or to no tool.
pub fn answer_call(evaluation: &Evaluation<'_>, call: &Call) -> Option<CallAnswer> {
    let judge = &evaluation.judge;
    let judged = judge.builtin_call(call.into())?;
    let (outcome, parts) = (&judged.outcome, &judged.parts);
    let is_denied = !outcome.offered
        || judged.ground == Ground::Rule(List::Deny)
        || (outcome.verdict == Verdict::Deny
            && matches!(outcome.decider, Decider::Hook | Decider::PromptHook));
    let prompts = !is_denied && outcome.verdict != Verdict::Allow;
    let is_culprit = |part: &PartOutcome| match prompts {
        true => part.verdict != Verdict::Allow,
        false => outcome.offered && is_denied && part.ground == Ground::Rule(List::Deny),
    };
    let culprits: Vec<usize> =
        (0..parts.len()).filter(|index| parts.get(*index).is_some_and(is_culprit)).collect();

    let mut causes = deciding_causes(evaluation, &judged, &culprits);
    let in_question = |is_for_allow: bool| -> Vec<(usize, &str)> {
        let parts = parts.iter().enumerate();
        let parts = parts.filter(|(_, it)| !is_for_allow || (is_culprit(it) && it.rule.is_none()));
        parts.map(|(index, part)| (index, &*part.text)).take(MOST_OF_A_KIND * 4).collect()
    };
    let unmatched = in_question(true);
    if prompts && if parts.is_empty() { outcome.rule.is_none() } else { !unmatched.is_empty() } {
        causes.extend(near_rule(evaluation, List::Allow, call, &unmatched));
    }
    if !is_denied {
        causes.extend(near_rule(evaluation, List::Deny, call, &in_question(false)));
        causes.extend(unknown_hooks(judge, outcome));
    }
    if outcome.verdict == Verdict::Allow {
        causes.extend(near_rule(evaluation, List::Ask, call, &in_question(false)));
    }
    add_unknowns(&mut causes, outcome);
    causes.extend(in_a_terminal(judge, call, outcome.verdict));
    let remedy = if is_denied { None } else { remedy(judge, call.into(), &judged) };
    Some(CallAnswer { call: call.clone(), outcome: judged, causes, culprits, remedy })
}

/// With no mode set, a terminal starts in `auto`.
fn in_a_terminal(judge: &Judge<'_>, call: &Call, in_default: Verdict) -> Option<Cause> {
    let relevant = judge.scenario.no_mode_set.then(|| bearing_on(judge, call.into()))?;
    let in_auto = Scenario { mode: Mode::Auto, ..relevant };
    let Outcome { verdict, offered, .. } = Judge::new(&in_auto).builtin_call(call.into())?.outcome;
    let message = message!("why.in-terminal", verdict = verdict_label(verdict, offered));
    (verdict != in_default).then(|| Cause::new(CauseKind::Unknown, None, message))
}

/// The parts that decide, after what decides for the whole command if that is something else.
fn deciding_causes(
    evaluation: &Evaluation<'_>,
    judged: &CallOutcome,
    culprits: &[usize],
) -> Vec<Cause> {
    let (outcome, judge) = (&judged.outcome, &evaluation.judge);
    let is_chain = judged.parts.len() > 1;
    let culprits = culprits.iter().filter(|_| is_chain).filter_map(|it| judged.parts.get(*it));
    let mut causes = Vec::new();
    if is_chain
        && outcome.verdict == Verdict::Allow
        && judged.parts.iter().any(|it| it.decider == outcome.decider)
        && outcome.decider != Decider::BypassMode
    {
        causes.push(Cause::new(CauseKind::Decided, None, message!("why.every-part")));
    } else if !culprits
        .clone()
        .any(|it| (it.decider, it.ground) == (outcome.decider, judged.ground))
    {
        let message = why_call(evaluation, judged);
        causes.push(Cause::new(CauseKind::Decided, deciding_place(judge, outcome), message));
    }
    let mut groups: Vec<(&PartOutcome, Message, Vec<&str>)> = Vec::new();
    for part in culprits {
        let (why, is_full) = (why_part(evaluation, part), groups.len() == MOST_OF_A_KIND);
        match groups.iter_mut().find(|(_, known, _)| *known == why) {
            Some((.., texts)) => texts.push(&part.text),
            None if is_full => {}
            None => groups.push((part, why, vec![&part.text])),
        }
    }
    causes.extend(groups.into_iter().map(|(first, why, texts)| {
        let message = message!("why.part", parts = Arg::names(texts), why);
        Cause::new(CauseKind::Decided, deciding_place(judge, &as_outcome(first)), message)
    }));
    causes
}

/// What had the last word on one part of a command.
pub fn why_part(evaluation: &Evaluation<'_>, part: &PartOutcome) -> Message {
    why(evaluation, &as_outcome(part), part.ground, part.path.as_deref())
}

/// What had the last word on a whole call.
pub(crate) fn why_call(evaluation: &Evaluation<'_>, judged: &CallOutcome) -> Message {
    // A file tool's path is the one that was asked about.
    let path = judged.path.as_deref().filter(|_| !judged.parts.is_empty());
    why(evaluation, &judged.outcome, judged.ground, path)
}

pub(crate) fn as_outcome(part: &PartOutcome) -> Outcome {
    let &PartOutcome { verdict, rule, decider, depends_on, .. } = part;
    Outcome { offered: true, verdict, rule, hooks: Default::default(), decider, depends_on }
}

fn why(
    evaluation: &Evaluation<'_>,
    outcome: &Outcome,
    ground: Ground,
    path: Option<&str>,
) -> Message {
    let decided = match outcome.rule.and_then(|id| evaluation.judge.rules.get(id)) {
        Some(rule) if !outcome.offered => return message!("why.hidden", rule = rule.text),
        // Where Claude Code's behaviour is not known, these two only stand for "it may run".
        _ if matches!(outcome.decider, Decider::ReadOnly | Decider::PreApproved)
            && outcome.depends_on.contains(Unknown::Unmodelled) =>
        {
            message!("why.may-run")
        }
        _ => why_decided(evaluation, outcome),
    };
    match (outcome.decider, ground, path) {
        (Decider::SafetyCheck, Ground::Check(check), _) => {
            message!("why.with-check", decided, check = check.message())
        }
        (
            Decider::Rule | Decider::OutsideDirectories | Decider::ProtectedPath | Decider::NoRule,
            _,
            Some(path),
        ) => {
            message!("why.with-path", decided, path)
        }
        _ => decided,
    }
}
