//! What hooks could answer on both sides. A hook that did not change answers the same on both.

use super::pairs::Sides;
use rulescope_core::scenario::{Decision, Hook, HookId, Mode};
use rulescope_core::verdicts::hooks::{Matcher, MatcherKind};
use rulescope_core::verdicts::{Evaluation, Judge};

/// A hook that can change a verdict, with its index on each side that has it.
pub struct SharedHook<'a> {
    pub hook: &'a Hook,
    pub matcher: &'a Matcher<'a>,
    pub indexes: [Option<HookId>; 2],
}

/// For one event, a set of pairs: the answer before, and the answer after.
#[derive(Clone, Copy)]
pub struct AnswerPairs(u16);

#[derive(Clone, Copy)]
pub struct Answers {
    pub before_call: AnswerPairs,
    pub on_prompt: AnswerPairs,
}

/// A prompt can only be granted or refused.
fn answers(hook: &Hook) -> impl Iterator<Item = Decision> {
    let all = hook.decision.as_ref().map_or(Decision::ALL, std::slice::from_ref).iter().copied();
    all.filter(|answer| *answer != Decision::Ask || hook.event() != Hook::ON_PROMPT)
}

/// The indexes of the hooks that are in force and can change a verdict.
pub fn deciding(side: &Evaluation<'_>) -> Vec<HookId> {
    let hooks = &side.scenario.hooks;
    let decides = |hook: &Hook| {
        matches!(hook.event(), Hook::BEFORE_CALL | Hook::ON_PROMPT)
            && answers(hook).any(|answer| answer != Decision::None)
    };
    hooks
        .iter_enumerated()
        .filter(|(_, it)| decides(it) && side.scenario.runs(it))
        .map(|(id, _)| id)
        .collect()
}

/// If so, whatever newly asks takes a call from the classifier to a hook that may approve it.
pub fn approves_prompts_in_auto(side: &Judge<'_>) -> bool {
    let may_approve = |hook: &Hook| {
        hook.event() == Hook::ON_PROMPT && answers(hook).any(|it| it == Decision::Allow)
    };
    side.mode == Mode::Auto && side.scenario.hooks.iter().any(may_approve)
}

pub fn share<'a>(sides: &Sides<'a>) -> Vec<SharedHook<'a>> {
    let [old, new] = sides.both.map(|side| {
        deciding(side).into_iter().filter_map(|index| {
            Some((index, side.scenario.hooks.get(index)?, side.judge.hooks.matchers.get(index)?))
        })
    });
    let shared = old.map(|(index, hook, matcher)| SharedHook {
        hook,
        matcher,
        indexes: [Some(index), None],
    });
    let mut shared: Vec<_> = shared.collect();
    let essence = |it: &'a Hook| (it.event(), &it.matcher, &it.condition, it.decision);
    for (index, hook, matcher) in new {
        let is_same = |it: &SharedHook<'a>| essence(it.hook) == essence(hook);
        match shared.iter_mut().find(|it| matches!(it.indexes, [_, None]) && is_same(it)) {
            Some(SharedHook { indexes: [_, new], .. }) => *new = Some(index),
            None => shared.push(SharedHook { hook, matcher, indexes: [None, Some(index)] }),
        }
    }
    shared
}

impl SharedHook<'_> {
    /// Whether it fires for a name that nothing spells out. `None` where that depends on the name.
    pub fn fires_for_any(&self) -> Option<bool> {
        match self.matcher.kind {
            _ if self.hook.condition.as_ref().is_some_and(|it| !it.is_empty()) => Some(false),
            MatcherKind::Everything => Some(true),
            MatcherKind::Names(_) | MatcherKind::Invalid => Some(false),
            MatcherKind::Regex(_) | MatcherKind::Undecided => None,
        }
    }
}

impl Answers {
    /// `fires` says whether a hook fires on each side, or `None` for perhaps.
    pub fn new(
        hooks: &[SharedHook<'_>],
        is_same_name: bool,
        fires: impl Fn(&SharedHook<'_>) -> [Option<bool>; 2],
    ) -> Self {
        let silent = AnswerPairs(AnswerPairs::bit(Decision::None, Decision::None));
        let mut answers = Self { before_call: silent, on_prompt: silent };
        for shared in hooks {
            let is_on_prompt = shared.hook.event() == Hook::ON_PROMPT;
            let pairs =
                if is_on_prompt { &mut answers.on_prompt } else { &mut answers.before_call };
            let ([old_index, new_index], [old, new]) = (shared.indexes, fires(shared));
            let (old, new) =
                (old_index.map_or(Some(false), |_| old), new_index.map_or(Some(false), |_| new));
            if old == new && (is_same_name || old.is_some()) {
                pairs.add(shared.hook, old, [true, true]);
            } else {
                pairs.add(shared.hook, old, [true, false]);
                pairs.add(shared.hook, new, [false, true]);
            }
        }
        answers
    }
}

impl AnswerPairs {
    fn bit(old: Decision, new: Decision) -> u16 {
        1 << (old as usize * Decision::ALL.len() + new as usize)
    }

    pub fn pairs(self) -> impl Iterator<Item = (Decision, Decision)> {
        let all = Decision::ALL.iter().flat_map(|old| Decision::ALL.iter().map(|new| (*old, *new)));
        all.filter(move |(old, new)| self.0 & Self::bit(*old, *new) != 0)
    }

    fn add(&mut self, hook: &Hook, fires: Option<bool>, [in_old, in_new]: [bool; 2]) {
        if fires == Some(false) {
            return;
        }
        let mut joined = if fires.is_none() { self.0 } else { 0 };
        for answer in answers(hook) {
            // Of two hooks that answer a prompt, either may be the quicker.
            let is_race = hook.event() == Hook::ON_PROMPT && answer != Decision::None;
            for comes_first in [false, is_race] {
                let join = |so_far: Decision, is_in: bool| match is_in {
                    true if comes_first => answer,
                    true if is_race && so_far != Decision::None => so_far,
                    true => so_far.min(answer),
                    false => so_far,
                };
                for (old, new) in self.pairs() {
                    joined |= Self::bit(join(old, in_old), join(new, in_new));
                }
            }
        }
        self.0 = joined;
    }
}
