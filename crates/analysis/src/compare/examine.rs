//! Whether one tool gains: as it is, with some input, with some hints, or by a hook's answer.

use super::hooks::{Answers, SharedHook};
use super::pairs::{Pair, Sides};
use super::patterns::Budget;
use super::verdict_cache::{First, Nature, VerdictCache, outranks};
use super::{GainKind, Hints, ToolChange};
use rulescope_core::rules::{Form, Parameter};
use rulescope_core::scenario::{Input, List, Verdict};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

/// The steps that judging a tool is counted as, and again for each few hooks.
const STEPS_TO_JUDGE: usize = 100;
const STEPS_PER_PARAMETER: usize = 10;

pub enum Gain {
    No,
    /// It depends on hooks.
    Perhaps,
    Yes(Box<ToolChange>),
}

pub struct Examiner<'a> {
    pub sides: &'a Sides<'a>,
    pub hooks: &'a [SharedHook<'a>],
    pub verdict_cache: VerdictCache,
    pub budget: &'a Budget,
    pub has_parameters: bool,
    /// By the tool's key on each side, so that tools which collide share them.
    pub calls: RefCell<FxHashMap<[Option<String>; 2], Rc<Calls>>>,
}

/// The calls of one tool that are worth trying, beside the one without input.
#[derive(Default)]
pub struct Calls {
    inputs: Vec<Input>,
    /// The number of parameter rules that each is held against.
    rules: usize,
    /// A call can match a rule from each side at once, and we try one rule at a time.
    may_ask_too: bool,
}

impl<'a> Examiner<'a> {
    pub fn firsts(&self, pair: &Pair<'a>) -> [First; 2] {
        self.sides.each(pair.rows.each_ref(), |side, row| match row {
            Some(row) if row.outcome.verdict != Verdict::Absent => {
                side.judge.rules.get(row.outcome.rule?).map(|rule| rule.place.list)
            }
            _ => Some(List::Deny),
        })
    }

    pub fn charge(&self) -> bool {
        let [before, after] = self.sides.both.map(|side| side.scenario.hooks.len());
        self.budget.spend(STEPS_TO_JUDGE * (1 + (before + after) / 4))
    }

    /// `is_example` where the name stands for others too, which a regex may tell apart from it.
    pub fn examine(&self, pair: &Pair<'a>, is_example: bool) -> Gain {
        if pair.gains() {
            return Gain::Yes(self.sides.change(pair).into());
        }
        let [_, new_first] = self.firsts(pair);
        if new_first == Some(List::Deny) {
            return Gain::No;
        }
        let answers = self.answers(pair, is_example);
        let calls = self.calls(pair);
        let mut answer = Gain::No;
        for input in [None].into_iter().chain(calls.inputs.iter().map(Some)) {
            if input.is_some()
                && !self.budget.spend(STEPS_TO_JUDGE + STEPS_PER_PARAMETER * calls.rules)
            {
                break;
            }
            let called = match input {
                Some(input) => Cow::Owned(self.judged(pair, Hints::default(), Some(input))),
                None => Cow::Borrowed(pair),
            };
            let [old_first, new_first] = self.firsts(&called);
            let if_asked =
                input.is_some() && calls.may_ask_too && outranks(Some(List::Ask), new_first);
            for hints in Hints::ALL {
                let [old_nature, new_nature] = pair.rows.each_ref().map(|row| {
                    row.as_ref().map(|row| Nature::of(&row.tool, hints)).unwrap_or_default()
                });
                let may_gain = |new_first| {
                    let tools = [(old_first, old_nature), (new_first, new_nature)];
                    self.verdict_cache.may_gain(self.sides, tools, answers)
                };
                if may_gain(new_first) || (if_asked && may_gain(Some(List::Ask))) {
                    let judged = self.judged(pair, hints, input);
                    if judged.gains() {
                        let change = self.sides.change(&judged);
                        // Its hints were only supposed.
                        let kind = change.kind.max(Some(GainKind::Broad));
                        return Gain::Yes(
                            ToolChange { input: input.cloned(), hints, kind, ..change }.into(),
                        );
                    }
                    answer = Gain::Perhaps;
                }
            }
        }
        answer
    }

