//! Runs the verdict table on what is known, then on each thing that is not.

use super::answers::HookAnswers;
use super::decide::{Decider, Facts};
use super::hooks::Firing;
use crate::calls::Ground;
use crate::scenario::{Hook, Scenario, Verdict};
use crate::unknown::{Unknown, Unknowns};

/// `doubts` are the other grounds that there could be. `hint` is why the call may be read-only,
/// though the facts say that it is not.
pub(super) fn weigh(
    scenario: &Scenario,
    facts: Facts,
    hooks: &Firing,
    doubts: &[(Unknown, Ground)],
    hint: Option<Unknown>,
) -> (Verdict, Decider, Unknowns) {
    let [before_call, on_prompt] =
        [Hook::BEFORE_CALL, Hook::ON_PROMPT].map(|event| HookAnswers::new(scenario, hooks, event));
    let facts = Facts { hook: before_call.known, prompt_hook: on_prompt.known, ..facts };
    let (mut verdict, mut decider) = facts.decide();
    let hinted = Facts { read_only: true, ..facts }.decide();
    let telling_hint = hint.filter(|_| hinted.0 != verdict);
    // What we have not recorded is never said to be stopped.
    if telling_hint == Some(Unknown::Unmodelled) {
        (verdict, decider) = hinted;
    }
    let differs = |facts: Facts| facts.decide().0 != verdict;
    let mut depends_on = Unknowns::default();
    let hook_matters = before_call.possible.iter().any(|&hook| differs(Facts { hook, ..facts }))
        || on_prompt.possible.iter().any(|&prompt_hook| differs(Facts { prompt_hook, ..facts }));
    depends_on.add_if(hook_matters, Unknown::Hook);
    telling_hint.into_iter().for_each(|unknown| depends_on.add_if(true, unknown));
    let masked_hooks = (!hooks.masked.is_empty()).then_some((Unknown::Masked, facts.ground));
    for (unknown, ground) in doubts.iter().copied().chain(masked_hooks) {
        let counts = move |(shown, whole): &(_, _)| unknown == Unknown::Masked || shown == whole;
        let matters = before_call.with_masked().filter(counts).any(|(shown_hook, hook)| {
            on_prompt.with_masked().filter(counts).any(|(shown_prompt, prompt_hook)| {
                [facts.read_only, facts.read_only || hint.is_some()].into_iter().any(|read_only| {
                    let shown =
                        Facts { hook: shown_hook, prompt_hook: shown_prompt, read_only, ..facts };
                    Facts { ground, hook, prompt_hook, ..shown }.decide().0 != shown.decide().0
                })
            })
        });
        depends_on.add_if(matters, unknown);
    }
    (verdict, decider, depends_on)
}
