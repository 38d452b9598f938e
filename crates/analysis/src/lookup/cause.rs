//! What stands behind an outcome, for MCP tools and built-in ones alike.

use rulescope_core::message;
use rulescope_core::scenario::{Hook, Place};
use rulescope_core::verdicts::trace::unknown;
use rulescope_core::verdicts::{Decider, Judge, Outcome, Unknown};
use rulescope_core::words::Message;
use serde::Serialize;

pub const MOST_OF_A_KIND: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub kind: CauseKind,
    pub place: Option<Place>,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CauseKind {
    /// What had the last word in the verdict.
    Decided,
    /// A rule that would match, if Claude Code took notice of it.
    SkippedRule,
    /// A rule that looks meant for this tool or call, and misses it.
    MistypedRule,
    /// An ask rule for some of the tool's calls.
    ParameterRule,
    /// A hook whose answer is not known.
    Hook,
    /// Something else that the verdict depends on.
    Unknown,
    NothingHere,
}

impl Cause {
    pub(super) fn new(kind: CauseKind, place: Option<Place>, message: Message) -> Self {
        Self { kind, place, message }
    }
}

/// The rule or the hook that had the last word.
pub fn deciding_place(judge: &Judge<'_>, outcome: &Outcome) -> Option<Place> {
    let hook_of = |event: &str| {
        let decisive = outcome.hooks.fired.iter().filter_map(|id| {
            let hook = judge.scenario.hooks.get(*id).filter(|it| it.event() == event)?;
            Some((hook.decision?, *id))
        });
        decisive.min().map(|(_, id)| Place::Matcher(id))
    };
    match outcome.decider {
        Decider::Rule | Decider::NotOffered => Some(judge.rules.get(outcome.rule?)?.place.into()),
        Decider::Hook => hook_of(Hook::BEFORE_CALL),
        Decider::PromptHook => hook_of(Hook::ON_PROMPT),
        _ => None,
    }
}

pub fn unknown_hooks(judge: &Judge<'_>, outcome: &Outcome) -> impl Iterator<Item = Cause> {
    let firing = &outcome.hooks;
    let hooks = firing.fired.iter().chain(&firing.stopped).filter_map(move |id| {
        let hook = judge.scenario.hooks.get(*id)?;
        let event = Some(hook.event()).filter(|event| *event == Hook::BEFORE_CALL)?;
        let matcher = hook.matcher.as_deref().filter(|it| !it.is_empty()).unwrap_or("*");
        let message = match hook.decision {
            _ if firing.stopped.contains(id) => message!("trace.hook-stopped", event, matcher),
            None => message!("why.hook", event, matcher),
            Some(_) => return None,
        };
        Some(Cause::new(CauseKind::Hook, Some(Place::Matcher(*id)), message))
    });
    hooks.take(MOST_OF_A_KIND)
}

/// Adds what the verdict depends on. A hook that is named already is not said again.
pub fn add_unknowns(causes: &mut Vec<Cause>, outcome: &Outcome) {
    let names_hook = causes.iter().any(|cause| cause.kind == CauseKind::Hook);
    let unknowns = outcome.depends_on.iter().filter(|it| *it != Unknown::Hook || !names_hook);
    causes.extend(unknowns.map(|it| Cause::new(CauseKind::Unknown, None, unknown(it))));
}