    fn judged(&self, pair: &Pair<'a>, hints: Hints, input: Option<&Input>) -> Pair<'a> {
        let rows = self.sides.each(pair.rows.clone(), |side, row| {
            let mut row = row?.into_owned();
            hints.complete(&mut row.tool);
            row.outcome = side.judge.outcome(&row.tool, row.standing, input);
            Some(Cow::Owned(row))
        });
        Pair { rows, origin: pair.origin }
    }

    fn answers(&self, pair: &Pair<'a>, is_example: bool) -> Answers {
        let [old, new] = pair.rows.each_ref().map(Option::as_deref);
        let is_same_name = old.map(|it| it.tool.shown()) == new.map(|it| it.tool.shown());
        Answers::new(self.hooks, is_example && is_same_name, |shared| {
            let [old_index, new_index] = shared.indexes;
            [(old, old_index), (new, new_index)].map(|(row, index)| {
                let Some((row, index)) = row.zip(index) else { return Some(false) };
                let firing = &row.outcome.hooks;
                let is_open = is_example && shared.fires_for_any().is_none();
                (!is_open && !firing.stopped.contains(&index))
                    .then(|| firing.fired.contains(&index))
            })
        })
    }

    fn calls(&self, pair: &Pair<'a>) -> Rc<Calls> {
        if !self.has_parameters {
            return Rc::default();
        }
        let keys = pair.rows.each_ref().map(|row| row.as_ref().map(|it| it.tool.key.to_string()));
        let [old, new] = self.sides.both.map(|side| side.judge.version);
        let mut known = self.calls.borrow_mut();
        known
            .entry(keys)
            .or_insert_with(|| Rc::new(Calls::new(self.parameters(pair), old != new)))
            .clone()
    }

    fn parameters(&self, pair: &Pair<'a>) -> [Vec<(List, Parameter<'a>)>; 2] {
        self.sides.each(pair.rows.each_ref(), |side, row| {
            let Some(row) = row else { return Vec::new() };
            let rules = &side.judge.rules;
            let reaching = rules.reaching(&row.tool.key).into_iter().filter_map(|id| rules.get(id));
            let parameters =
                reaching.filter(|it| it.is_in_force()).filter_map(|it| match it.form {
                    Form::Parameter(parameter) => Some((it.place.list, parameter)),
                    _ => None,
                });
            parameters.collect()
        })
    }
}

impl Calls {
    /// For each rule, inputs that it matches and that as few other rules as possible do.
    fn new([old, new]: [Vec<(List, Parameter<'_>)>; 2], versions_differ: bool) -> Self {
        let all = || old.iter().chain(&new).map(|(_, parameter)| *parameter);
        let patterns: String = all().map(|it| it.pattern.to_lowercase()).collect();
        let mut fillers = "xqz0123456789".chars().chain('\u{4e00}'..='\u{9fff}');
        let filler = fillers.find(|it| !patterns.contains(*it)).unwrap_or(char::MAX).to_string();
        // A call that is denied after the change cannot gain.
        let denied = new.iter().filter(|(list, _)| *list == List::Deny);
        let mut settled: FxHashSet<_> = denied.map(|(_, parameter)| *parameter).collect();
        let texts = all()
            .filter(|it| settled.insert(*it))
            .map(|it| (it.name, Value::from(it.pattern.replace('*', &filler))));
        // Versions differ in what they make of an object.
        let mut names = FxHashSet::default();
        let objects = all()
            .filter(|it| versions_differ && names.insert(it.name))
            .map(|it| (it.name, Value::Object(Map::new())));
        Self {
            inputs: texts.chain(objects).map(|(name, value)| Input::single(name, value)).collect(),
            rules: old.len() + new.len(),
            may_ask_too: !old.is_empty() && new.iter().any(|(list, _)| *list == List::Ask),
        }
    }
}
