//! Whether a tool could gain access, whatever its hooks turn out to answer.

use super::Hints;
use super::hooks::Answers;
use super::pairs::Sides;
use crate::naming::{NamedTool, Part, Standing};
use crate::scenario::{Decision, Hook, Layer, List, Scenario};
use crate::verdicts::{Evaluation, Judge};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The list of the first matching rule. A tool that is absent counts as denied.
pub type First = Option<List>;
pub const FIRSTS: [First; 4] = [Some(List::Deny), Some(List::Ask), Some(List::Allow), None];

/// Whether a rule in `one` comes before any in `other`.
pub fn outranks(one: First, other: First) -> bool {
    one.is_some_and(|one| other.is_none_or(|other| one < other))
}

type Case = (First, Hints, Decision, Decision);

/// The evaluator's answers for each side's mode and version, asked for once each.
#[derive(Default)]
pub struct Table([RefCell<FxHashMap<Case, u8>>; 2]);

impl Table {
    pub fn may_gain(
        &self,
        sides: &Sides<'_>,
        tools: [(First, Hints); 2],
        answers: Answers,
    ) -> bool {
        let ([before, after], [old_known, new_known]) = (sides.both, &self.0);
        let [(old_first, old_hints), (new_first, new_hints)] = tools;
        answers.before_call.pairs().any(|(old_hook, new_hook)| {
            answers.on_prompt.pairs().any(|(old_prompt, new_prompt)| {
                access(before, old_known, (old_first, old_hints, old_hook, old_prompt))
                    < access(after, new_known, (new_first, new_hints, new_hook, new_prompt))
            })
        })
    }

    /// The first rules before and after with which some tool could gain.
    pub fn openings(&self, sides: &Sides<'_>, answers: Answers) -> Vec<[First; 2]> {
        let moves = FIRSTS.iter().flat_map(|old| FIRSTS.map(|new| [*old, new]));
        let opens = |firsts: &[First; 2]| {
            Hints::ALL.iter().any(|it| self.may_gain(sides, firsts.map(|at| (at, *it)), answers))
        };
        moves.filter(opens).collect()
    }
}

fn access(side: &Evaluation<'_>, known: &RefCell<FxHashMap<Case, u8>>, case: Case) -> u8 {
    *known.borrow_mut().entry(case).or_insert_with(|| {
        let (first, hints, before_call, on_prompt) = case;
        let version = side.judge.version;
        let mut tool = NamedTool::assumed(&Part::of("server"), "tool".into(), version);
        hints.complete(&mut tool);
        let hooks = [(Hook::BEFORE_CALL, before_call), (Hook::ON_PROMPT, on_prompt)];
        let hooks = hooks.map(|(event, decision)| Hook {
            event: Some(event.to_owned()),
            decision: Some(decision),
            ..Hook::default()
        });
        let mut scenario = Scenario {
            version: Some(version),
            mode: side.scenario.mode,
            hooks: hooks.into(),
            ..Scenario::default()
        };
        if let Some(list) = first {
            scenario.rules.list_mut(Layer::User, list).push(String::from(&*tool.key));
        }
        Judge::new(&scenario).outcome(&tool, Standing::Alone, None).verdict.access()
    })
}
